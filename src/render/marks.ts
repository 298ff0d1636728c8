/** What a sheet carries beside its cards: crop marks, a caption and a ruler. */
import { Canvas } from './canvas.ts';
import { INK, MUTED, WHITE } from './colours.ts';
import { type Box, grow, type Placed } from './drawing.ts';
import type { SheetPlan, Slot } from './imposition.ts';
import type { Typeface } from './typeface.ts';

const HAIR = 0.12;
const GAP = 0.6;
const LONG_MARK = 3.4;
const CORNER_MARK = 2;
const RULER = 50;
const CAPTION_HEIGHT = 2.6;
/** Few printers reach nearer the paper's edge. */
const UNPRINTABLE = 3.5;

/**
 * Marks in the margin guide the first cut, and fall away with it. So every card also has short marks that run
 * from its corners along its own edges: whatever is cut first, each strip still shows where to cut next.
 */
export function cropMarks(typeface: Typeface, { paper, bleed }: SheetPlan, slots: readonly Slot[]): Placed {
  const marks = [...marksAlongX(slots, bleed), ...marksAlongX(slots.map(transpose), bleed).map(transpose)];
  const canvas = new Canvas(typeface, 'the crop marks', paper);
  // Edged in white, to show on a dark frame.
  for (const mark of marks) canvas.box(grow(mark, HAIR), WHITE);
  for (const mark of marks) canvas.box(mark, INK);
  return canvas.place(0, 0);
}

const transpose = ({ x, y, width, height }: Box): Box => ({ x: y, y: x, width: height, height: width });

function extentOf(boxes: readonly Box[], bleed: number): Box {
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const width = Math.max(...boxes.map((box) => box.x + box.width)) - x;
  return grow({ x, y, width, height: Math.max(...boxes.map((box) => box.y + box.height)) - y }, bleed);
}

function marksAlongX(cards: readonly Box[], bleed: number): Box[] {
  const grid = extentOf(cards, bleed);
  // With bleed to hold them, the marks lie just outside the cut and leave nothing on the card.
  const outward = Math.min(bleed, 1.5 * HAIR);
  const marks = new Map<string, Box>();
  const add = (x: number, y: number, width: number) =>
    marks.set(`${x.toFixed(2)} ${y.toFixed(2)}`, { x, y: y - HAIR / 2, width, height: HAIR });
  for (const { x, y, width, height } of cards) {
    for (const [cut, away] of [
      [y, -outward],
      [y + height, outward],
    ] as const) {
      add(grid.x - GAP - LONG_MARK, cut, LONG_MARK);
      add(grid.x + grid.width + GAP, cut, LONG_MARK);
      add(x - bleed, cut + away, bleed + CORNER_MARK);
      add(x + width - CORNER_MARK, cut + away, CORNER_MARK + bleed);
    }
  }
  return [...marks.values()];
}

/** A line in the wider margin, with a ruler to check the scale by; nothing if no margin has the room. */
export function caption(typeface: Typeface, { paper, bleed, slots }: SheetPlan, text: string): Placed[] {
  const grid = extentOf(slots, bleed);
  const clear = GAP + LONG_MARK + 0.4;
  if (Math.max(grid.x, grid.y) < clear + CAPTION_HEIGHT + UNPRINTABLE) return [];
  const atFoot = grid.y >= grid.x;
  const width = atFoot ? grid.width : grid.height;
  const canvas = new Canvas(typeface, 'the caption', { width, height: CAPTION_HEIGHT });
  const style = { size: 2.3, colour: MUTED };
  const line = { x: 0, y: 0, width, height: CAPTION_HEIGHT };
  if (width < 3 * RULER) canvas.text(text, line, style);
  else {
    canvas.ends([text, `Print at 100%: this is ${RULER} mm`], { ...line, width: width - RULER - 2 }, style);
    canvas.box({ x: width - RULER, y: 2, width: RULER, height: HAIR }, INK);
    for (let mm = 0; mm <= RULER; mm += 10) {
      canvas.box({ x: width - mm - HAIR / 2, y: 0.6, width: HAIR, height: 1.4 }, INK);
    }
  }
  const foot = paper.height - grid.y;
  return [atFoot ? canvas.place(grid.x, foot + clear) : canvas.place(grid.x + grid.width + clear, foot, 270)];
}
