/** A Cockatrice deck (.cod): XML with a `<zone>` for the main deck, the sideboard and tokens. */
import { findElements } from '../../../tables/markup.ts';
import { cubeOfLines } from '../card-lines.ts';
import type { ListContents, ListFile } from '../list-file.ts';

export function read({ xml, log }: ListFile): ListContents {
  const cards = findElements(xml!, 'zone').flatMap((zone) =>
    findElements(zone, 'card').map(({ line, attributes }) => ({
      line,
      name: attributes.name ?? '',
      // Cockatrice calls the count "number".
      copies: Number(attributes.number ?? 1),
      set: attributes.setshortname?.toUpperCase(),
      number: attributes.collectornumber,
      board: zone.attributes.name,
    })),
  );
  return cubeOfLines(cards, log);
}
