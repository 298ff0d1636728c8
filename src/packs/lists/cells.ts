/** Reads the cells that describe a card (names, numbers, rarities, variants, aspects) however they are spelled. */
import { headingKey } from '../../tables/header.ts';
import { isBlank, parseWholeNumber } from '../../tables/values.ts';

export const NORMAL = 'Normal';

/** The name of a card that a set file deals but doesn't describe. */
export const UNKNOWN_CARD = 'Unknown card';

export const MAGIC_COLOURS = ['W', 'U', 'B', 'R', 'G'];

/** A print count beyond this is a mistake, and would make a belt too large to build. */
export const MAX_COPIES = 100_000;

const RARITIES = new Map([
  ['c', 'Common'],
  ['u', 'Uncommon'],
  ['uc', 'Uncommon'],
  ['r', 'Rare'],
  ['l', 'Legendary'],
  ['s', 'Special'],
  ['m', 'Mythic'],
  ['mythicrare', 'Mythic'],
]);

const VARIANTS = new Map([
  ...['', 'normal', 'standard', 'regular', 'original', 'nonfoil', 'no', 'false'].map(
    (word) => [word, NORMAL] as const,
  ),
  ['standardfoil', 'Foil'],
  ['normalfoil', 'Foil'],
  ['hyperspacefoil', 'Hyperspace Foil'],
  ['foilhyperspace', 'Hyperspace Foil'],
  ['hyperfoil', 'Hyperspace Foil'],
  ['standardprestige', 'Prestige'],
  ['yes', 'Foil'],
  ['true', 'Foil'],
  ['f', 'Foil'],
  ['fetch', 'Etched'],
  ['fpre', 'Foil'],
  ['fpp', 'Foil'],
  ['hs', 'Hyperspace'],
  ['hsf', 'Hyperspace Foil'],
]);

export function squeeze(text: string): string {
  return /[^ -~]| {2}|^ | $/.test(text) ? text.replace(/\s{2,}|[^\S ]/g, ' ').trim() : text;
}

/** Text as it is compared: case, spacing, curly quotes and the way accents are stored make no difference. */
export function fold(text: string): string {
  if (!/[^ -~]| {2}|^ | $/.test(text)) return text.toLowerCase();
  return squeeze(text).toLowerCase().normalize('NFKC').replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
}

/** `LEADER` and `leader` are `Leader`. */
export function capitalise(text: string): string {
  return fold(text)
    .replace(/\.$/, '')
    .replace(/(?:^|[ /-])\S/g, (start) => start.toUpperCase());
}

export function readSetCode(cell: string): string {
  return capitalise(cell).toUpperCase();
}

/** Not a set's name, such as `Spark of Rebellion`. */
export function isSetCode(set: string): boolean {
  return !set.includes(' ');
}

export function readRarity(cell: string): string {
  return RARITIES.get(headingKey(cell)) ?? capitalise(cell);
}

export function readVariant(cell: string): string {
  return VARIANTS.get(headingKey(cell)) ?? capitalise(cell);
}

/** With any repeats, as in `Vigilance|Vigilance`. */
export function readAspects(cell: string): string[] {
  // Magic's colours are often run together, as in WU.
  if (isBlank(cell)) return [];
  const parts = /^[WUBRG]{2,5}$/.test(cell) ? [...cell] : cell.replace(/[[\]'"{}]/g, '').split(/[|,/;+&\n]/);
  const aspects = parts.map(capitalise).filter((part) => !isBlank(part));
  return aspects.filter((aspect) => !/^(?:None|Neutral|Colou?rless)$/.test(aspect));
}

/** The colours in a Magic mana cost, such as `{1}{R/W}` or `1RW`. */
export function coloursOfCost(cost: string): string[] {
  return /^[\dWUBRGCPSXYZ{}/ ()]*$/i.test(cost) ? [...new Set(cost.toUpperCase().match(/[WUBRG]/g))] : [];
}

export interface CollectorNumber {
  /** Without leading zeros or the foil mark: `59`, `12a`, `T1`. Empty if the row has none. */
  plain: string;
  /** The leading digits, for putting printings in order. */
  value: number;
  foil: boolean;
  /** The set code, from a number written as `SOR_059`. */
  set?: string;
}

/** `rowSet` is the set that the row names elsewhere, if it does. */
export function readNumber(cell: string, rowSet = ''): CollectorNumber {
  if (/^\d{1,15}F?$/.test(cell)) {
    const value = Number.parseInt(cell, 10);
    return { plain: String(value), value, foil: cell.endsWith('F') };
  }
  const [, set, text = ''] = /^(?:([a-z][a-z\d]{1,4})[-_ ](?=\d))?#?(.*?)(?:\/\d+)?$/is.exec(cell)!;
  // A set of reprints numbers each card by where it came from, as in CCC-49.
  const isReprint =
    set && cell[set.length] === '-' && /^\w{2,6}$/.test(rowSet) && !fold(rowSet).startsWith(fold(set));
  if (isReprint) return { plain: cell.toUpperCase(), value: Number.MAX_SAFE_INTEGER, foil: false };
  const digits = /^(\d{1,15})(?: ?(\D{1,3}))?$/.exec(text);
  const value = digits ? Number(digits[1]) : parseWholeNumber(text);
  if (value === undefined || value < 0) return { plain: cell.toUpperCase(), value: Infinity, foil: false };
  const suffix = digits?.[2]?.toLowerCase() ?? '';
  return {
    plain: `${value}${suffix === 'f' ? '' : suffix}`,
    value,
    foil: suffix === 'f',
    ...(set && { set }),
  };
}

/** Three digits in a set, and five in a list without one. */
export function padNumber(plain: string, set: string | undefined): string {
  const digits = `${plain} `.search(/\D/);
  return digits === 0 ? plain : '0'.repeat(Math.max(0, (set ? 3 : 5) - digits)) + plain;
}
