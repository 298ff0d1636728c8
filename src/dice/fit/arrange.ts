import { Dealer } from './dealer.ts';
import { CELLS, countSplits, type FitProblem, isSplit, type Layout, NONE, rowOf, unitsOf } from './layout.ts';
import { Noise } from './noise.ts';
import { layPatch, liftPatch } from './patch.ts';
import { anyBit, bitCount, missingSignatures, sign } from './signatures.ts';
import { cellCost, type Taste } from './taste.ts';

const FRESH_DEALS = 6;
const STEPS = 450;
const MISSED_SIGNATURE = 12;
/** Early on, a patch may cost this much more than the one it replaces, which frees the search from dead ends. */
const FIRST_SLACK = 1;

/**
 * Moves results towards the rows and partners that they would like, by dealing a few cells at a time again.
 * Each patch is dealt exactly what it held, so no outcome's total changes.
 */
export function arrange(problem: FitProblem, start: Layout, taste: Taste): Layout {
  const random = new Noise();
  const dealer = new Dealer(problem.whole, random);
  dealer.taste = taste;
  dealer.stray = 0.8;
  const units = unitsOf(start, problem.ideal.length);

  let layout = start.slice();
  let cost = totalCost(taste, layout);
  for (let deal = 0; deal < FRESH_DEALS; deal++) {
    dealer.allowance = cost;
    if (!dealer.dealCard(units, problem.splits)) continue;
    const dealt = totalCost(taste, dealer.cells);
    if (dealt < cost) [layout, cost] = [dealer.cells, dealt];
  }

  dealer.disorder = 120;
  let splits = countSplits(layout);
  let best = layout.slice();
  let least = cost;
  let missing = missingSignatures(taste, layout, []);
  for (let step = 0; step < (missing === 0 ? STEPS : 3 * STEPS) && least > 1e-9; step++) {
    const row = missing !== 0 && step % 2 === 0 ? anyBit(missing, random) : NONE;
    const first = row === NONE ? costlyCell(taste, layout, random) : cellInRow(layout, row, random);
    const signer = row === NONE ? NONE : taste.signers[row]![random.below(taste.signers[row]!.length)]!;
    const patch = liftPatch(layout, first, 5 + random.below(7), dealer, random, signer);
    const elsewhere = splits - countSplits(patch);
    const signed = row === NONE ? undefined : sign(problem, dealer, row, signer, random);
    const spare = problem.splits - elsewhere - Number(signed !== undefined && isSplit(signed));
    const slack = FIRST_SLACK * (1 - Math.min(1, step / STEPS));
    const lifted = cellsCost(taste, patch);
    dealer.allowance = lifted + slack + (signed === undefined ? 0 : MISSED_SIGNATURE);
    if (spare < 0 || !dealer.deal(spare)) continue;
    const { cells } = dealer;
    if (signed !== undefined) cells.push(signed);
    const nowMissing = missingSignatures(taste, layout, cells);
    const rise =
      cellsCost(taste, cells) - lifted + (bitCount(nowMissing) - bitCount(missing)) * MISSED_SIGNATURE;
    if (rise > slack) continue;
    layPatch(layout, cells);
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

function cellsCost(taste: Taste, cells: Layout): number {
  let cost = 0;
  for (const cell of cells) cost += cellCost(taste, cell);
  return cost;
}

function totalCost(taste: Taste, layout: Layout): number {
  return cellsCost(taste, layout) + bitCount(missingSignatures(taste, layout, [])) * MISSED_SIGNATURE;
}

function costlyCell(taste: Taste, layout: Layout, random: Noise): number {
  const one = random.below(CELLS);
  const other = random.below(CELLS);
  return cellCost(taste, layout[one]!) > cellCost(taste, layout[other]!) ? one : other;
}

function cellInRow(layout: Layout, row: number, random: Noise): number {
  let at = random.below(CELLS);
  while (rowOf(layout[at]!) !== row) at = (at + 1) % CELLS;
  return at;
}
