import { Canvas } from '../canvas.ts';
import type { Size } from '../drawing.ts';
import type { CardImage, DicePrintCard, DiceSide, PrintCard } from '../print-card.ts';
import { CARD_SIZES } from '../sheet-options.ts';
import type { Typeface } from '../typeface.ts';
import { drawChances, drawDiceCard } from './dice.ts';
import { drawImageFace, drawPlaytestBack, drawPlaytestCard } from './playtest.ts';

/** What is cut out. A face is drawn only when it is asked for. */
export interface Cutout {
  front(): Canvas;
  back(): Canvas;
}

interface Job {
  typeface: Typeface;
  size: Size;
  duplex: boolean;
  title?: string | undefined;
}

const { poker } = CARD_SIZES;
/** A dice grid stays legible in this many of its design's units. */
const MIN_DICE_HEIGHT = 76;
/** From this many millimetres, a card that lies on its side has room for two grids. */
const WIDE = 110;

export function cutoutsOf(card: PrintCard, job: Job): Cutout[] {
  if (card.design === 'dice') return diceCutouts(card, job);
  const { typeface, size, title = 'Playtest' } = job;
  const scale = Math.min(
    size.width / poker.width,
    size.height / (size.width > size.height ? poker.width : poker.height),
  );
  const blank = () => new Canvas(typeface, card.name, size, scale);
  const back = () => drawPlaytestBack(blank(), title);
  if (!card.images) return [{ front: () => drawPlaytestCard(blank(), card), back }];
  const face = (image: CardImage) => () => drawImageFace(blank(), image, card.footer[1]);
  const faces = [card.images.front, card.images.back].filter((image) => image !== undefined).map(face);
  return job.duplex
    ? [{ front: faces[0]!, back: faces[1] ?? back }]
    : faces.map((front) => ({ front, back }));
}

/** Two sides share the front of a wide card, or else are front and back, or else are two cutouts. */
function diceCutouts(card: DicePrintCard, { typeface, size, duplex }: Job): Cutout[] {
  const face = (draw: typeof drawDiceCard, sides: readonly DiceSide[]) => () => {
    const scale = Math.min(size.width / (poker.width * sides.length), size.height / MIN_DICE_HEIGHT);
    return draw(new Canvas(typeface, card.name, size, scale), card, sides);
  };
  const cutout = (sides: readonly DiceSide[]) => ({
    front: face(drawDiceCard, sides),
    back: face(drawChances, sides),
  });
  const [first, second] = card.sides;
  if (!second || (size.width >= WIDE && size.width > size.height)) return [cutout(card.sides)];
  if (duplex) return [{ front: face(drawDiceCard, [first]), back: face(drawDiceCard, [second]) }];
  return [cutout([first]), cutout([second])];
}
