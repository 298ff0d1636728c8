/** A deck as text, a line a card: `2 00001 Spark Jab`. */
import { CardmillError, type Problem } from '../core/errors.ts';
import { decodeText, quote } from '../tables/text.ts';
import { cardNumber, sortedCounts } from './cards.ts';
import type { CardCounts, CardNumber } from './model.ts';

const MAX_LENGTH = 200_000;
const MAX_COPIES = 999;
/** A blank line or a comment; `#00001` is a card, and `#REF!` a spreadsheet's error. */
const SKIPPED = /^(?:$|#(?!\d{5}|[A-Z/0]+[!?]|N\/A)|\/\/|sep=.?$)/;
const HEADING = /^(?:main ?deck|main|deck):?$|^(?=\D*$)(?=.*[,; ]).*\b(?:count|copies|qty|quantity)\b/i;

export function makeDeckText(deck: CardCounts, nameOf: (card: CardNumber) => string | undefined): string {
  const line = ([card, count]: [CardNumber, number]) =>
    count > 0 ? `${`${count} ${card} ${nameOf(card) ?? ''}`.replace(/\s+/g, ' ').trim()}\n` : '';
  return sortedCounts(deck).map(line).join('');
}

/** A `numberOf` for `parseDeckText` that takes names as people type them: in any case, with any apostrophe. */
export function numbersByName(
  cards: Iterable<{ name: string; number: CardNumber }>,
): (name: string) => CardNumber | undefined {
  const keyOf = (name: string) =>
    tidy(name)
      .toLowerCase()
      .replace(/[‘’ʼ`]/g, "'");
  const numbers = new Map(Array.from(cards, ({ name, number }) => [keyOf(name), number]));
  return (name) => numbers.get(keyOf(name));
}

/**
 * Also reads `2x 00001`, `00001 x2`, a bare number, rows pasted from a spreadsheet and, given `numberOf`,
 * `2 Spark Jab`. A number counts before a name. Lines that start with `#` or `//` are comments.
 */
export function parseDeckText(
  input: string | Uint8Array,
  numberOf: (name: string) => CardNumber | undefined = () => undefined,
  file?: string,
): CardCounts {
  if (input.length > MAX_LENGTH) {
    const message = `this is far too long for a deck (over ${MAX_LENGTH / 1000} KB)`;
    throw new CardmillError({ code: 'too-large', file, message, cure: 'Give the deck list alone' });
  }
  const deck: CardCounts = {};
  const problems: Problem[] = [];
  for (const [index, written] of decodeText(input, file).split('\n').entries()) {
    const line = tidy(written);
    if (SKIPPED.test(line) || (HEADING.test(line) && !numberOf(line))) continue;
    // An empty first cell may be a count that was left out.
    const entry = /^\s*[,;]/.test(written) ? undefined : readLine(line, numberOf);
    if (entry && entry.count <= MAX_COPIES) {
      if (entry.count > 0) deck[entry.card] = (deck[entry.card] ?? 0) + entry.count;
      continue;
    }
    const cure =
      'Write the copies and then the card’s five-digit number, like "2 00001", or start a comment with #';
    problems.push({
      code: 'bad-deck-line',
      file,
      line: index + 1,
      message: `${quote(line)} is not a count and a known card`,
      cure,
    });
  }
  if (problems.length > 0) throw new CardmillError(problems);
  if (Object.keys(deck).length > 0) return deck;
  throw new CardmillError({
    code: 'empty',
    file,
    message: 'there are no cards in it',
    cure: 'Give a line a card',
  });
}

/** One space between words, with no bullet, quotes, or spreadsheet's separators beside a number. */
function tidy(line: string): string {
  return line
    .normalize('NFC')
    .replace(/[０-９]/g, (digit) => digit.normalize('NFKC'))
    .replace(/(?<=\d)\.0+\b/g, '')
    .replace(/[\s"\u200b]+/g, ' ')
    .replace(/(?<=\d) ?[,;]|[,;](?= ?\d)|(?<![,;])[,;]+ ?$|^ ?[-*•] /g, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

function readLine(
  line: string,
  numberOf: (name: string) => CardNumber | undefined,
): { card: CardNumber; count: number } | undefined {
  const entry = (count: string, digits: string | undefined, name = '') => {
    const card = Number(digits) > 0 ? cardNumber(Number(digits)) : numberOf(name);
    return card ? { card, count: Number(count) } : undefined;
  };
  const [, count, rest = ''] = /^(\d{1,4})(?: ?[x×])? (.+)$/i.exec(line) ?? [];
  if (count) {
    // A spreadsheet drops leading zeros; after a count, a short number can still only be a card's.
    return entry(count, /^#?(\d{1,5})(?: |$)/.exec(rest)?.[1], rest);
  }
  const [, name = line, copies] = /^(.+?) [x×] ?(\d{1,4})$/i.exec(line) ?? [];
  const words = name.split(' ');
  const [number, ...otherNumbers] = words.filter((word) => /^#?\d{5}$/.test(word));
  if (!number) return entry(copies ?? '1', undefined, name);
  // Columns may come in any order, but words before a card's number with no count after it could be a spoilt count.
  const counts = copies ? [copies] : words.filter((word) => word !== number && /\d/.test(word));
  const isClear =
    counts.length === 1 ? /^\d{1,4}$/.test(counts[0]!) : counts.length === 0 && words[0] === number;
  return isClear && otherNumbers.length === 0 ? entry(counts[0] ?? '1', number.replace('#', '')) : undefined;
}
