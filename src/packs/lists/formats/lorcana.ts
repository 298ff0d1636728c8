/** Lorcana cards as LorcanaJSON, Lorcast and Lorcana-API give them. A card's version is its subtitle, and its inks are its colours. */
import { tableOfRecords } from '../../../tables/records.ts';
import type { ListContents, ListFile } from '../list-file.ts';
import { listOfTable } from '../table.ts';

export function read(file: ListFile): ListContents {
  const records = file.records!().map(({ line, value }) => {
    const { variant, promoGrouping, number, rarity } = value;
    const inks = value.colors ?? value.inks ?? value.color ?? value.ink ?? value.Color ?? '';
    const changes = {
      inks: typeof inks === 'string' ? inks.replace('-', '|') : inks,
      ...(typeof rarity === 'string' && { rarity: rarity.replace('_', ' ') }),
      // Cards that share a number are told apart by a letter.
      ...(typeof variant === 'string' && { number: `${number}${variant}` }),
      // Promotional cards have numbers of their own, which start again from 1.
      ...(typeof promoGrouping === 'string' && {
        number: `${number}-${promoGrouping}`,
        'in boosters': false,
      }),
    };
    return { line, value: { ...value, ...changes } };
  });
  const headings = { subtitle: ['version', 'subtitle'], aspects: ['inks'], variant: [] };
  return listOfTable(tableOfRecords(records, file.file), file, { rowsAre: 'cards', headings });
}
