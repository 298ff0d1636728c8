/** Pages that are printed whole: a chart, a team's tables and a scoresheet. */

import { sum } from '../../core/stats.ts';
import { Canvas } from '../canvas.ts';
import { MUTED, textColourOn, tint, WHITE } from '../colours.ts';
import type { Box, Size } from '../drawing.ts';
import type { Chart, ReferencePage } from '../print-card.ts';
import { PAPERS } from '../sheet-options.ts';
import type { Typeface } from '../typeface.ts';

const COLOUR = '#14336b';
const MARGIN = 15;
const TITLE = 14;
const RESULT_WIDTH = 45;

const RULE = 0.2;
const ROW = { least: 3.7, most: 5.6 };

export function drawReference(typeface: Typeface, page: ReferencePage, paper: Size): Canvas[] {
  if (page.design === 'tables') return tablePages(typeface, page, paper);
  return [
    page.design === 'chart' ? chartPage(typeface, page, paper) : scoresheetPage(typeface, page.title, paper),
  ];
}

/** A page with its title, and the line under that. */
function startPage(
  typeface: Typeface,
  title: string,
  paper: Size,
  colour = COLOUR,
): { canvas: Canvas; line: Box } {
  const scale = Math.min(paper.width / PAPERS.a4.width, paper.height / PAPERS.letter.height);
  const canvas = new Canvas(typeface, title, paper, scale);
  const line = { x: MARGIN, y: MARGIN, width: canvas.width - 2 * MARGIN, height: TITLE };
  canvas.text(title, line, { size: 9, bold: true, colour });
  line.y += TITLE;
  return { canvas, line };
}

/** The whole chart on one page, its lines as deep as the page allows. */
function chartPage(typeface: Typeface, { title, sections }: Chart, paper: Size): Canvas {
  const { canvas, line } = startPage(typeface, title, paper);
  const lines = sum(sections.map(({ entries }) => entries.length + 1.4));
  line.height = Math.min(10, (canvas.height - line.y - MARGIN) / lines);
  const size = Math.min(3.2, line.height * 0.6);
  const inside = (start: number, end: number) => ({ ...line, x: line.x + start + 2, width: end - start - 4 });
  for (const section of sections) {
    line.y += 0.4 * line.height;
    canvas.box(line, COLOUR, 1);
    canvas.text(section.title, inside(0, line.width), { size: size * 1.15, bold: true, colour: WHITE });
    for (const [at, { result, effect }] of section.entries.entries()) {
      line.y += line.height;
      if (at % 2 === 1) canvas.box(line, tint(COLOUR, 0.08));
      canvas.text(result, inside(0, RESULT_WIDTH), { size, bold: true });
      canvas.text(effect, inside(RESULT_WIDTH, line.width), { size });
    }
    line.y += line.height;
  }
  return canvas;
}

function tablePages(
  typeface: Typeface,
  { title, note, colour, tables }: ReferencePage & { design: 'tables' },
  paper: Size,
): Canvas[] {
  let { canvas, line } = startPage(typeface, title, paper);
  const pages = [canvas];
  canvas.text(note, { ...line, height: 7 }, { size: 2.8, colour: MUTED, top: true });
  line.y += 7;
  const foot = canvas.height - MARGIN;
  const rowCount = sum(tables.map(({ rows }) => rows.length + 1.5));
  const height = Math.max(ROW.least, Math.min(ROW.most, (foot - line.y - 1) / rowCount));
  const size = Math.min(3.2, height * 0.72);
  for (const { title: name, columns, rows } of tables) {
    const unit = line.width / sum(columns.map(([, share]) => share));
    const drawRow = (cells: readonly string[], fill: string | undefined, isHeading = false) => {
      if (fill) canvas.box({ ...line, height }, fill);
      let { x } = line;
      for (const [at, [, share, align]] of columns.entries()) {
        const style = { size, align, bold: isHeading, ...(isHeading && { colour: textColourOn(colour) }) };
        canvas.text(cells[at] ?? '', { x: x + 0.8, y: line.y, width: share * unit - 1.6, height }, style);
        x += share * unit;
      }
      line.y += height;
    };
    line.y += height / 2;
    for (const [at, row] of rows.entries()) {
      const isFull = line.y + height * (at === 0 ? 3 : 1) > foot;
      if (isFull) {
        ({ canvas, line } = startPage(typeface, `${title}, continued`, paper));
        pages.push(canvas);
      }
      if (isFull || at === 0) drawRow([name, ...columns.slice(1).map(([heading]) => heading)], colour, true);
      drawRow(row, at % 2 === 1 ? tint(colour, 0.1) : undefined);
    }
  }
  return pages;
}

const INNINGS = 10;
const DIAMOND = { path: 'M10 0L20 10L10 20L0 10ZM10 0.7L0.7 10L10 19.3L19.3 10Z', size: 20 };

/** Both teams on one page: nine slots with room for a substitute, a diamond for each turn at bat, and the pitchers. */
function scoresheetPage(typeface: Typeface, title: string, paper: Size): Canvas {
  const { canvas, line } = startPage(typeface, title, paper);
  const half = (canvas.height - MARGIN - line.y) / 2;
  const [heading, pitcher, ink] = [4.4, 4.2, tint(COLOUR, 0.55)];
  const slot = (half - 3 * heading - 3 * pitcher - 4.5) / 9;
  /** Draws a ruled table under its headings, and gives each column's left edge and width. */
  const grid = (top: number, columns: [heading: string, share: number][], heights: number[]) => {
    const unit = line.width / sum(columns.map(([, share]) => share));
    const cells = columns.map(([, share], at) => ({
      x: line.x + unit * sum(columns.slice(0, at).map((each) => each[1])),
      width: unit * share,
    }));
    canvas.box({ ...line, y: top, height: heading }, COLOUR);
    for (const [at, cell] of cells.entries()) {
      const box = { x: cell.x + 1, y: top, width: cell.width - 2, height: heading };
      canvas.text(columns[at]![0], box, {
        size: 2.9,
        bold: true,
        colour: WHITE,
        align: columns[at]![1] > 20 ? 'left' : 'centre',
      });
    }
    for (const x of [...cells.map((cell) => cell.x), line.x + line.width - RULE]) {
      canvas.box({ x, y: top + heading, width: RULE, height: sum(heights) }, ink);
    }
    for (const at of heights.keys())
      canvas.box({ ...line, y: top + heading + sum(heights.slice(0, at + 1)), height: RULE }, ink);
    return cells;
  };
  for (const [side, team] of ['Visitors', 'Home'].entries()) {
    const top = line.y + side * half;
    const innings = Array.from({ length: INNINGS }, (_, at): [string, number] => [String(at + 1), 11]);
    const totals = ['AB', 'R', 'H', 'RBI'].map((name): [string, number] => [name, 6.5]);
    const cells = grid(
      top,
      [[team, 37], ['Pos', 8], ...innings, ...totals],
      [...Array(9).fill(slot), heading],
    );
    for (let at = 0; at < 9; at++) {
      const y = top + heading + at * slot;
      canvas.box(
        { x: line.x, y: y + slot / 2, width: cells[2]!.x - line.x, height: RULE / 2 },
        tint(COLOUR, 0.25),
      );
      for (const cell of cells.slice(2, 2 + INNINGS))
        canvas.picture(DIAMOND, { ...cell, y: y + 1.2, height: slot - 2.4 }, tint(COLOUR, 0.35));
    }
    const below = top + heading + 9 * slot;
    canvas.text(
      'Runs / hits / errors',
      { x: line.x + 1, y: below, width: 35, height: heading },
      { size: 2.7, colour: MUTED },
    );
    const counts = ['IP', 'H', 'R', 'ER', 'BB', 'SO'].map((name): [string, number] => [name, 7]);
    grid(
      below + heading + 1.5,
      [['Pitcher', 45], ...counts, ['Pitcher', 45], ...counts],
      Array(3).fill(pitcher),
    );
  }
  return canvas;
}
