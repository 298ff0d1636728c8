import { UNITS } from '../card.ts';

/** Largest-remainder rounding of values to whole numbers with the given sum. Ties go to the earlier. */
export function roundToSum(values: readonly number[], total = UNITS): number[] {
  const rounded = values.map((value) => Math.round(value));
  let missing = total;
  for (const value of rounded) missing -= value;
  const step = Math.sign(missing);
  for (; missing !== 0; missing -= step) {
    let best = 0;
    let most = -Infinity;
    for (let at = 0; at < values.length; at++) {
      const gap = (values[at]! - rounded[at]!) * step;
      if (gap > most && rounded[at]! + step >= 0) {
        most = gap;
        best = at;
      }
    }
    rounded[best]! += step;
  }
  return rounded;
}

const KEEPS_ACCURACY = 6;

/** The fourth power makes the worst error count for most, and outcomes that absorb error count for less. */
export function errorCost(error: number, absorbs: boolean): number {
  const square = error * error;
  return square * square * (absorbs ? 1 : KEEPS_ACCURACY);
}
