import { CardmillError, type Problem } from '../../core/errors.ts';
import { findColumns, headingKey } from '../../tables/header.ts';
import type { Row, Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import {
  type CollectorNumber,
  capitalise,
  isSetCode,
  MAX_COPIES,
  readAspects,
  readNumber,
  readRarity,
  readSetCode,
  readVariant,
  squeeze,
} from './cells.ts';

const SYNONYMS = {
  name: ['name', 'card name', 'card', 'title', 'card title', 'player name', 'player'],
  number: [
    'number',
    'card number',
    'collector number',
    'collector no',
    'collector #',
    'card no',
    'card #',
    'card num',
    'set number',
    'no',
    'nr',
    'num',
    '#',
    'cn',
  ],
  id: ['id', 'card id', 'uuid', 'player id'],
  set: [
    'set code',
    'set',
    'set id',
    'set abbreviation',
    'expansion code',
    'expansion',
    'edition code',
    'edition',
  ],
  subtitle: ['subtitle', 'card subtitle', 'subname', 'epithet', 'title'],
  type: ['type', 'card type', 'type line', 'types'],
  rarity: ['rarity', 'card rarity', 'rarity code', 'rarity name', 'rarity level'],
  aspects: [
    'aspects',
    'aspect',
    'colours',
    'colors',
    'colour',
    'color',
    'card aspects',
    'factions',
    'faction',
    'aspect list',
    'color identity',
    'colour identity',
  ],
  variant: [
    'variant',
    'variant type',
    'card variant',
    'variant name',
    'print type',
    'printing',
    'finish',
    'treatment',
  ],
  available: ['available', 'is available', 'availability', 'enabled'],
  count: ['count', 'print count', 'copies', 'quantity', 'qty'],
} as const;

type Field = keyof typeof SYNONYMS;
export type Columns = Partial<Record<Field, number>>;

/** One row of a list, read but not yet joined with the card's other printings. Absent text is empty. */
export interface Entry {
  line: number;
  id: string;
  set: string;
  number: CollectorNumber;
  name: string;
  subtitle: string;
  type: string;
  rarity: string;
  aspects: string[];
  variant: string;
  available: boolean;
  count: number | undefined;
  extra: Record<string, string>;
}

export interface Entries {
  entries: Entry[];
  columns: Columns;
  warnings: Problem[];
}

const MAX_PROBLEMS = 100;
const MAX_NAME_LENGTH = 1000;

const NAME_HEADINGS = new Set(SYNONYMS.name.map(headingKey));
const NUMBER_HEADINGS = new Set([...SYNONYMS.number, ...SYNONYMS.id].map(headingKey));

export function isCardHeader(cells: string[]): boolean {
  const keys = cells.map(headingKey);
  if (keys.some((key) => NAME_HEADINGS.has(key))) return true;
  // A row of data may hold a cell such as "No", but it also holds figures.
  return keys.some((key) => NUMBER_HEADINGS.has(key)) && !keys.some((key) => /^\d+$/.test(key));
}

export function readEntries(table: Table, defaultSet: string | undefined): Entries {
  const { file, header, rows } = table;
  const columns = cardColumns(table);
  const aspectColumns = [...header.keys()].filter(
    (at) => at === columns.aspects || /^(?:aspect|colou?r)[ _]?\d$/i.test(header[at]!),
  );
  const used = new Set([...Object.values({ ...columns, id: undefined }), ...aspectColumns]);
  const extras = header
    .map((heading, at) => ({ key: heading.toLowerCase(), at }))
    .filter(({ key, at }) => key && !used.has(at));
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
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

  const readRow = ({ line, cells }: Row): Entry => {
    const number = readNumber(word(cells, columns.number));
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
      set: setOf(word(cells, columns.set) || number.set || defaultSet || ''),
      number,
      name,
      subtitle: squeeze(word(cells, columns.subtitle)),
      type: typeOf(word(cells, columns.type)),
      rarity: rarityOf(word(cells, columns.rarity)),
      aspects: aspectsOf(
        aspectColumns.length === 1
          ? cells[aspectColumns[0]!]!
          : aspectColumns.map((at) => cells[at]).join('|'),
      ),
      variant: columns.variant === undefined ? '' : variantOf(word(cells, columns.variant)),
      available: available === true && count !== 0,
      count,
      extra,
    };
  };

  const entries = rows.map(readRow);
  if (problems.length > 0) throw new CardmillError(problems);
  const sets = new Set(entries.map(({ set }) => set));
  // People write the set once and leave the cells below it empty, or write its name and not its code.
  sets.delete('');
  const [only] = sets.size === 1 ? sets : [];
  const set = only && defaultSet && !isSetCode(only) ? setOf(defaultSet) : only;
  if (set) for (const entry of entries) entry.set = set;
  warnings.push(...quantityWarning(table, columns, entries));
  return { entries, columns, warnings };
}

/** A collection exported from a card database has this column too, for the copies that its owner has. */
function quantityWarning(
  { file, header, headerLine }: Table,
  { count, number }: Columns,
  entries: Entry[],
): Problem[] {
  if (count === undefined || number === undefined || !/^q/i.test(header[count]!)) return [];
  if (entries.every((entry) => (entry.count ?? 1) === 1)) return [];
  const message = `${quote(header[count]!)} is read as how often each card is printed, which changes the odds`;
  const cure = 'If it is how many you own, head it "owned"; if not, head it "count"';
  return [{ code: 'quantity-column', file, line: headerLine, message, cure }];
}

function word(cells: string[], column: number | undefined): string {
  return column === undefined || isBlank(cells[column]!) ? '' : cells[column]!;
}

function cardColumns({ file, header, headerLine, rows }: Table): Columns {
  if (rows.length === 0 && (header.length === 0 || isCardHeader(header))) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'the list has no cards',
      cure: 'Add a row for each card',
    });
  }
  const columns: Columns = findColumns(header, SYNONYMS);
  const { name, number, id } = columns;
  if ((name ?? number ?? id) === undefined) {
    const found = header.slice(0, 12).map(quote).join(', ');
    throw new CardmillError({
      code: 'no-header',
      file,
      line: headerLine,
      message: `no column is headed "name" or "number": the headings are ${found}`,
      cure: 'Start the list with a header row, such as set,number,name,rarity',
    });
  }
  // A catalogue may head its numbers "id" or "card".
  const numeric = [id, name].find(
    (at) => at !== undefined && rows.every(({ cells }) => /^\d{1,5}$/.test(cells[at]!)),
  );
  return number === undefined && numeric !== undefined ? { ...columns, number: numeric } : columns;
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
