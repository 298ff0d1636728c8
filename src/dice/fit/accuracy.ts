import { D20 } from '../card.ts';
import { Dealer } from './dealer.ts';
import { groupOutcomes } from './grouping.ts';
import { addCell, CELLS, countSplits, type FitProblem, type Layout, unitsOf } from './layout.ts';
import { Noise } from './noise.ts';
import { layPatch, liftPatch } from './patch.ts';
import { errorCost, roundToSum } from './rounding.ts';

const QUICK_DEALS = 200;
const ROUNDS = 8;
const GROUP_DEALS = 60;
const MENDING_STEPS = 1500;

/**
 * Finds the cells nearest to the wished-for chances. It knows nothing of rows that a contract would like,
 * so that every contract starts from the same totals. The search is bounded by steps, and always ends in a card.
 */
export function fitForAccuracy(problem: FitProblem): Layout {
  const random = new Noise();
  const dealer = new Dealer(problem.whole, random);
  const best = roundToSum(problem.ideal);
  const fractions = best.filter((units) => units % D20 !== 0).length;
  const exact = fractions <= problem.splits + 4 && dealExactly(dealer, best, problem.splits, QUICK_DEALS);
  if (exact) return exact;

  const costOf = (units: number[]) => totalCost(problem, units);
  let found: Layout = [];
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const grouping = groupOutcomes(problem, problem.splits, random);
    if (costOf(grouping.units) >= least) continue;
    dealer.groups = grouping.groups;
    let layout = dealExactly(dealer, grouping.units, problem.splits, GROUP_DEALS);
    dealer.groups = undefined;
    if (!layout) {
      dealer.dealCard(grouping.units, problem.splits, true);
      layout = dealer.cells;
      mend(problem, layout, grouping.units, dealer, random);
    }
    const units = unitsOf(layout, best.length);
    if (units.every((count, outcome) => count === best[outcome])) return layout;
    if (costOf(units) < least) [found, least] = [layout, costOf(units)];
  }
  return found;
}

function totalCost({ ideal, absorbs }: FitProblem, units: readonly number[]): number {
  let cost = 0;
  for (let at = 0; at < units.length; at++) cost += errorCost(units[at]! - ideal[at]!, absorbs[at]!);
  return cost;
}

function dealExactly(dealer: Dealer, units: number[], splits: number, deals: number): Layout | undefined {
  for (let deal = 0; deal < deals; deal++) {
    dealer.stray = 0.5 + (deal % 4);
    dealer.disorder = 10 + (deal % 5) * 25;
    if (dealer.dealCard(units, splits)) return dealer.cells;
  }
  return undefined;
}

/** Deals patches of the card again, asking each to make up what the card lacks, and keeps those that do no harm. */
function mend(problem: FitProblem, layout: Layout, goal: number[], dealer: Dealer, random: Noise): void {
  const { need } = dealer;
  let units = unitsOf(layout, goal.length);
  let cost = totalCost(problem, units);
  const enough = totalCost(problem, goal);
  for (let step = 0; step < MENDING_STEPS && cost > enough; step++) {
    const patch = liftPatch(layout, random.below(CELLS), 3 + random.below(8), dealer, random);
    const next = units.map((count, outcome) => count - need[outcome]!);
    const short = goal.flatMap((count, outcome) => (count > units[outcome]! ? [outcome] : []));
    for (let outcome = 0; outcome < goal.length; outcome++) {
      const spare = Math.min(need[outcome]!, units[outcome]! - goal[outcome]!);
      if (spare <= 0) continue;
      const taker = short[random.below(short.length)]!;
      const moved = Math.min(spare, goal[taker]! - next[taker]! - need[taker]!);
      need[outcome]! -= moved;
      need[taker]! += moved;
    }
    dealer.deal(problem.splits - countSplits(layout) + countSplits(patch), true);
    for (const cell of dealer.cells) addCell(next, cell);
    const nextCost = totalCost(problem, next);
    if (nextCost > cost) continue;
    layPatch(layout, dealer.cells);
    [units, cost] = [next, nextCost];
  }
}
