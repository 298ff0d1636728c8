/** Any other table, or JSON records, with columns that are known by their headings. */
import { headingKey } from '../../../tables/header.ts';
import { isRecord } from '../../../tables/json.ts';
import { findRecords, tableOfRecords } from '../../../tables/records.ts';
import { quote } from '../../../tables/text.ts';
import { hasColumns, type ListContents, type ListFile } from '../list-file.ts';
import { EXPORT_CURE, notAList } from '../not-lists.ts';
import { listOfTable } from '../table.ts';

const CARD_KEYS = new Set(['rarity', 'number', 'aspects', 'colors', 'colours', 'cost', 'manacost', 'set']);

export function read(file: ListFile): ListContents {
  const place = { file: file.file };
  if (
    ['email', 'email address', 'phone'].some((heading) => hasColumns(file, heading)) &&
    !hasColumns(file, 'rarity')
  )
    throw notAList('a table of people', 'Check the file name', place);
  if (isRecord(file.json?.value) && 'leader' in file.json.value && 'deck' in file.json.value)
    throw notAList(
      'a Star Wars: Unlimited deck, which has ids and no names',
      "Give the set's list of cards",
      place,
    );
  const keys = Object.keys(file.firstRecord ?? {});
  // An object by itself is a list of one card only if it says what a card says.
  if (
    file.json &&
    !findRecords(file.json.value, []) &&
    !keys.some((key) => CARD_KEYS.has(headingKey(key))) &&
    keys.join() !== 'name'
  )
    throw notAList(
      `JSON of another kind, with the keys ${keys.slice(0, 6).map(quote).join(', ') || 'of no card'}`,
      `${EXPORT_CURE}, or as a JSON array with an object for each card`,
      place,
    );
  return listOfTable(file.table ?? tableOfRecords(file.records!(), file.file), file);
}
