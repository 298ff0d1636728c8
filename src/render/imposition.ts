/** Where cards go on a sheet. The paper always stays as it is fed; it is the cards that turn. */
import { CardmillError } from '../core/errors.ts';
import type { Box, Size } from './drawing.ts';
import { bleedOf, cardSizeOf, lengthOf, paperOf, type SheetOptions } from './sheet-options.ts';

/** Where a card is cut out, and how far it is turned clockwise: 0, 90, 180 or 270. */
export interface Slot extends Box {
  turn: number;
}

export interface SheetPlan {
  paper: Size;
  card: Size;
  bleed: number;
  /** In reading order. */
  slots: Slot[];
  /** Behind each of them; only for duplex. */
  backSlots?: Slot[] | undefined;
}

const EPSILON = 1e-6;

export function planSheet(options: SheetOptions = {}): SheetPlan {
  const [paper, card, bleed] = [paperOf(options.paper), cardSizeOf(options.size), bleedOf(options.bleed)];
  const margin = lengthOf('margin', options.margin ?? 5, 0, 100);
  const upright = gridOf(paper, margin, card, bleed, 0);
  const turned = gridOf(paper, margin, { width: card.height, height: card.width }, bleed, 90);
  const slots = turned.length > upright.length ? turned : upright;
  if (slots.length === 0) {
    const sizes = [card, paper].map(({ width, height }) => `${+width.toFixed(1)} × ${+height.toFixed(1)} mm`);
    const message = `a card of ${sizes[0]} with its bleed doesn't fit within the margins of ${sizes[1]} paper`;
    throw new CardmillError({
      code: 'bad-sheet',
      message,
      cure: 'Use larger paper, or less margin or bleed',
    });
  }
  return { paper, card, bleed, slots, backSlots: options.duplex && backsOf(slots, paper, options) };
}

/** As many as fit, centred, so that the backs fall on the same places. */
function gridOf(paper: Size, margin: number, { width, height }: Size, bleed: number, turn: number): Slot[] {
  const starts = (room: number, length: number) => {
    const pitch = length + 2 * bleed;
    const count = Math.max(0, Math.floor((room - 2 * margin) / pitch + EPSILON));
    return Array.from({ length: count }, (_, at) => (room - count * pitch) / 2 + at * pitch + bleed);
  };
  const across = starts(paper.width, width);
  return starts(paper.height, height).flatMap((y) => across.map((x) => ({ x, y, width, height, turn })));
}

function backsOf(slots: Slot[], paper: Size, { duplex, backOffset = [0, 0] }: SheetOptions): Slot[] {
  if (duplex !== 'long-edge' && duplex !== 'short-edge') {
    const message = `a sheet can't be turned over its "${duplex}"`;
    throw new CardmillError({ code: 'bad-sheet', message, cure: 'Use long-edge or short-edge' });
  }
  const [right, down] = backOffset.map((shift) => lengthOf("backs' offset", shift, -10, 10));
  const likeABook = (duplex === 'long-edge') === paper.height >= paper.width;
  return slots.map((slot) => ({
    ...slot,
    x: (likeABook ? paper.width - slot.x - slot.width : slot.x) + right!,
    y: (likeABook ? slot.y : paper.height - slot.y - slot.height) + down!,
    // The top of the back must lie behind the top of the front.
    turn: ((likeABook ? 360 : 540) - slot.turn) % 360,
  }));
}

/** Where the card's own top left corner comes to lie. */
export function cornerOf({ x, y, width, height, turn }: Slot): [x: number, y: number] {
  return [turn === 90 || turn === 180 ? x + width : x, turn >= 180 ? y + height : y];
}
