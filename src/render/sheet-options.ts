/** How sheets are laid out, as plain data. All lengths are millimetres. */
import { CardmillError, type Problem } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import type { Size } from './drawing.ts';
import type { Chart, ReferencePage } from './print-card.ts';

export const PAPERS = {
  a4: { width: 210, height: 297 },
  letter: { width: 215.9, height: 279.4 },
  a3: { width: 297, height: 420 },
  legal: { width: 215.9, height: 355.6 },
  tabloid: { width: 279.4, height: 431.8 },
} as const;

export const CARD_SIZES = {
  poker: { width: 63, height: 88 },
  bridge: { width: 57, height: 89 },
  mini: { width: 44, height: 63 },
  tarot: { width: 70, height: 120 },
  index: { width: 127, height: 76.2 },
} as const;

export const MAX_BLEED = 10;

/** TrueType or OpenType. The built-in font supplies any character that these lack. */
export interface FontFiles {
  regular: Uint8Array;
  bold?: Uint8Array | undefined;
}

export interface CardOptions {
  /** A name in `CARD_SIZES`, or width by height such as `63x88` or `2.5x3.5in`. Poker if absent. */
  size?: string | undefined;
  /** How far the design runs on past the cut; 0 if absent. */
  bleed?: number | undefined;
  font?: FontFiles | undefined;
  onWarning?: ((warning: Problem) => void) | undefined;
}

export interface SheetOptions extends CardOptions {
  /** A name in `PAPERS`, or width by height. A4 if absent. */
  paper?: string | undefined;
  /** The edge of the paper that no card may enter; 5 if absent. */
  margin?: number | undefined;
  /** Crop marks, unless `false`. */
  marks?: boolean | undefined;
  /** Follows each sheet with its backs, for a printer that turns the paper over this edge. */
  duplex?: 'long-edge' | 'short-edge' | undefined;
  /** Moves the backs right and down, for a printer whose two sides don't line up. */
  backOffset?: readonly [number, number] | undefined;
  /** Each group, such as a team, starts a new sheet, unless `false`. */
  groupPages?: boolean | undefined;
  /** Of the document, and on the backs of playtest cards. */
  title?: string | undefined;
  /** A last page. */
  chart?: Chart | undefined;
  /** Further pages after the cards, such as those of `leagueKit`. */
  pages?: Iterable<ReferencePage> | undefined;
  /** After each sheet, with the count of cards so far. */
  onProgress?: ((cards: number) => void) | undefined;
}

export const cardSizeOf = (size = 'poker'): Size => sizeOf('card size', size, CARD_SIZES, 25, 300);
export const paperOf = (paper = 'a4'): Size => sizeOf('paper', paper, PAPERS, 25, 1500);
export const bleedOf = (bleed = 0): number => lengthOf('bleed', bleed, 0, MAX_BLEED);

export function lengthOf(what: string, length: number, min: number, max: number): number {
  if (Number.isFinite(length) && length >= min && length <= max) return length;
  const cure = `Give ${min} to ${max} mm`;
  throw new CardmillError({ code: 'bad-sheet', message: `the ${what} can't be ${length} mm`, cure });
}

const MM_IN = { mm: 1, cm: 10, in: 25.4 };

function sizeOf(what: string, given: string, named: Record<string, Size>, min: number, max: number): Size {
  const text = given.trim().toLowerCase();
  if (Object.hasOwn(named, text)) return named[text]!;
  const parts = /^(\d+(?:\.\d+)?)(mm|cm|in)?[x×](\d+(?:\.\d+)?)(mm|cm|in)?$/.exec(
    text.replaceAll(' ', '').replaceAll(',', '.'),
  );
  if (!parts) {
    const cure = `${suggest(text, Object.keys(named))} (or give width by height, such as 63x88 or 2.5x3.5in)`;
    throw new CardmillError({
      code: 'bad-sheet',
      message: `there is no ${what} "${given.slice(0, 60)}"`,
      cure,
    });
  }
  // A side with no unit of its own has the other's.
  const [, width, widthUnit, height, heightUnit] = parts;
  const side = (name: string, length: string | undefined, unit = 'mm') =>
    lengthOf(`${what}'s ${name}`, Number(length) * MM_IN[unit as keyof typeof MM_IN], min, max);
  return {
    width: side('width', width, widthUnit ?? heightUnit),
    height: side('height', height, heightUnit ?? widthUnit),
  };
}
