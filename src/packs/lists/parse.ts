import { CardmillError } from '../../core/errors.ts';
import { documentOfJson } from '../../tables/json.ts';
import { checkLimit } from '../../tables/limits.ts';
import { looksLikeJson, looksLikeJsonLines, recordsIn, tableOfRecords } from '../../tables/records.ts';
import { isWorkbook, readTable, readTextTable, type Table } from '../../tables/table.ts';
import { decodeText, quote, splitLines } from '../../tables/text.ts';
import type { CardList } from '../card.ts';
import { isCardHeader } from './entries.ts';
import { formatOfText, isMtgjson } from './format.ts';
import { listOfTable } from './table-list.ts';

export interface ListOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** The set code of cards that have none. */
  set?: string | undefined;
  /** Which booster of an MTGJSON set file to deal. */
  booster?: string | undefined;
}

/** It would pass for a list of one card. */
const FILE_NAME = /^.{1,4096}\.(?:csv|tsv|xlsx|jsonl?|txt)$/i;

/** Reads a card list: CSV, TSV, XLSX, JSON, JSON Lines, an MTGJSON set file or a Draftmancer list. */
export async function parseCardList(
  input: string | Uint8Array | ArrayBuffer,
  options: ListOptions = {},
): Promise<CardList> {
  const { file, set, booster } = options;
  if (typeof input === 'string' && FILE_NAME.test(input)) {
    const message = `${quote(input)} is the name of a file, not a card list`;
    throw new CardmillError({
      code: 'not-contents',
      message,
      cure: 'Read the file, and pass its text or bytes',
    });
  }
  const content = typeof input === 'string' || ArrayBuffer.isView(input) ? input : new Uint8Array(input);
  const tableOptions = { file, isHeader: isCardHeader };
  const plain = (list: CardList) => {
    const message = `only an MTGJSON set file has booster types, so "${booster}" is not acted on`;
    if (booster !== undefined) list.warnings.push({ code: 'unused-setting', file, message });
    return list;
  };
  if (isWorkbook(content)) return plain(listOfTable(await readTable(content, tableOptions), set));
  const text = decodeText(content, file);
  if (looksLikeJson(text) && !looksLikeJsonLines(text)) {
    const document = documentOfJson(text, { file });
    if (!isMtgjson(document.value, file))
      return plain(listOfTable(tableOfRecords(recordsIn(document), file), set));
    const { listOfMtgjson } = await import('./mtgjson.ts');
    return listOfMtgjson(document, booster);
  }
  const format = looksLikeJson(text) ? 'table' : formatOfText(text, file);
  if (format === 'draftmancer') {
    const { listOfDraftmancer } = await import('./draftmancer/list.ts');
    return plain(listOfDraftmancer(text, file));
  }
  return plain(
    listOfTable(format === 'numbers' ? tableOfNumbers(text, file) : readTextTable(text, tableOptions), set),
  );
}

/** A catalogue that is only the numbers of its cards, one a line. */
function tableOfNumbers(text: string, file: string | undefined): Table {
  const rows = splitLines(text, file).flatMap((cell, at) =>
    /^\s*(?:#|$)/.test(cell) ? [] : [{ line: at + 1, cells: [cell.trim()] }],
  );
  checkLimit('rows', rows.length, file);
  return { ...(file && { file }), header: ['number'], rows };
}
