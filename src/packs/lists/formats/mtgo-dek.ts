/** A Magic Online deck (.dek): XML with a `<Cards>` element for each card. */
import { findElements } from '../../../tables/markup.ts';
import { cubeOfLines } from '../card-lines.ts';
import type { ListContents, ListFile } from '../list-file.ts';

export function read({ xml, log }: ListFile): ListContents {
  const cards = findElements(xml!, 'cards').map(
    ({ line, attributes: { name = '', quantity = '1', sideboard, catid } }) => ({
      line,
      name,
      copies: Number(quantity),
      board: sideboard?.toLowerCase() === 'true' ? 'sideboard' : undefined,
      ...(Number(catid) > 0 && { extra: { 'mtgo id': catid! } }),
    }),
  );
  return cubeOfLines(cards, log);
}
