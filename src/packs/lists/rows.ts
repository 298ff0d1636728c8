/** Reads each row of a table of cards, before rows are joined into cards. */
import { CardmillError, type Problem } from '../../core/errors.ts';
import { headingKey } from '../../tables/header.ts';
import type { Row, Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import {
  type CollectorNumber,
  capitalise,
  coloursOfCost,
  isSetCode,
  MAX_COPIES,
  readAspects,
  readNumber,
  readRarity,
  readSetCode,
  readVariant,
  squeeze,
} from './cells.ts';
import { type Columns, isAspectColumn } from './columns.ts';
import type { ReadingLog } from './summary.ts';

/** One row of a list, read but not yet joined with the card's other printings. Absent text is empty. */
export interface CardRow {
  line: number;
  id: string;
  set: string;
  number: CollectorNumber;
  name: string;
  subtitle: string;
  type: string;
  rarity: string;
  /** With their repeats. */
  aspects: string[];
  variant: string;
  available: boolean;
  /** False where the row says that the card is not in boosters, or only in starter decks. */
  inBoosters: boolean;
  board: string;
  count: number | undefined;
  extra: Record<string, string>;
}

const MAX_PROBLEMS = 100;
const MAX_NAME_LENGTH = 1000;

/** Columns that are read, and stay in each card's `extra` as well. */
const ALSO_EXTRA = new Set(['id', 'board', 'maybeboard', 'sideboard', 'in boosters', 'starter only']);

export function readRows(
  table: Table,
  columns: Columns,
  defaultSet: string | undefined,
  log: ReadingLog,
): CardRow[] {
  const { file, header, rows } = table;
  const { warnings } = log;
  const aspectColumns = [...header.keys()].filter(
    (at) => at === columns.aspects || isAspectColumn(header[at]!),
  );
  const fields = Object.entries(columns).filter(([field]) => !ALSO_EXTRA.has(field));
  const used = new Set([...fields.map(([, at]) => at), ...aspectColumns]);
  const extras = header
    .map((heading, at) => ({ key: heading.toLowerCase(), at }))
    .filter(({ key, at }) => key && !used.has(at));
  const problems: Problem[] = [];
  const refuse = (line: number, message: string, cure: string) => {
    if (problems.push({ code: 'bad-cell', file, line, message, cure }) >= MAX_PROBLEMS)
      throw new CardmillError(problems);
  };
  const blankIsAvailable = readBlankAvailability(table, columns.available, warnings);
  const setOf = once(readSetCode);
  const typeOf = once(capitalise);
  const rarityOf = once(readRarity);
  const variantOf = once(readVariant);
  const aspectsOf = once(readAspects);
  // A Magic list with no column of colours has them in its mana costs.
  const costColumn =
    aspectColumns.length === 0 ? header.findIndex((heading) => headingKey(heading) === 'manacost') : -1;
  const coloursOf = once(coloursOfCost);
  const flag = (cells: string[], column: number | undefined) =>
    column === undefined ? undefined : parseBoolean(cells[column]!);

  const readRow = ({ line, cells }: Row): CardRow => {
    const set = word(cells, columns.set);
    const number = readNumber(word(cells, columns.number), set);
    const stated = word(cells, columns.available);
    const available = stated ? parseAvailability(stated) : blankIsAvailable;
    if (available === undefined)
      refuse(line, `${quote(stated)} doesn't say whether the card is available`, 'Write yes or no');
    const copies = word(cells, columns.count);
    const count = copies ? parseWholeNumber(copies.replace(/^x|x$/i, '')) : undefined;
    if (copies && !(count !== undefined && count >= 0 && count <= MAX_COPIES)) {
      refuse(
        line,
        `${quote(copies)} is not a count of copies`,
        `Write a whole number from 0 to ${MAX_COPIES}`,
      );
    }
    const name = columns.name === undefined ? '' : squeeze(cells[columns.name]!);
    if (name.length > MAX_NAME_LENGTH)
      refuse(line, `this name is longer than ${MAX_NAME_LENGTH} characters`, 'Check its quotes');
    const id = word(cells, columns.id);
    if (!name && !id && number.value === Infinity)
      refuse(line, 'this row has no name or number', 'Fill them in, or delete the row');
    let extra: Record<string, string> = {};
    for (const { key, at } of extras) {
      if (!cells[at]) continue;
      // Assigning to this key would be ignored.
      if (key === '__proto__') extra = { ...extra, [key]: cells[at] };
      else extra[key] = cells[at];
    }
    return {
      line,
      id,
      set: setOf(set || number.set || defaultSet || ''),
      number,
      name,
      subtitle: squeeze(word(cells, columns.subtitle)),
      type: typeOf(word(cells, columns.type)),
      rarity: rarityOf(word(cells, columns.rarity)),
      aspects:
        costColumn >= 0
          ? coloursOf(cells[costColumn]!)
          : aspectsOf(
              aspectColumns.length === 1
                ? cells[aspectColumns[0]!]!
                : aspectColumns.map((at) => cells[at]).join('|'),
            ),
      variant: columns.variant === undefined ? '' : variantOf(word(cells, columns.variant)),
      available: available === true && count !== 0,
      inBoosters: flag(cells, columns['in boosters']) !== false && !flag(cells, columns['starter only']),
      board: flag(cells, columns.maybeboard)
        ? 'maybeboard'
        : flag(cells, columns.sideboard)
          ? 'sideboard'
          : word(cells, columns.board),
      count,
      extra,
    };
  };

  const read = rows.map(readRow);
  if (problems.length > 0) throw new CardmillError(problems);
  const sets = new Set(read.map(({ set }) => set));
  // People write the set once and leave the cells below it empty, or write its name and not its code.
  sets.delete('');
  const [only] = sets.size === 1 ? sets : [];
  const set = only && defaultSet && !isSetCode(only) ? setOf(defaultSet) : only;
  if (set) for (const row of read) row.set = set;
  return read;
}

/** A collection exported from a card database has this column too, for the copies that its owner has. */
export function quantityWarning(
  { file, header, headerLine }: Table,
  { count, number }: Columns,
  rows: CardRow[],
): Problem[] {
  if (count === undefined || number === undefined || !/^q/i.test(header[count]!)) return [];
  if (rows.every((row) => (row.count ?? 1) === 1)) return [];
  const message = `${quote(header[count]!)} is read as how often each card is printed, which changes the odds`;
  const cure = 'If it is how many you own, head it "owned"; if not, head it "count"';
  return [{ code: 'quantity-column', file, line: headerLine, message, cure }];
}

function word(cells: string[], column: number | undefined): string {
  return column === undefined || isBlank(cells[column]!) ? '' : cells[column]!;
}

function parseAvailability(cell: string): boolean | undefined {
  return /^(?:un|not )?available$/i.test(cell) ? /^a/i.test(cell) : parseBoolean(cell);
}

/** People mark either the cards that are in or those that are out, and leave the rest blank. */
function readBlankAvailability(
  { file, rows }: Table,
  column: number | undefined,
  warnings: Problem[],
): boolean {
  if (column === undefined) return true;
  const has = (answer: boolean) => rows.some(({ cells }) => parseAvailability(cells[column]!) === answer);
  const blank = rows.find(({ cells }) => isBlank(cells[column]!));
  if (!blank || !has(true)) return true;
  if (has(false)) {
    const message = 'cards with nothing under "available" are left out';
    warnings.push({
      code: 'blank-available',
      file,
      line: blank.line,
      message,
      cure: 'Write yes or no in every row',
    });
  }
  return false;
}

/** A column holds few different values, so each is read once. */
function once<Value>(read: (cell: string) => Value): (cell: string) => Value {
  const known = new Map<string, Value>();
  return (cell) => {
    if (!known.has(cell)) known.set(cell, read(cell));
    return known.get(cell)!;
  };
}
