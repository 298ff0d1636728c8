import { isRecord, locateJson } from '../../tables/json.ts';
import { documentOfJson } from '../../tables/located.ts';
import { looksLikeJson, looksLikeJsonLines, recordsIn, tableOfRecords } from '../../tables/records.ts';
import { isWorkbook, readTable, readTextTable } from '../../tables/table.ts';
import { decodeText } from '../../tables/text.ts';
import type { CardList } from '../card.ts';
import { isCardHeader } from './entries.ts';
import { listOfTable } from './table-list.ts';

export interface ListOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** The set code of cards that have none. */
  set?: string | undefined;
  /** Which booster of an MTGJSON set file to deal. */
  booster?: string | undefined;
}

/** Reads a card list: CSV, TSV, XLSX, JSON, JSON Lines, an MTGJSON set file or a Draftmancer list. */
export async function parseCardList(
  input: string | Uint8Array | ArrayBuffer,
  options: ListOptions = {},
): Promise<CardList> {
  const { file, set, booster } = options;
  const content = typeof input === 'string' || ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  const tableOptions = { file, isHeader: isCardHeader };
  if (isWorkbook(content)) return listOfTable(await readTable(content, tableOptions), set);
  const text = decodeText(content, file);
  if (looksLikeJson(text) && !looksLikeJsonLines(text)) {
    const { value, place } = locateJson(text, { file }, 3);
    if (!isMtgjson(value)) return listOfTable(tableOfRecords(recordsIn(value, place, file), file), set);
    const { listOfMtgjson } = await import('./mtgjson.ts');
    return listOfMtgjson(documentOfJson(text, { file }, value), booster);
  }
  if (!looksLikeJson(text) && isDraftmancer(text, file)) {
    const { listOfDraftmancer } = await import('./draftmancer/list.ts');
    return listOfDraftmancer(text, file);
  }
  return listOfTable(readTextTable(text, tableOptions), set);
}

function isMtgjson(value: unknown): boolean {
  const data = isRecord(value) && value.data;
  return (
    isRecord(data) &&
    ('booster' in data ||
      ('code' in data && Array.isArray(data.cards) && isRecord(data.cards[0]) && 'uuid' in data.cards[0]))
  );
}

/** A Draftmancer list may be bare names, so it is whatever has no header row and no columns. */
function isDraftmancer(text: string, file: string | undefined): boolean {
  const lines = text
    .slice(0, 1 << 14)
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line && !/^#(?![,;\t|])/.test(line))
    .slice(0, 50);
  if (/^\[\s*(?:settings|custom ?cards)\s*\]/i.test(lines[0] ?? '')) return true;
  if (lines.some((line) => isCardHeader(line.split(/[,;\t|]/, 1000)) && !/^\[|^\d/.test(line))) return false;
  if (lines[0]?.startsWith('[') && lines[0].includes(']')) return true;
  // A comma in a name has a space after it.
  const tabular = lines.filter((line) => /[;|]|,\S|\t.*\t|,.*,/.test(line));
  return tabular.length < lines.length / 2 && !/\.[ct]sv$/i.test(file ?? '');
}
