import type { Problem } from '../../core/errors.ts';
import type { Random } from '../../core/random.ts';
import { cardNumber } from '../../game/cards.ts';
import type { CardNumber } from '../../game/model.ts';
import type { Odds } from '../../packs/odds/types.ts';
import { distanceWeights } from '../../packs/plan/distance.ts';
import type { Recipe } from '../../packs/recipe/schema.ts';

/**
 * A plain distance pack, as nothing but the pack library's weights. A plan would take twenty times as long to make
 * and ten times the memory, and a server needs one for each of a hundred stages.
 */
export interface Wheel {
  /** Whole numbers, by card number. */
  weights: Float64Array;
  total: number;
  size: number;
  tail: Odds['tails'][number];
  warnings: Problem[];
}

/** Undefined unless the recipe is just some draws from one distance source of all the cards, and there are cards. */
export function wheelOf(recipe: Recipe, available: Int32Array): Wheel | undefined {
  const [slot, ...otherSlots] = recipe.slots ?? [];
  const source = slot && recipe.sources[slot.from];
  if (source?.kind !== 'distance' || source.cards !== undefined || available.length === 0) return undefined;
  if (otherSlots.length > 0 || recipe.unique || Object.keys(recipe.upgrades).length > 0) return undefined;

  const { from, count: size = 1 } = slot!;
  const { radius } = source;
  const start = Number(source.start);
  const listed = distanceWeights(available, { ...source, start }, size);
  const weights = new Float64Array(available.at(-1)! + 1);
  let total = 0;
  let far = 0;
  for (let at = 0; at < available.length; at++) {
    const weight = listed.weights[at]!;
    weights[available[at]!] = weight;
    total += weight;
    if (Math.abs(available[at]! - start) > radius) far += weight;
  }
  const chance = -Math.expm1(size * Math.log1p(-far / total));
  const message = `No available card is within ${radius} of ${start}, so these packs come from the nearest, ${listed.nearest} away`;
  const warnings = listed.nearest > radius ? [{ code: 'nothing-near', message }] : [];
  return { weights, total, size, tail: { source: from, start, radius, chance }, warnings };
}

export function spin({ weights, total, size }: Wheel, random: Random): CardNumber[] {
  return Array.from({ length: size }, () => {
    let number = 0;
    for (let ticket = random.below(total); ticket >= weights[number]!; ) ticket -= weights[number++]!;
    return cardNumber(number);
  });
}
