/** Turns a contract into a cost for each outcome in each row, which `arrange` then lowers. */
import { D20, ROLLS } from '../card.ts';
import type { CardContract } from '../contract.ts';
import { matchesName, type Outcome, type Vocabulary } from '../vocabulary.ts';
import { type Cell, cutOf, firstOf, isSplit, ROWS, rowOf, secondOf, WEIGHTS } from './layout.ts';

/** A contract's preferences and a vocabulary's natural pairs, as costs. */
export interface PlacementCosts {
  outcomes: number;
  /** By `outcome * ROWS + row`: the cost of one twentieth there. */
  place: Float64Array;
  /** By `outcome * outcomes + outcome`: the cost of sharing a cell. */
  pair: Float64Array;
  /** By row: the outcomes of the first play to name it as its best. One of them should be seen there. */
  featured: number[][];
  /** A bit for each row that features an outcome. */
  featuredRows: number;
}

/** For a twentieth outside its rows. A whole chance then outweighs several odd pairs, and those a split. */
const MISPLACED = 0.25;
const LAST_LISTED_ROW = 0.15;
const EACH_ROW_AWAY = 0.02;
const LAST_PLAY = 0.6;
const ODD_PAIR = 1.2;
const SPLIT_COST = 0.3;
const ROW_PRICE = 0.3;

export function placementCosts(
  outcomes: readonly Outcome[],
  { plays }: CardContract,
  pairs: Vocabulary['pairs'] = [],
): PlacementCosts {
  const place = new Float64Array(outcomes.length * ROWS);
  const orders = outcomes.map((outcome) => plays.findIndex((play) => matchesName(outcome, play.category)));
  const featured = ROLLS.map((): number[] => []);
  const demand = ROLLS.map(() => 0);
  for (const [order, { rows = [] }] of plays.entries()) {
    const members = [...outcomes.keys()].filter((index) => orders[index] === order);
    if (rows.length === 0 || members.length === 0) continue;
    const urgency = MISPLACED * (1 - ((1 - LAST_PLAY) * order) / plays.length);
    const rowCosts = ROLLS.map((roll) => urgency * rowPenalty(roll, rows));
    for (const index of members) place.set(rowCosts, index * ROWS);
    for (const row of rowCosts.keys()) demand[row] = Math.max(demand[row]!, urgency - rowCosts[row]!);
    const best = featured[ROLLS.indexOf(rows[0]!)]!;
    const direct = members.filter((index) => !outcomes[index]!.redirect);
    if (best.length === 0) best.push(...(direct.length > 0 ? direct : members));
  }
  // A price on each row that is in demand adds the same to every full card, but steers outcomes with no preference away from it early.
  for (let start = 0; start < place.length; start += ROWS) {
    let least = Infinity;
    for (let row = 0; row < ROWS; row++) {
      place[start + row]! += ROW_PRICE * demand[row]!;
      least = Math.min(least, place[start + row]!);
    }
    for (let row = 0; row < ROWS; row++) place[start + row]! -= least;
  }
  const featuredRows = featured.reduce((bits, each, row) => (each.length > 0 ? bits | (1 << row) : bits), 0);
  return { outcomes: outcomes.length, place, pair: pairCosts(outcomes, pairs), featured, featuredRows };
}

function rowPenalty(roll: number, rows: readonly number[]): number {
  const rank = rows.indexOf(roll);
  if (rank >= 0) return (LAST_LISTED_ROW * rank) / Math.max(1, rows.length - 1);
  return 1 + EACH_ROW_AWAY * Math.min(...rows.map((liked) => Math.abs(liked - roll)));
}

function pairCosts(outcomes: readonly Outcome[], pairs: NonNullable<Vocabulary['pairs']>): Float64Array {
  const count = outcomes.length;
  const costs = new Float64Array(count * count).fill(ODD_PAIR);
  const named = new Map<string, number[]>();
  for (const [index, { id, category }] of outcomes.entries()) {
    for (const name of new Set([id, category])) named.set(name, [...(named.get(name) ?? []), index]);
  }
  for (const [one, other] of [...pairs, ...outcomes.map(({ category }) => [category, category] as const)]) {
    for (const first of named.get(one) ?? []) {
      for (const second of named.get(other) ?? []) {
        costs[first * count + second] = 0;
        costs[second * count + first] = 0;
      }
    }
  }
  return costs;
}

export function cellCost({ place, pair, outcomes }: PlacementCosts, cell: Cell): number {
  const row = rowOf(cell);
  const first = firstOf(cell);
  const own = place[first * ROWS + row]! * cutOf(cell) * WEIGHTS[row]!;
  if (!isSplit(cell)) return own;
  const second = secondOf(cell);
  const rest = place[second * ROWS + row]! * (D20 - cutOf(cell)) * WEIGHTS[row]!;
  return own + rest + pair[first * outcomes + second]! + SPLIT_COST;
}
