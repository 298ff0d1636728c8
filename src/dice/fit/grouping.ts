import { D20, UNITS } from '../card.ts';
import { type FitProblem, NONE } from './layout.ts';
import type { Noise } from './noise.ts';
import { errorCost } from './rounding.ts';

const STEPS = 2500;

const nearestWhole = (units: number) => Math.round(units / D20) * D20;
/** No way of sharing an error among so many outcomes can cost less. */
const leastCost = (error: number, outcomes: number) => outcomes * errorCost(error / outcomes, true);

export interface Grouping {
  /** Each outcome's group. */
  groups: number[];
  /** Whole twentieths that sum to whole chances within each group. */
  units: number[];
}

/**
 * Under a tight cap on splits, finds groups of outcomes whose chances sum to nearly whole numbers:
 * g outcomes need only g - 1 splits among them, so each further group saves one.
 */
export function groupOutcomes(problem: FitProblem, random: Noise): Grouping {
  const { ideal, whole, absorbs, splits } = problem;
  const units = ideal.map(() => 0);
  const loose: number[] = [];
  for (const [outcome, alone] of whole.entries())
    if (!alone) loose.splice(random.below(loose.length + 1), 0, outcome);
  const count = Math.min(loose.length, Math.max(1, loose.length - splits));
  const members = Array.from({ length: count }, (_, group) => loose.filter((_, at) => at % count === group));
  for (const [outcome, alone] of whole.entries()) if (alone) members.push([outcome]);

  const sumOf = (group: number[]) => {
    let sum = 0;
    for (let at = 0; at < group.length; at++) sum += ideal[group[at]!]!;
    return sum;
  };

  /** Shares a total among the group into `units`, and gives the cost. */
  const share = (group: number[], total: number) => {
    let missing = total;
    for (const outcome of group) {
      units[outcome] = group.length === 1 ? total : Math.round(ideal[outcome]!);
      missing -= units[outcome]!;
    }
    for (const step = Math.sign(missing); missing !== 0; missing -= step) {
      let best = 0;
      let least = Infinity;
      for (const outcome of group) {
        const error = units[outcome]! - ideal[outcome]!;
        const rise = errorCost(error + step, absorbs[outcome]!) - errorCost(error, absorbs[outcome]!);
        if (rise < least && units[outcome]! + step >= 0) {
          least = rise;
          best = outcome;
        }
      }
      units[best]! += step;
    }
    let cost = 0;
    for (const outcome of group) cost += errorCost(units[outcome]! - ideal[outcome]!, absorbs[outcome]!);
    return cost;
  };

  const totals = members.map((group) => nearestWhole(sumOf(group)));
  const costs = members.map((group, at) => share(group, totals[at]!));
  let excess = totals.reduce((sum, total) => sum + total, -UNITS);
  let cost = costs.reduce((sum, each) => sum + each, 0);
  // Groups that round to more or less than 108 in all leave one of them a whole chance to make up.
  const score = (errors: number, over: number) => errors + Math.abs(over / D20) * errorCost(D20 / 2, false);

  for (let step = 0; step < STEPS && count > 1 && score(cost, excess) > 1e-9; step++) {
    const from = random.below(count);
    const to = (from + 1 + random.below(count - 1)) % count;
    const givers = members[from]!;
    const takers = members[to]!;
    const given = givers[random.below(givers.length)]!;
    const swaps = givers.length === 1 || random.below(2) === 0;
    const returned = swaps ? takers[random.below(takers.length)]! : NONE;
    const slack = 1 + 0.5 * (1 - step / STEPS) * random.float();
    const allowed = score(cost, excess) * slack;

    // Most moves are hopeless, which the sums alone show.
    const moved = ideal[given]! - (swaps ? ideal[returned]! : 0);
    const sourceSum = sumOf(givers) - moved;
    const targetSum = sumOf(takers) + moved;
    const sourceTotal = nearestWhole(sourceSum);
    const targetTotal = nearestWhole(targetSum);
    const nextExcess = excess + sourceTotal + targetTotal - totals[from]! - totals[to]!;
    const others = cost - costs[from]! - costs[to]!;
    const floor =
      leastCost(sourceSum - sourceTotal, givers.length - Number(!swaps)) +
      leastCost(targetSum - targetTotal, takers.length + Number(!swaps));
    if (score(others + floor, nextExcess) > allowed) continue;

    const source = givers.filter((outcome) => outcome !== given);
    const target = takers.filter((outcome) => outcome !== returned);
    if (swaps) source.push(returned);
    target.push(given);
    const sourceCost = share(source, sourceTotal);
    const targetCost = share(target, targetTotal);
    if (score(others + sourceCost + targetCost, nextExcess) > allowed) continue;
    [members[from], totals[from], costs[from]] = [source, sourceTotal, sourceCost];
    [members[to], totals[to], costs[to]] = [target, targetTotal, targetCost];
    [cost, excess] = [others + sourceCost + targetCost, nextExcess];
  }

  for (const step = -Math.sign(excess) * D20; excess !== 0; excess += step) {
    const rises = members.map((group, at) =>
      totals[at]! + step < 0 ? Infinity : share(group, totals[at]! + step) - share(group, totals[at]!),
    );
    totals[rises.indexOf(Math.min(...rises))]! += step;
  }
  const groups = ideal.map(() => 0);
  for (const [at, group] of members.entries()) {
    share(group, totals[at]!);
    for (const outcome of group) groups[outcome] = at;
  }
  return { groups, units };
}
