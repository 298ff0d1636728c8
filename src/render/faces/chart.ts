import { sum } from '../../core/stats.ts';
import { Canvas } from '../canvas.ts';
import { tint, WHITE } from '../colours.ts';
import type { Size } from '../drawing.ts';
import type { Chart } from '../print-card.ts';
import { PAPERS } from '../sheet-options.ts';
import type { Typeface } from '../typeface.ts';

const COLOUR = '#14336b';
const MARGIN = 15;
const TITLE = 14;
const RESULT_WIDTH = 42;

/** The whole chart on one page, its lines as deep as the page allows. */
export function chartPage(typeface: Typeface, { title, sections }: Chart, paper: Size): Canvas {
  const scale = Math.min(paper.width / PAPERS.a4.width, paper.height / PAPERS.letter.height);
  const canvas = new Canvas(typeface, title, paper, scale);
  const line = { x: MARGIN, y: MARGIN, width: canvas.width - 2 * MARGIN, height: TITLE };
  canvas.text(title, line, { size: 9, bold: true, colour: COLOUR });
  line.y += TITLE;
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
