/** The CSV exports of Cube Cobra, Moxfield, MTGO and the like, in which each row is one or more copies of a card. */
import type { ListContents, ListFile } from '../list-file.ts';
import { listOfTable } from '../table.ts';

export function read(file: ListFile): ListContents {
  return listOfTable(file.table!, file, {
    rowsAre: 'copies',
    headings: {
      set: ['set code', 'set', 'edition code', 'edition', 'printing'],
      variant: ['finish', 'foil', 'premium'],
    },
  });
}
