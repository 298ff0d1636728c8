import { unzipSync, zipSync } from 'fflate';
import readWorkbook from 'read-excel-file/universal';
import { CardmillError } from '../core/errors.ts';
import { findHeader, type HeaderTest, type Row } from './header.ts';
import { checkLimit } from './limits.ts';
import { quote } from './text.ts';

/** The rows of the one sheet of an XLSX workbook that holds the table. */
export async function workbookRows(
  bytes: Uint8Array,
  file: string | undefined,
  isHeader?: HeaderTest,
): Promise<Row[]> {
  const sheets = (await readSheets(bytes, file)).filter(({ rows }) => rows.length > 0);
  const known = sheets.filter(({ rows }) => isHeader && findHeader(rows, isHeader) >= 0);
  if (known.length > 1) {
    const message = `more than one sheet could be the table: ${known.map(({ name }) => quote(name)).join(', ')}`;
    throw new CardmillError({
      code: 'several-sheets',
      file,
      message,
      cure: 'Save the one you mean by itself',
    });
  }
  return (known[0] ?? sheets.toSorted((a, b) => b.rows.length - a.rows.length)[0])?.rows ?? [];
}

async function readSheets(
  bytes: Uint8Array,
  file: string | undefined,
): Promise<{ name: string; rows: Row[] }[]> {
  try {
    const sheets = await readWorkbook(checkedArchive(bytes, file));
    return sheets.map(({ sheet, data }) => ({
      name: sheet,
      rows: data
        .map((cells, at) => ({ line: at + 1, cells: cells.map(cellText) }))
        .filter(({ cells }) => cells.some(Boolean)),
    }));
  } catch (error) {
    if (error instanceof CardmillError) throw error;
    const message = 'this is a damaged workbook, or a zip archive of another kind, such as .ods or .numbers';
    throw new CardmillError({ code: 'bad-workbook', file, message, cure: 'Save it again as .xlsx or CSV' });
  }
}

/** Unpacks within the limit and packs again uncompressed, so that the library can't be made to unpack more. */
function checkedArchive(bytes: Uint8Array, file: string | undefined): ArrayBuffer {
  let size = 0;
  const isXml = (name: string) => /\.(?:xml|rels)$/.test(name);
  unzipSync(bytes, {
    filter({ name, originalSize, size: packedSize }) {
      if (isXml(name)) size += Math.max(originalSize, packedSize);
      checkLimit('unpackedBytes', size, file);
      return false;
    },
  });
  const parts = unzipSync(bytes, { filter: ({ name }) => isXml(name) });
  let cells = 0;
  for (const [name, part] of Object.entries(parts)) {
    if (!name.includes('worksheets/')) continue;
    // The library fills in every cell up to the furthest one named.
    let [rows, columns] = [0, 0];
    for (const [, letters = '', row] of new TextDecoder()
      .decode(part)
      .matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
      rows = Math.max(rows, Number(row));
      columns = Math.max(
        columns,
        [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0),
      );
    }
    checkLimit('rows', rows - 1, file);
    checkLimit('columns', columns, file);
    cells += rows * columns;
    checkLimit('cells', cells, file);
  }
  return zipSync(parts, { level: 0 }).buffer as ArrayBuffer;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  // A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3 there.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
}
