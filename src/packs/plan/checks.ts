import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { balanceFor } from '../deal/sheet.ts';
import { matcher } from '../recipe/filter.ts';
import { type Draw, drawsOf, maxDraws, reachedFrom, routesAt } from './draws.ts';
import type { Planning } from './planning.ts';
import type { CardSource, MixSource, Plan, PlannedSlot, RunSource, SheetSource } from './types.ts';

/** Checks that each source can fill the slots that draw from it. */

export function checkSlots(planning: Planning, plan: Plan): void {
  for (const slot of plan.layouts.flatMap((layout) => layout.slots)) {
    for (const draw of drawsOf(plan, slot)) {
      const { source, most } = draw;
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
      if (held < most && (source.unique || source.kind === 'cube')) {
        const message = `slot "${slot.name}" takes ${counted(most, source.unique ? 'different card' : 'card')} from "${source.name}", which has ${held}`;
        const cure = `Add cards${source.unique && !planning.list.recipe ? ', allow duplicates (unique: false)' : ''} or lower the count`;
        throw planning.error(['sources', source.name], { code: 'too-few-cards', message, cure });
      }
      if (source.balance.length > 0) checkBalance(planning, plan, slot, { ...draw, source });
    }
  }
  for (const [index, { pack }] of maxDraws(plan).entries()) {
    const source = plan.sources[index]!;
    if (source.kind === 'mix' && source.by === 'box') checkBoxMix(planning, plan, source, index);
    if (source.kind === 'cube' && !source.refill) checkFirstPack(planning, source, pack);
  }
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
  if (step > 1 && (stripes || run.start === 'once' || !draw.fillsSlot)) {
    throw refuse(
      'step',
      'has a step, which suits only a plain run that starts anew for a whole slot',
      'Remove the step',
    );
  }
  if (Math.min(step, entries.length) > draw.most) {
    throw refuse(
      'step',
      `starts every ${step} cards and deals ${draw.most}, so some would never come`,
      'Lower the step',
    );
  }
  if (stripes && entries.length % stripes.columns !== 0) {
    throw refuse(
      'stripes',
      `has ${entries.length} cards, which don't fill rows of ${stripes.columns}`,
      'Check for a missing card',
    );
  }
  const rows = entries.length / (stripes?.columns ?? entries.length);
  if (stripes && (stripes.heights.length === 0 || stripes.heights.some((height) => height.rows > rows))) {
    throw refuse('stripes', `has ${counted(rows, 'row')}`, `Give stripes of 1 to ${rows} rows a weight`);
  }

  const { complete } = planning.recipe.sources[run.name] as { complete?: object };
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

type SheetDraw = Draw & { source: SheetSource };
type Obstacle = [cause: string, cure: string];

/** Records the colours that a slot can promise, and refuses or warns of the others. */
export function checkBalance(planning: Planning, plan: Plan, slot: PlannedSlot, draw: SheetDraw): void {
  const { source } = draw;
  let obstacle = source.kind === 'cube' ? obstacleInCube(plan, draw) : obstacleInSlot(slot, draw);
  if (obstacle && source.kind === 'cube') source.balance = [];
  if (!obstacle) {
    const { promised, short } = balanceFor(source, planning.cards, draw.most);
    if (slot.source === draw.index)
      slot.balance = source.balance.filter((aspect) => promised.includes(aspect));
    if (short.length === 0) return;
    obstacle = shortage(draw, short[0]!);
  }

  const path = ['sources', source.name, 'balance'];
  const message = `"${source.name}" can't promise every colour in slot "${slot.name}": ${obstacle[0]}`;
  const { bestEffort } = planning.recipe.sources[source.name] as { bestEffort?: boolean };
  if (!bestEffort) throw planning.error(path, { code: 'cannot-balance', message, cure: obstacle[1] });
  const cure = 'Each card keeps its rate, and some packs will lack a colour';
  planning.warn(path, { code: 'cannot-balance', message, cure });
}

function obstacleInSlot(slot: PlannedSlot, draw: Draw): Obstacle | undefined {
  if (!draw.fillsSlot) return ['other sources take some of its places', 'Give it a slot of its own'];
  return slot.avoids
    ? ['it must also avoid cards that came earlier in the pack', 'Put that slot first']
    : undefined;
}

/** Any draw from a cube changes what is left for the others, so all of them have to be alike. */
function obstacleInCube(plan: Plan, { source, most }: SheetDraw): Obstacle | undefined {
  for (const slot of plan.layouts.flatMap((layout) => layout.slots)) {
    const draw = drawsOf(plan, slot).find((each) => each.source === source);
    const obstacle = draw && obstacleInSlot(slot, draw);
    if (obstacle) return obstacle;
    if (draw && draw.most !== most)
      return ['slots of different sizes draw from it', 'Use one slot, or two cubes'];
  }
  return undefined;
}

function shortage(
  { source, most }: SheetDraw,
  { aspect, weight }: { aspect: string; weight: number },
): Obstacle {
  if (most < source.balance.length) {
    const cause = `${source.balance.length} colours don't fit into ${counted(most, 'card')}`;
    return [cause, 'Raise the count or balance fewer colours'];
  }
  const total = sum(source.entries.map((entry) => entry.copies));
  return [
    `${aspect} has ${weight} of its weight of ${total}, and one in every ${most} cards takes ${Math.ceil(total / most)}`,
    `Add ${aspect} cards, raise the count or leave it out of the balance`,
  ];
}

/**
 * Proves, before any pack is dealt, that no card can come twice where the recipe says so. Belts, runs and
 * fixed contents must see to that by how they are built; only sheets and cubes can pass over a card.
 */

type SlotDraw = Draw & { slot: PlannedSlot };

/** A way that a card could come twice. */
interface Risk {
  source: CardSource;
  cause: string;
  cure: string;
}

/** Marks the slots that must pass over cards. A risk is refused; under `where-possible` it ends the promise. */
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
    const isAlone = draws.every((other) => other === draw || other.source !== source);
    // Other slots may draw from a belt between these, so the whole pack's draws count.
    const span = isAlone || source.kind !== 'belt' ? draw.most : spanInPack(plan, slots, source);
    const repeats = whyItRepeats(source, cards.size, span);
    if (repeats)
      yield { source, cause: `"${source.name}" ${repeats}`, cure: 'Change that source, or allow duplicates' };

    let lost = 0;
    for (const rival of draws.slice(0, draws.findLastIndex((each) => each.slot === slot) + 1)) {
      const excludeEachOther = rival.slot === slot && slot.count === 1;
      if (rival === draw || excludeEachOther || (rival.source === source && neverRepeats(source))) continue;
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
    if (canAvoid && cards.size - lost < taken) {
      tooShort.add(slot);
      const cause = `"${source.name}" must give ${counted(taken, 'different card')}, and may have only ${Math.max(0, cards.size - lost)} to choose from`;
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
      return span > source.stripes!.columns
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
