import { COLUMNS, D20 } from '../card.ts';
import { type Layout, makeCell, NONE, ROWS, WEIGHTS } from './layout.ts';
import type { Noise } from './noise.ts';
import { cellCost, type Taste } from './taste.ts';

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
 * Deals free cells to outcomes so that each gets exactly its need. It finishes the outcomes one by one,
 * roughly from the smallest: a split clears the remainder modulo 20, and whole cells pay the rest.
 * One deal is quick and random and may fail; the searches are made of many.
 */
export class Dealer {
  /** Twentieths still owed to each outcome. Set before a deal, which uses it up. */
  readonly need: Int32Array;
  /** Free cells in each row. Set before a deal, which uses it up. */
  readonly free = new Int32Array(ROWS);
  /** The cells of the last deal. */
  cells: Layout = [];
  taste: Taste | undefined;
  /** Where set, only outcomes of one group share a cell. */
  groups: readonly number[] | undefined;
  /** How far choices stray from the cheapest. */
  stray = 1;
  /** How far the order of outcomes strays from smallest first, in twentieths. */
  disorder = 20;

  /** What a deal may spend on rows and pairs before it gives up. Set before a deal, which uses it up. */
  allowance = Infinity;

  private readonly whole: readonly boolean[];
  private readonly random: Noise;
  private readonly waiting: Int32Array;
  private waitingCount = 0;
  private readonly ofWeight = new Int32Array(7);
  private splits = 0;

  constructor(whole: readonly boolean[], random: Noise) {
    this.whole = whole;
    this.random = random;
    this.need = new Int32Array(whole.length);
    this.waiting = new Int32Array(whole.length);
  }

  dealCard(units: readonly number[], splits: number, bend = false): boolean {
    this.need.set(units);
    this.free.fill(COLUMNS);
    return this.deal(splits, bend);
  }

  /** With `bend`, a need that can't be met is moved to the nearest that can, and the deal never fails. */
  deal(splits: number, bend = false): boolean {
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
        if (this.allowance < 0) return false;
        if (this.step(outcome) || this.splitAnyhow(outcome)) continue;
        if (!bend) return false;
        this.bend(outcome);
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
      const key = rank === 0 ? 0 : rank + this.random.float() * this.disorder;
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
        PRICE[weight]! + rest + this.placeCost(outcome, row, weight * D20) + this.random.float() * this.stray;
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
    const { need, waiting, taste, groups, stray } = this;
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
        const base = PRICE[weight]! + rest + this.placeCost(outcome, row, own) + this.random.float() * stray;
        if (base - CLEARS_PARTNER - ODD_PARTNER >= least) continue;
        for (let at = 0; at < this.waitingCount; at++) {
          const partner = waiting[at]!;
          const left = need[partner]! - given;
          if (left < 0 || this.whole[partner] || (groups && groups[partner] !== groups[outcome])) continue;
          let cost = base + ((left & 1) - (need[partner]! & 1)) * ODD_PARTNER;
          if (left % D20 === 0) cost -= CLEARS_PARTNER;
          if (need[partner]! % D20 === 0) cost += CLEARS_PARTNER;
          if (left > 0 && left < 3 * D20 && need[partner]! >= 3 * D20) cost += PRICE[2]!;
          if (taste)
            cost += taste.place[partner * ROWS + row]! * given + taste.pair[outcome * need.length + partner]!;
          if (cost >= least) continue;
          cost += this.random.float() * stray;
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
  private splitAnyhow(outcome: number): boolean {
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

  /** Moves as few twentieths as it can between this outcome and a waiting one, so that the deal can go on. */
  private bend(outcome: number): void {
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
    return this.taste ? this.taste.place[outcome * ROWS + row]! * units : 0;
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
    if (this.taste) this.allowance -= cellCost(this.taste, cell);
  }
}
