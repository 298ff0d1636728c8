/** Long lists, a page at a time: `usePages` for any list, and `DataTable` for a sortable table. */
import type { ComponentChildren } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { classes } from '../../ui/classes.ts';
import { Glyph } from '../../ui/icon.tsx';
import { whole } from '../../ui/numbers.ts';
import { naturally, sortedBy } from '../../ui/sort.ts';

/** One page of a long list, and the controls that turn it. A new length or `resetKey` goes back to the first. */
export function usePages<Item>(items: readonly Item[], size: number, label: string, resetKey = '') {
  const key = `${items.length} ${resetKey}`;
  const [turned, setTurned] = useState({ key, first: 0 });
  const first = turned.key === key ? turned.first : 0;
  const shown = items.slice(first, first + size);
  const turn = (name: string, glyph: 'left' | 'right', to: number) => {
    const isPast = to < 0 || to >= items.length;
    return (
      <Button
        size="compact"
        aria-label={`${name} page: ${label}`}
        aria-disabled={isPast}
        onClick={() => isPast || setTurned({ key, first: to })}
      >
        <Glyph name={glyph} />
      </Button>
    );
  };
  const pager = items.length > size && (
    <div class="row pager small">
      <span class="muted" aria-live="polite">
        {whole(first + 1)}–{whole(first + shown.length)} of {whole(items.length)}
      </span>
      {turn('Previous', 'left', first - size)}
      {turn('Next', 'right', first + size)}
    </div>
  );
  return { shown, pager };
}

export interface Column<Row> {
  title: string;
  cell(row: Row): ComponentChildren;
  /** Makes the column sortable. */
  sortBy?(row: Row): number | string;
  number?: boolean;
}

interface Props<Row> {
  label: string;
  columns: readonly Column<NoInfer<Row>>[];
  rows: readonly Row[];
  pageSize?: number;
  /** Said in place of the table when it has no rows. */
  empty?: string;
}

/** A table that sorts, shows a page at a time, and scrolls within itself on a narrow screen. */
export function DataTable<Row>({ label, columns, rows, pageSize = 25, empty }: Props<Row>) {
  const [order, setOrder] = useState({ title: '', direction: 1 });
  const ordered = useMemo(() => {
    const keyOf = columns.find(({ title }) => title === order.title)?.sortBy;
    return keyOf ? sortedBy(rows, keyOf, (one, other) => order.direction * naturally(one, other)) : rows;
  }, [rows, order]);
  const { shown, pager } = usePages(ordered, pageSize, label, `${order.title} ${order.direction}`);
  if (empty && rows.length === 0) return <p class="muted">{empty}</p>;
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table must scroll by keyboard */}
      <section class="scroller" aria-label={label} tabIndex={0}>
        <table class="table">
          <thead>
            <tr>
              {columns.map(({ title, sortBy, number }) => {
                const direction = order.title === title ? order.direction : 0;
                const sort = direction > 0 ? 'ascending' : 'descending';
                return (
                  <th
                    key={title}
                    scope="col"
                    class={classes(number && 'number')}
                    aria-sort={direction ? sort : undefined}
                  >
                    {sortBy ? (
                      <button type="button" onClick={() => setOrder({ title, direction: -direction || 1 })}>
                        {title}
                        {direction !== 0 && <Glyph name={direction > 0 ? 'up' : 'down'} />}
                      </button>
                    ) : (
                      title
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody>
            {shown.map((row, at) => (
              <tr key={at}>
                {columns.map(({ title, cell, number }) => (
                  <td key={title} class={classes(number && 'number')}>
                    {cell(row)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {pager}
    </>
  );
}
