/** The front of a dice card, with its grid of results, and the back, with what its cells add up to. */

import { sum } from '../../core/stats.ts';
import { type CardColumn, type CardResult, CHANCES, countChances, ROLLS } from '../../dice/card.ts';
import type { Canvas } from '../canvas.ts';
import { MUTED, textColourOn, tint, WHITE } from '../colours.ts';
import type { Box } from '../drawing.ts';
import type { DicePrintCard, DiceSide } from '../print-card.ts';

/** Nothing that matters comes nearer the cut. */
const SAFE = 2.8;
const BAND = 13.2;
const WIDE_BAND = 9.4;
const LABEL = 3.6;
const RESULT_WIDTH = 20;
const NOTE = 2.55;
const FOOTER = 2.6;
const MAX_NOTES_HEIGHT = 16;

export function drawDiceCard(canvas: Canvas, card: DicePrintCard, sides: readonly DiceSide[]): Canvas {
  const notes = Math.max(...sides.map((side) => side.notes.length));
  const step = Math.min(NOTE, MAX_NOTES_HEIGHT / notes);
  for (const [side, panel] of drawFrame(canvas, card, sides)) {
    const foot = panel.y + panel.height - FOOTER;
    const gridEnd = foot - notes * step - 0.8;
    drawGrid(canvas, side.columns, { ...panel, height: gridEnd - panel.y }, card.colour);
    drawNotes(canvas, side.notes, { ...panel, y: gridEnd + 0.7, height: step });
    canvas.leftAndRight(
      side.footer,
      { ...panel, y: foot + 0.3, height: FOOTER - 0.3 },
      { size: 1.95, colour: MUTED },
    );
  }
  return canvas;
}

/** The back of a card: what its cells add up to. */
export function drawChances(canvas: Canvas, card: DicePrintCard, sides: readonly DiceSide[]): Canvas {
  for (const [{ columns }, panel] of drawFrame(canvas, card, sides)) {
    const results = columns.flatMap(({ rows }) => rows.flatMap((row) => row.results));
    const totals = [...countChances(columns)].sort((one, other) => other[1] - one[1]);
    const heading = { size: 2.6, bold: true };
    canvas.leftAndRight(['Result', `Chances in ${CHANCES}`], { ...panel, height: 4 }, heading);
    const step = Math.min(4.4, (panel.height - 4.4) / totals.length);
    for (const [at, [outcome, chances]] of totals.entries()) {
      const { text, bold } = results.find((result) => result.outcome === outcome)!;
      const line = { ...panel, y: panel.y + 4.4 + at * step, height: step };
      const [start, room] = [RESULT_WIDTH, panel.width - RESULT_WIDTH - 8];
      const bar = { x: line.x + start, y: line.y + step * 0.2, height: step * 0.6 };
      canvas.box({ ...bar, width: (room * chances) / totals[0]![1] }, tint(card.colour, bold ? 0.85 : 0.3));
      const style = { size: Math.min(2.6, step * 0.85), bold };
      canvas.text(text, { ...line, width: start - 1 }, style);
      canvas.text(chances.toFixed(2), line, { ...style, align: 'right' });
    }
  }
  return canvas;
}

/** Draws the band with the name, and gives each side its share of the rest. */
function drawFrame(canvas: Canvas, card: DicePrintCard, sides: readonly DiceSide[]): [DiceSide, Box][] {
  const { whole, width, height } = canvas;
  // On a wide card the details stand beside the name, which leaves more height for the grid.
  const wide = width > 1.5 * height;
  const band = wide ? WIDE_BAND : BAND;
  canvas.box(whole, WHITE);
  canvas.box({ ...whole, height: band - whole.y }, card.colour);
  canvas.box({ ...whole, y: band, height: 0.6 }, tint(card.colour, 0.45));
  const badge = sides.length === 1 && sides[0]!.label;
  if (badge) {
    const box = { x: width - SAFE - 11.5, y: 3.2, width: 11.5, height: 4.8 };
    canvas.box(box, WHITE, 1);
    canvas.text(badge, { ...box, x: box.x + 0.6, width: 10.3 }, { size: 3, bold: true, align: 'centre' });
  }
  const line = { x: SAFE, y: 2.5, width: width - 2 * SAFE - (badge ? 12.7 : 0), height: 6.3 };
  const colour = textColourOn(card.colour);
  const nameStyle = { size: 5, bold: true, colour };
  if (wide) canvas.leftAndRight([card.name, card.details], line, nameStyle, { size: 3, colour });
  else {
    canvas.text(card.name, line, nameStyle);
    canvas.text(
      card.details,
      { x: SAFE, y: 8.9, width: width - 2 * SAFE, height: 3.4 },
      { size: 2.65, colour },
    );
  }

  const share = (width - SAFE) / sides.length;
  const top = band + 1.2 + (sides.length > 1 ? LABEL : 0);
  return sides.map((side, at) => {
    const panel = { x: SAFE + at * share, y: top, width: share - SAFE, height: height - top - SAFE + 0.3 };
    if (sides.length > 1) {
      const above = { ...panel, y: top - LABEL - 0.2, height: LABEL };
      canvas.text(side.label ?? '', above, { size: 2.9, bold: true, align: 'centre' });
    }
    return [side, panel];
  });
}

function drawNotes(canvas: Canvas, notes: readonly string[], first: Box): void {
  const style = { size: first.height * 0.85 };
  const bold = { ...style, bold: true };
  const parts = notes.map((note) => /^(.{1,24}?): (.*)$/s.exec(note)?.slice(1) ?? ['', note]);
  const indent = Math.max(0, ...parts.map(([label]) => canvas.measure(label!, bold))) + 1.5;
  for (const [at, [label, text]] of parts.entries()) {
    const line = { ...first, y: first.y + at * first.height };
    const start = label ? indent : 0;
    canvas.text(label!, line, bold);
    canvas.text(text!, { ...line, x: line.x + start, width: line.width - start }, style);
  }
}

const HEAD = 3.5;
const GUTTER = 3.7;
const PADDING = 0.75;
const RANGE_END = 22;
const RULE = 0.12;
/** The height of a row that has a split cell, beside one that has none. */
const SPLIT_ROW = 1.5;

/** Three columns, with each roll of 2d6 on one line across them. Bold results stand on a tint. */
function drawGrid(canvas: Canvas, columns: readonly CardColumn[], box: Box, colour: string): void {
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
      colour: textColourOn(colour),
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
