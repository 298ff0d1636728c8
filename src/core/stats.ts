const Z_95 = 1.959963984540054;

/** The 95% Wilson interval of a rate, which stays accurate near 0 and 1. */
export function rateInterval(successes: number, trials: number): [low: number, high: number] {
  if (trials === 0) return [0, 1];
  const rate = successes / trials;
  const correction = Z_95 ** 2 / trials;
  const centre = (rate + correction / 2) / (1 + correction);
  const margin = (Z_95 * Math.sqrt((rate * (1 - rate) + correction / 4) / trials)) / (1 + correction);
  return [Math.max(0, centre - margin), Math.min(1, centre + margin)];
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The least value with at least this share of the values at or below it; NaN when there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = Float64Array.from(values).sort();
  return sorted[Math.max(0, Math.ceil(share * sorted.length) - 1)] ?? Number.NaN;
}
