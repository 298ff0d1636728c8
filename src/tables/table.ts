/**
 * Reads a table as people really save it: CSV, TSV, XLSX, HTML, a JSON array or JSON Lines.
 *
 *     const { header, rows } = await readTable(bytes, { file, isHeader });
 *     const { name } = findColumns(header, { name: ['card name'] });
 */
import { CardmillError, cureWith } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import { splitDelimited } from './csv.ts';
import { findHeader, type HeaderTest, type Sheet, type Table, tableOf } from './header.ts';
import { checkLimit } from './limits.ts';
import { looksLikeJson, readRecords, tableOfRecords } from './records.ts';
import { decodeText, quote, startsWithBytes } from './text.ts';

export type { Row, Table } from './header.ts';

export interface TableOptions {
  file?: string | undefined;
  /** Knows the header among titles, and the right sheet of a workbook. If it knows no row, the first full row is taken. */
  isHeader?: HeaderTest;
  /** Which sheet of a workbook, or table of a web page: its name, or its place counted from 1. */
  sheet?: string | undefined;
}

export function isWorkbook(input: string | Uint8Array): input is Uint8Array {
  return typeof input !== 'string' && startsWithBytes(input, 'PK\x03\x04');
}

/** Some sites offer a web page with a table as an ".xls" download. */
export function isHtmlTable(text: string): boolean {
  return /^\s*</.test(text) && /<table[\s>]/i.test(text) && /<tr[\s>]/i.test(text);
}

export async function readTable(input: string | Uint8Array, options: TableOptions = {}): Promise<Table> {
  const { file } = options;
  checkLimit('bytes', input.length, file);
  if (isWorkbook(input)) {
    const { readWorkbook } = await import('./workbook.ts');
    return tableOfSheets(await readWorkbook(input, file), options);
  }
  const text = decodeText(input, file);
  if (!isHtmlTable(text)) return readTextTable(text, options);
  const { readHtmlTables } = await import('./markup.ts');
  return tableOfSheets(readHtmlTables(text, file), options);
}

/** The same for CSV or JSON that `decodeText` gave, with no need to wait. */
export function readTextTable(text: string, { file, isHeader }: TableOptions = {}): Table {
  if (looksLikeJson(text)) return tableOfRecords(readRecords(text, file), file);
  return tableOf(splitDelimited(text, file, isHeader), file, isHeader);
}

function tableOfSheets(all: Sheet[], options: TableOptions): Table {
  const sheets = all.filter(({ rows, error }) => rows.length > 0 || error);
  const chosen = options.sheet === undefined ? likeliestSheet(sheets, options) : namedSheet(all, options);
  if (chosen?.error) throw chosen.error;
  const table = tableOf(chosen?.rows ?? [], options.file, options.isHeader);
  return { ...table, sheet: chosen!.name, sheets: sheets.map(({ name }) => name) };
}

function namedSheet(sheets: Sheet[], { file, sheet: wanted = '' }: TableOptions): Sheet {
  const sheet =
    sheets.find(({ name }) => name.trim().toLowerCase() === wanted.trim().toLowerCase()) ??
    sheets.filter(({ hidden }) => !hidden)[Number(wanted) - 1];
  if (sheet) return sheet;
  const choices = sheets.map(({ name }) => name);
  const message = `there is no sheet named ${quote(wanted)}`;
  throw new CardmillError({ code: 'unknown-sheet', file, message, cure: suggest(wanted, choices), choices });
}

/** The visible sheet with a known header, or else the longest. */
function likeliestSheet(sheets: Sheet[], { file, isHeader }: TableOptions): Sheet | undefined {
  const visible = sheets.filter(({ hidden }) => !hidden);
  const known = visible.filter(({ rows }) => isHeader && findHeader(rows, isHeader) >= 0);
  if (known.length > 1) {
    const choices = known.map(({ name }) => name);
    throw new CardmillError({
      code: 'several-sheets',
      file,
      message: `more than one sheet could be the table: ${choices.map(quote).join(', ')}`,
      ...cureWith('Choose one with ', { option: 'sheet' }, ', or save it by itself'),
      choices,
    });
  }
  return (
    known[0] ??
    visible.find(({ error }) => error) ??
    visible.toSorted((a, b) => b.rows.length - a.rows.length)[0]
  );
}
