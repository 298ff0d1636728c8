import { splitDelimited } from './csv.ts';
import { type HeaderTest, type Table, tableOf } from './header.ts';
import { checkLimit } from './limits.ts';
import { looksLikeJson, readRecords, tableOfRecords } from './records.ts';
import { decodeText, startsWithBytes } from './text.ts';

export type { Row, Table } from './header.ts';

export interface TableOptions {
  file?: string | undefined;
  /** Knows the header among titles, and the right sheet of a workbook. If it knows no row, the first full row is taken. */
  isHeader?: HeaderTest;
}

export function isWorkbook(input: string | Uint8Array): input is Uint8Array {
  return typeof input !== 'string' && startsWithBytes(input, 'PK\x03\x04');
}

/** Reads CSV, TSV, XLSX, a JSON array or JSON Lines, as people really save them. */
export async function readTable(
  input: string | Uint8Array,
  { file, isHeader }: TableOptions = {},
): Promise<Table> {
  checkLimit('bytes', input.length, file);
  if (isWorkbook(input)) {
    const { workbookRows } = await import('./workbook.ts');
    return tableOf(await workbookRows(input, file, isHeader), file, isHeader);
  }
  return readTextTable(decodeText(input, file), { file, isHeader });
}

/** The same for text that `decodeText` gave, with no need to wait. */
export function readTextTable(text: string, { file, isHeader }: TableOptions = {}): Table {
  if (looksLikeJson(text)) return tableOfRecords(readRecords(text, file), file);
  return tableOf(splitDelimited(text, file, isHeader), file, isHeader);
}
