import { createReadStream } from 'node:fs';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { CardmillError } from '../core/errors.ts';
import type { BuiltCard } from '../dice/card.ts';
import { asBuiltCard, eachBuiltCard } from '../dice/card-file.ts';
import { parseJson } from '../tables/json.ts';
import { checkLimit } from '../tables/limits.ts';
import { decodeText } from '../tables/text.ts';
import { explainFileError } from './files.ts';

export interface ReadCard {
  card: BuiltCard;
  /** Strict JSON on one line: the file's own, if it is JSON Lines. */
  json: string;
  /** In the file, if it is JSON Lines. */
  line?: number;
}

/** The checked cards of a file; `-` is standard input. JSON Lines is read a line at a time, anything else whole. */
export async function* readBuiltCards(file: string): AsyncGenerator<ReadCard> {
  let whole: Buffer[] | undefined;
  let [line, count] = [0, 0];
  for await (const bytes of linesOf(file)) {
    line++;
    if (count === 0 && !whole && !isBlank(bytes) && !isCardOnOneLine(bytes))
      whole = [Buffer.alloc(line - 1, '\n')];
    if (whole) whole.push(bytes);
    else if (!isBlank(bytes)) {
      count++;
      yield cardOfLine(bytes, file, line);
    }
  }
  for (const card of whole ? eachBuiltCard(Buffer.concat(whole), { file }) : []) {
    count++;
    yield { card, json: JSON.stringify(card) };
  }
  if (count === 0) {
    const cure = 'Write them with "dice build" or "dice season" and --format jsonl';
    throw new CardmillError({ code: 'no-cards', file, message: 'there are no cards in it', cure });
  }
}

/** Or a comment. */
const isBlank = (bytes: Buffer) => /^\s*(?:(?:\/\/|#).*\s*)?$/.test(bytes.toString());

function isCardOnOneLine(bytes: Buffer): boolean {
  try {
    return 'columns' in JSON.parse(bytes.toString().trim());
  } catch {
    return false;
  }
}

function cardOfLine(bytes: Buffer, file: string, line: number): ReadCard {
  const text = decodeText(bytes, file).trim().replace(/,$/, '');
  const card = asBuiltCard(parseJson(text, { file, line }), { file, line });
  return { card, json: isCardOnOneLine(Buffer.from(text)) ? text : JSON.stringify(card), line };
}

/** Each with its line feed, so that they join into the file again. */
async function* linesOf(file: string): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === '-'
      ? process.stdin
      : createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      checkLimit('bytes', size, file);
      let start = 0;
      for (let end = chunk.indexOf('\n') + 1; end > 0; end = chunk.indexOf('\n', start) + 1) {
        yield Buffer.concat([...parts, chunk.subarray(start, end)]);
        [parts, start] = [[], end];
      }
      parts.push(chunk.subarray(start));
    }
  } catch (error) {
    throw explainFileError(error, file);
  }
  yield Buffer.concat(parts);
}

/** Puts a card aside in a few hundred bytes, so that a season can be sorted without being held. */
export function compress(json: string): () => BuiltCard {
  return decompressor(deflateRawSync(json).toString('latin1'));
}

const decompressor = (packed: string) => () =>
  JSON.parse(inflateRawSync(Buffer.from(packed, 'latin1')).toString());
