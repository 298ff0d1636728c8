/**
 * Lists that name their cards a line at a time, as in `2 Ash Newt (AAA) 1 +F`: reading such a line, making cards
 * of the lines, and dealing them as a cube. Deck exports and Draftmancer lists share these.
 */
import { CardmillError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { compareText } from '../../core/words.ts';
import { quote } from '../../tables/text.ts';
import type { Card } from '../card.ts';
import type { RecipeInput } from '../recipe/schema.ts';
import { fold, MAX_COPIES, NORMAL, squeeze } from './cells.ts';
import { inIdOrder, madeUpId, separateIds } from './ids.ts';
import type { ListContents, TextLine } from './list-file.ts';
import type { ReadingLog, Reason } from './summary.ts';

export interface Naming {
  name: string;
  set?: string | undefined;
  number?: string | undefined;
}

export interface CardLine extends Naming {
  line: number;
  copies: number;
  /** A finish, such as `Foil`. */
  variant?: string | undefined;
  /** The part of a deck that it is in, such as `sideboard`. */
  board?: string | undefined;
  extra?: Record<string, string>;
}

export interface SheetEntry {
  card: Card;
  copies: number;
  variant?: string | undefined;
}

export type Source = NonNullable<RecipeInput['sources']>[string];

export const CUBE_PACK_SIZE = 15;

const PRINTING = / \(([\w-]*)\)(?: ([^\s+()]+))?$/;
/** Without a number after it, a word in brackets may be part of the name, as in `Hazmat Suit (Used)`. */
const PLAINLY_A_SET = /^(?:[A-Z\d]{2,7}|[a-z\d]{2,7}|\w*(?:_|[a-z][A-Z]|[a-z]\d)\w*)$/;

/** Makes a reader for the lines of one list. `isCustom` knows the names that the list itself defines. */
export function cardLineReader(all: readonly TextLine[], isCustom: (name: string) => boolean = () => false) {
  const uncounted = (text: string) => text.replace(/^\d+x? /i, '');
  // A last word F marks a foil, except in a series of names such as "Rune E" and "Rune F".
  const series = new Set(
    all.filter(({ text }) => / [A-EG-Z]$/.test(text)).map(({ text }) => uncounted(text).slice(0, -2)),
  );

  function readNaming(text: string): Naming & { variant?: string | undefined } {
    const mark =
      isCustom(text) || series.has(text.slice(0, -2)) ? null : / (?:\+[Ff]|F|\*[FE]\*)$/.exec(text);
    const variant = mark ? (mark[0].includes('E') ? 'Etched' : 'Foil') : undefined;
    const rest = text.slice(0, mark?.index);
    const printing = isCustom(rest) ? null : PRINTING.exec(rest);
    const [name, set = '', number] = [rest.slice(0, printing?.index), printing?.[1], printing?.[2]];
    const isPrinting =
      printing && (isCustom(name) || (number ? /[\d★]/.test(number) : PLAINLY_A_SET.test(set)));
    return isPrinting
      ? { name, set: set.toUpperCase() || undefined, number, variant }
      : { name: rest, variant };
  }

  return ({ line, text }: TextLine): CardLine => {
    const whole = squeeze(text);
    const count = /^(\d+) ?x? /i.exec(whole);
    const naming = readNaming(whole);
    if (!count || isCustom(naming.name)) return { line, copies: 1, ...naming };
    return { line, copies: Number(count[1]), ...readNaming(whole.slice(count[0].length)) };
  };
}

export function namingKey({ name, set, number }: Naming): string {
  return fold(`${name}\0${set ?? ''}\0${number ?? ''}`);
}

export function namedCard({ name, set, number }: Naming, extra: Record<string, string> = {}): Card {
  return {
    id: madeUpId(name, set, number),
    name,
    ...(set && { set }),
    ...(number && { number }),
    aspects: [],
    available: true,
    extra,
    printings: [{ variant: NORMAL, ...(number && { number }), extra }],
  };
}

export function addPrinting({ printings }: Card, variant: string | undefined): void {
  if (variant && printings.every((printing) => printing.variant !== variant))
    printings.push({ ...printings[0]!, variant });
}

export const COPIES: Reason = { reason: 'more copies of a card that is already listed', quiet: true };
export const NO_COPIES: Reason = { reason: 'a count of 0', quiet: true };

/** Gathers the cards that lines name, and counts their copies. */
export class CardCollector {
  /** By `namingKey`. */
  readonly cards = new Map<string, Card>();
  private readonly log: ReadingLog;

  constructor(log: ReadingLog) {
    this.log = log;
  }

  /** `known` is the card that the line means, where the list has defined it. A count of 0 gives no entry. */
  add(cardLine: CardLine, known?: Card): SheetEntry[] {
    const { line, name, copies, variant, extra } = cardLine;
    if (!name || !(Number.isInteger(copies) && copies >= 0)) {
      const message = name ? `the count of ${quote(name)} is not a whole number` : 'this card has no name';
      throw new CardmillError({
        code: 'bad-list',
        file: this.log.file,
        line,
        message,
        cure: 'Correct it, or remove it',
      });
    }
    if (copies > MAX_COPIES) {
      const message = `${copies} copies is more than the limit of ${MAX_COPIES}`;
      const cure = 'Use smaller counts in the same ratio';
      throw new CardmillError({ code: 'too-large', file: this.log.file, line, message, cure });
    }
    if (copies === 0) {
      this.log.leaveOut(NO_COPIES, cardLine);
      return [];
    }
    const key = namingKey(cardLine);
    const card = known ?? this.cards.get(key) ?? namedCard(cardLine, extra);
    if (!known) this.cards.set(key, card);
    if (card.count) this.log.merge(COPIES, cardLine);
    card.count = (card.count ?? 0) + copies;
    addPrinting(card, variant);
    return [{ card, copies, variant }];
  }

  /** Gives the cards their final ids, so it comes before any recipe is made of the entries. */
  finish(): Card[] {
    separateIds([...this.cards].map(([key, card]) => [card, key]));
    return inIdOrder([...this.cards.values()]);
  }
}

export function cardReference({ card, variant }: SheetEntry) {
  return { card: card.id, ...(variant && { variant }) };
}

export interface DrawRules {
  withReplacement: boolean;
  refillWhenEmpty: boolean;
  duplicateProtection: boolean;
}

const CUBE_RULES: DrawRules = { withReplacement: false, refillWhenEmpty: false, duplicateProtection: true };

/** A sheet that is drawn from at random, at most `draw` cards to a slot. */
export function randomSource(
  { name, line, entries }: { name: string; line?: number; entries: SheetEntry[] },
  draw: number,
  log: ReadingLog,
  { withReplacement, refillWhenEmpty, duplicateProtection }: DrawRules = CUBE_RULES,
): Extract<Source, { kind: 'sheet' | 'cube' }> {
  const cards = [...groupBy(entries, ({ card, variant }) => `${card.id}\n${variant ?? ''}`)]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, same]) => ({ ...cardReference(same[0]!), copies: sum(same.map(({ copies }) => copies)) }));
  const different = new Set(cards.map(({ card }) => card)).size;
  // A sheet such as "40 Island" has to repeat itself, as it does in Draftmancer.
  const mustRepeat =
    different < draw &&
    (withReplacement || refillWhenEmpty || sum(cards.map(({ copies }) => copies)) >= draw);
  if (mustRepeat && duplicateProtection) {
    const message = `sheet ${quote(name)} fills ${draw} places from ${different} different cards, so packs will repeat them`;
    log.warn({ code: 'must-repeat', line, message });
  }
  const unique = duplicateProtection && !mustRepeat;
  const common = { cards, unique, ...(unique && different < cards.length && { uniqueBy: 'card' as const }) };
  return withReplacement
    ? { kind: 'sheet', ...common }
    : { kind: 'cube', ...common, refill: refillWhenEmpty };
}

/** Boards whose cards belong to the deck or cube. Any other, such as a maybeboard, is left out. */
const DEALT_BOARDS = /^(?:|main ?(?:board|deck)?|deck|side ?(?:board|deck)?|commanders?|companions?)$/i;

/** Leaves out the rows on boards that are not dealt, and says what became of any sideboard. */
export function onDealtBoards<Row extends Pick<CardLine, 'name' | 'line' | 'board'>>(
  rows: Row[],
  log: ReadingLog,
): Row[] {
  const side = rows.filter(({ board = '' }) => /^side/i.test(board));
  if (side.length > 0) {
    const message = `the sideboard, which starts here, is dealt with the other cards`;
    log.warn({
      code: 'sideboard',
      line: side[0]!.line,
      message,
      cure: 'To leave it out, delete it or call it the maybeboard',
    });
  }
  return rows.filter((row) => {
    const board = row.board?.toLowerCase() ?? '';
    if (DEALT_BOARDS.test(board)) return true;
    log.leaveOut({ reason: /board/.test(board) ? `on the ${board}` : `in the section ${quote(board)}` }, row);
    return false;
  });
}

export function noCards(file: string | undefined): CardmillError {
  return new CardmillError({
    code: 'empty',
    file,
    message: 'the list has no cards to deal',
    cure: 'List the cards, one a line',
  });
}

/** A deck or cube as a list, with the recipe of a cube. */
export function cubeOfLines(lines: CardLine[], log: ReadingLog): ListContents {
  const collector = new CardCollector(log);
  const entries = onDealtBoards(lines, log).flatMap((line) => collector.add(line));
  if (entries.length === 0) throw noCards(log.file);
  const cards = collector.finish();
  // Dealt cards show these names, which are the ones that Draftmancer gives to a list with no sheets.
  const sheet = { name: 'default', line: lines[0]!.line, entries };
  const recipe: RecipeInput = {
    version: 1,
    name: 'cube',
    unique: 'where-possible',
    sources: { default: randomSource(sheet, CUBE_PACK_SIZE, log) },
    layouts: { default: { weight: 1, slots: [{ name: 'default', count: CUBE_PACK_SIZE, from: 'default' }] } },
  };
  return { cards, recipe, sourceLines: { default: sheet.line } };
}
