/** Makes a card list of a table. Formats that are not tables, such as card databases, turn themselves into one first. */
import { CardmillError, type Problem } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { compareText } from '../../core/words.ts';
import type { Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { type Card, isPictureColumn, type Printing, picturesOf } from '../card.ts';
import type { RecipeInput } from '../recipe/schema.ts';
import {
  addPrinting,
  COPIES,
  CUBE_PACK_SIZE,
  NO_COPIES,
  noCards,
  onDealtBoards,
  randomSource,
} from './card-lines.ts';
import { NORMAL, padNumber } from './cells.ts';
import { type Columns, findCardColumns, type Headings, isAspectColumn } from './columns.ts';
import { inIdOrder, madeUpId, separateIds, suffixed } from './ids.ts';
import type { ListContents, ListFile } from './list-file.ts';
import { groupPrintings, nameKey, type RowMeaning, traits } from './printings.ts';
import { type CardRow, quantityWarning, readRows } from './rows.ts';
import type { ReadingLog, Reason } from './summary.ts';

export interface TableRules {
  /** By default it is worked out from the columns. */
  rowsAre?: RowMeaning;
  headings?: Headings;
  /** False where the format made the columns up, so that they would mean nothing to the file's owner. */
  ownColumns?: boolean;
}

export const TOKEN: Reason = { reason: 'tokens' };
export const BACK_FACE: Reason = { reason: 'the other face of a card', quiet: true };
const NOT_IN_BOOSTERS: Reason = { reason: 'marked as not in boosters, or as only in starter decks' };
const UNAVAILABLE: Reason = { reason: 'marked as not available', quiet: true };
const NOTES: Reason = { reason: 'notes and totals below the table', quiet: true };
const VARIANTS: Reason = { reason: 'other printings of a card, as the variant column says', quiet: true };
const REPRINTS: Reason = {
  reason: 'taken for other printings of a card with the same name',
  cure: 'If they are different cards, give each a subtitle, or add a variant column that says Normal',
};
const REPEATS: Reason = { reason: 'listed twice, and counted once', quiet: true };

/** One card's rows, those of its Normal printing first. */
interface CardRows {
  id: string;
  rows: CardRow[];
}

export function listOfTable(
  table: Table,
  { set: defaultSet, log, json, records }: ListFile,
  rules: TableRules = {},
): ListContents {
  const columns = findCardColumns(table, rules.headings ?? {}, log);
  if (rules.ownColumns !== false) describeColumns(table, columns, log);
  const all = readRows(table, columns, defaultSet, log);
  const rowsAre = rules.rowsAre ?? meaningOfRows(table, columns, all, Boolean(json ?? records));
  const isCube = rowsAre === 'copies';
  const rows = isCube ? onDealtBoards(all, log) : all;
  if (!isCube)
    leaveOutStarterCards(
      all.filter((row) => !row.inBoosters).map((row) => [row, named(row)]),
      all.length,
      log,
    );
  if (rows.length === 0) throw noCards(table.file);
  if (!isCube) log.warnings.push(...quantityWarning(table, columns, rows));
  for (const row of rows)
    if (!row.available && (row.inBoosters || isCube))
      log.leaveOut(row.count === 0 ? NO_COPIES : UNAVAILABLE, named(row));
  for (const { line, cells } of table.notes ?? []) log.leaveOut(NOTES, { line, name: cells.find(Boolean)! });

  const { number } = columns;
  const fiveDigits = number !== undefined && table.rows.some(({ cells }) => /^\d{5}$/.test(cells[number]!));
  let groups = withIds(groupPrintings(rows, columns, rowsAre, fiveDigits), rowsAre, log);
  if ((isCube || columns.variant === undefined) && table.header.some(isPictureColumn))
    groups = groups.flatMap(splitByPicture);
  const repeats: CardRow[] = [];
  const cards = groups.map((group) => (isCube ? cubeCardOf(group, log) : cardOf(group, log, repeats)));
  warnOfOddRows(table, columns, { groups, repeats, isCube }, log);

  const recipe = isCube && cubeRecipe(groups, cards, log);
  const sets = new Set(rows.map(({ set }) => set));
  const [set] = sets.size === 1 ? sets : [];
  return { cards: inIdOrder(cards), ...(set && { set }), ...(recipe && { recipe }) };
}

function describeColumns(
  { header, rows, sheet, sheets }: Table,
  columns: Columns,
  { facts }: ReadingLog,
): void {
  const fieldOf = new Map(Object.entries(columns).map(([field, at]) => [at, field]));
  const filled = header.flatMap((heading, at) => {
    const field =
      fieldOf.get(at) ??
      (isAspectColumn(heading) ? 'aspects' : isPictureColumn(heading) ? 'picture' : undefined);
    return heading && rows.some(({ cells }) => cells[at]) ? [{ field, heading }] : [];
  });
  facts.columns = filled.flatMap(({ field, heading }) => (field ? [{ field, heading }] : []));
  facts.otherColumns = filled.filter(({ field }) => !field).map(({ heading }) => heading);
  Object.assign(facts, sheets && { sheet, sheets });
}

/** A cube takes a few cards from each of many sets, and a database of several sets takes hundreds. */
const CUBE = { minSets: 3, maxCardsPerSet: 25 };

function meaningOfRows({ header }: Table, columns: Columns, rows: CardRow[], isJson: boolean): RowMeaning {
  if (columns.board !== undefined) return 'copies';
  if (columns.variant !== undefined && !/finish/i.test(header[columns.variant]!)) return 'printings';
  const sets = new Set(rows.map(({ set }) => set));
  if (sets.size >= CUBE.minSets && rows.length <= sets.size * CUBE.maxCardsPerSet) return 'copies';
  if (columns.variant !== undefined) return 'printings';
  if ((columns.number ?? columns.id ?? columns.rarity) === undefined && sets.has('')) return 'copies';
  // Star Wars: Unlimited, whose lists have aspects, gives each variant a number of its own.
  const numbersVariants = /aspect/i.test(header[columns.aspects ?? -1] ?? '');
  return !numbersVariants && (isJson || columns.id !== undefined) ? 'cards' : 'printings';
}

function named({ name, id, number, line }: CardRow) {
  return { name: name || id || number.plain, line };
}

/** Makes the cards that are not in boosters unavailable; unless all are, as in a set that has no boosters. */
export function leaveOutStarterCards(
  outside: [card: { available: boolean }, row: { name: string; line?: number }][],
  total: number,
  log: ReadingLog,
): void {
  if (outside.length > 0 && outside.length === total) {
    log.warn({
      code: 'none-in-boosters',
      message: 'every card is marked as not in boosters, so the mark is not acted on',
    });
    return;
  }
  for (const [card, row] of outside) {
    card.available = false;
    log.leaveOut(NOT_IN_BOOSTERS, row);
  }
}

function withIds(groups: CardRow[][], rowsAre: RowMeaning, log: ReadingLog): CardRows[] {
  const cards = groups.map((rows) => ({ id: idOf(rows[0]!), rows }));
  const identity = ({ rows: [row] }: CardRows) => `${nameKey(row!)}\n${traits(row!)}`;
  separateIds(
    cards.filter(({ rows: [row] }) => !row!.number.plain && !row!.id).map((card) => [card, identity(card)]),
  );
  const problems: Problem[] = [];
  for (const [id, twins] of groupBy(cards, (card) => card.id)) {
    if (twins.length === 1) continue;
    // A database may give one number to two of its own ids.
    if (rowsAre === 'cards' && new Set(twins.map(({ rows }) => rows[0]!.id)).size === twins.length) {
      for (const twin of twins) twin.id = suffixed(id, twin.rows[0]!.id);
      continue;
    }
    const [first, second] = twins.map(({ rows }) => named(rows[0]!)).sort((a, b) => a.line - b.line);
    const problem = {
      code: 'shared-id',
      file: log.file,
      line: second!.line,
      message: `${quote(second!.name)} has the id ${quote(id)}, as has ${quote(first!.name)} on line ${first!.line}, but the rows differ`,
      cure: 'Give each card its own number, or make the rows agree if they are one card',
    };
    if (rowsAre !== 'copies') problems.push(problem);
    else {
      // A cube's custom cards borrow the numbers of real ones.
      separateIds(twins.map((card) => [card, identity(card)]));
      log.warn({ ...problem, message: `${problem.message}, so they are dealt as different cards` });
    }
  }
  if (problems.length > 0) throw new CardmillError(problems.sort((a, b) => a.line! - b.line!));
  return cards;
}

function idOf({ id, set, name, subtitle, extra, number: { plain } }: CardRow): string {
  const number = padNumber(plain, set);
  if (number) return set ? `${set}_${number}` : number;
  if (!id) return madeUpId(set, name, subtitle);
  // One player has a card for each kind, year and side.
  const parts = extra.kind ? [extra.kind.toLowerCase(), extra.year, extra.side] : [];
  return [id, ...parts.filter((part) => part && part !== 'all' && !id.split(/[-_:/ ]/).includes(part))].join(
    '-',
  );
}

/** Packs, drafts and decks know a card only by its id, so a copy with a picture of its own needs an id of its own. */
function splitByPicture(card: CardRows): CardRows[] {
  const { id, rows } = card;
  if (rows.length === 1 || rows.some(({ number }) => number.plain !== rows[0]!.number.plain || number.foil))
    return [card];
  return [...groupBy(rows, (row) => Object.values(picturesOf(row)).sort().join(' '))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([pictures, same], at) => ({ id: at === 0 ? id : suffixed(id, pictures), rows: same }));
}

function cardOf({ id, rows }: CardRows, log: ReadingLog, repeats: CardRow[]): Card {
  const first = rows[0]!;
  const { set, subtitle, type, rarity } = first;
  const number = padNumber(first.number.plain, set);
  const printings: Printing[] = [];
  const seen = new Set<string>();
  let count = first.count;
  for (const row of rows) {
    const printing = printingOf(row, first);
    const key = `${printing.variant}\n${printing.number}`;
    if (!seen.has(key)) {
      if (printings.push(printing) > 1) log.merge(printing.variant ? VARIANTS : REPRINTS, named(row));
    } else if (printing.variant === NORMAL && (!number || row.count !== undefined)) {
      // Without numbers, a card is listed once for each copy.
      count = (count ?? 1) + (row.count ?? 1);
      log.merge(COPIES, named(row));
    } else {
      repeats.push(row);
      log.merge(REPEATS, named(row));
    }
    seen.add(key);
  }
  const aspects = [...new Set(first.aspects)];
  const card: Card = {
    id,
    name: first.name || `Card ${id}`,
    aspects,
    available: first.available || (first.count === 0 && count !== 0),
    extra: first.extra,
    printings,
  };
  if (aspects.length < first.aspects.length) card.pips = [...first.aspects];
  if (subtitle) card.subtitle = subtitle;
  if (set) card.set = set;
  if (number) card.number = number;
  if (type) card.type = type;
  if (rarity) card.rarity = rarity;
  if (count !== undefined) card.count = count;
  return card;
}

function printingOf(row: CardRow, first: CardRow): Printing {
  const { plain, foil } = row.number;
  const isBase = row.variant ? row.variant === NORMAL : plain === first.number.plain;
  const variant = isBase ? (foil ? 'Foil' : NORMAL) : row.variant;
  const printing: Printing = { extra: row.extra };
  if (variant) printing.variant = variant;
  if (plain) printing.number = padNumber(plain, row.set) + (foil ? 'F' : '');
  return printing;
}

function finishOf({ variant, number }: CardRow): string | undefined {
  return variant && variant !== NORMAL ? variant : number.foil ? 'Foil' : undefined;
}

/** In a cube every row counts, whatever its finish. */
function cubeCardOf({ id, rows }: CardRows, log: ReadingLog): Card {
  const copies = rows.map((row) => ({
    ...row,
    variant: NORMAL,
    number: { ...row.number, foil: false },
    count: row.count ?? 1,
  }));
  const card = cardOf({ id, rows: copies }, log, []);
  for (const row of rows) addPrinting(card, finishOf(row));
  return card;
}

/** The built-in recipe `cube`, but with each copy in its own finish. `cards` are in the order of `groups`. */
function cubeRecipe(groups: CardRows[], cards: Card[], log: ReadingLog): RecipeInput {
  const entries = groups.flatMap(({ rows }, at) =>
    rows
      .filter(({ available }) => available)
      .map((row) => ({ card: cards[at]!, copies: row.count ?? 1, variant: finishOf(row) })),
  );
  return {
    version: 1,
    name: 'cube',
    sources: { cube: randomSource({ name: 'cube', entries }, CUBE_PACK_SIZE, log) },
    slots: [{ name: 'card', from: 'cube', count: CUBE_PACK_SIZE }],
  };
}

function warnOfOddRows(
  table: Table,
  columns: Columns,
  { groups, repeats, isCube }: { groups: CardRows[]; repeats: CardRow[]; isCube: boolean },
  log: ReadingLog,
): void {
  const warn = (rows: { line: number }[], code: string, what: string, cure: string) => {
    if (rows.length === 0) return;
    const line = rows.reduce((first, row) => Math.min(first, row.line), Infinity);
    const more = rows.length > 1 ? ` (and ${rows.length - 1} more like it)` : '';
    log.warn({ code, line, message: what + more, cure });
  };
  const firsts = groups.map(({ rows }) => rows[0]!);
  warn(
    repeats,
    'repeated-row',
    'this printing is listed twice and counts once',
    'For more copies, add a count column',
  );
  if (columns.name !== undefined) {
    const nameless = firsts.filter(({ name, available }) => available && !name);
    warn(
      nameless,
      'no-name',
      'this card has no name, so it goes by its number',
      'Name it, or delete the row',
    );
  }
  if (columns.number === undefined) {
    const named =
      table.notes?.filter(({ cells }) => /^[\w\s,'-]+$/.test(cells[columns.name ?? -1] ?? '')) ?? [];
    warn(
      named,
      'note-skipped',
      'this line is taken for a note, not a card',
      'If it is a card, fill in its other cells',
    );
  }
  if (isCube) return;
  const lacking = firsts.filter(({ variant }) => variant && variant !== NORMAL);
  if (lacking.length < firsts.length) {
    const cure = 'Check that its name, subtitle and type match its Normal row';
    warn(lacking, 'no-normal-printing', 'this card has no Normal row, so its lowest number stands in', cure);
  }
  const unnumbered = firsts.filter(({ number, id }) => !number.plain && !id);
  if (unnumbered.length < firsts.length) {
    const cure = 'Give it a number, or delete the row if it is not a card';
    warn(unnumbered, 'no-number', 'this card has no number, so its id comes from its name', cure);
  }
}
