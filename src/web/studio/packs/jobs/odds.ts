import { sum } from '../../../../core/stats.ts';
import { packsToComplete } from '../../../../packs/odds/completion.ts';
import { packOdds } from '../../../../packs/odds/odds.ts';
import type { DistanceSource, Plan } from '../../../../packs/plan/types.ts';
import { numberOf } from '../../../../packs/recipe/filter.ts';
import { memoizeLast } from '../../work/job-tools.ts';
import type { Setup } from '../setup.ts';
import { planOf } from './plan.ts';

export interface Curve {
  source: string;
  start: number;
  radius: number;
  /** The most that a pack may stray beyond the radius; null when no card is within it. */
  tail: number | null;
  /** Half the draws fall within this distance. */
  median: number;
  /** Each available card's chance in one draw, in order of number. A gap in the numbers starts a new stretch. */
  points: { number: number; chance: number; stretch: number }[];
}

export const oddsOf = memoizeLast(async (setup: Setup) => packOdds(await planOf(setup)));

export const completionOf = memoizeLast(async (setup: Setup) =>
  packsToComplete(await planOf(setup), await oddsOf(setup)),
);

export async function oddsWithCurves(setup: Setup) {
  const plan = await planOf(setup);
  const curves = plan.sources.flatMap((source) => (source.kind === 'distance' ? curveOf(plan, source) : []));
  return { odds: await oddsOf(setup), curves };
}

function curveOf(plan: Plan, { name, start, radius, tail, entries }: DistanceSource): Curve {
  const total = sum(entries.map(({ copies }) => copies));
  const points = entries
    .map(({ card, copies }) => ({ number: numberOf(plan.cards[card]!), chance: copies / total, stretch: 0 }))
    .sort((one, other) => one.number - other.number);
  for (const [at, point] of points.entries()) {
    const before = points[at - 1] ?? point;
    point.stretch = before.stretch + Number(point.number - before.number > 1);
  }
  const distance = ({ number }: { number: number }) => Math.abs(number - start);
  let covered = 0;
  const middle = points
    .toSorted((one, other) => distance(one) - distance(other))
    .find(({ chance }) => {
      covered += chance;
      return covered >= 0.5;
    });
  return { source: name, start, radius, tail, median: distance(middle!), points };
}
