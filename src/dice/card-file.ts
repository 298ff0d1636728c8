import { CardmillError } from '../core/errors.ts';
import { eachJsonLine, looksLikeJson, looksLikeJsonLines, readRecords } from '../tables/records.ts';
import { decodeText } from '../tables/text.ts';
import type { BuiltCard } from './card.ts';
import { asBuiltCard } from './check.ts';
import type { Vocabulary } from './vocabulary.ts';

export interface CardFileOptions {
  file?: string | undefined;
  vocabulary?: Vocabulary | undefined;
}

/** The built cards in JSON Lines, a JSON array or one JSON object, each checked and none altered. */
export function parseBuiltCards(input: string | Uint8Array, options: CardFileOptions = {}): BuiltCard[] {
  return [...eachBuiltCard(input, options)];
}

/** The same, one at a time: of JSON Lines, only the text and the current card are in memory. */
export function* eachBuiltCard(
  input: string | Uint8Array,
  options: CardFileOptions = {},
): Generator<BuiltCard> {
  const { file } = options;
  const text = decodeText(input, file);
  if (!looksLikeJson(text)) {
    const cure = 'Write them with "dice build" or "dice season" and --format jsonl';
    throw new CardmillError({ code: 'bad-card', file, message: 'there are no built cards in it', cure });
  }
  const records = looksLikeJsonLines(text) ? eachJsonLine(text.split('\n'), file) : readRecords(text, file);
  for (const { line, value } of records) yield asBuiltCard(value, { ...options, line });
}
