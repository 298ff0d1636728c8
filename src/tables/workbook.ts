/** Reads the worksheets of an XLSX workbook as rows of text. */
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/universal';
import { CardmillError } from '../core/errors.ts';
import type { Sheet } from './header.ts';
import { checkLimit } from './limits.ts';
import { findElements, readXml } from './markup.ts';

type Parts = Record<string, Uint8Array>;

const WORKBOOK = 'xl/workbook.xml';
const RELATIONS = 'xl/_rels/workbook.xml.rels';
const SHEET_TAG = /<(?:\w+:)?sheet\s(?:[^<>"]|"[^"]*")*>(?:\s*<\/(?:\w+:)?sheet>)?/g;
const EMPTY_CELL = /<((?:\w+:)?c)\s(?=[^<>]*\br=)[^<>]*?(?:\/>|>\s*<\/\1>)/g;
const EMPTY_ROW = /<((?:\w+:)?row)\s(?=[^<>]*\br=)[^<>]*?(?:\/>|>\s*<\/\1>)/g;
const EMPTY_SHEET = '<worksheet><sheetData/></worksheet>';

export async function readWorkbook(bytes: Uint8Array, file: string | undefined): Promise<Sheet[]> {
  try {
    const parts = unpack(bytes, file);
    const sheets = prepareSheets(parts, file);
    // Packed again uncompressed, so that the library can't be made to unpack more than the limit.
    const read = await readExcelFile(zipSync(parts, { level: 0 }).buffer as ArrayBuffer);
    return sheets.map((sheet, at) => ({
      ...sheet,
      rows: read[at]!.data.map((cells, row) => ({ line: row + 1, cells: cells.map(cellText) })).filter(
        ({ cells }) => cells.some(Boolean),
      ),
    }));
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'too-large') throw error;
    const message = 'this is a damaged workbook, or a zip archive of another kind, such as .ods or .numbers';
    throw new CardmillError({ code: 'bad-workbook', file, message, cure: 'Save it again as .xlsx or CSV' });
  }
}

function unpack(bytes: Uint8Array, file: string | undefined): Parts {
  let size = 0;
  const isXml = (name: string) => /\.(?:xml|rels)$/.test(name);
  unzipSync(bytes, {
    filter({ name, originalSize, size: packedSize }) {
      if (isXml(name)) size += Math.max(originalSize, packedSize);
      checkLimit('unpackedBytes', size, file);
      return false;
    },
  });
  return unzipSync(bytes, { filter: ({ name }) => isXml(name) });
}

/**
 * Lists the worksheets, and changes `parts` to suit the library, which fails on a chart tab and fills in every
 * cell up to the furthest one named. Chart tabs and empty cells are removed, and sheets past a limit are emptied.
 */
function prepareSheets(parts: Parts, file: string | undefined): Omit<Sheet, 'rows'>[] {
  const relations = findElements(readXml(strFromU8(parts[RELATIONS]!), file), 'relationship');
  const paths = new Map(
    relations
      .filter(({ attributes }) => attributes.type?.endsWith('/worksheet'))
      .map(({ attributes: { id, target = '' } }) => [
        id,
        target.startsWith('/') ? target.slice(1) : `xl/${target}`,
      ]),
  );
  const sheets: Omit<Sheet, 'rows'>[] = [];
  let cells = 0;
  const workbook = strFromU8(parts[WORKBOOK]!).replace(SHEET_TAG, (tag) => {
    const { attributes } = readXml(tag, file);
    const path = paths.get(Object.entries(attributes).find(([name]) => name.endsWith(':id'))?.[1]);
    if (path === undefined) return '';
    const sheet: Omit<Sheet, 'rows'> = {
      name: attributes.name ?? '',
      hidden: /hidden/i.test(attributes.state ?? ''),
    };
    let xml = strFromU8(parts[path]!).replace(EMPTY_CELL, '').replace(EMPTY_ROW, '');
    try {
      cells += checkedSize(xml, cells, file);
    } catch (error) {
      [sheet.error, xml] = [error as CardmillError, EMPTY_SHEET];
    }
    parts[path] = strToU8(xml);
    sheets.push(sheet);
    return tag;
  });
  parts[WORKBOOK] = strToU8(workbook);
  return sheets;
}

/** The cells in the rectangle that a sheet spans. */
function checkedSize(xml: string, cellsBefore: number, file: string | undefined): number {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(/\sr\s*=\s*["']([A-Z]*)(\d+)["']/g)) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(
      columns,
      [...letters].reduce((total, letter) => total * 26 + letter.charCodeAt(0) - 64, 0),
    );
  }
  checkLimit('rows', rows - 1, file);
  checkLimit('columns', columns, file);
  checkLimit('cells', cellsBefore + rows * columns, file);
  return rows * columns;
}

function cellText(value: unknown): string {
  if (value instanceof Date) return value.toISOString().replace('T00:00:00.000Z', '');
  // A spreadsheet shows 15 digits, so 0.1 + 0.2 is 0.3 there.
  if (typeof value === 'number') return String(Number(value.toPrecision(15)));
  return String(value ?? '')
    .replace(/\r\n?/g, '\n')
    .trim();
}
