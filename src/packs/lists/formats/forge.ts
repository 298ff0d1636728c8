/** A Forge deck or cube (.dck): sections such as `[Main]`, with lines such as `2 Bog Wren+|BBB|1`. */
import { type CardLine, cubeOfLines } from '../card-lines.ts';
import { squeeze } from '../cells.ts';
import { type ListContents, type ListFile, textLines } from '../list-file.ts';

export function read(file: ListFile): ListContents {
  const cards: CardLine[] = [];
  let board = 'main';
  for (const { line, text } of textLines(file)) {
    const section = /^\[(.+)\]$/.exec(text)?.[1];
    if (section) board = section.toLowerCase();
    if (section || board === 'metadata' || /^(?:#|;|\/\/)/.test(text)) continue;
    const [, count = '1', card = ''] = /^(?:(\d+)x? )?(.*)$/.exec(squeeze(text)) ?? [];
    // A bare figure after the set picks the art. Only one in square brackets is a collector number.
    const [name = '', set, ...more] = card.split('|').map((part) => part.trim());
    cards.push({
      line,
      board,
      copies: Number(count),
      name: name.replace(/\+$/, ''),
      set: set?.toUpperCase() || undefined,
      number: more.map((part) => /^\[(.+)\]$/.exec(part)?.[1]).find(Boolean),
      variant: name.endsWith('+') ? 'Foil' : undefined,
    });
  }
  return cubeOfLines(cards, file.log);
}
