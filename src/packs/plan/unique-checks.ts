/**
 * Proves, before any pack is dealt, that no card can come twice where the recipe says so. Belts, runs and
 * fixed contents must see to that by how they are built; only sheets and cubes can pass over a card.
 */

import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { type Draw, drawsOf } from './draws.ts';
import type { Planning } from './planning.ts';
import type { CardSource, Plan, PlannedSlot } from './types.ts';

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
    const remark = { code: 'cannot-be-unique', message: `a card could come twice: ${cause}`, cure };
    if (planning.recipe.unique !== 'where-possible') throw planning.error(['unique'], remark);
    plan.unique = false;
    const meansToRepeat = 'unique' in source && !source.unique;
    if (!meansToRepeat) planning.warn(['sources', source.name], remark);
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
