/** Lays cards out on pages, with crop marks, a caption and a ruler. `pdf.ts` writes the pages. */

import { CardmillError } from '../core/errors.ts';
import { Canvas } from './canvas.ts';
import { INK, MUTED, WHITE } from './colours.ts';
import { type Box, grow, type Placed, type Shape } from './drawing.ts';
import { drawReference } from './faces/chart.ts';
import { type Cutout, cutoutsOf } from './faces/cutouts.ts';
import { cornerOf, type SheetPlan, type Slot } from './imposition.ts';
import type { PrintCard } from './print-card.ts';
import type { SheetOptions } from './sheet-options.ts';
import type { Typeface } from './typeface.ts';

export interface Page {
  shapes: Shape[];
  /** The group or chart that starts on it. */
  bookmark?: string | undefined;
}

interface Batch {
  cutouts: (Cutout & { card: PrintCard })[];
  cardsDone: number;
}

/** The pages, one at a time: only one sheet's cards are ever held. */
export function* pagesOf(
  cards: Iterable<PrintCard>,
  plan: SheetPlan,
  typeface: Typeface,
  options: SheetOptions,
): Generator<Page> {
  const place = (face: Canvas, slot: Slot) => face.place(...cornerOf(slot), slot.turn, plan.bleed);
  let sheet = 0;
  let lastGroup: string | undefined;
  for (const { cutouts, cardsDone } of batchesOf(cards, plan, typeface, options)) {
    const groups = new Set(cutouts.map(({ card }) => card.group));
    const credits = new Set(cutouts.map(({ card }) => card.design === 'playtest' && card.art?.credit));
    const words = [options.title, ...groups, `sheet ${++sheet}`, ...credits].filter(Boolean);
    const shapes = [
      ...cutouts.map(({ front }, at) => place(front(), plan.slots[at]!)),
      ...(options.marks === false ? [] : [cropMarks(typeface, plan, plan.slots.slice(0, cutouts.length))]),
      ...caption(typeface, plan, words.join(' · ')),
    ];
    yield { shapes, bookmark: [...groups].filter((group) => group && group !== lastGroup).join(', ') };
    lastGroup = cutouts.at(-1)!.card.group;
    // The backs have no marks: where the two sides don't quite line up, they would show on the cards.
    if (plan.backSlots) yield { shapes: cutouts.map(({ back }, at) => place(back(), plan.backSlots![at]!)) };
    options.onProgress?.(cardsDone);
  }
  const pages = [
    ...(options.pages ?? []),
    ...(options.chart ? [{ design: 'chart' as const, ...options.chart }] : []),
  ];
  if (sheet === 0 && pages.length === 0) {
    throw new CardmillError({ code: 'no-cards', message: 'there are no cards to print' });
  }
  for (const page of pages) {
    for (const [at, canvas] of drawReference(typeface, page, plan.paper).entries()) {
      yield { shapes: [canvas.place(0, 0)], bookmark: at === 0 ? page.title : undefined };
    }
  }
}

function* batchesOf(
  cards: Iterable<PrintCard>,
  plan: SheetPlan,
  typeface: Typeface,
  { groupPages = true, duplex, title }: SheetOptions,
): Generator<Batch> {
  let cutouts: Batch['cutouts'] = [];
  let cardsDone = 0;
  for (const card of cards) {
    for (const cutout of cutoutsOf(card, { typeface, size: plan.card, duplex: Boolean(duplex), title })) {
      const newGroup = groupPages && cutouts.length > 0 && cutouts[0]!.card.group !== card.group;
      if (newGroup || cutouts.length === plan.slots.length) {
        yield { cutouts, cardsDone };
        cutouts = [];
      }
      cutouts.push({ ...cutout, card });
    }
    cardsDone++;
  }
  if (cutouts.length > 0) yield { cutouts, cardsDone };
}

const HAIRLINE = 0.12;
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
function cropMarks(typeface: Typeface, { paper, bleed }: SheetPlan, slots: readonly Slot[]): Placed {
  const marks = [...marksAlongX(slots, bleed), ...marksAlongX(slots.map(transpose), bleed).map(transpose)];
  const canvas = new Canvas(typeface, 'the crop marks', paper);
  // Edged in white, to show on a dark frame.
  for (const mark of marks) canvas.box(grow(mark, HAIRLINE), WHITE);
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
  const outward = Math.min(bleed, 1.5 * HAIRLINE);
  const marks = new Map<string, Box>();
  const add = (x: number, y: number, width: number) =>
    marks.set(`${x.toFixed(2)} ${y.toFixed(2)}`, { x, y: y - HAIRLINE / 2, width, height: HAIRLINE });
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
function caption(typeface: Typeface, { paper, bleed, slots }: SheetPlan, text: string): Placed[] {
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
    canvas.leftAndRight(
      [text, `Print at 100%: this is ${RULER} mm`],
      { ...line, width: width - RULER - 2 },
      style,
    );
    canvas.box({ x: width - RULER, y: 2, width: RULER, height: HAIRLINE }, INK);
    for (let mm = 0; mm <= RULER; mm += 10) {
      canvas.box({ x: width - mm - HAIRLINE / 2, y: 0.6, width: HAIRLINE, height: 1.4 }, INK);
    }
  }
  const foot = paper.height - grid.y;
  return [atFoot ? canvas.place(grid.x, foot + clear) : canvas.place(grid.x + grid.width + clear, foot, 270)];
}
