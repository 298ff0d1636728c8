/** The step that both searches repeat: assign free cells to outcomes, for a whole card or a patch of a few cells. */
import { Random } from '../../core/random.ts';
import { COLUMNS, D20 } from '../card.ts';
import { cellCost, type PlacementCosts } from './costs.ts';
import {
  addCell,
  CELLS,
  firstOf,
  isSplit,
  type Layout,
  makeCell,
  NONE,
  ROWS,
  rowOf,
  secondOf,
  WEIGHTS,
} from './layout.ts';

const LENGTH = 4096;
const random = Random.fromSeed('dice search');
const TABLE = Float64Array.from({ length: LENGTH }, () => random.float());

/**
 * The searches want many cheap, repeatable numbers and no statistical quality, so they read a fixed table.
 * The stride changes with each lap, or a long search would come round to where it had been.
 */
export class SearchRandom {
  private at = 0;
  private stride = 1;

  /** From 0 up to but not including 1. */
  float(): number {
    this.at = (this.at + this.stride) & (LENGTH - 1);
    if (this.at === 0) this.stride += 2;
    return TABLE[this.at]!;
  }

  below(bound: number): number {
    return (this.float() * bound) | 0;
  }
}

// Light cells are scarce: only they can hold small chances and most odd numbers of twentieths.
const PRICE = [0, 1.5, 0.8, 0.7, 0.1, 0, 0];
const CLEARS_PARTNER = 2.5;
const ODD_PARTNER = 0.5;
const NEEDS_EXTRA_SPLIT = 4;

/** By `weight * 20 + remainder`: the d20 counts that leave that remainder modulo 20. */
const CUTS = Array.from({ length: 7 * D20 }, (_, key) =>
  Array.from({ length: D20 - 1 }, (_, index) => index + 1).filter(
    (cut) => (cut * Math.floor(key / D20)) % D20 === key % D20,
  ),
);

/**
 * Assigns free cells to outcomes so that each gets exactly its need. It finishes the outcomes one by one,
 * roughly from the smallest: a split clears the remainder modulo 20, and whole cells pay the rest.
 * One attempt is quick and random and may fail; the searches are made of many.
 */
export class CellAssigner {
  /** Twentieths still owed to each outcome. Set before an attempt, which uses it up. */
  readonly need: Int32Array;
  /** Free cells in each row. Set before an attempt, which uses it up. */
  readonly free = new Int32Array(ROWS);
  /** The cells of the last attempt. */
  cells: Layout = [];
  costs: PlacementCosts | undefined;
  /** Where set, only outcomes of one group share a cell. */
  groups: readonly number[] | undefined;
  /** How far choices may stray from the cheapest. */
  costNoise = 1;
  /** How far the order of outcomes may stray from smallest first, in twentieths. */
  orderNoise = 20;

  /** What an attempt may spend on rows and pairs before it gives up. Set before an attempt, which uses it up. */
  budget = Infinity;

  private readonly whole: readonly boolean[];
  private readonly random: SearchRandom;
  private readonly waiting: Int32Array;
  private waitingCount = 0;
  private readonly ofWeight = new Int32Array(7);
  private splits = 0;

  constructor(whole: readonly boolean[], random: SearchRandom) {
    this.whole = whole;
    this.random = random;
    this.need = new Int32Array(whole.length);
    this.waiting = new Int32Array(whole.length);
  }

  assignCard(units: readonly number[], splits: number, approximate = false): boolean {
    this.need.set(units);
    this.free.fill(COLUMNS);
    return this.assign(splits, approximate);
  }

  /** With `approximate`, a need that can't be met is moved to the nearest that can, and the attempt never fails. */
  assign(splits: number, approximate = false): boolean {
    const { need, waiting, ofWeight } = this;
    this.splits = splits;
    this.cells = [];
    this.waitingCount = 0;
    for (let outcome = 0; outcome < need.length; outcome++) {
      if (need[outcome]! > 0) waiting[this.waitingCount++] = outcome;
    }
    ofWeight[6] = this.free[5]!;
    for (let weight = 1; weight < 6; weight++) {
      ofWeight[weight] = this.free[weight - 1]! + this.free[ROWS - weight]!;
    }
    while (this.waitingCount > 0) {
      const outcome = this.takeNext();
      while (need[outcome]! > 0) {
        if (this.budget < 0) return false;
        if (this.step(outcome) || this.splitAtRandom(outcome)) continue;
        if (!approximate) return false;
        this.shiftNeed(outcome);
      }
    }
    return true;
  }

  private takeNext(): number {
    const { need, waiting } = this;
    let best = 0;
    let least = Infinity;
    for (let at = 0; at < this.waitingCount; at++) {
      const outcome = waiting[at]!;
      const rank = this.whole[outcome] ? need[outcome]! / 8 : need[outcome]!;
      if (rank >= least) continue;
      const key = rank === 0 ? 0 : rank + this.random.float() * this.orderNoise;
      if (key < least) {
        least = key;
        best = at;
      }
    }
    const outcome = waiting[best]!;
    waiting[best] = waiting[--this.waitingCount]!;
    return outcome;
  }

  private step(outcome: number): boolean {
    return (this.need[outcome]! % D20 === 0 && this.takeWhole(outcome)) || this.takeSplit(outcome);
  }

  private takeWhole(outcome: number): boolean {
    const chances = (this.need[outcome]! / D20) | 0;
    let bestRow = NONE;
    let least = Infinity;
    for (let weight = Math.min(6, chances); weight > 0; weight--) {
      if (this.ofWeight[weight] === 0) continue;
      const rest = this.restCost(chances - weight, weight);
      if (rest >= NEEDS_EXTRA_SPLIT) continue;
      const row = this.rowFor(outcome, weight);
      const cost =
        PRICE[weight]! +
        rest +
        this.placeCost(outcome, row, weight * D20) +
        this.random.float() * this.costNoise;
      if (cost < least) {
        least = cost;
        bestRow = row;
      }
    }
    if (bestRow !== NONE) this.put(bestRow, outcome, D20, NONE);
    return bestRow !== NONE;
  }

  /** The best split that leaves the outcome needing only whole chances. */
  private takeSplit(outcome: number): boolean {
    if (this.splits === 0 || this.whole[outcome]) return false;
    const { need, waiting, costs, groups, costNoise } = this;
    const owed = need[outcome]!;
    let least = Infinity;
    let bestRow = NONE;
    let bestCut = 0;
    let bestPartner = NONE;
    for (let weight = 1; weight <= 6; weight++) {
      const cuts = CUTS[weight * D20 + (owed % D20)]!;
      if (this.ofWeight[weight] === 0 || cuts.length === 0) continue;
      const row = this.rowFor(outcome, weight);
      for (const cut of cuts) {
        const own = cut * weight;
        if (own > owed) break;
        const given = weight * D20 - own;
        const rest = this.restCost(((owed - own) / D20) | 0, weight);
        const base =
          PRICE[weight]! + rest + this.placeCost(outcome, row, own) + this.random.float() * costNoise;
        if (base - CLEARS_PARTNER - ODD_PARTNER >= least) continue;
        for (let at = 0; at < this.waitingCount; at++) {
          const partner = waiting[at]!;
          const left = need[partner]! - given;
          if (left < 0 || this.whole[partner] || (groups && groups[partner] !== groups[outcome])) continue;
          let cost = base + ((left & 1) - (need[partner]! & 1)) * ODD_PARTNER;
          if (left % D20 === 0) cost -= CLEARS_PARTNER;
          if (need[partner]! % D20 === 0) cost += CLEARS_PARTNER;
          if (left > 0 && left < 3 * D20 && need[partner]! >= 3 * D20) cost += PRICE[2]!;
          if (costs)
            cost += costs.place[partner * ROWS + row]! * given + costs.pair[outcome * need.length + partner]!;
          if (cost >= least) continue;
          cost += this.random.float() * costNoise;
          if (cost >= least) continue;
          least = cost;
          bestRow = row;
          bestCut = cut;
          bestPartner = partner;
        }
      }
    }
    if (bestRow !== NONE) this.put(bestRow, outcome, bestCut, bestPartner);
    return bestRow !== NONE;
  }

  /** Some remainders take two splits to clear, such as an odd one once only even and 5-weight cells are left. */
  private splitAtRandom(outcome: number): boolean {
    if (this.splits < 2 || this.whole[outcome] || this.waitingCount === 0) return false;
    const { need, random } = this;
    for (let tries = 0; tries < 8; tries++) {
      const row = random.below(ROWS);
      const weight = WEIGHTS[row]!;
      const most = Math.min(D20 - 1, Math.floor(need[outcome]! / weight));
      if (this.free[row] === 0 || most === 0) continue;
      const cut = 1 + random.below(most);
      const partner = this.waiting[random.below(this.waitingCount)]!;
      const left = need[outcome]! - cut * weight;
      if (this.whole[partner] || need[partner]! < (D20 - cut) * weight || left & 1) continue;
      this.put(row, outcome, cut, partner);
      return true;
    }
    return false;
  }

  /** Moves as few twentieths as it can between this outcome and a waiting one, so that the attempt can go on. */
  private shiftNeed(outcome: number): void {
    const { need } = this;
    let other = this.waiting[0]!;
    for (let tries = 0; tries < 3; tries++) {
      const rival = this.waiting[this.random.below(this.waitingCount)]!;
      if (!this.whole[rival] && (this.whole[other] || need[rival]! > need[other]!)) other = rival;
    }
    const direction = this.random.below(2) * 2 - 1;
    for (let turn = 2; ; turn++) {
      const shift = (turn >> 1) * (turn & 1 ? direction : -direction);
      if (shift > need[other]!) continue;
      need[outcome]! += shift;
      need[other]! -= shift;
      if (need[outcome] === 0 || this.step(outcome)) return;
      need[outcome]! -= shift;
      need[other]! += shift;
    }
  }

  /** Roughly what it will cost to pay these whole chances once a cell of `taken` weight is gone. */
  private restCost(chances: number, taken: number): number {
    if (chances === 0) return 0;
    this.ofWeight[taken]!--;
    let cost = NEEDS_EXTRA_SPLIT;
    if (chances <= 6 && this.ofWeight[chances]! > 0) cost = PRICE[chances]!;
    else if (this.canPay(chances, 6)) cost = chances <= 7 ? PRICE[1]! : 0;
    this.ofWeight[taken]!++;
    return cost;
  }

  private canPay(chances: number, heaviest: number): boolean {
    if (chances === 0 || heaviest === 0) return chances === 0;
    const most = Math.min(this.ofWeight[heaviest]!, (chances / heaviest) | 0);
    for (let count = most; count >= 0; count--) {
      if (this.canPay(chances - count * heaviest, heaviest - 1)) return true;
    }
    return false;
  }

  private rowFor(outcome: number, weight: number): number {
    const low = weight - 1;
    const high = ROWS - weight;
    if (this.free[low] === 0) return high;
    if (this.free[high] === 0) return low;
    const lean = this.placeCost(outcome, low, 1) - this.placeCost(outcome, high, 1);
    return lean < 0 || (lean === 0 && this.free[low]! > this.free[high]!) ? low : high;
  }

  private placeCost(outcome: number, row: number, units: number): number {
    return this.costs ? this.costs.place[outcome * ROWS + row]! * units : 0;
  }

  private put(row: number, outcome: number, cut: number, partner: number): void {
    const weight = WEIGHTS[row]!;
    this.free[row]!--;
    this.ofWeight[weight]!--;
    this.need[outcome]! -= cut * weight;
    if (partner !== NONE) {
      this.need[partner]! -= (D20 - cut) * weight;
      this.splits--;
    }
    const cell = makeCell(row, outcome, cut, partner);
    this.cells.push(cell);
    if (this.costs) this.budget -= cellCost(this.costs, cell);
  }
}

const RELATED = 0.65;

/**
 * Picks a few cells to reassign, moves them to the front of the layout and hands them to the assigner.
 * After the `first` comes a cell of the outcome `including`, if one is named. Most of the others share
 * an outcome with one already picked, since unrelated cells can seldom be assigned any other way.
 */
export function takePatch(
  layout: Layout,
  first: number,
  size: number,
  assigner: CellAssigner,
  random: SearchRandom,
  including = NONE,
): Layout {
  const { need, free } = assigner;
  for (let outcome = 0; outcome < need.length; outcome++) need[outcome] = 0;
  for (let row = 0; row < free.length; row++) free[row] = 0;
  const patch: Layout = [];
  for (let taken = 0; taken < size; taken++) {
    let at = taken === 0 ? first : taken + random.below(CELLS - taken);
    const seeking = including !== NONE && need[including] === 0;
    if (taken > 0 && (seeking || random.float() < RELATED)) {
      for (let tries = CELLS - taken; tries > 0; tries--) {
        const cell = layout[at]!;
        const fits = seeking
          ? firstOf(cell) === including || secondOf(cell) === including
          : need[firstOf(cell)]! > 0 || (isSplit(cell) && need[secondOf(cell)]! > 0);
        if (fits) break;
        at = at + 1 === CELLS ? taken : at + 1;
      }
    }
    const cell = layout[at]!;
    layout[at] = layout[taken]!;
    layout[taken] = cell;
    patch.push(cell);
    addCell(need, cell);
    free[rowOf(cell)]!++;
  }
  return patch;
}

export function putPatch(layout: Layout, patch: Layout): void {
  for (let at = 0; at < patch.length; at++) layout[at] = patch[at]!;
}
