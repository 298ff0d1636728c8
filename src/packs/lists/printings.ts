/** Decides which rows of a table are one card. */
import { groupBy } from '../../core/groups.ts';
import { compareText } from '../../core/words.ts';
import { fold, NORMAL } from './cells.ts';
import type { Columns } from './columns.ts';
import type { CardRow } from './rows.ts';

/**
 * What a table's rows stand for. In a set list, a card has a row for each of its `printings`. In a card database,
 * rows with their own id or number are separate `cards`. In a cube or deck, rows that agree are `copies`.
 */
export type RowMeaning = 'printings' | 'cards' | 'copies';

/** Columns that differ between cards, never between printings of one card. */
const STATS = ['cost', 'mana cost', 'mana_cost', 'power', 'hp', 'toughness', 'kind', 'year', 'side', 'team'];
const FIRST_CATALOGUE_NUMBER = 2000;

/** Sorts rows into cards: each group holds one card's rows, those of its Normal printing first. */
export function groupPrintings(
  rows: CardRow[],
  columns: Columns,
  rowsAre: RowMeaning,
  fiveDigits: boolean,
): CardRow[][] {
  const namesakes = [...groupBy(rows, nameKey).values()];
  for (const group of namesakes) if (group.length > 1) group.sort(byPrinting);
  if (rowsAre === 'copies') return namesakes.flatMap((group) => splitBy(group, ownKey));
  if (rowsAre === 'cards')
    return namesakes.flatMap((group) => splitBy(group, (row) => `${row.id}\n${ownKey(row)}`));
  if (columns.variant !== undefined) return namesakes.flatMap(splitByNormals);
  const cards = namesakes.flatMap((group) => splitBy(group, traits));
  if (isCatalogue(rows, columns, fiveDigits)) return cards.flatMap((group) => splitBy(group, ownKey));
  return splitInsideMainRun(cards);
}

export function nameKey({ set, name, subtitle, type, number, id }: CardRow): string {
  return `${set}\n${name ? fold(name) : `\n${number.plain}\n${id}`}\n${fold(subtitle)}\n${type}`;
}

/** What tells namesakes apart. A subtitle names a card beyond doubt, whatever rarity a reprint has. */
export function traits({ subtitle, rarity, aspects, extra, number, id }: CardRow): string {
  // Real lists have slips in these columns, so they decide only where there are no numbers to go by.
  const stats = number.plain ? [] : [id, ...STATS.map((stat) => extra[stat]?.toLowerCase())];
  return (subtitle ? stats : [...stats, rarity, [...new Set(aspects)].sort()]).join('\n');
}

function ownKey(row: CardRow): string {
  return row.number.plain || traits(row);
}

function splitBy(group: CardRow[], keyOf: (row: CardRow) => string): CardRow[][] {
  return group.length === 1 ? [group] : [...groupBy(group, keyOf).values()];
}

function isNormal({ variant, number }: CardRow): boolean {
  return variant === NORMAL && !number.foil;
}

function byPrinting(a: CardRow, b: CardRow): number {
  return (
    Number(isNormal(b)) - Number(isNormal(a)) ||
    a.number.value - b.number.value ||
    compareText(a.number.plain, b.number.plain) ||
    Number(a.number.foil) - Number(b.number.foil) ||
    compareText(a.variant, b.variant) ||
    compareText(contents(a), contents(b))
  );
}

/** Decides between rows that are otherwise level, so that their order in the file never does. */
function contents({ name, subtitle, rarity, aspects, available, count, extra }: CardRow): string {
  return JSON.stringify([name, subtitle, rarity, aspects, available, count, Object.entries(extra).sort()]);
}

/** A card has one Normal printing, so each starts a card, and every other row joins the one it is most like. */
function splitByNormals(group: CardRow[]): CardRow[][] {
  const cards = splitBy(group.filter(isNormal), ownKey);
  if (cards.length === 0) return splitBy(group, traits);
  if (cards.length === 1) return [group];
  const byNumber = new Map(cards.map((card) => [ownKey(card[0]!), card]));
  const byTraits = groupBy(cards, (card) => traits(card[0]!));
  const others = group.filter((row) => !isNormal(row));
  for (const run of groupBy(others, (row) => `${row.variant}\n${traits(row)}`).values()) {
    const alike = byTraits.get(traits(run[0]!)) ?? cards;
    // A variant's numbers run in the same order as the Normal ones.
    for (const [rank, row] of run.entries())
      (byNumber.get(ownKey(row)) ?? alike[rank % alike.length]!).push(row);
  }
  return cards;
}

/** In a catalogue the number is the card, and a name may come many times. */
function isCatalogue(rows: CardRow[], columns: Columns, fiveDigits: boolean): boolean {
  if (rows.some(({ set }) => set)) return false;
  if (fiveDigits || columns.available !== undefined || (columns.type ?? columns.subtitle) === undefined)
    return true;
  return rows.some(({ number }) => number.value >= FIRST_CATALOGUE_NUMBER && number.value < Infinity);
}

/**
 * A set numbers its cards first and their reprints after them. So where no subtitle tells namesakes apart,
 * one that stands among the first numbers, or right after its namesake, is a card of its own.
 */
function splitInsideMainRun(cards: CardRow[][]): CardRow[][] {
  return [...groupBy(cards, (card) => card[0]!.set).values()].flatMap((ofSet) => {
    const firsts = ofSet.map((card) => card[0]!.number.value).filter((value) => value < Infinity);
    const inRun = firsts.filter((value) => value <= ofSet.length);
    // Where the list is part of a set, or namesakes are many, its first numbers reach further than its count of names.
    const run = inRun.length >= 0.9 * ofSet.length ? inRun : firsts;
    const last = run.reduce((highest, value) => Math.max(highest, value), 0);
    return ofSet.flatMap((card) => {
      const isOwnCard = ({ subtitle, number }: CardRow, rank: number) =>
        !subtitle && (number.value <= last || number.value - card[0]!.number.value === rank);
      const own = new Set(card.filter(isOwnCard));
      return splitBy(card, (row) => ownKey(own.has(row) ? row : card[0]!));
    });
  });
}
