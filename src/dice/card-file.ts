/**
 * Reads and checks built cards from outside. Nothing here fits or alters a card.
 *
 *     const cards = parseBuiltCards(bytes, { file: 'cards.jsonl' }); // throws if one is unsound
 *     const problems = checkBuiltCard(value, baseball);
 */

import { CardmillError, type Problem } from '../core/errors.ts';
import { eachJsonLine, looksLikeJson, looksLikeJsonLines, readRecords } from '../tables/records.ts';
import { decodeText } from '../tables/text.ts';
import {
  type BuiltCard,
  CARD_VERSION,
  type CardColumn,
  type CardResult,
  type CardRow,
  COLUMNS,
  chanceOf,
  countChances,
  D20,
  ROLLS,
} from './card.ts';
import type { Vocabulary } from './vocabulary.ts';

export const MAX_TEXT_LENGTH = 500;
/** Enough for a sum of binary fractions, and far less than the twentieth by which a card can be wrong. */
const TOLERANCE = 1e-6;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const isText = (value: unknown) =>
  typeof value === 'string' && value !== '' && value.length <= MAX_TEXT_LENGTH;
const isChances = (value: unknown) =>
  isObject(value) && Object.values(value).every((chance) => Number.isFinite(chance) && Number(chance) >= 0);

/**
 * What is wrong with a card from outside; nothing, if it is well formed and `fitted` is what its cells roll.
 * It never fits or alters the card, and lets further fields be. With a vocabulary, the kind, the outcomes
 * and the column numbers must be its own.
 */
export function checkBuiltCard(value: unknown, vocabulary?: Vocabulary): Problem[] {
  const named = isObject(value) && isText(value.name) ? `${value.name}: ` : '';
  const asProblems = (causes: string[], code: string, cure: string) =>
    causes.map((cause) => ({ code, message: named + cause, cure }));
  if (isObject(value) && Number.isInteger(value.version) && Number(value.version) > CARD_VERSION) {
    return asProblems([`the card is of version ${value.version}`], 'newer-version', 'Upgrade cardmill');
  }
  const faults = shapeFaults(value);
  const card = value as BuiltCard;
  if (faults.length === 0 && vocabulary) faults.push(...vocabularyFaults(card, vocabulary));
  if (faults.length > 0)
    return asProblems(faults, 'bad-card', 'Give a card as "dice build --format jsonl" writes it');

  const held = countChances(card.columns);
  const mismatches = [...new Set([...held.keys(), ...Object.keys(card.fitted)])].flatMap((outcome) => {
    const [stated, rolled] = [chanceOf(card.fitted, outcome), held.get(outcome) ?? 0];
    return Math.abs(stated - rolled) < TOLERANCE
      ? []
      : `"fitted" gives "${outcome}" ${stated}, but the cells roll ${rolled}`;
  });
  return asProblems(mismatches, 'fitted-mismatch', 'Mend "fitted" or the cells, or build the card again');
}

/** The same value as a card, or an error that says where it was read and what is wrong. */
export function asBuiltCard(
  value: unknown,
  { vocabulary, file, line }: { vocabulary?: Vocabulary | undefined } & Pick<Problem, 'file' | 'line'> = {},
): BuiltCard {
  const problems = checkBuiltCard(value, vocabulary);
  if (problems.length > 0) throw new CardmillError(problems.map((problem) => ({ ...problem, file, line })));
  return value as BuiltCard;
}

function shapeFaults(card: unknown): string[] {
  if (!isObject(card)) return ['a card must be an object'];
  if (!('columns' in card) && 'chances' in card)
    return ['these are chances that have not been built into a card'];
  const faults: string[] = [];
  if (card.version !== undefined && card.version !== CARD_VERSION)
    faults.push(`"version" must be ${CARD_VERSION}`);
  for (const key of ['name', 'kind', 'contract']) {
    if (!isText(card[key])) faults.push(`"${key}" must be text of 1 to ${MAX_TEXT_LENGTH} characters`);
  }
  for (const key of ['raw', 'fitted']) {
    if (!isChances(card[key])) faults.push(`"${key}" must give each outcome a number of 0 or more`);
  }
  const { columns } = card;
  if (!Array.isArray(columns) || columns.length !== COLUMNS || !columns.every(isObject)) {
    return [...faults, `"columns" must be a list of ${COLUMNS} columns`];
  }
  const first = columns[0]!.column as number;
  if (!Number.isInteger(first) || !columns.every(({ column }, at) => column === first + at)) {
    return [...faults, 'the columns must be numbered in order, such as 1, 2 and 3'];
  }
  return [...faults, ...(columns as unknown as CardColumn[]).flatMap(columnFaults)];
}

function columnFaults({ column, rows }: CardColumn): string[] {
  const inOrder =
    Array.isArray(rows) && rows.length === ROLLS.length && ROLLS.every((roll, at) => rows[at]?.roll === roll);
  if (!inOrder) return [`column ${column} must have rows 2 to 12, in order`];
  return rows.flatMap((row) => {
    const fault = cellFault(row);
    return fault ? `column ${column}, row ${row.roll}: ${fault}` : [];
  });
}

function cellFault({ results }: CardRow): string | undefined {
  if (!Array.isArray(results) || results.length < 1 || results.length > 2)
    return 'a cell holds one result or two';
  const complete = (result: CardResult) =>
    isObject(result) && isText(result.outcome) && isText(result.text) && typeof result.bold === 'boolean';
  if (!results.every(complete))
    return 'each result needs "outcome" and "text" as text, and "bold" as true or false';
  let next = 1;
  const joined = results.every(({ from, to }) => {
    if (from !== next || !Number.isInteger(to) || to < from) return false;
    next = to + 1;
    return true;
  });
  return joined && next === D20 + 1 ? undefined : 'the d20 ranges must cover 1 to 20, each number once';
}

function vocabularyFaults(card: BuiltCard, vocabulary: Vocabulary): string[] {
  const kind = vocabulary.kinds.find(({ name }) => name === card.kind);
  if (!kind) return [`"kind" must be ${vocabulary.kinds.map(({ name }) => name).join(' or ')}`];
  const faults = new Set<string>();
  const first = kind.firstColumn ?? 1;
  if (card.columns[0]!.column !== first) faults.add(`a ${kind.name}'s columns start at ${first}`);
  for (const { results } of card.columns.flatMap(({ rows }) => rows)) {
    for (const { outcome } of results) {
      const known = kind.outcomes.find(({ id }) => id === outcome);
      if (!known) faults.add(`"${outcome}" is not an outcome on a ${kind.name}'s card`);
      else if (known.redirect && results.length > 1) faults.add(`"${outcome}" must take whole cells`);
    }
  }
  return [...faults];
}

export interface CardFileOptions {
  file?: string | undefined;
  vocabulary?: Vocabulary | undefined;
}

/** The built cards in JSON Lines, a JSON array or one JSON object, each checked and none altered. */
export function parseBuiltCards(input: string | Uint8Array, options: CardFileOptions = {}): BuiltCard[] {
  return [...eachBuiltCard(input, options)];
}

/** The same, one at a time: of JSON Lines, only the text and the current card are in memory. */
export function* eachBuiltCard(
  input: string | Uint8Array,
  options: CardFileOptions = {},
): Generator<BuiltCard> {
  const { file } = options;
  const text = decodeText(input, file);
  if (!looksLikeJson(text)) {
    const cure = 'Write them with "dice build" or "dice season" and --format jsonl';
    throw new CardmillError({ code: 'bad-card', file, message: 'there are no built cards in it', cure });
  }
  const records = looksLikeJsonLines(text) ? eachJsonLine(text.split('\n'), file) : readRecords(text, file);
  for (const { line, value } of records) yield asBuiltCard(value, { ...options, line });
}
