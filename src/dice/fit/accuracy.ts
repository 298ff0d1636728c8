/** The first search: decide how much of the card each outcome gets. `arrange.ts` then decides where it sits. */

import { D20, UNITS } from '../card.ts';
import { CellAssigner, putPatch, SearchRandom, takePatch } from './assigner.ts';
import { addCell, CELLS, countSplits, type FitProblem, type Layout, NONE, unitsOf } from './layout.ts';
import { errorCost, roundToSum } from './problem.ts';

const QUICK_ATTEMPTS = 200;
/** Each split that clears two outcomes at once saves one, and plain attempts seldom save more than this. */
const SPLITS_SAVED_BY_LUCK = 4;
const ROUNDS = 8;
const GROUP_ATTEMPTS = 60;
const REPAIR_STEPS = 1500;
const EXTRA_ROUNDS = 40;
const EXTRA_ATTEMPTS = 400;

/**
 * Finds the cells nearest to the requested chances. It knows nothing of rows that a contract would like,
 * so that every contract starts from the same totals. The search is bounded by steps, and always ends in a card.
 */
export function fitForAccuracy(problem: FitProblem): Layout {
  const random = new SearchRandom();
  const assigner = new CellAssigner(problem.whole, random);
  const best = roundToSum(problem.ideal);
  let fractions = 0;
  for (const units of best) if (units % D20 !== 0) fractions++;
  const quick =
    fractions <= problem.splits + SPLITS_SAVED_BY_LUCK &&
    assignExactly(assigner, best, problem.splits, QUICK_ATTEMPTS);
  if (quick) return quick;

  let found: Layout = [];
  let least = Infinity;
  let furthest = Infinity;
  const tryGrouping = () => {
    const { groups, units: goal } = groupOutcomes(problem, random);
    if (totalCost(problem, goal) >= least) return;
    assigner.groups = groups;
    const exact = assignExactly(assigner, goal, problem.splits, GROUP_ATTEMPTS);
    assigner.groups = undefined;
    const layout = exact ?? assignNearly(problem, goal, assigner, random);
    const units = unitsOf(layout, best.length);
    if (totalCost(problem, units) >= least) return;
    [found, least] = [layout, totalCost(problem, units)];
    furthest = Math.max(...units.map((count, outcome) => Math.abs(count - best[outcome]!)));
  };
  for (let round = 0; round < ROUNDS && furthest > 0; round++) tryGrouping();

  // Chances in whole twentieths that were so nearly met may well be a real card's, and those must come back unchanged.
  const onGrid = best.every((units, outcome) => Math.abs(units - problem.ideal[outcome]!) < 1e-6);
  for (let round = 0; round < EXTRA_ROUNDS && onGrid && furthest > 0 && furthest <= 2; round++) {
    const exact = assignExactly(assigner, best, problem.splits, EXTRA_ATTEMPTS);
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

function assignExactly(
  assigner: CellAssigner,
  units: number[],
  splits: number,
  attempts: number,
): Layout | undefined {
  for (let attempt = 0; attempt < attempts; attempt++) {
    assigner.costNoise = 0.5 + (attempt % 4);
    assigner.orderNoise = 10 + (attempt % 5) * 25;
    if (assigner.assignCard(units, splits)) return assigner.cells;
  }
  return undefined;
}

/** Assigns any card near the goal, then reassigns patches of it, asking each to make up what the card lacks. */
function assignNearly(
  problem: FitProblem,
  goal: number[],
  assigner: CellAssigner,
  random: SearchRandom,
): Layout {
  assigner.assignCard(goal, problem.splits, true);
  const { need, cells: layout } = assigner;
  const units = unitsOf(layout, goal.length);
  const next = units.slice();
  const short: number[] = [];
  let cost = totalCost(problem, units);
  let splits = countSplits(layout);
  const enough = totalCost(problem, goal);
  for (let step = 0; step < REPAIR_STEPS && cost > enough; step++) {
    const patch = takePatch(layout, random.below(CELLS), 3 + random.below(8), assigner, random);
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
    assigner.assign(problem.splits - elsewhere, true);
    for (const cell of assigner.cells) addCell(next, cell);
    const nextCost = totalCost(problem, next);
    if (nextCost > cost) continue;
    putPatch(layout, assigner.cells);
    for (let outcome = 0; outcome < goal.length; outcome++) units[outcome] = next[outcome]!;
    cost = nextCost;
    splits = elsewhere + countSplits(assigner.cells);
  }
  return layout;
}

const GROUPING_STEPS = 2500;

const nearestWhole = (units: number) => Math.round(units / D20) * D20;
/** No way of sharing an error among so many outcomes can cost less. */
const leastCost = (error: number, outcomes: number) => outcomes * errorCost(error / outcomes, true);

interface Grouping {
  /** Each outcome's group. */
  groups: number[];
  /** Whole twentieths that sum to whole chances within each group. */
  units: number[];
}

/**
 * Under a tight cap on splits, finds groups of outcomes whose chances sum to nearly whole numbers:
 * g outcomes need only g - 1 splits among them, so each further group saves one.
 */
function groupOutcomes(problem: FitProblem, random: SearchRandom): Grouping {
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

  for (let step = 0; step < GROUPING_STEPS && count > 1 && score(cost, excess) > 1e-9; step++) {
    const from = random.below(count);
    const to = (from + 1 + random.below(count - 1)) % count;
    const givers = members[from]!;
    const takers = members[to]!;
    const given = givers[random.below(givers.length)]!;
    const swaps = givers.length === 1 || random.below(2) === 0;
    const returned = swaps ? takers[random.below(takers.length)]! : NONE;
    const slack = 1 + 0.5 * (1 - step / GROUPING_STEPS) * random.float();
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
