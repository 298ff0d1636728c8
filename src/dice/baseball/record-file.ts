/** Reads files of chances: the input of `dice build`, and an older fitter's values for `dice compare`. */

import { CardmillError, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { findColumns, headingKey } from '../../tables/header.ts';
import { isRecord } from '../../tables/json.ts';
import { type JsonRecord, looksLikeJson, readRecords } from '../../tables/records.ts';
import { isWorkbook, readTable, type Table } from '../../tables/table.ts';
import { decodeText, quote } from '../../tables/text.ts';
import { decimalMarkOf, isBlank, parseNumber } from '../../tables/values.ts';
import { CHANCES, type Chances } from '../card.ts';
import { MAX_TEXT_LENGTH } from '../card-file.ts';
import { baseballBuilder } from './build.ts';
import { DETAIL_RULES, foldName, type PlayerCard, type PlayerRecord, parseKind } from './player.ts';
import { columnsOf, isSeasonHeader, isUnusedLahmanFile, parseSide } from './season/columns.ts';
import { type SeasonFile, sheetChoices } from './season/files.ts';
import { baseball } from './vocabulary.ts';

const OUTCOMES = new Map(
  baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id }) => [headingKey(id), id])),
);
const outcomeNamed = (heading: string) =>
  OUTCOMES.get(headingKey(heading.replace(/^(?:chances|raw|fitted)\./i, '')));

const FIELDS = {
  ...Object.fromEntries(Object.keys(DETAIL_RULES).map((key) => [key, []])),
  name: ['name', 'player', 'player name', 'card'],
  kind: ['kind', 'type', 'role'],
  contract: [],
};
const NESTED_DETAILS = ['keep', 'positions', 'ratings'];
const NUMERIC_DETAILS = ['year', 'endurance', 'power', 'fielding'];

/** Whether a row of a table is the header of a table of chances. */
function isChancesHeader(cells: string[]): boolean {
  return cells.filter(outcomeNamed).length >= 2;
}

/** Each record of a file of chances, with its line, unchecked. */
async function readRecordFile(
  input: string | Uint8Array,
  file: string | undefined,
  sheet?: string,
): Promise<JsonRecord[]> {
  const text = isWorkbook(input) ? '' : decodeText(input, file);
  const records = looksLikeJson(text) ? readRecords(text, file) : undefined;
  const isFlat = records?.some(({ value }) => isChancesHeader(Object.keys(value)));
  if (records && !isFlat) return records;
  return recordsOfTable(await readTable(input, { file, sheet, isHeader: isChancesHeader }));
}

/** Reads what `dice build` takes: JSON, JSON Lines or a table, a record a card. Every fault is named at once. */
export async function parsePlayerRecords(
  input: string | Uint8Array,
  { file, sheet }: { file?: string | undefined; sheet?: string | undefined } = {},
): Promise<PlayerRecord[]> {
  const problems: Problem[] = [];
  const records = (await readRecordFile(input, file, sheet)).map(({ line, value }) => {
    const { record, faults } = readRecord(value);
    problems.push(...faults.map((fault) => ({ ...fault, file, line })));
    return record;
  });
  if (records.length === 0)
    problems.push({ code: 'empty', file, message: 'there are no cards in it', cure: SHAPE });
  if (problems.length > 0) throw new CardmillError(problems);
  return records;
}

/** One record from outside, checked so that it will build. */
export function asPlayerRecord(value: unknown): PlayerRecord {
  const { record, faults } = readRecord(isRecord(value) ? value : {});
  if (faults.length > 0) throw new CardmillError(faults);
  return record;
}

const SHAPE = 'Write a record as {"name":"A. Batter","kind":"batter","chances":{"homerun":4.78,…}}';

/** Chances as typed: any case in the outcomes, numbers perhaps in quotes, and nothing for none. */
function tidyChances(chances: Record<string, unknown>): Record<string, number> {
  const entries = Object.entries(chances).flatMap(([key, chance]) => {
    if (chance === null || (typeof chance === 'string' && isBlank(chance))) return [];
    const id = outcomeNamed(key);
    const number =
      typeof chance === 'string' && !chance.includes('%') ? (parseNumber(chance) ?? chance) : chance;
    return [[id === undefined || Object.hasOwn(chances, id) ? key : id, number]];
  });
  return Object.fromEntries(entries);
}

/** The record's own fields by their proper names, however they were capitalised. */
function fieldsOf(value: Record<string, unknown>): Record<string, unknown> {
  const keys = Object.keys(value);
  const found = findColumns(keys, { ...FIELDS, chances: [], raw: [], fitted: [] });
  const entries = Object.entries(found).map(([field, at]) => [field, value[keys[at]!]] as const);
  return Object.fromEntries(entries.filter(([, given]) => given !== null && given !== ''));
}

function readRecord(value: Record<string, unknown>): { record: PlayerRecord; faults: Problem[] } {
  // A built card is built again from its raw chances, under whichever contract is asked for now.
  const { name: given, kind, raw, chances = raw, fitted, contract, ...details } = fieldsOf(value);
  const name = typeof given === 'number' ? String(given) : typeof given === 'string' ? given.trim() : '';
  const faults: Problem[] = [];
  const fault = (cause: string, cure: string) =>
    faults.push({ code: 'bad-record', message: `${name.slice(0, 60) || 'this record'} ${cause}`, cure });
  if (!name) fault('has no "name"', SHAPE);
  if (name.length > MAX_TEXT_LENGTH)
    fault(`has a name of more than ${MAX_TEXT_LENGTH} characters`, 'Shorten it');
  if (typeof kind !== 'string') fault('has no "kind"', 'Add it, as batter or pitcher');
  if (!isRecord(chances)) fault('has no "chances"', SHAPE);
  if (contract !== undefined && typeof contract !== 'string')
    fault('has a "contract" that is not text', 'Give its name');
  for (const [key, [fits, wanted]] of Object.entries(DETAIL_RULES)) {
    const detail = details[key];
    if (detail === undefined) continue;
    if (NESTED_DETAILS.includes(key)) {
      // A table's column of the same name holds something else, and is passed over.
      if (typeof detail !== 'object') delete details[key];
      else if (!fits(detail)) fault(`has ${quote(JSON.stringify(detail))} for "${key}"`, `Give ${wanted}`);
      continue;
    }
    const text = typeof detail === 'object' ? '' : String(detail);
    details[key] = NUMERIC_DETAILS.includes(key)
      ? parseNumber(text)
      : key === 'side'
        ? parseSide(text)
        : text;
    if (!fits(details[key])) fault(`has ${quote(text)} for "${key}"`, `Give ${wanted}`);
  }
  const record = {
    ...{ name, kind: typeof kind === 'string' ? (parseKind(kind) ?? kind) : '', ...details },
    ...(typeof contract === 'string' && fitted === undefined && { contract }),
    chances: tidyChances(isRecord(chances) ? chances : {}),
  };
  // A table of both kinds often has 0 under the outcomes that a card can't have.
  const own = baseball.kinds.find((each) => each.name === record.kind)?.outcomes;
  for (const id of OUTCOMES.values()) {
    if (record.chances[id] === 0 && !own?.some((outcome) => outcome.id === id)) delete record.chances[id];
  }
  return { record, faults: faults.length > 0 ? faults : baseballBuilder.check(record) };
}

function recordsOfTable({ file, header, headerLine, rows }: Table): JsonRecord[] {
  const fields = Object.entries(findColumns(header, FIELDS));
  const outcomes = header.flatMap((heading, at) =>
    outcomeNamed(heading) ? [[outcomeNamed(heading)!, at] as const] : [],
  );
  const refuse = (message: string, cure: string) =>
    new CardmillError({ code: 'bad-header', file, line: headerLine, message, cure });
  if (outcomes.length === 0) {
    throw refuse(
      'no column is named after an outcome',
      'Head them name, kind, homerun, walk and so on; for statistics, use "dice season"',
    );
  }
  const twice = outcomes.find(([id], at) => outcomes.findIndex(([other]) => other === id) < at);
  if (twice) throw refuse(`two columns are headed "${twice[0]}"`, 'Remove one');
  const taken = new Set([...fields, ...outcomes].map(([, at]) => at));
  const mark = decimalMarkOf(rows.flatMap(({ cells }) => outcomes.map(([, at]) => cells[at]!)));
  const numberIn = (cell: string) => (cell.includes('%') ? undefined : parseNumber(cell, mark));

  return rows.map(({ line, cells }) => {
    const chances: [string, number | string][] = outcomes.map(([id, at]) => [
      id,
      numberIn(cells[at]!) ?? cells[at]!,
    ]);
    const short = CHANCES - sum(chances.map(([, chance]) => Number(chance) || 0));
    // A column of notes or totals is passed over, but one that the sum needs is an outcome spelt wrongly.
    const needed = header.flatMap((heading, at): [string, number][] => {
      const chance = taken.has(at) ? 0 : (numberIn(cells[at]!) ?? 0);
      return chance > 0 && Math.abs(short - chance) < short ? [[heading, chance]] : [];
    });
    const filled = fields.flatMap(([field, at]) => (isBlank(cells[at]!) ? [] : [[field, cells[at]]]));
    return {
      line,
      value: { ...Object.fromEntries(filled), chances: Object.fromEntries([...chances, ...needed]) },
    };
  });
}

const OUTCOME_IDS = new Set(baseball.kinds.flatMap(({ outcomes }) => outcomes.map(({ id }) => id)));

export interface OldValues {
  /** Those of `id`, `name`, `kind`, `side` and `year` that the record gives. */
  key: Record<string, string | undefined>;
  chances: Chances;
}

const fold = (value: unknown) => (value === undefined ? undefined : foldName(value));

/** Reads an older fitter's stored values: records as for `dice build`, or with `fitted`. They need not sum to 108. */
export async function parseOldValues(input: string | Uint8Array, file?: string): Promise<OldValues[]> {
  const problems: Problem[] = [];
  const records = (await readRecordFile(input, file)).map(({ line, value }) => {
    const { chances: plain, fitted = plain, ...fields } = fieldsOf(value);
    const [id, name, kind, side, year] = ['id', 'name', 'kind', 'side', 'year'].map((field) =>
      typeof fields[field] === 'object' ? undefined : fields[field],
    );
    const fault = (cause: string, cure: string) =>
      problems.push({
        code: 'bad-record',
        file,
        line,
        message: `${name ?? id ?? 'this record'}: ${cause}`,
        cure,
      });
    if ((name ?? id) === undefined || !isRecord(fitted)) {
      fault('stored values need a "name", and "fitted" or "chances"', 'Add what is missing');
    }
    const chances = tidyChances(isRecord(fitted) ? fitted : {});
    for (const [outcome, chance] of Object.entries(chances)) {
      if (!OUTCOME_IDS.has(outcome)) fault(`"${outcome}" is not an outcome`, suggest(outcome, OUTCOME_IDS));
      else if (!Number.isFinite(chance)) fault(`"${outcome}" is not a number`, 'Give its chances out of 108');
    }
    const key = { id, name, year, kind: parseKind(String(kind)), side: parseSide(String(side ?? '')) };
    return {
      key: Object.fromEntries(Object.entries(key).map(([field, text]) => [field, fold(text)])),
      chances,
    };
  });
  if (problems.length > 0) throw new CardmillError(problems);
  return records;
}

/** Each card's stored values: by id where both have one, else by name. Namesakes pair off in order. */
export function matchOldValues(
  cards: readonly PlayerCard[],
  old: readonly OldValues[],
): (Chances | undefined)[] {
  const unused = new Set(old);
  return cards.map((card) => {
    const agrees = ({ key }: OldValues, field: 'kind' | 'side' | 'year') =>
      key[field] === undefined || card[field] === undefined || key[field] === fold(card[field]);
    const [id, name] = [fold(card.id), fold(card.name)];
    for (const each of unused) {
      const same =
        id !== undefined && each.key.id !== undefined ? each.key.id === id : each.key.name === name;
      if (!same || !agrees(each, 'kind') || !agrees(each, 'side') || !agrees(each, 'year')) continue;
      unused.delete(each);
      return each.chances;
    }
    return undefined;
  });
}

/** Whether a file holds built cards, chances to build, or a season's statistics. */
export async function kindOfInput(
  { name: file, content }: SeasonFile,
  sheet?: string,
): Promise<'cards' | 'chances' | 'season'> {
  if (isUnusedLahmanFile(file)) return 'season';
  const text = isWorkbook(content) ? '' : decodeText(content, file);
  const first = looksLikeJson(text) ? readRecords(text, file)[0]?.value : undefined;
  if (first && 'columns' in first) return 'cards';
  if (first && 'chances' in first) return 'chances';
  const isHeader = (cells: string[]) => isChancesHeader(cells) || isSeasonHeader(cells);
  const { header } = await readTable(content, { file, sheet, isHeader }).catch((error) =>
    readTable(content, { file, sheet: sheetChoices(error)[0], isHeader }),
  );
  if (!isSeasonHeader(header)) return 'chances';
  // Both kinds of table may say "walk" or "hbp". Only cards have outcomes with an underscore, and only seasons
  // must have playing time.
  const { pa, ab, innings, outs } = columnsOf(header);
  const hasTime = (pa ?? ab ?? innings ?? outs) !== undefined;
  return isChancesHeader(header.filter((heading) => !hasTime || heading.includes('_')))
    ? 'chances'
    : 'season';
}
