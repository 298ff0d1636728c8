import { readTable } from '../../tables/table.ts';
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
  input: string | Uint8Array,
  options: ListOptions = {},
): Promise<CardList> {
  return listOfTable(await readTable(input, { file: options.file, isHeader: isCardHeader }), options.set);
}
