import type { Problem } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { cardNumber } from '../../game/card-number.ts';
import type { CardNumber } from '../../game/model.ts';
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

  const { name, start, radius } = source;
  const weights = new Float64Array(Number(plan.cards.at(-1)!.id) + 1);
  let total = 0;
  let far = 0;
  for (const { card, copies } of source.entries) {
    const number = Number(plan.cards[card]!.id);
    weights[number]! += copies;
    total += copies;
    if (Math.abs(number - start) > radius) far += copies;
  }
  const size = sum(layout.slots.map(({ count }) => count));
  const chance = -Math.expm1(size * Math.log1p(-far / total));
  return { weights, total, size, tail: { source: name, start, radius, chance }, warnings: plan.warnings };
}

export function spin({ weights, total, size }: Wheel, random: Random): CardNumber[] {
  return Array.from({ length: size }, () => {
    let number = 0;
    for (let ticket = random.below(total); ticket >= weights[number]!; ) ticket -= weights[number++]!;
    return cardNumber(number);
  });
}
