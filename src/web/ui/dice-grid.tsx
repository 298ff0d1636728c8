import type { ComponentChildren } from 'preact';
import { classes } from './classes.ts';

export interface GridResult {
  outcome: string;
  from: number;
  to: number;
  text: string;
  bold?: boolean;
}

export interface GridCell {
  column: number;
  roll: number;
  /** Picks the result within a split cell. */
  d20?: number | undefined;
}

interface Props {
  label: string;
  /** A built card's `columns`. */
  columns: readonly {
    column: number;
    rows: readonly { roll: number; results: readonly GridResult[] }[];
  }[];
  /** Where the dice fell. */
  lit?: GridCell | null | undefined;
  /** Where they could be moved to. */
  marked?: readonly GridCell[];
  /** A background colour for an outcome. */
  tone?(outcome: string): string | undefined;
  /** Replaces a result's text and d20 range. */
  renderResult?(result: GridResult, split: boolean): ComponentChildren;
  class?: string;
}

function plainResult({ text, from, to }: GridResult, split: boolean) {
  return (
    <>
      <span>{text}</span>
      {split && <small>{from === to ? from : `${from}–${to}`}</small>}
    </>
  );
}

/** A dice card as a table: a column die across, the 2d6 down, and a d20 to settle split cells. */
export function DiceGrid({ label, columns, lit, marked, tone, renderResult = plainResult, ...rest }: Props) {
  return (
    <table class={classes('dice-grid', rest.class)} aria-label={label}>
      <thead>
        <tr>
          <th scope="col">2d6</th>
          {columns.map(({ column }) => (
            <th key={column} scope="col" class={classes(lit?.column === column && 'lit')}>
              {column}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {columns[0]?.rows.map(({ roll }) => (
          <tr key={roll}>
            <th scope="row" class={classes(lit?.roll === roll && 'lit')}>
              {roll}
            </th>
            {columns.map(({ column, rows }) => {
              const results = rows.find((row) => row.roll === roll)?.results ?? [];
              const isHere = (cell?: GridCell | null) => cell?.column === column && cell.roll === roll;
              const rolled = ({ from, to }: GridResult) =>
                isHere(lit) && (lit?.d20 === undefined || (lit.d20 >= from && lit.d20 <= to));
              return (
                <td
                  key={column}
                  class={classes(isHere(lit) && 'lit', marked?.some(isHere) && 'marked')}
                  aria-current={isHere(lit) || undefined}
                >
                  <div class="dice-cell">
                    {results.map((result) => (
                      <div
                        key={result.from}
                        class={classes('dice-result', result.bold && 'bold', rolled(result) && 'rolled')}
                        style={{ '--tone': tone?.(result.outcome), '--faces': result.to - result.from + 1 }}
                      >
                        {renderResult(result, results.length > 1)}
                      </div>
                    ))}
                  </div>
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
