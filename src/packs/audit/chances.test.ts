import { expect, it } from 'vitest';
import { binomialPValue, chanceOfAtLeast, countPValue, studentPValue } from './chances.ts';

/** Adds up the terms of the binomial one by one. */
function summed(count, trials, rate) {
  let [logTerm, total] = [trials * Math.log1p(-rate), 0];
  for (let hits = 0; hits <= trials; hits++) {
    if (hits >= count) total += Math.exp(logTerm);
    logTerm += Math.log(((trials - hits) / (hits + 1)) * (rate / (1 - rate)));
  }
  return total;
}

it.each([
  [3, 10, 0.5],
  [40, 1000, 0.0001],
  [100_100, 1_000_000, 0.1],
  [101_000, 1_000_000, 0.1],
  [105_000, 1_000_000, 0.1],
  [2410, 1_000_000, 0.0024],
])('gives the chance of %i or more in %i at %f, however small', (count, trials, rate) => {
  expect(chanceOfAtLeast(count, trials, rate) / summed(count, trials, rate)).toBeCloseTo(1, 2);
});

it('gives far tails on the low side too', () => {
  expect(binomialPValue(0, 200, 0.5) / 2 ** -199).toBeCloseTo(1, 5);
  expect(countPValue(0, 10, 1) / (2 * Math.exp(-10))).toBeCloseTo(1, 1);
  expect(countPValue(1, 0, 1)).toBe(0);
  expect(studentPValue(2.228, 10)).toBeCloseTo(0.05, 3);
});
