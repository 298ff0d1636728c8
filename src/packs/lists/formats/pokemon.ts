/** Cards as the Pokémon TCG API and its data files give them. Energy types are the cards' colours. */
import { tableOfRecords } from '../../../tables/records.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import { listOfTable } from '../table.ts';

export function read(file: ListFile): ListContents {
  const table = tableOfRecords(file.records!(), file.file);
  return listOfTable(table, file, {
    rowsAre: 'cards',
    headings: { type: ['supertype'], aspects: ['types', 'colors', 'color'] },
  });
}
