/** How good each card is, for bots: from a table of ratings, from the list's own column, or by rarity and cost. */
import { CardmillError, type Problem } from '../core/errors.ts';
import { counted } from '../core/words.ts';
import type { Card } from '../packs/card.ts';
import { CardFinder } from '../packs/finder.ts';
import { findColumns } from '../tables/header.ts';
import { readTable } from '../tables/table.ts';
import { quote } from '../tables/text.ts';
import { type DecimalMark, decimalMarkOf, isBlank, parseNumber } from '../tables/values.ts';
import type { DraftFormat } from './rules.ts';

const COLUMNS = {
  id: ['id', 'uuid', 'card id'],
  name: ['name', 'card', 'card name'],
  subtitle: [],
  set: ['set', 'set code'],
  number: ['number', 'collector number', 'card number'],
  rating: ['rating', 'score', 'grade', 'gih wr', 'win rate', 'elo', 'value', 'points'],
};

const GRADES = ['F', 'D-', 'D', 'D+', 'C-', 'C', 'C+', 'B-', 'B', 'B+', 'A-', 'A', 'A+', 'S'];

function parseRating(cell: string, mark: DecimalMark | undefined): number | undefined {
  const grade = GRADES.indexOf(cell.toUpperCase().replace('−', '-'));
  return grade >= 0 ? grade : parseNumber(cell, mark);
}

export interface Ratings {
  /** By card id. */
  ratings: Record<string, number>;
  warnings: Problem[];
}

/** Reads a table with a rating for each card, which it names by id, number or name. Higher is better. */
export async function parseRatings(
  input: string | Uint8Array,
  cards: readonly Card[],
  { file }: { file?: string | undefined } = {},
): Promise<Ratings> {
  const isHeader = (cells: string[]) => findColumns(cells, COLUMNS).rating !== undefined;
  const { header, headerLine, rows } = await readTable(input, { file, isHeader });
  const columns = findColumns(header, COLUMNS);
  if (columns.rating === undefined || (columns.id ?? columns.name ?? columns.number) === undefined) {
    throw new CardmillError({
      code: 'missing-column',
      file,
      line: headerLine,
      message: 'a table of ratings needs a column that names the card, and one that rates it',
      cure: 'Start it with a row such as: name,rating',
    });
  }
  const mark = decimalMarkOf(rows.map(({ cells }) => cells[columns.rating!]!));
  const finder = new CardFinder(cards);
  const ratings = new Map<string, number>();
  const unmatched: { line: number; name: string }[] = [];
  const problems: Problem[] = [];
  for (const { line, cells } of rows) {
    const cell = (field: keyof typeof COLUMNS) => cells[columns[field] ?? -1] ?? '';
    if (isBlank(cell('rating'))) continue;
    const rating = parseRating(cell('rating'), mark);
    if (rating === undefined) {
      const message = `${quote(cell('rating'))} is not a rating`;
      problems.push({
        code: 'bad-rating',
        file,
        line,
        message,
        cure: 'Give a number, or a grade from A+ to F',
      });
      continue;
    }
    const name = [cell('name'), cell('subtitle')].filter(Boolean).join(', ');
    const inSet = ({ set }: Card) => !cell('set') || !set || set.toLowerCase() === cell('set').toLowerCase();
    const numbered = finder.find(cell('number')).filter(inSet);
    const named = finder.find(name);
    // A number alone could be that of another set's card, so beside a name it only tells namesakes apart.
    const both = named.filter((card) => numbered.includes(card));
    const found = [finder.find(cell('id')), both, name ? named : numbered].find(({ length }) => length > 0);
    if (!found) unmatched.push({ line, name: name || cell('id') || cell('number') });
    for (const { id } of found ?? []) ratings.set(id, rating);
  }
  if (problems.length > 0) throw new CardmillError(problems);
  if (ratings.size === 0) {
    const cure = 'Name the cards as the list does, by id, number or name';
    throw new CardmillError({ code: 'no-ratings', file, message: 'it rates no card of the list', cure });
  }
  // A card's other printings, such as showcase ones, play alike.
  const nameOf = ({ name, subtitle, type }: Card) => JSON.stringify([name, subtitle, type]);
  const byName = new Map(cards.flatMap((card) => (ratings.has(card.id) ? [[nameOf(card), card.id]] : [])));
  for (const card of cards) {
    const twin = byName.get(nameOf(card));
    if (twin !== undefined && !ratings.has(card.id)) ratings.set(card.id, ratings.get(twin)!);
  }
  const unrated = cards.filter(({ id, available }) => available && !ratings.has(id)).length;
  return { ratings: Object.fromEntries(ratings), warnings: warningsOf(file, unmatched, unrated) };
}

function warningsOf(file: string | undefined, unmatched: { line: number; name: string }[], unrated: number) {
  const warnings: Problem[] = [];
  if (unmatched.length > 0) {
    const names = unmatched.slice(0, 5).map(({ name }) => quote(name));
    const message = `no card of the list fits ${counted(unmatched.length, 'row')}: ${names.join(', ')}${unmatched.length > 5 ? ' and more' : ''}`;
    warnings.push({ code: 'unknown-card', file, line: unmatched[0]!.line, message });
  }
  if (unrated > 0) {
    const message = `it has no rating for ${counted(unrated, 'card')}, which bots take for below average`;
    warnings.push({ code: 'unrated-cards', file, message });
  }
  return warnings;
}

const COST_COLUMNS = ['cost', 'mana value', 'cmc', 'mana cost', 'mana_cost'];

/** The number in a card's cost column, or what its mana symbols add up to: `{2}{W}` and `2W` are both 3. */
export function costOf({ extra }: Pick<Card, 'extra'>): number | undefined {
  const written = COST_COLUMNS.map((key) => extra[key]).find(Boolean);
  if (written === undefined) return undefined;
  const symbols = /^X*\d*[WUBRGC]*$/.test(written)
    ? written.match(/\d+|\D/g)
    : written.split('//')[0]!.match(/(?<=\{)[^{}]+(?=\})/g);
  const worth = (symbol: string) =>
    /^\d/.test(symbol) ? Number.parseInt(symbol, 10) : Number(symbol !== 'X');
  const cost = symbols ? symbols.reduce((total, symbol) => total + worth(symbol), 0) : Number(written);
  return Number.isFinite(cost) && cost >= 0 ? cost : undefined;
}

const BY_RARITY: [RegExp, number][] = [
  [/^common/i, 0.3],
  [/^uncommon/i, 0.45],
  [/mythic|legend|super|ultra|secret/i, 0.72],
  [/./, 0.62],
];

function guessPower(card: Card): number {
  const byRarity = BY_RARITY.find(([pattern]) => pattern.test(card.rarity ?? ''))?.[1] ?? 0.4;
  const cost = costOf(card) ?? 5;
  // Cheap cards get played in every game, and very dear ones in few.
  return byRarity + (cost >= 2 && cost <= 4 ? 0.05 : -0.03 * Math.min(4, Math.max(0, cost - 5)));
}

/** For each card of the format, its power from 0 to 1, and whether that comes from a rating. */
export function powersOf({ cards, ratings, rules }: DraftFormat): { power: number; rated: boolean }[] {
  const column = rules.bots.ratingColumn?.toLowerCase() ?? '';
  const cells = cards.map(
    ({ extra }) => extra.rating ?? (Object.hasOwn(extra, column) ? extra[column]! : ''),
  );
  const mark = decimalMarkOf(cells);
  const given = cards.map(({ id }, at) => {
    if (!ratings) return parseRating(cells[at]!, mark);
    return Object.hasOwn(ratings, id) ? ratings[id] : undefined;
  });
  // Only the order of the ratings counts, so that any scale will do and one huge figure can't flatten the rest.
  const sorted = given.filter((rating) => rating !== undefined).sort((one, other) => one - other);
  const lastAt = new Map(sorted.map((rating, at) => [rating, at]));
  const firstAt = new Map(sorted.map((rating, at) => [rating, at] as const).reverse());
  return cards.map((card, at) => {
    const rating = given[at];
    if (rating === undefined)
      return { power: guessPower(card) * (sorted.length > 0 ? 0.5 : 1), rated: false };
    return { power: (firstAt.get(rating)! + lastAt.get(rating)! + 1) / 2 / sorted.length, rated: true };
  });
}
