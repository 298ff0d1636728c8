/** Dice, and a dice card as a table. */
import type { ComponentChildren } from 'preact';
import { classes } from './classes.ts';

/** Each face's pips, as places on a three-by-three grid. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const NUMBERED = {
  column: { name: 'Column', outline: 'M20 0L40 20 20 40 0 20z', face: 'var(--gold)' },
  d20: { name: 'd20', outline: 'M20 0L38 10V30L20 40 2 30V10z', face: '#b9d7ee' },
};

interface DieProps {
  value: number;
  kind?: 'd6' | keyof typeof NUMBERED;
  /** Tumbles in when first rendered; change its `key` to roll it again. */
  rolling?: boolean;
}

export function Die({ value, kind = 'd6', rolling }: DieProps) {
  const numbered = kind === 'd6' ? undefined : NUMBERED[kind];
  return (
    <svg
      class={classes('die', rolling && 'rolling')}
      viewBox="0 0 40 40"
      role="img"
      aria-label={`${numbered?.name ?? 'd6'}: ${value}`}
      style={{ '--face': numbered?.face }}
    >
      {numbered ? <path d={numbered.outline} /> : <rect x="2" y="2" width="36" height="36" rx="8" />}
      {numbered ? (
        <text x="20" y="26.5">
          {value}
        </text>
      ) : (
        PIPS[value - 1]?.map((at) => (
          <circle key={at} cx={11 + (at % 3) * 9} cy={11 + Math.floor(at / 3) * 9} r="3.4" />
        ))
      )}
    </svg>
  );
}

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

interface GridProps {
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
  renderResult?(result: GridResult, split: boolean, cell: GridCell): ComponentChildren;
  /** Drawn over a cell. */
  renderMark?(cell: GridCell): ComponentChildren;
  /** One more column, after the card's own. */
  extraColumn?: { heading: string; render(roll: number): ComponentChildren } | undefined;
  rowClass?(roll: number): string | undefined;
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
export function DiceGrid({
  label,
  columns,
  lit,
  marked,
  tone,
  renderResult = plainResult,
  renderMark,
  extraColumn,
  rowClass,
  ...rest
}: GridProps) {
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
          {extraColumn && (
            <th scope="col" class="extra">
              {extraColumn.heading}
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {columns[0]?.rows.map(({ roll }) => (
          <tr key={roll} class={rowClass?.(roll)}>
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
                        {renderResult(result, results.length > 1, { column, roll })}
                      </div>
                    ))}
                  </div>
                  {renderMark?.({ column, roll })}
                </td>
              );
            })}
            {extraColumn && <td class="extra">{extraColumn.render(roll)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
