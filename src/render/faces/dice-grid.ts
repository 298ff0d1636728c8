import { sum } from '../../core/stats.ts';
import { type CardColumn, type CardResult, ROLLS } from '../../dice/card.ts';
import type { Canvas } from '../canvas.ts';
import { letteringOn, tint } from '../colours.ts';
import type { Box } from '../drawing.ts';

const HEAD = 3.5;
const GUTTER = 3.7;
const PADDING = 0.75;
const RANGE_END = 22;
const RULE = 0.12;
/** The height of a row that has a split cell, beside one that has none. */
const SPLIT_ROW = 1.5;

/** Three columns, with each roll of 2d6 on one line across them. Bold results stand on a tint. */
export function drawGrid(canvas: Canvas, columns: readonly CardColumn[], box: Box, colour: string): void {
  const width = (box.width - GUTTER) / columns.length;
  const leftOf = (at: number) => box.x + GUTTER + at * width;
  const shares = ROLLS.map((_, row) =>
    columns.some(({ rows }) => rows[row]!.results.length > 1) ? SPLIT_ROW : 1,
  );
  const unit = (box.height - HEAD) / sum(shares);
  const tops = [...shares, 0].map((_, row) => box.y + HEAD + unit * sum(shares.slice(0, row)));

  for (const [at, { column }] of columns.entries()) {
    const head = { x: leftOf(at) + 0.15, y: box.y, width: width - 0.3, height: HEAD - 0.3 };
    canvas.box(head, colour, 0.6);
    canvas.text(String(column), head, {
      size: 2.8,
      bold: true,
      align: 'centre',
      colour: letteringOn(colour),
    });
  }
  for (const [row, roll] of ROLLS.entries()) {
    const line = { x: box.x, y: tops[row]!, width: GUTTER - 0.7, height: unit * shares[row]! };
    canvas.text(String(roll), line, { size: 2.8, bold: true, align: 'right' });
    for (const [at, { rows }] of columns.entries()) {
      const { results } = rows[row]!;
      const height = line.height / results.length;
      for (const [half, result] of results.entries()) {
        const cell = { x: leftOf(at), y: line.y + half * height, width, height };
        if (result.bold) canvas.box(cell, tint(colour, 0.14));
        drawResult(canvas, result, cell, results.length > 1);
      }
    }
  }
  const rule = tint(colour, 0.5);
  for (const top of tops.slice(1)) canvas.box({ ...box, y: top - RULE / 2, height: RULE }, rule);
  // Heavier, so that a d20 range is never read with the next column's result.
  for (const at of columns.keys()) {
    canvas.box({ x: leftOf(at) - RULE, y: tops[0]!, width: 2 * RULE, height: box.height - HEAD }, colour);
  }
}

function drawResult(canvas: Canvas, { text, bold, from, to }: CardResult, cell: Box, split: boolean): void {
  const inner = { ...cell, x: cell.x + PADDING, width: cell.width - 2 * PADDING };
  const style = { size: Math.min(split ? 2.35 : 2.65, cell.height * 0.92), bold };
  const range = split ? (from === to ? String(from) : `${from}–${to}`) : '';
  const rangeStyle = { size: style.size * 0.9, align: 'right' } as const;
  const taken = split ? canvas.measure(range, rangeStyle) + 0.6 : 0;
  canvas.text(text, { ...inner, width: inner.width - taken }, style);
  // In a wide cell the range stays near its result.
  const width = Math.min(inner.width, Math.max(RANGE_END, canvas.measure(text, style) + taken + 1));
  canvas.text(range, { ...inner, width }, rangeStyle);
}
