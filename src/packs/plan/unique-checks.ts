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

export function checkUniqueness(planning: Planning, plan: Plan): void {
  const cardSets = new Map<CardSource, Set<number>>();
  const cardsOf = (source: CardSource) => {
    if (!cardSets.has(source)) cardSets.set(source, new Set(source.entries.map((entry) => entry.card)));
    return cardSets.get(source)!;
  };
  const refuse = (cause: string, cure: string) =>
    planning.error(['unique'], {
      code: 'cannot-be-unique',
      message: `a card could come twice: ${cause}`,
      cure,
    });

  for (const { slots } of plan.layouts) {
    const scopes = plan.unique
      ? [slots]
      : plan.uniqueSlots.map((name) => slots.filter((slot) => slot.name === name));
    for (const scope of scopes) {
      const draws: SlotDraw[] = scope.flatMap((slot) =>
        drawsOf(plan, slot).map((draw) => ({ ...draw, slot })),
      );
      const lastOf = (slot: PlannedSlot) => draws.findLastIndex((draw) => draw.slot === slot);
      const takenFrom = (source: CardSource) =>
        sum(draws.map((draw) => (draw.source === source ? draw.most : 0)));

      for (const draw of draws) {
        const { source, slot } = draw;
        const canAvoid = source.kind === 'sheet' || source.kind === 'cube';
        const isAlone = draws.every((other) => other === draw || other.source !== source);
        // Other slots may draw from a belt between these, so the whole pack's draws count.
        const span = isAlone || source.kind !== 'belt' ? draw.most : spanInPack(plan, slots, source);
        const repeats = whyItRepeats(source, cardsOf(source).size, span);
        if (repeats) throw refuse(`"${source.name}" ${repeats}`, 'Change that source, or allow duplicates');

        let lost = 0;
        for (const rival of draws.slice(0, lastOf(slot) + 1)) {
          const excludeEachOther = rival.slot === slot && slot.count === 1;
          if (rival === draw || excludeEachOther || (rival.source === source && neverRepeats(source)))
            continue;
          const shared = [...cardsOf(rival.source)].filter((card) => cardsOf(source).has(card)).length;
          if (shared === 0) continue;
          if (!canAvoid) {
            const cause = `${source.kind} "${source.name}" deals in order, and can't pass over what "${rival.source.name}" has dealt`;
            throw refuse(cause, 'Give it a slot of its own before the other, or make it a sheet');
          }
          slot.avoids = true;
          if (rival.source !== source) lost += Math.min(shared, rival.most);
        }
        if (canAvoid && source.entries.length - lost < takenFrom(source)) {
          const cause = `"${source.name}" must give ${counted(takenFrom(source), 'different card')}, and may have only ${source.entries.length - lost} to choose from`;
          throw refuse(cause, 'Add cards, or lower a count');
        }
      }
    }
  }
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
