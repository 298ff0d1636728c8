import jStat from 'jstat';

// Each tail is worked out by itself, never as 1 - cdf, which rounds to 0 long before the chance does.

/** The chance of at least this many successes. The count need not be whole. */
export function chanceOfAtLeast(count: number, trials: number, rate: number): number {
  if (count <= 0 || rate >= 1) return 1;
  if (rate <= 0 || count > trials) return 0;
  const deviation = Math.sqrt(trials * rate * (1 - rate));
  const score = (count - 0.5 - trials * rate) / deviation;
  // Near the middle of a large count the library's continued fraction stops short, and the bell curve is exact enough.
  if (deviation > 50 && Math.abs(score) < 3) return jStat.normal.cdf(-score, 0, 1);
  return Math.min(1, Math.max(0, jStat.ibeta(rate, count, trials - count + 1)));
}

/** The chance of a count at least this far out, on either side. */
export function binomialPValue(count: number, trials: number, rate: number): number {
  const tail =
    count > trials * rate
      ? chanceOfAtLeast(count, trials, rate)
      : chanceOfAtLeast(trials - count, trials, 1 - rate);
  return Math.min(1, 2 * tail);
}

/** The same for a count with no fixed number of trials, whose variance is `dispersion` times its mean. */
export function countPValue(observed: number, expected: number, dispersion: number): number {
  const trials = (1000 * (Math.max(observed, expected) + 1)) / dispersion;
  return binomialPValue(observed / dispersion, trials, expected / dispersion / trials);
}

/** Student's two-sided chance, which allows for a variance that was itself estimated. */
export function studentPValue(score: number, freedom: number): number {
  return Math.min(1, Math.max(0, jStat.ibeta(freedom / (freedom + score * score), freedom / 2, 0.5)));
}

/** How many standard deviations out a two-sided chance lies. */
export function scoreOf(pValue: number): number {
  return -jStat.normal.inv(pValue / 2, 0, 1);
}
