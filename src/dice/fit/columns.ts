import { type CardColumn, type CardResult, COLUMNS, D20, ROLLS } from '../card.ts';
import type { Outcome } from '../vocabulary.ts';
import { type Cell, cutOf, firstOf, isSplit, type Layout, rowOf, secondOf } from './layout.ts';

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
