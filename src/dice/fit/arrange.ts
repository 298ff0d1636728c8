/**
 * The second search: with the totals fixed, decide where each result sits. A play's best row should feature that
 * play even where another would fill it more cheaply: HOMERUN on 7 is what makes a slugger's card look like one.
 * Sets of rows are kept as bits.
 */
import { D20 } from '../card.ts';
import { CellAssigner, putPatch, SearchRandom, takePatch } from './assigner.ts';
import { cellCost, type PlacementCosts } from './costs.ts';
import {
  addCell,
  CELLS,
  type Cell,
  countSplits,
  type FitProblem,
  firstOf,
  isSplit,
  type Layout,
  makeCell,
  NONE,
  ROWS,
  rowOf,
  secondOf,
  unitsOf,
  WEIGHTS,
} from './layout.ts';

const FRESH_ATTEMPTS = 6;
const STEPS = 450;
const MISSING_FEATURED_COST = 12;
/** Early on, a patch may cost this much more than the one it replaces, which frees the search from dead ends. */
const FIRST_SLACK = 1;

/**
 * Moves results towards the rows and partners that they would like, by reassigning a few cells at a time.
 * Each patch is assigned exactly what it held, so no outcome's total changes.
 */
export function arrange(problem: FitProblem, start: Layout, costs: PlacementCosts): Layout {
  const random = new SearchRandom();
  const assigner = new CellAssigner(problem.whole, random);
  assigner.costs = costs;
  assigner.costNoise = 0.8;
  const units = unitsOf(start, problem.ideal.length);

  let layout = start.slice();
  let cost = totalCost(costs, layout);
  for (let attempt = 0; attempt < FRESH_ATTEMPTS; attempt++) {
    assigner.budget = cost;
    if (!assigner.assignCard(units, problem.splits)) continue;
    const assigned = totalCost(costs, assigner.cells);
    if (assigned < cost) [layout, cost] = [assigner.cells, assigned];
  }

  assigner.orderNoise = 120;
  let splits = countSplits(layout);
  let best = layout.slice();
  let least = cost;
  let missing = missingFeaturedRows(costs, layout, []);
  for (let step = 0; step < (missing === 0 ? STEPS : 3 * STEPS) && least > 1e-9; step++) {
    const row = missing !== 0 && step % 2 === 0 ? anyBit(missing, random) : NONE;
    const first = row === NONE ? costlyCell(costs, layout, random) : cellInRow(layout, row, random);
    const featuredOutcome =
      row === NONE ? NONE : costs.featured[row]![random.below(costs.featured[row]!.length)]!;
    const patch = takePatch(layout, first, 5 + random.below(7), assigner, random, featuredOutcome);
    const elsewhere = splits - countSplits(patch);
    const featuredCell =
      row === NONE ? undefined : placeFeatured(problem, assigner, row, featuredOutcome, random);
    const spare = problem.splits - elsewhere - Number(featuredCell !== undefined && isSplit(featuredCell));
    const slack = FIRST_SLACK * (1 - Math.min(1, step / STEPS));
    const taken = cellsCost(costs, patch);
    assigner.budget = taken + slack + (featuredCell === undefined ? 0 : MISSING_FEATURED_COST);
    if (spare < 0 || !assigner.assign(spare)) continue;
    const { cells } = assigner;
    if (featuredCell !== undefined) cells.push(featuredCell);
    const nowMissing = missingFeaturedRows(costs, layout, cells);
    const rise =
      cellsCost(costs, cells) - taken + (bitCount(nowMissing) - bitCount(missing)) * MISSING_FEATURED_COST;
    if (rise > slack) continue;
    putPatch(layout, cells);
    missing = nowMissing;
    splits = elsewhere + countSplits(cells);
    cost += rise;
    if (cost < least - 1e-9) {
      best = layout.slice();
      least = cost;
    }
  }
  return best;
}

function cellsCost(costs: PlacementCosts, cells: Layout): number {
  let cost = 0;
  for (const cell of cells) cost += cellCost(costs, cell);
  return cost;
}

function totalCost(costs: PlacementCosts, layout: Layout): number {
  return cellsCost(costs, layout) + bitCount(missingFeaturedRows(costs, layout, [])) * MISSING_FEATURED_COST;
}

function costlyCell(costs: PlacementCosts, layout: Layout, random: SearchRandom): number {
  const one = random.below(CELLS);
  const other = random.below(CELLS);
  return cellCost(costs, layout[one]!) > cellCost(costs, layout[other]!) ? one : other;
}

function cellInRow(layout: Layout, row: number, random: SearchRandom): number {
  let at = random.below(CELLS);
  while (rowOf(layout[at]!) !== row) at = (at + 1) % CELLS;
  return at;
}

/** A bit for each row that lacks its featured result, once `patch` has replaced the layout's first cells. */
function missingFeaturedRows(
  { featured, featuredRows }: PlacementCosts,
  layout: Layout,
  patch: Layout,
): number {
  let missing = featuredRows;
  for (let at = 0; at < CELLS && missing !== 0; at++) {
    const cell = at < patch.length ? patch[at]! : layout[at]!;
    const row = rowOf(cell);
    if (((missing >> row) & 1) === 0) continue;
    if (featured[row]!.includes(firstOf(cell)) || featured[row]!.includes(secondOf(cell)))
      missing ^= 1 << row;
  }
  return missing;
}

/** Takes a cell of the row for the outcome away from the assigner, if the patch has enough of it. */
function placeFeatured(
  { whole }: FitProblem,
  assigner: CellAssigner,
  row: number,
  outcome: number,
  random: SearchRandom,
): Cell | undefined {
  const { need } = assigner;
  const weight = WEIGHTS[row]!;
  let cut = Math.min(D20, Math.floor(need[outcome]! / weight));
  if (cut > 1 && random.below(2) === 0) cut = 1 + random.below(cut);
  const partners =
    cut === D20
      ? [NONE]
      : [...need.keys()].filter(
          (other) => other !== outcome && !whole[other] && need[other]! >= (D20 - cut) * weight,
        );
  if (cut === 0 || partners.length === 0 || (cut < D20 && whole[outcome])) return undefined;
  const cell = makeCell(row, outcome, cut, partners[random.below(partners.length)]);
  addCell(need, cell, -1);
  assigner.free[row]!--;
  return cell;
}

function anyBit(bits: number, random: SearchRandom): number {
  let row = random.below(ROWS);
  while (((bits >> row) & 1) === 0) row = (row + 1) % ROWS;
  return row;
}

function bitCount(bits: number): number {
  return bits === 0 ? 0 : 1 + bitCount(bits & (bits - 1));
}
