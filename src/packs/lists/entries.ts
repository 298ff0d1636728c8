import { CardmillError, type Problem } from '../../core/errors.ts';
import { findColumns } from '../../tables/columns.ts';
import type { Row, Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import {
  type CollectorNumber,
  capitalise,
  MOST_COPIES,
  readAspects,
  readNumber,
  readRarity,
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
  set: ['set code', 'set', 'set id', 'expansion code', 'expansion', 'edition code', 'edition'],
  subtitle: ['subtitle', 'card subtitle', 'subname', 'epithet', 'title'],
  type: ['type', 'card type', 'type line', 'types'],
  rarity: ['rarity', 'card rarity', 'rarity code'],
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
  ],
  variant: ['variant', 'variant type', 'card variant', 'printing', 'finish', 'treatment'],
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

const MOST_PROBLEMS = 100;

export function isCardHeader(cells: string[]): boolean {
  const { name, number, id } = findColumns(cells, {
    name: SYNONYMS.name,
    number: SYNONYMS.number,
    id: SYNONYMS.id,
  });
  if (name !== undefined) return true;
  // A row of data may hold a cell such as "No", but it also holds figures.
  return (number ?? id) !== undefined && !cells.some((cell) => /^\d+$/.test(cell));
}

export function readEntries(table: Table, defaultSet: string | undefined): Entries {
  const { file, header, rows } = table;
  const columns = cardColumns(table);
  const used = new Set(Object.values(columns));
  const aspectColumns = header.flatMap((heading, at) =>
    at === columns.aspects || /^(?:aspect|colou?r)[ _]?\d$/i.test(heading) ? [at] : [],
  );
  const extras = header.flatMap((heading, at) =>
    heading && (!used.has(at) || at === columns.id) && !aspectColumns.includes(at)
      ? [[heading.toLowerCase(), at] as const]
      : [],
  );
  const problems: Problem[] = [];
  const warnings: Problem[] = [];
  const blankIsAvailable = readBlankAvailability(table, columns.available, warnings);
  const [rarityOf, variantOf, typeOf, aspectsOf] = [
    once(readRarity),
    once(readVariant),
    once(capitalise),
    once(readAspects),
  ];

  const readRow = ({ line, cells }: Row): Entry => {
    const text = (column: number | undefined) => (column === undefined ? '' : cells[column]!);
    const word = (column: number | undefined) => (isBlank(text(column)) ? '' : text(column));
    const refuse = (message: string, cure: string) => {
      if (problems.push({ code: 'bad-cell', file, line, message, cure }) >= MOST_PROBLEMS)
        throw new CardmillError(problems);
    };
    const number = readNumber(word(columns.number));
    const [stated, copies] = [word(columns.available), word(columns.count)];
    const available = stated ? parseAvailability(stated) : blankIsAvailable;
    if (available === undefined)
      refuse(`${quote(stated)} doesn't say whether the card is available`, 'Write yes or no');
    const count = copies ? parseWholeNumber(copies.replace(/^x|x$/i, '')) : undefined;
    if (copies && !(count !== undefined && count >= 0 && count <= MOST_COPIES)) {
      refuse(`${quote(copies)} is not a count of copies`, `Write a whole number from 0 to ${MOST_COPIES}`);
    }
    const name = squeeze(text(columns.name));
    const id = word(columns.id);
    if (!name && !id && number.value === Infinity) {
      refuse('this row has no name or number', 'Fill them in, or delete the row');
    }
    const extra: [string, string][] = [];
    for (const [key, at] of extras) if (cells[at]) extra.push([key, cells[at]]);
    return {
      line,
      id,
      set: (word(columns.set) || number.set || defaultSet?.trim() || '').toUpperCase(),
      number,
      name,
      subtitle: squeeze(word(columns.subtitle)),
      type: typeOf(word(columns.type)),
      rarity: rarityOf(word(columns.rarity)),
      aspects: aspectsOf(aspectColumns.map(word).join('|')),
      variant: columns.variant === undefined ? '' : variantOf(word(columns.variant)),
      available: available === true && count !== 0,
      count,
      extra: Object.fromEntries(extra),
    };
  };

  const entries = rows.map(readRow);
  if (problems.length > 0) throw new CardmillError(problems);
  const sets = new Set(entries.map(({ set }) => set));
  // People write the set once and leave the cells below it empty.
  if (sets.delete('') && sets.size === 1) for (const entry of entries) [entry.set = ''] = sets;
  return { entries, columns, warnings };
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
