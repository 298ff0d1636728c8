/** The fitter's working form of a card: 33 cells packed into integers, and how they become a card's columns. */
import { type CardColumn, type CardResult, COLUMNS, D20, ROLLS, rollWeight } from '../card.ts';
import type { Outcome } from '../vocabulary.ts';

export const ROWS = ROLLS.length;
export const CELLS = ROWS * COLUMNS;
/** By row, where row 0 is a roll of 2. */
export const WEIGHTS = Int32Array.from(ROLLS, rollWeight);
export const NONE = -1;

/**
 * A cell in one integer: its row, its first outcome, the d20 numbers that outcome has (20 for a whole cell)
 * and the outcome with the rest. Columns are left out, since any cells can be spread evenly over them later.
 */
export type Cell = number;
export type Layout = Cell[];

/** Outcome indexes must fit in a cell. */
export const MAX_OUTCOMES = 1000;

export const makeCell = (row: number, first: number, cut = D20, second = NONE): Cell =>
  row | (cut << 4) | (first << 9) | ((second + 1) << 19);
export const rowOf = (cell: Cell): number => cell & 15;
export const cutOf = (cell: Cell): number => (cell >> 4) & 31;
export const firstOf = (cell: Cell): number => (cell >> 9) & 1023;
export const secondOf = (cell: Cell): number => (cell >> 19) - 1;
export const isSplit = (cell: Cell): boolean => cell >> 19 !== 0;

/** Adds what the cell holds to `units`, or with a sign of -1 takes it away. */
export function addCell(units: number[] | Int32Array, cell: Cell, sign = 1): void {
  const weight = WEIGHTS[rowOf(cell)]! * sign;
  units[firstOf(cell)]! += weight * cutOf(cell);
  if (isSplit(cell)) units[secondOf(cell)]! += weight * (D20 - cutOf(cell));
}

export function unitsOf(layout: Layout, outcomes: number): number[] {
  const units = new Array<number>(outcomes).fill(0);
  for (const cell of layout) addCell(units, cell);
  return units;
}

export function countSplits(cells: Layout): number {
  let splits = 0;
  for (const cell of cells) if (isSplit(cell)) splits++;
  return splits;
}

/** What to fit, with outcomes known only by index. */
export interface FitProblem {
  /** Requested twentieths, not yet whole; they sum to 2,160. */
  ideal: number[];
  /** Whether each outcome must keep to whole cells. */
  whole: boolean[];
  /** Whether each outcome takes error before the others. */
  absorbs: boolean[];
  /** The most split cells on the whole card. */
  splits: number;
}

/** Spreads the cells over the columns. Splits go to each column in turn, so none has more than its share. */
export function toColumns(layout: Layout, outcomes: readonly Outcome[], firstColumn: number): CardColumn[] {
  const columns = Array.from(
    { length: COLUMNS },
    (_, at): CardColumn => ({ column: firstColumn + at, rows: [] }),
  );
  let turn = 0;
  for (const [row, roll] of ROLLS.entries()) {
    const cells = layout.filter((cell) => rowOf(cell) === row).sort((one, other) => other - one);
    for (const [at, cell] of cells.entries()) {
      columns[(turn + at) % COLUMNS]!.rows.push({ roll, results: resultsOf(cell, outcomes) });
    }
    turn += cells.filter(isSplit).length;
  }
  return columns;
}

function resultsOf(cell: Cell, outcomes: readonly Outcome[]): CardResult[] {
  const result = (index: number, from: number, to: number): CardResult => {
    const { id, text, bold = false } = outcomes[index]!;
    return { outcome: id, from, to, text, bold };
  };
  const [first, second] = [firstOf(cell), secondOf(cell)];
  if (!isSplit(cell)) return [result(first, 1, D20)];
  const cut = first < second ? cutOf(cell) : D20 - cutOf(cell);
  return [result(Math.min(first, second), 1, cut), result(Math.max(first, second), cut + 1, D20)];
}
