/** What a table is, how its header and footer are found among a file's rows, and which column is which. */
import { CardmillError } from '../core/errors.ts';
import { checkLimit } from './limits.ts';
import { countLineBreaks, quote } from './text.ts';

export interface Row {
  /** The line on which the row starts, or its row in a workbook, counted from 1. */
  line: number;
  /** Trimmed, and one for each heading. */
  cells: string[];
}

export interface Table {
  file?: string | undefined;
  header: string[];
  /** Where the header stands; JSON has none. */
  headerLine?: number;
  rows: Row[];
  /** Lines below the header that were taken for notes and left out of `rows`. */
  notes?: Row[];
  /** In a workbook or a web page: the sheet that was read, and all the sheets that hold anything. */
  sheet?: string;
  sheets?: string[];
}

/** A sheet of a workbook, or a table of a web page. */
export interface Sheet {
  name: string;
  rows: Row[];
  hidden?: boolean;
  /** Why it could not be read. This matters only if it is the sheet that is wanted. */
  error?: CardmillError;
}

export type HeaderTest = (cells: string[]) => boolean;

const MAX_ROWS_ABOVE_HEADER = 50;

function filled(cells: readonly string[]): number {
  let count = 0;
  for (const cell of cells) if (cell) count++;
  return count;
}

/** Where the header is, among rows that may start with a title; -1 if `isHeader` knows none of them. */
export function findHeader(rows: readonly Row[], isHeader?: HeaderTest): number {
  const top = rows.slice(0, MAX_ROWS_ABOVE_HEADER);
  const widths = top.map(({ cells }) => filled(cells));
  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1] ?? 0;
  const wide = (at: number) => widths[at]! > usual / 2 && widths[at]! >= Math.min(usual, 2);
  if (!isHeader) return top.findIndex((_, at) => wide(at));
  // A title such as "Cards" can pass for a header, so a row as wide as the data comes first.
  const known = top.findIndex(({ cells }, at) => wide(at) && isHeader(cells));
  return known >= 0 ? known : top.findIndex(({ cells }, at) => !wide(at) && isHeader(cells));
}

/** The table in a sheet's rows, without titles above it, repeats of its header or notes below it. */
export function tableOf(all: Row[], file: string | undefined, isHeader?: HeaderTest): Table {
  const known = findHeader(all, isHeader);
  const at = known >= 0 ? known : findHeader(all);
  const top = all[at];
  if (!top) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'there is nothing in it',
      cure: 'Check the file name',
    });
  }
  const header = top.cells;
  const width = header.length;
  checkLimit('cells', width * (all.length - at), file);
  const lowered = header.map((cell) => cell.toLowerCase());
  const isRepeat = (cells: string[]) =>
    cells[0]!.toLowerCase() === lowered[0] &&
    lowered.every((cell, column) => cell === (cells[column] ?? '').toLowerCase());
  const rows: Row[] = [];
  const notes: Row[] = [];
  const end = endOfData(all, at);
  for (let index = at + 1; index < all.length; index++) {
    const row = all[index]!;
    const { cells, line } = row;
    if (index >= end || (width > 1 && cells[0]![0] === '#' && filled(cells) === 1)) notes.push(row);
    else if (!isRepeat(cells) && !(index === at + 1 && isRule(cells))) {
      const stray = cells.length > width ? cells.slice(width).find(Boolean) : undefined;
      // Under a header that the caller doesn't know, the caller's message is the more useful.
      if (stray && known >= 0) {
        const message = `the row has more cells than the header's ${width}: ${quote(stray)} has no column`;
        const cure = 'Put a cell that holds the separator in quotes, or add a heading';
        throw new CardmillError({ code: 'ragged-row', file, line, message, cure });
      }
      while (cells.length < width) cells.push('');
      if (cells.length > width) cells.length = width;
      rows.push(row);
    }
  }
  return { file, header, headerLine: top.line, rows, ...(notes.length > 0 && { notes }) };
}

/** The dashes under the header of a Markdown table. */
function isRule(cells: string[]): boolean {
  return cells.every((cell) => /^(?::?-{2,}:?|:-:?|-:)?$/.test(cell));
}

const TOTAL = /^(?:(?:grand |sub)?totals?|sum|summe|gesamt)\s*:?$/i;
const LABEL =
  /^(?:source|notes?|total|count|generated|exported|printed|downloaded)(?: on| at| by)?\s*(?::|$)/i;
const NOTE =
  /^(?:[#*(©]|\/\/|--|(?:source|notes?|total|count)\s*:|(?:generated|exported|printed|provided|downloaded)\b|page \d|\d+ (?:rows|records|cards)\b|end of )/i;

/** A footer is a total, or a lone cell that reads as a note or stands apart from rows that all have more. */
function endOfData(rows: readonly Row[], headerAt: number): number {
  const width = filled(rows[headerAt]!.cells);
  const body = rows.slice(headerAt + 1, headerAt + 1 + MAX_ROWS_ABOVE_HEADER);
  const isWide = width > 2 && body.filter(({ cells }) => filled(cells) > 1).length > body.length / 2;

  let end = rows.length;
  for (let at = rows.length - 1; at > headerAt + 1 && width > 1; at--) {
    const { cells, line } = rows[at]!;
    const [first = '', ...others] = cells.filter(Boolean);
    const isTotal = TOTAL.test(first) && others.every((cell) => /^[-\d.,\s%]+$/.test(cell));
    // Only the first column holds notes, and a name such as "End of Days" with a cell beside it is data.
    const isLone = others.length === 0 && cells[0] !== '';
    const isNote = isLone ? NOTE.test(first) : others.length < Math.min(2, width - 1) && LABEL.test(first);
    if (!isTotal && !isNote && !(isLone && isWide)) break;
    const above = rows[at - 1]!;
    if (isTotal || isNote || line > above.line + countLineBreaks(above.cells.join('')) + 1) end = at;
  }
  return end;
}

/** A heading without case, accents, padding or punctuation. `#` and `%` count: `BB` and `BB%` are different columns. */
export function headingKey(heading: string): string {
  const lower = heading.toLowerCase();
  // Unicode classes take milliseconds to compile, and most headings don't need them.
  if (/^[ -~]*$/.test(lower)) return lower.replace(/[^a-z\d#%]/g, '');
  return lower.normalize('NFKD').replace(/[^\p{L}\p{N}#%]/gu, '');
}

/**
 * The index of each field's column. Synonyms are tried in order, then the field's own name.
 * No column serves two fields, and of two columns with one heading the first is taken.
 */
export function findColumns<Field extends string>(
  header: readonly string[],
  synonyms: Record<Field, readonly string[]>,
): Partial<Record<Field, number>> {
  const keys: (string | undefined)[] = header.map(headingKey);
  const found: Partial<Record<Field, number>> = {};
  const fields = Object.keys(synonyms) as Field[];
  const claim = (field: Field, names: readonly string[]) => {
    for (const name of names) {
      if (found[field] !== undefined) return;
      const key = headingKey(name);
      const column = key ? keys.indexOf(key) : -1;
      if (column < 0) continue;
      found[field] = column;
      keys[column] = undefined;
    }
  };
  for (const field of fields) claim(field, synonyms[field]);
  for (const field of fields) claim(field, [field]);
  return found;
}
