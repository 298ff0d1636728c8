import { sum } from '../../core/stats.ts';

/** Leaves room to multiply a total by a pack's size and still count exactly. */
const LARGEST_TOTAL = 2 ** 42;
const MOST_DECIMALS = 9;

/** Whole numbers in the same ratio: 78, 17 and 0.3 become 780, 170 and 3. Whole weights stay as they are. */
export function wholeWeights(weights: readonly number[]): number[] {
  const total = sum(weights);
  const isWhole = (value: number) => value === 0 || Math.abs(value - Math.round(value)) < value * 1e-12;
  for (let decimals = 0, scale = 1; decimals <= MOST_DECIMALS; decimals++, scale *= 10) {
    if (total * scale > LARGEST_TOTAL) break;
    if (weights.every((weight) => isWhole(weight * scale)))
      return weights.map((weight) => Math.round(weight * scale));
  }
  return weights.map((weight) => Math.ceil((weight / total) * LARGEST_TOTAL));
}
