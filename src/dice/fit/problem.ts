/** The fitter's input: chances as twentieths, how they are rounded, and what an error costs. */

import { sum } from '../../core/stats.ts';
import { CHANCES, COLUMNS, D20, UNITS } from '../card.ts';
import type { Outcome } from '../vocabulary.ts';
import type { FitProblem } from './layout.ts';

/**
 * Turns checked chances into twentieths that sum to 2,160. Outcomes that keep to whole cells are rounded,
 * and those that absorb error make up the difference; a total that misses 108 is scaled away over the rest.
 */
export function makeFitProblem(
  outcomes: readonly Outcome[],
  chances: readonly number[],
  whole: boolean[],
  maxSplits: number,
): FitProblem {
  const absorbs = outcomes.map((outcome) => outcome.absorbsError === true);
  const splits = maxSplits * COLUMNS;
  const ideal = chances.map((chance, at) => (whole[at] ? Math.round(chance) : chance) * D20);
  const totalOf = (chosen: boolean[]) => sum(ideal.filter((_, at) => chosen[at]));
  const stretch = (chosen: boolean[], total: number) => {
    const factor = total / totalOf(chosen);
    for (const at of ideal.keys()) if (chosen[at]) ideal[at]! *= factor;
  };

  const loose = whole.map((alone) => !alone);
  const room = UNITS - totalOf(whole);
  const roomBeforeRounding = UNITS - D20 * sum(chances.filter((_, at) => whole[at]));
  if (room < 0 || roomBeforeRounding <= 0 || totalOf(loose) === 0) {
    const total = sum(chances);
    const rounded = roundToSum(
      chances.map((chance) => (chance * CHANCES) / total),
      CHANCES,
    );
    return { ideal: rounded.map((chance) => chance * D20), whole, absorbs, splits };
  }
  stretch(loose, roomBeforeRounding);
  const absorbing = loose.map((isLoose, at) => isLoose && absorbs[at]!);
  const left = totalOf(absorbing) + room - roomBeforeRounding;
  if (left > 0 && totalOf(absorbing) > 0) stretch(absorbing, left);
  else stretch(loose, room);
  return { ideal, whole, absorbs, splits };
}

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
