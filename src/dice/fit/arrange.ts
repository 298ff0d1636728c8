import { Random } from '../../core/random.ts';
import { D20 } from '../card.ts';
import { Dealer, type Taste } from './dealer.ts';
import {
  type Cell,
  countSplits,
  cutOf,
  type FitProblem,
  firstOf,
  isSplit,
  type Layout,
  ROWS,
  rowOf,
  secondOf,
  WEIGHTS,
} from './layout.ts';
import { layPatch, liftPatch } from './patch.ts';

const SEED = Random.fromSeed('arrange').save();
const STEPS = 1500;
const SPLIT_COST = 0.3;
const FIRST_SLACK = 4;

/** Moves results towards the rows and partners that they would like. No outcome's total changes. */
export function arrange(problem: FitProblem, start: Layout, taste: Taste): Layout {
  const random = new Random(SEED);
  const dealer = new Dealer(problem.whole, random);
  dealer.taste = taste;
  dealer.noise = 4;
  dealer.disorder = 120;
  const outcomes = problem.ideal.length;

  const cellCost = (cell: Cell) => {
    const [row, first, cut] = [rowOf(cell), firstOf(cell), cutOf(cell)];
    const own = taste.place[first * ROWS + row]! * cut * WEIGHTS[row]!;
    if (!isSplit(cell)) return own;
    const second = secondOf(cell);
    const rest = taste.place[second * ROWS + row]! * (D20 - cut) * WEIGHTS[row]!;
    return own + rest + taste.pair[first * outcomes + second]! + SPLIT_COST;
  };
  const costOf = (cells: Layout) => cells.reduce((sum, cell) => sum + cellCost(cell), 0);

  const layout = start.slice();
  let splits = countSplits(layout);
  let best = start;
  let aboveBest = 0;
  for (let step = 0; step < STEPS; step++) {
    const patch = liftPatch(layout, 3 + random.below(6), dealer, random);
    const elsewhere = splits - countSplits(patch);
    if (!dealer.deal(problem.splits - elsewhere)) continue;
    const rise = costOf(dealer.cells) - costOf(patch);
    if (rise > FIRST_SLACK * (1 - step / STEPS)) continue;
    layPatch(layout, dealer.cells);
    splits = elsewhere + countSplits(dealer.cells);
    aboveBest += rise;
    if (aboveBest < 0) [best, aboveBest] = [layout.slice(), 0];
  }
  return best;
}
