import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { classes } from './classes.ts';

interface Props<Item> {
  label: string;
  items: readonly Item[];
  /** In pixels, or worked out from a column's width. */
  rowHeight: number | ((columnWidth: number) => number);
  /** Makes a grid with as many columns as fit. */
  minColumnWidth?: number;
  /** The list scrolls back to its top when this changes. */
  resetKey?: unknown;
  /** Said in place of the items when there are none. */
  empty?: string;
  /** Must bound the list's height. */
  class?: string;
  /** `current` marks the one item that Tab should stop at; arrow keys reach the others. */
  children(item: Item, index: number, current: boolean): ComponentChildren;
}

const SPARE_ROWS = 1;

/** A scrolling list or grid that renders only the rows in view. */
export function VirtualList<Item>(props: Props<Item>) {
  const { label, items, minColumnWidth, resetKey, children } = props;
  const scroller = useRef<HTMLElement>(null);
  const [{ width, height }, setSize] = useState({ width: 0, height: 0 });
  const [topRow, setTopRow] = useState(0);
  const [cursor, setCursor] = useState({ index: 0, byKey: false });

  const columns = minColumnWidth ? Math.max(1, Math.floor(width / minColumnWidth)) : 1;
  const rowHeight = Math.max(
    1,
    typeof props.rowHeight === 'number' ? props.rowHeight : Math.round(props.rowHeight(width / columns)),
  );
  const rows = Math.ceil(items.length / columns);
  const rowsInView = Math.ceil(height / rowHeight);
  const firstRow = Math.max(0, Math.min(topRow, rows - rowsInView) - SPARE_ROWS);
  const first = firstRow * columns;
  const shown = width ? items.slice(first, first + (rowsInView + 1 + 2 * SPARE_ROWS) * columns) : [];
  const cursorShown = cursor.index >= first && cursor.index < first + shown.length;
  const current = cursorShown ? cursor.index : Math.min(topRow * columns, items.length - 1);

  useLayoutEffect(() => {
    const element = scroller.current!;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    scroller.current!.scrollTop = 0;
    setTopRow(0);
    setCursor({ index: 0, byKey: false });
  }, [resetKey]);
  useLayoutEffect(() => {
    if (!cursor.byKey) return;
    scroller
      .current!.querySelector<HTMLElement>(`[aria-posinset="${cursor.index + 1}"] :is(button, a)`)
      ?.focus();
  }, [cursor]);

  function onKeyDown(event: KeyboardEvent) {
    if (!(event.target as Element).matches('button, a')) return;
    const page = columns * Math.max(1, rowsInView - 1);
    const by = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -page,
      PageDown: page,
      Home: -items.length,
      End: items.length,
    }[event.key];
    if (!by) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(items.length - 1, current + by));
    const top = Math.floor(index / columns) * rowHeight;
    const element = scroller.current!;
    element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + rowHeight - height));
    setTopRow(Math.floor(element.scrollTop / rowHeight));
    setCursor({ index, byKey: true });
  }

  return (
    <section
      ref={scroller}
      class={classes('virtual', props.class)}
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: rows without controls must scroll by keyboard too
      tabIndex={0}
      onScroll={(event) => setTopRow(Math.floor(event.currentTarget.scrollTop / rowHeight))}
      onKeyDown={onKeyDown}
    >
      {items.length === 0 && <p class="muted">{props.empty}</p>}
      <ul
        style={{
          height: `${rows * rowHeight}px`,
          paddingTop: `${firstRow * rowHeight}px`,
          gridAutoRows: `${rowHeight}px`,
          gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
        }}
      >
        {shown.map((item, offset) => {
          const index = first + offset;
          return (
            <li
              key={index}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              onFocusIn={() => index !== cursor.index && setCursor({ index, byKey: false })}
            >
              {children(item, index, index === current)}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
