/** What is printed, as plain data. It says nothing of sizes or paper. */
import type { CardColumn } from '../dice/card.ts';

export interface DiceSide {
  /** Such as `vs LHP`. */
  label?: string | undefined;
  columns: readonly CardColumn[];
  /** Lines under the grid. What stands before a colon is set in bold. */
  notes: readonly string[];
  /** Small print at the foot, left and right. */
  footer: readonly [string, string];
}

export interface DicePrintCard {
  design: 'dice';
  /** Cards of one group share sheets, whose margins name it. */
  group?: string | undefined;
  name: string;
  details: string;
  /** `#rrggbb`, as all colours are. */
  colour: string;
  sides: readonly [DiceSide] | readonly [DiceSide, DiceSide];
}

/** A picture of a whole face, as the bytes of a PNG or JPEG file. */
export interface CardImage {
  bytes: Uint8Array;
  /** In pixels, as it is shown. */
  width: number;
  height: number;
}

export interface PlaytestPrintCard {
  design: 'playtest';
  group?: string | undefined;
  name: string;
  subtitle?: string | undefined;
  /** The frame is shared among them. */
  colours: readonly string[];
  cost?: readonly { text: string; colour?: string | undefined }[] | undefined;
  /** The bar under the picture, left and right. */
  typeLine: readonly [string, string];
  /** SVG path data in a square of `size`, and whom to thank for it in the sheet's margin. */
  art?: { path: string; size: number; credit?: string | undefined } | undefined;
  /** Pictures that are printed in place of the drawn face. A back is for a card with two faces. */
  images?: { front: CardImage; back?: CardImage | undefined } | undefined;
  text?: string | undefined;
  flavour?: string | undefined;
  stats?: readonly { label: string; value: string }[] | undefined;
  footer: readonly [string, string];
}

export type PrintCard = DicePrintCard | PlaytestPrintCard;

/** A page of reference, printed whole. */
export interface Chart {
  title: string;
  sections: readonly { title: string; entries: readonly { result: string; effect: string }[] }[];
}

export interface PageTable {
  title: string;
  /** A heading, and the column's share of the width. A column of figures is centred. */
  columns: readonly (readonly [heading: string, share: number, align?: 'centre'])[];
  rows: readonly (readonly string[])[];
}

/** Printed whole, after the cards. Tables run on to further pages if they must. */
export type ReferencePage =
  | ({ design: 'chart' } & Chart)
  | { design: 'tables'; title: string; note: string; colour: string; tables: readonly PageTable[] }
  | { design: 'scoresheet'; title: string };
