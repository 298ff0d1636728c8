import type { Problem } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { cardNumber } from '../../game/card-number.ts';
import type { CardNumber } from '../../game/model.ts';
import { tailChance } from '../../packs/odds/tail.ts';
import type { Odds } from '../../packs/odds/types.ts';
import type { Plan } from '../../packs/plan/types.ts';

/**
 * A plain distance pack, boiled down to its plan's weights. It takes a tenth of the plan's memory, so a server can
 * keep one ready for each of a hundred stages.
 */
export interface Wheel {
  /** Whole numbers, by card number. */
  weights: Float64Array;
  total: number;
  size: number;
  tail: Odds['tails'][number];
  warnings: Problem[];
}

/** Undefined unless every card of the pack is an independent draw from one distance source. */
export function wheelOf(plan: Plan): Wheel | undefined {
  const [source, ...otherSources] = plan.sources;
  const [layout, ...otherLayouts] = plan.layouts;
  if (source?.kind !== 'distance' || !layout || otherSources.length + otherLayouts.length > 0)
    return undefined;
  if (plan.unique || layout.slots.some((slot) => slot.avoids)) return undefined;

  const weights = new Float64Array(Number(plan.cards.at(-1)!.id) + 1);
  for (const { card, copies } of source.entries) weights[Number(plan.cards[card]!.id)]! += copies;
  return {
    weights,
    total: sum(weights),
    size: sum(layout.slots.map(({ count }) => count)),
    tail: {
      source: source.name,
      start: source.start,
      radius: source.radius,
      chance: tailChance(plan, source),
    },
    warnings: plan.warnings,
  };
}

export function spin({ weights, total, size }: Wheel, random: Random): CardNumber[] {
  return Array.from({ length: size }, () => {
    let number = 0;
    for (let ticket = random.below(total); ticket >= weights[number]!; ) ticket -= weights[number++]!;
    return cardNumber(number);
  });
}
