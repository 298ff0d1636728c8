/** Cards and card lists as plain data, and the questions that every layer asks of a card. */

import type { Problem } from '../core/errors.ts';
import { headingKey } from '../tables/header.ts';
import type { RecipeInput } from './recipe/schema.ts';

/** One way a card is printed. */
export interface Printing {
  /** `Normal`, `Foil`, `Hyperspace` and so on; absent where the list doesn't say. */
  variant?: string;
  /** The collector number of this printing. */
  number?: string;
  /** The row's other columns, such as its own image address. */
  extra: Record<string, string>;
}

export interface Card {
  /** Names the card, whatever the variant. */
  id: string;
  name: string;
  subtitle?: string;
  set?: string;
  /** The collector number of the Normal printing, padded as in the id. */
  number?: string;
  type?: string;
  /** Spelled out and capitalised: `C` and `common` are read as `Common`. */
  rarity?: string;
  /** Aspects or colours in the list's order, each once; empty for a neutral card. */
  aspects: string[];
  /** The aspects with their repeats, present only where there are any, as in `Vigilance|Vigilance`. */
  pips?: string[];
  /** An unavailable card is never dealt. */
  available: boolean;
  /** Copies on a belt or sheet, where the list has a count column. */
  count?: number;
  /** The list's other columns, such as cost and image address, by header in lower case. */
  extra: Record<string, string>;
  /** The Normal printing comes first. */
  printings: Printing[];
}

/** Plain data: it survives `structuredClone` and JSON. */
export interface CardList {
  /** In order of id, so that nothing depends on the order of the rows. */
  cards: Card[];
  /** The set code, where all the cards share one. */
  set?: string;
  /** The file's name, for messages. */
  file?: string;
  /** The recipe that the file itself gives, as MTGJSON and Draftmancer files do. */
  recipe?: RecipeInput;
  /** The line of the file where each of that recipe's sources stands, for messages. */
  sourceLines?: Record<string, number | undefined>;
  warnings: Problem[];
  /** How the file was read. `parseCardList` always gives it. */
  summary?: ListSummary;
}

export interface ListSummary {
  /** A stable name for programs, such as `cube-cobra-csv`. */
  format: string;
  /** The same for people, such as `Cube Cobra CSV`. */
  formatName: string;
  /** Cards that can be dealt, and their copies. */
  cards: number;
  copies: number;
  /** In a workbook: the sheet that was read, and all the sheets that hold anything. */
  sheet?: string;
  sheets?: string[];
  /** In an MTGJSON set file: the booster that is dealt, and all that it describes. */
  booster?: string;
  boosters?: string[];
  /** In a table: the heading that each of a card's fields was read from. */
  columns: { field: string; heading: string }[];
  /** The other headings, whose cells are kept in each card's `extra`. */
  otherColumns: string[];
  leftOut: RowGroup[];
  merged: RowGroup[];
  /** The files of card details, and how many of the list's cards each one matched. */
  details: { file?: string; formatName: string; matched: number }[];
  /** The names of the cards that none of those files matched. */
  unmatched: string[];
}

/** Rows that were left out, or merged into another card, for one reason. */
export interface RowGroup {
  /** A phrase such as `on the maybeboard`. */
  reason: string;
  rows: { name: string; line?: number }[];
}

/** How recipes name the lack of any aspect. */
export const NEUTRAL = 'neutral';

export function sameName(one: string, other: string): boolean {
  return one === other || one.toLowerCase() === other.toLowerCase();
}

export function hasAspect(card: Card, aspect: string): boolean {
  if (card.aspects.length === 0) return sameName(aspect, NEUTRAL);
  return card.aspects.some((held) => sameName(held, aspect));
}

/** A card's aspects as its pips show them: `Vigilance|Vigilance` is two. */
export function pipsOf(card: Pick<Card, 'aspects' | 'pips'>): string[] {
  return card.pips ?? card.aspects;
}

/** The addresses of a card's two faces, as the list wrote them. They are not checked. */
export interface Pictures {
  front?: string;
  back?: string;
}

const PICTURE_COLUMNS = {
  front: [
    ...[
      'image',
      'image url',
      'image uri',
      'front image',
      'image front',
      'front art',
      'picture',
      'picture url',
    ],
    ...[
      'img',
      'img url',
      'pic url',
      'card image',
      'image link',
      'image file',
      'image path',
      'front image url',
    ],
    ...[
      'image_uris.normal',
      'image_uris.large',
      'image_uris.png',
      'image_uris.en',
      'image_uris.digital.normal',
    ],
    ...['images.large', 'images.full', 'images.normal', 'images.medium', 'images.small', 'images.thumbnail'],
    ...['art url', 'card img', 'image.en', 'image path.en'],
  ],
  back: ['back image', 'image back', 'image back url', 'back image url', 'back art', 'back picture', 'back'],
};

const PICTURE_ADDRESS = /^https?:\/\/|\.(?:png|jpe?g|webp|avif|gif)$/i;

const PICTURE_RANKS = new Map(
  Object.entries(PICTURE_COLUMNS).flatMap(([face, headings]) =>
    headings.map((heading, rank) => [headingKey(heading), { face: face as keyof Pictures, rank }] as const),
  ),
);

export function isPictureColumn(heading: string): boolean {
  return PICTURE_RANKS.has(headingKey(heading));
}

/** The pictures of a printing, or else of the card. */
export function picturesOf(card: Pick<Card, 'extra'>, printing?: Pick<Printing, 'extra'>): Pictures {
  const pictures: Pictures = {};
  const best = { front: Infinity, back: Infinity };
  for (const [heading, cell] of Object.entries({ ...card.extra, ...printing?.extra })) {
    // The cell is tested first, since that is quicker and a database has a hundred columns.
    const column = PICTURE_ADDRESS.test(cell) ? PICTURE_RANKS.get(headingKey(heading)) : undefined;
    if (!column || column.rank >= best[column.face]) continue;
    pictures[column.face] = cell;
    best[column.face] = column.rank;
  }
  return pictures;
}
