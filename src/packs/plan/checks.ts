/**
 * Checks, before any pack is dealt, that each source can fill the slots that draw from it, and that no card can come
 * twice where the recipe says so.
 */

import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { matcher } from '../recipe/filter.ts';
import type { SheetRecipe } from '../recipe/schema.ts';
import {
  allDraws,
  asDrawn,
  type Draw,
  drawsOf,
  maxDraws,
  mergeTwins,
  reachedFrom,
  routesAt,
  type SlotDraw,
} from './draws.ts';
import type { Planning } from './planning.ts';
import type { CardSource, MixSource, Plan, PlannedSlot, RunSource, SheetSource } from './types.ts';

export function checkSlots(planning: Planning, plan: Plan): void {
  for (const draw of allDraws(plan)) {
    const { source, slot, most } = draw;
    if (source.kind === 'run') checkRun(planning, source, draw);
    if (source.kind === 'fixed' && !(draw.fillsSlot && most === source.entries.length)) {
      const message = `"${source.name}" is ${counted(source.entries.length, 'fixed card')}, and slot "${slot.name}" takes ${draw.fillsSlot ? most : 'a varying number'}`;
      throw planning.error(['sources', source.name], {
        code: 'bad-count',
        message,
        cure: 'Give it a slot of its own size',
      });
    }
    if (source.kind !== 'sheet' && source.kind !== 'cube') continue;
    const held = source.unique ? source.entries.length : sum(source.entries.map((entry) => entry.copies));
    if (held < most && (source.unique || (source.kind === 'cube' && !source.refill))) {
      const message = `slot "${slot.name}" takes ${counted(most, source.unique ? 'different card' : 'card')} from "${source.name}", which has ${held}`;
      const cure = `Add cards${source.unique && !planning.list.recipe ? ', allow duplicates (unique: false)' : ''} or lower the count`;
      throw planning.error(['sources', source.name], { code: 'too-few-cards', message, cure });
    }
  }
  for (const [index, { pack }] of maxDraws(plan).entries()) {
    const source = plan.sources[index]!;
    if (source.kind === 'mix' && source.by === 'box') checkBoxMix(planning, plan, source, index);
    if (source.kind === 'cube' && !source.refill) checkFirstPack(planning, source, pack);
  }
}

/** Sets a source's `uniqueBy`, where the recipe asks for it and two of its entries count as the same. */
export function checkTwins(
  planning: Planning,
  source: SheetSource,
  max: { slot: number; pack: number },
): void {
  const { uniqueBy, bestEffort } = planning.recipe.sources[source.name] as SheetRecipe;
  if (!uniqueBy || !source.unique || max.pack < 2) return;
  const different = mergeTwins({ ...source, uniqueBy }, planning.cards).entries.length;
  if (different === source.entries.length) return;
  if (different >= max.slot) {
    source.uniqueBy = uniqueBy;
    return;
  }
  const message = `a slot takes ${counted(max.slot, 'card')} from "${source.name}", which has ${counted(different, `different ${uniqueBy}`)}`;
  const issue = { code: 'too-few-cards', message, cure: 'Add cards, lower the count or remove uniqueBy' };
  planning.refuseUnless(
    bestEffort,
    ['sources', source.name, 'uniqueBy'],
    issue,
    `That slot will repeat a ${uniqueBy}`,
  );
}

/** A cube that can fill each of its slots may still be too small for all of them. */
function checkFirstPack(planning: Planning, cube: SheetSource, taken: number): void {
  const held = sum(cube.entries.map((entry) => entry.copies));
  if (held >= taken) return;
  throw planning.error(['sources', cube.name], {
    code: 'too-few-cards',
    message: `one pack takes ${counted(taken, 'card')} from "${cube.name}", which has ${held}`,
    cure: 'Add cards, lower the counts or let it refill',
  });
}

function checkRun(planning: Planning, run: RunSource, draw: Draw): void {
  const refuse = (key: string, message: string, cure: string) =>
    planning.error(['sources', run.name, key], {
      code: 'bad-run',
      message: `print run "${run.name}" ${message}`,
      cure,
    });
  const { entries, stripes, step } = run;
  const { complete, bestEffort } = planning.recipe.sources[run.name] as {
    complete?: object;
    bestEffort?: boolean;
  };
  const doubt = (key: string, message: string, cure: string, outcome: string) => {
    const issue = { code: 'bad-run', message: `print run "${run.name}" ${message}`, cure };
    planning.refuseUnless(bestEffort, ['sources', run.name, key], issue, outcome);
  };
  if (step > 1 && (stripes || run.start === 'once' || !draw.fillsSlot)) {
    throw refuse(
      'step',
      'has a step, which suits only a plain run that starts anew for a whole slot',
      'Remove the step',
    );
  }
  if (Math.min(step, entries.length) > draw.most) {
    const message = `starts every ${step} cards and deals ${draw.most}, so some would never come`;
    doubt('step', message, 'Lower the step', 'The odds show which');
  }
  if (stripes) {
    const rows = Math.ceil(entries.length / stripes.columns);
    const size = `has ${counted(rows, 'row')}`;
    const cure = `Give stripes of 1 to ${rows} rows a weight`;
    if (entries.length % stripes.columns !== 0) {
      const message = `has ${entries.length} cards, which don't fill rows of ${stripes.columns}`;
      const outcome = 'The gap in its last row is passed over, and every card keeps its rate';
      doubt('stripes', message, 'Check for a missing card, or allow that with bestEffort: true', outcome);
    }
    if (stripes.heights.length === 0) throw refuse('stripes', size, cure);
    if (stripes.heights.some((height) => height.rows > rows))
      doubt('stripes', size, cure, 'Taller stripes wrap round, and repeat cards');
  }

  if (!complete) return;
  const [fits, printed] = [matcher(complete), new Set(entries.map((entry) => entry.card))];
  const omitted = planning.cards.filter((card, index) => fits(card) && !printed.has(index));
  if (omitted.length > 0) {
    const names = omitted.slice(0, 10).map((card) => `${card.id} ${card.name}`);
    throw refuse(
      'complete',
      `omits ${counted(omitted.length, 'card')}: ${names.join(', ')}`,
      'Add them to it',
    );
  }
}

/** Counts a box are exact only if every box asks the mix exactly that often. */
function checkBoxMix(planning: Planning, plan: Plan, mix: MixSource, index: number): void {
  const askedOf = (slot: PlannedSlot) => {
    const routes = slot.upgrades.map((_, position) => routesAt(slot, position));
    if (!routes.flat().some((route) => reachedFrom(plan, route.source).has(index))) return 0;
    if (routes.flat().some((route) => route.source !== index)) return Number.NaN;
    return mix.per === 'slot' ? 1 : slot.count;
  };
  const asked = new Set(plan.layouts.map((layout) => sum(layout.slots.map(askedOf))));
  const perBox = asked.size === 1 ? [...asked][0]! * plan.box : Number.NaN;
  const total = sum(mix.options.map((option) => option.weight));
  if (perBox === total) return;
  throw planning.error(['sources', mix.name, 'of'], {
    code: 'bad-mix',
    message: `the counts of "${mix.name}" come to ${total}, and a box of ${plan.box} draws from it ${Number.isNaN(perBox) ? 'a varying number of' : perBox} times`,
    cure: 'Make the two equal, or mix by belt',
  });
}

/** A way that a card could come twice. */
interface Risk {
  source: CardSource;
  cause: string;
  cure: string;
}

/**
 * Marks the slots whose sheets and cubes must pass over cards. Belts, runs and fixed contents can't, so they must
 * avoid repeats by how they are built. A risk is refused; under `where-possible` it ends the promise.
 */
export function checkUniqueness(planning: Planning, plan: Plan): void {
  const cardSets = new Map<CardSource, Set<number>>();
  const cardsOf = (source: CardSource) => {
    if (!cardSets.has(source)) cardSets.set(source, new Set(source.entries.map((entry) => entry.card)));
    return cardSets.get(source)!;
  };
  const risks = plan.layouts.flatMap(({ slots }) => {
    const scopes = plan.unique
      ? [slots]
      : plan.uniqueSlots.map((name) => slots.filter((slot) => slot.name === name));
    return scopes.flatMap((scope) => [...risksIn(plan, slots, scope, cardsOf)]);
  });

  for (const { source, cause, cure } of risks) {
    const issue = { code: 'cannot-be-unique', message: `a card could come twice: ${cause}`, cure };
    if (planning.recipe.unique !== 'where-possible') throw planning.error(['unique'], issue);
    plan.unique = false;
    const meansToRepeat = 'unique' in source && !source.unique;
    if (!meansToRepeat) planning.warn(['sources', source.name], issue);
  }
}

function* risksIn(
  plan: Plan,
  slots: PlannedSlot[],
  scope: PlannedSlot[],
  cardsOf: (source: CardSource) => Set<number>,
): Generator<Risk> {
  const draws: SlotDraw[] = scope.flatMap((slot) => drawsOf(plan, slot).map((draw) => ({ ...draw, slot })));
  const tooShort = new Set<PlannedSlot>();
  for (const draw of draws) {
    const { source, slot } = draw;
    const cards = cardsOf(source);
    const canAvoid = source.kind === 'sheet' || source.kind === 'cube';
    const drawn = canAvoid ? asDrawn(source, plan.cards) : source;
    const kinds = Math.min(cards.size, drawn.entries.length);
    const isAlone = draws.every((other) => other === draw || other.source !== source);
    // Other slots may draw from a belt between these, so the whole pack's draws count.
    const span = isAlone || source.kind !== 'belt' ? draw.most : spanInPack(plan, slots, source);
    const repeats = whyItRepeats(drawn, kinds, span);
    if (repeats)
      yield { source, cause: `"${source.name}" ${repeats}`, cure: 'Change that source, or allow duplicates' };

    let lost = 0;
    for (const rival of draws.slice(0, draws.findLastIndex((each) => each.slot === slot) + 1)) {
      const excludeEachOther = rival.slot === slot && slot.count === 1;
      if (rival === draw || excludeEachOther || (rival.source === source && neverRepeats(drawn))) continue;
      const shared = [...cardsOf(rival.source)].filter((card) => cards.has(card)).length;
      if (shared === 0) continue;
      if (canAvoid) slot.avoids = true;
      else {
        const cause = `${source.kind} "${source.name}" deals in order, and can't pass over what "${rival.source.name}" has dealt`;
        yield { source, cause, cure: 'Give it a slot of its own before the other, or make it a sheet' };
      }
      if (rival.source !== source) lost += Math.min(shared, rival.most);
    }
    const taken = sum(draws.map((each) => (each.source === source ? each.most : 0)));
    if (canAvoid && kinds - lost < taken) {
      tooShort.add(slot);
      const cause = `"${source.name}" must give ${counted(taken, 'different card')}, and may have only ${Math.max(0, kinds - lost)} to choose from`;
      yield { source, cause, cure: 'Add cards, or lower a count' };
    }
  }
  for (const slot of tooShort) slot.avoids = false;
}

function spanInPack(plan: Plan, slots: PlannedSlot[], source: CardSource): number {
  return sum(
    slots.flatMap((slot) => drawsOf(plan, slot)).map((draw) => (draw.source === source ? draw.most : 0)),
  );
}

/** Whether one slot's cards from this source can never be another slot's too. */
function neverRepeats(source: CardSource): boolean {
  if (source.kind === 'cube') return !source.refill && source.entries.every((entry) => entry.copies === 1);
  return source.kind === 'belt';
}

function whyItRepeats(source: CardSource, kinds: number, span: number): string | undefined {
  if (span === 1) return undefined;
  if (source.kind === 'run' && !source.stripes) {
    const lastAt = new Map<number, number>();
    for (let at = 0; at < source.entries.length + span; at++) {
      const { card } = source.entries[at % source.entries.length]!;
      if (at - (lastAt.get(card) ?? -span) < span) return `prints a card twice within ${span}`;
      lastAt.set(card, at);
    }
    return undefined;
  }
  if (kinds < source.entries.length) return 'lists a card more than once';
  switch (source.kind) {
    case 'belt': {
      const window = source.windows.reduce((least, each) => Math.min(least, each));
      return span > window + 1
        ? `gives ${span} cards, but keeps only ${window + 1} in a row different`
        : undefined;
    }
    case 'run':
      return span > distinctSpan(source.entries.length, source.stripes!)
        ? `gives ${span} cards from ${source.stripes!.columns} columns`
        : undefined;
    case 'fixed':
      return undefined;
    case 'distance':
      return 'is a distance source, which draws with replacement';
    default:
      return source.unique || neverRepeats(source) ? undefined : 'has "unique: false"';
  }
}

/** So many cards in a row from a striped sheet are sure to be from different places on it. */
function distinctSpan(cards: number, { columns, heights }: NonNullable<RunSource['stripes']>): number {
  const tallest = Math.max(...heights.map(({ rows }) => rows));
  if (tallest > Math.ceil(cards / columns)) return 1;
  // A place comes round again only after every other column, and after all the rows outside its two stripes.
  return Math.max(cards % columns || columns, cards - (2 * tallest - 1) * columns + 1);
}
