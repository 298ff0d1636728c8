import { CardmillError } from '../core/errors.ts';
import type { Canvas } from './canvas.ts';
import type { Shape } from './drawing.ts';
import { chartPage } from './faces/chart-page.ts';
import { type Piece, piecesOf } from './faces/pieces.ts';
import { cornerOf, type SheetPlan, type Slot } from './imposition.ts';
import { caption, cropMarks } from './marks.ts';
import type { PrintCard } from './print-card.ts';
import type { SheetOptions } from './sheet-options.ts';
import type { Typeface } from './typeface.ts';

export interface Page {
  shapes: Shape[];
  /** The group or chart that starts on it. */
  bookmark?: string | undefined;
}

interface Batch {
  pieces: (Piece & { card: PrintCard })[];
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
  for (const { pieces, cardsDone } of batchesOf(cards, plan, typeface, options)) {
    const groups = new Set(pieces.map(({ card }) => card.group));
    const credits = new Set(pieces.map(({ card }) => card.design === 'playtest' && card.art?.credit));
    const words = [options.title, ...groups, `sheet ${++sheet}`, ...credits].filter(Boolean);
    const shapes = [
      ...pieces.map(({ front }, at) => place(front(), plan.slots[at]!)),
      ...(options.marks === false ? [] : [cropMarks(typeface, plan, plan.slots.slice(0, pieces.length))]),
      ...caption(typeface, plan, words.join(' · ')),
    ];
    yield { shapes, bookmark: [...groups].filter((group) => group && group !== lastGroup).join(', ') };
    lastGroup = pieces.at(-1)!.card.group;
    // The backs have no marks: where the two sides don't quite line up, they would show on the cards.
    if (plan.backSlots) yield { shapes: pieces.map(({ back }, at) => place(back(), plan.backSlots![at]!)) };
    options.onProgress?.(cardsDone);
  }
  if (options.chart) {
    yield {
      shapes: [chartPage(typeface, options.chart, plan.paper).place(0, 0)],
      bookmark: options.chart.title,
    };
  } else if (sheet === 0) {
    throw new CardmillError({ code: 'no-cards', message: 'there are no cards to print' });
  }
}

function* batchesOf(
  cards: Iterable<PrintCard>,
  plan: SheetPlan,
  typeface: Typeface,
  { groupPages = true, duplex, title }: SheetOptions,
): Generator<Batch> {
  let pieces: Batch['pieces'] = [];
  let cardsDone = 0;
  for (const card of cards) {
    for (const piece of piecesOf(card, { typeface, size: plan.card, duplex: Boolean(duplex), title })) {
      const newGroup = groupPages && pieces.length > 0 && pieces[0]!.card.group !== card.group;
      if (newGroup || pieces.length === plan.slots.length) {
        yield { pieces, cardsDone };
        pieces = [];
      }
      pieces.push({ ...piece, card });
    }
    cardsDone++;
  }
  if (pieces.length > 0) yield { pieces, cardsDone };
}
