/** Opens a list's file as far as its general shape, which is a table, JSON, XML or lines of text. */
import { CardmillError } from '../../core/errors.ts';
import { headingKey } from '../../tables/header.ts';
import { type Document, documentOfJson, isRecord } from '../../tables/json.ts';
import { checkLimit } from '../../tables/limits.ts';
import type { XmlElement } from '../../tables/markup.ts';
import {
  findRecords,
  type JsonRecord,
  looksLikeJson,
  looksLikeJsonLines,
  readRecords,
  recordsIn,
} from '../../tables/records.ts';
import { isHtmlTable, isWorkbook, readTable, readTextTable, type Table } from '../../tables/table.ts';
import { decodeText, splitLines } from '../../tables/text.ts';
import type { CardList } from '../card.ts';
import { isCardHeader } from './columns.ts';
import { refuseOtherMarkup, refuseOtherText } from './not-lists.ts';
import { ReadingLog } from './summary.ts';

export interface FileOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** The set code of cards that have none. */
  set?: string | undefined;
  /** Which booster of an MTGJSON set file to deal. */
  booster?: string | undefined;
  /** Which sheet of a workbook to read: its name, or its place counted from 1. */
  sheet?: string | undefined;
}

/** A file has `table`, or `records` (with `json` unless it is JSON Lines), or `xml`, or else `text`. */
export interface ListFile extends FileOptions {
  log: ReadingLog;
  /** The file only fills in another list, so it needs no recipe. */
  forDetails?: boolean;
  table?: Table;
  json?: Document;
  records?: () => JsonRecord[];
  firstRecord?: Record<string, unknown> | undefined;
  xml?: XmlElement;
  /** Empty unless the file is lines of text. */
  text: string;
}

/** What a format's reader gives. Its warnings go to the file's log. */
export type ListContents = Pick<CardList, 'cards' | 'set' | 'recipe' | 'sourceLines'>;

export interface TextLine {
  line: number;
  text: string;
}

const MAX_LINE_LENGTH = 1000;
const JSON_NAMES = /^\s*\[\s*"[^"\n]*"\s*,/;
/** A section that only a Draftmancer list has: settings, or a sheet with a count. */
export const DEFINING_SECTION =
  /^[ \t]*\[(?: *(?:settings|custom ?cards|layouts) *\]|[^[\]\n(]{1,200}\(\d+\) *[\]{])/im;

export async function openListFile(content: string | Uint8Array, options: FileOptions): Promise<ListFile> {
  const { file, sheet } = options;
  const opened = { ...options, log: new ReadingLog(file), text: '' };
  const tableOptions = { file, sheet, isHeader: isCardHeader };
  if (isWorkbook(content)) return { ...opened, table: await readTable(content, tableOptions) };
  const text = decodeText(content, file);
  if (looksLikeJson(text) || JSON_NAMES.test(text)) return { ...opened, ...openJson(text, file) };
  if (isHtmlTable(text)) return { ...opened, table: await readTable(text, tableOptions) };
  if (
    /^\s*<(?:\?xml|!doctype|!--|(?:cockatrice_\w+|deck|html|svg)[\s>])/i.test(text) ||
    /^\s*<([\w:]+)[\s>][\s\S]*<\/\1>$/.test(text.trimEnd())
  ) {
    refuseOtherMarkup(text, file);
    const { readXml } = await import('../../tables/markup.ts');
    return { ...opened, xml: readXml(text, file) };
  }
  const head = text
    .slice(0, 1 << 14)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !/^#(?![,;\t|])/.test(line))
    .slice(0, 50);
  if (DEFINING_SECTION.test(head[0] ?? '')) return { ...opened, text };
  refuseOtherText(text, file);
  if (hasCardHeader(head, file)) return { ...opened, table: readTextTable(text, tableOptions) };
  if (!DEFINING_SECTION.test(text) && !/^\[metadata\]$/i.test(head[0] ?? ''))
    (await import('./not-names.ts')).refuseNonNames(text, file);
  return hasCells(head, file) ? { ...opened, table: readTextTable(text, tableOptions) } : { ...opened, text };
}

function openJson(
  text: string,
  file: string | undefined,
): Pick<ListFile, 'json' | 'records' | 'firstRecord'> {
  if (looksLikeJsonLines(text)) {
    const records = readRecords(text, file);
    return { records: () => records, firstRecord: records[0]?.value };
  }
  const json = documentOfJson(text, { file });
  if (Array.isArray(json.value) && json.value.every((name) => typeof name === 'string'))
    json.value = json.value.map((name) => ({ name }));
  const found = findRecords(json.value, []);
  const [first] = found ? Object.values(found.members) : [json.value];
  return { json, records: () => recordsIn(json), firstRecord: isRecord(first) ? first : undefined };
}

const isTableFile = (file: string | undefined) => /\.[ct]sv$/i.test(file ?? '');
const startsWithSection = (head: string[]) => /^\[.*\]/.test(head[0] ?? '');

function hasCardHeader(head: string[], file: string | undefined): boolean {
  return head.some((line, at) => {
    const cells = line.split(/[,;\t|]/, 1000);
    // Among bare names, "Player" or "Title" is a card unless it stands at the top.
    const mayBe =
      /[;\t|]|,\S/.test(line) ||
      cells.filter((cell) => isCardHeader([cell])).length > 1 ||
      isTableFile(file) ||
      (at < 3 && !startsWithSection(head) && !/[:{]$/.test(line));
    return mayBe && isCardHeader(cells) && !/^\[|^\d/.test(line);
  });
}

/** Whether the lines are rows of cells, though no header is known. A comma in a name has a space after it. */
function hasCells(head: string[], file: string | undefined): boolean {
  if (startsWithSection(head) || (head.length > 0 && head.every((line) => /^\d+$/.test(line)))) return false;
  const cellRows = head.filter(
    (line) =>
      /[;|]|,\S|\t.*\t|,.*,/.test(line.replace(/(?<= \d+),(?=\d{3} )/, '')) &&
      !/^(?:LAYOUT |\d+x? \D)/.test(line),
  );
  return isTableFile(file) || cellRows.length >= head.length / 2;
}

/** Whether the file is a table with all of these columns. */
export function hasColumns({ table }: ListFile, ...headings: string[]): boolean {
  const keys = new Set(table?.header.map(headingKey));
  return headings.every((heading) => keys.has(headingKey(heading)));
}

/** Whether the file's first JSON record has any of these keys. */
export function hasAnyKey({ firstRecord }: ListFile, ...keys: string[]): boolean {
  return firstRecord !== undefined && keys.some((key) => key in firstRecord);
}

/** The file's lines that are not blank, trimmed. */
export function textLines({ text, file }: ListFile): TextLine[] {
  const lines = splitLines(text, file).flatMap((written, at) => {
    const line = { line: at + 1, text: written.trim() };
    checkLineLength(line, file);
    return line.text ? [line] : [];
  });
  checkLimit('rows', lines.length, file);
  return lines;
}

export function checkLineLength({ line, text }: TextLine, file: string | undefined): void {
  if (text.length <= MAX_LINE_LENGTH || /^(?:#|\/\/|LAYOUT )/.test(text)) return;
  const message = `this line is longer than ${MAX_LINE_LENGTH} characters`;
  throw new CardmillError({ code: 'bad-list', file, line, message, cure: 'List one card a line' });
}
