/** Which column of a table holds which of a card's fields. */
import { CardmillError } from '../../core/errors.ts';
import { findColumns, headingKey } from '../../tables/header.ts';
import type { Table } from '../../tables/table.ts';
import { quote } from '../../tables/text.ts';
import { isBlank, parseBoolean } from '../../tables/values.ts';
import type { ReadingLog } from './summary.ts';

const SYNONYMS = {
  name: [
    'name',
    'card name',
    'card',
    'title',
    'card title',
    'player name',
    'player',
    'base name',
    'full name',
    'english name',
    'product name',
  ],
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
    'ink',
    'ink color',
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
  board: ['board'],
  maybeboard: ['maybeboard'],
  sideboard: ['sideboarded'],
  'in boosters': ['in boosters', 'in booster', 'booster', 'is in boosters', 'boosterable'],
  'starter only': ['starter only', 'is starter', 'starter deck only', 'starter exclusive'],
};

export type Field = keyof typeof SYNONYMS;
export type Columns = Partial<Record<Field, number>>;
/** A format's own headings for some fields, in place of the usual ones. An empty list means that it has none. */
export type Headings = Partial<Record<Field, string[]>>;

const NAME_HEADINGS = new Set(SYNONYMS.name.map(headingKey));
const NUMBER_HEADINGS = new Set([...SYNONYMS.number, ...SYNONYMS.id].map(headingKey));

export function isCardHeader(cells: string[]): boolean {
  const keys = cells.map(headingKey);
  if (keys.some((key) => NAME_HEADINGS.has(key))) return true;
  // A row of data may hold a cell such as "No", but it also holds figures.
  return keys.some((key) => NUMBER_HEADINGS.has(key)) && !keys.some((key) => /^\d+$/.test(key));
}

/** One of several columns of aspects, such as `Aspect 2`. */
export function isAspectColumn(heading: string): boolean {
  return /^(?:aspect|colou?r)[ _]?\d$/i.test(heading);
}

export function findCardColumns(table: Table, headings: Headings, log: ReadingLog): Columns {
  const { file, header, headerLine, rows } = table;
  if (rows.length === 0 && (header.length === 0 || isCardHeader(header))) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'the list has no cards',
      cure: 'Add a row for each card',
    });
  }
  const columns: Columns = findColumns(header, { ...SYNONYMS, ...headings });
  for (const [field, names] of Object.entries(headings))
    if (names.length === 0) delete columns[field as Field];
  const cellsOf = (at: number) => rows.map(({ cells }) => cells[at]!);
  // These headings have other meanings too, which the cells give away.
  for (const field of ['maybeboard', 'sideboard', 'in boosters', 'starter only'] as const) {
    const at = columns[field];
    if (at !== undefined && !cellsOf(at).every((cell) => isBlank(cell) || parseBoolean(cell) !== undefined))
      delete columns[field];
  }
  if (
    columns.board !== undefined &&
    !cellsOf(columns.board).some((cell) => /^(?:main|side|maybe)/i.test(cell))
  )
    delete columns.board;
  const { number, id } = columns;
  const name = columns.name ?? nameByHeading(header, columns);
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
  const isNumeric = (at: number | undefined) =>
    at !== undefined && rows.every(({ cells }) => /^\d{1,5}$/.test(cells[at]!));
  const numeric = [id, name].find(isNumeric);
  if (number === undefined && numeric !== undefined) columns.number = numeric;
  const named =
    name === undefined || isNumeric(name)
      ? (nameByHeading(header, columns) ?? nameByCells(table, columns, log) ?? name)
      : name;
  return named === undefined ? columns : { ...columns, name: named };
}

const OTHER_NAMES =
  /set|artist|illus|file|image|user|owner|author|type|deck|series|expansion|edition|team|sub|abilit|attack|flavou?r|rarity/i;

/** A heading such as `name_en` or `attributes.title`. English is preferred among languages. */
function nameByHeading(header: string[], columns: Columns): number | undefined {
  const taken = Object.values(columns);
  const found = [...header.keys()].filter(
    (at) => !taken.includes(at) && /name|title/i.test(header[at]!) && !OTHER_NAMES.test(header[at]!),
  );
  return found.find((at) => /(?:^|[^a-z])en(?:g|glish)?(?:$|[^a-z])/i.test(header[at]!)) ?? found[0];
}

/** Under a heading that is not known, the first column whose cells are short, mostly different, and words. */
function nameByCells(
  { header, headerLine, rows }: Table,
  columns: Columns,
  log: ReadingLog,
): number | undefined {
  const taken = Object.values(columns);
  const sample = rows.slice(0, 500);
  const isWords = (cell: string) =>
    cell.length <= 80 &&
    /\p{L}{2}/u.test(cell) &&
    !/:\/\/|\.\w{3,4}$|^[\da-f-]{20,}$/.test(cell) &&
    parseBoolean(cell) === undefined;
  const at = header.findIndex((heading, column) => {
    if (
      taken.includes(column) ||
      OTHER_NAMES.test(heading) ||
      /note|comment|text|desc|tag|icon|kind|date|colou?r|categor|status|cost/i.test(heading)
    )
      return false;
    const names = sample.map(({ cells }) => cells[column]!).filter(isWords);
    return names.length >= 0.9 * sample.length && new Set(names).size > names.length / 2;
  });
  if (at < 0) return undefined;
  const message = `no column is headed "name", so the cards take their names from ${quote(header[at]!)}`;
  log.warn({ code: 'name-column', line: headerLine, message, cure: 'Head the column of names "name"' });
  return at;
}
