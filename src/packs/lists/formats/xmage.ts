/** An XMage deck or cube (.dck): lines such as `2 [BBB:7] Bog Wren`, with `SB:` before those of the sideboard. */
import { CardmillError } from '../../../core/errors.ts';
import { quote } from '../../../tables/text.ts';
import { type CardLine, cubeOfLines } from '../card-lines.ts';
import { squeeze } from '../cells.ts';
import { type ListContents, type ListFile, textLines } from '../list-file.ts';

const CARD = /^(SB: ?)?(\d+) (?:\[([^\]:]*):([^\]]*)\] ?)?(.+)$/;

export function read(file: ListFile): ListContents {
  const lines = textLines(file).filter(({ text }) => !/^(?:#|NAME:|AUTHOR:|LAYOUT )/.test(text));
  const cards = lines.map(({ line, text }): CardLine => {
    const [, side, count, set, number, name] = CARD.exec(squeeze(text)) ?? [];
    if (name)
      return {
        line,
        name,
        copies: Number(count),
        set: set?.toUpperCase(),
        number,
        board: side && 'sideboard',
      };
    const message = `${quote(text)} is not a line of an XMage deck`;
    throw new CardmillError({
      code: 'bad-list',
      file: file.file,
      line,
      message,
      cure: 'Write it as 1 [SET:12] Name, or start it with #',
    });
  });
  return cubeOfLines(cards, file.log);
}
