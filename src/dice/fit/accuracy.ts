import { D20 } from '../card.ts';
import { Dealer } from './dealer.ts';
import { groupOutcomes } from './grouping.ts';
import { addCell, CELLS, countSplits, type FitProblem, type Layout, unitsOf } from './layout.ts';
import { Noise } from './noise.ts';
import { layPatch, liftPatch } from './patch.ts';
import { errorCost, roundToSum } from './rounding.ts';

const QUICK_DEALS = 200;
/** Each split that clears two outcomes at once saves one, and plain deals seldom save more than this. */
const SPLITS_SAVED_BY_LUCK = 4;
const ROUNDS = 8;
const GROUP_DEALS = 60;
const MENDING_STEPS = 1500;
const STUBBORN_ROUNDS = 40;
const STUBBORN_DEALS = 400;

/**
 * Finds the cells nearest to the wished-for chances. It knows nothing of rows that a contract would like,
 * so that every contract starts from the same totals. The search is bounded by steps, and always ends in a card.
 */
export function fitForAccuracy(problem: FitProblem): Layout {
  const random = new Noise();
  const dealer = new Dealer(problem.whole, random);
  const best = roundToSum(problem.ideal);
  let fractions = 0;
  for (const units of best) if (units % D20 !== 0) fractions++;
  const quick =
    fractions <= problem.splits + SPLITS_SAVED_BY_LUCK &&
    dealExactly(dealer, best, problem.splits, QUICK_DEALS);
  if (quick) return quick;

  let found: Layout = [];
  let least = Infinity;
  let furthest = Infinity;
  const tryGrouping = () => {
    const { groups, units: goal } = groupOutcomes(problem, random);
    if (totalCost(problem, goal) >= least) return;
    dealer.groups = groups;
    const exact = dealExactly(dealer, goal, problem.splits, GROUP_DEALS);
    dealer.groups = undefined;
    const layout = exact ?? dealNearly(problem, goal, dealer, random);
    const units = unitsOf(layout, best.length);
    if (totalCost(problem, units) >= least) return;
    [found, least] = [layout, totalCost(problem, units)];
    furthest = Math.max(...units.map((count, outcome) => Math.abs(count - best[outcome]!)));
  };
  for (let round = 0; round < ROUNDS && furthest > 0; round++) tryGrouping();

  // Chances in whole twentieths that were so nearly met may well be a real card's, and those must come back unchanged.
  const onGrid = best.every((units, outcome) => Math.abs(units - problem.ideal[outcome]!) < 1e-6);
  for (let round = 0; round < STUBBORN_ROUNDS && onGrid && furthest > 0 && furthest <= 2; round++) {
    const exact = dealExactly(dealer, best, problem.splits, STUBBORN_DEALS);
    if (exact) return exact;
    tryGrouping();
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

/** Deals any card near the goal, then deals patches of it again, asking each to make up what the card lacks. */
function dealNearly(problem: FitProblem, goal: number[], dealer: Dealer, random: Noise): Layout {
  dealer.dealCard(goal, problem.splits, true);
  const { need, cells: layout } = dealer;
  const units = unitsOf(layout, goal.length);
  const next = units.slice();
  const short: number[] = [];
  let cost = totalCost(problem, units);
  let splits = countSplits(layout);
  const enough = totalCost(problem, goal);
  for (let step = 0; step < MENDING_STEPS && cost > enough; step++) {
    const patch = liftPatch(layout, random.below(CELLS), 3 + random.below(8), dealer, random);
    let shortCount = 0;
    for (let outcome = 0; outcome < goal.length; outcome++) {
      next[outcome] = units[outcome]! - need[outcome]!;
      if (goal[outcome]! > units[outcome]!) short[shortCount++] = outcome;
    }
    for (let outcome = 0; outcome < goal.length; outcome++) {
      const spare = Math.min(need[outcome]!, units[outcome]! - goal[outcome]!);
      if (spare <= 0) continue;
      const taker = short[random.below(shortCount)]!;
      const moved = Math.min(spare, goal[taker]! - next[taker]! - need[taker]!);
      need[outcome]! -= moved;
      need[taker]! += moved;
    }
    const elsewhere = splits - countSplits(patch);
    dealer.deal(problem.splits - elsewhere, true);
    for (const cell of dealer.cells) addCell(next, cell);
    const nextCost = totalCost(problem, next);
    if (nextCost > cost) continue;
    layPatch(layout, dealer.cells);
    for (let outcome = 0; outcome < goal.length; outcome++) units[outcome] = next[outcome]!;
    cost = nextCost;
    splits = elsewhere + countSplits(dealer.cells);
  }
  return layout;
}
