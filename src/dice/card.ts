/**
 * A dice card and how it is rolled: a d6 picks one of three columns, 2d6 the row, and a d20 settles a split cell.
 *
 *     rollCard(card, Random.fromSeed('friday')).result.text;
 */
import type { Random } from '../core/random.ts';

export const COLUMNS = 3;
export const ROLLS: readonly number[] = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
export const D20 = 20;
export const CHANCES = 108;
/** Everything on a card is a whole number of twentieths of a chance. */
export const UNITS = CHANCES * D20;
export const CARD_VERSION = 1;
/** Split cells in a column, where a contract doesn't say. */
export const DEFAULT_MAX_SPLITS = 6;

/** How many of the 36 throws of 2d6 give this roll. */
export function rollWeight(roll: number): number {
  return 6 - Math.abs(roll - 7);
}

/** Chances out of 108, by outcome. */
export type Chances = Record<string, number>;

/** What a card is built from. */
export interface CardRecord {
  name: string;
  /** One of the vocabulary's kinds. */
  kind: string;
  chances: Chances;
}

export interface CardResult {
  outcome: string;
  /** The d20 range, both ends included: 1 to 20 in a cell that isn't split. */
  from: number;
  to: number;
  text: string;
  bold: boolean;
}

export interface CardRow {
  /** The sum of 2d6. */
  roll: number;
  /** One result, or two split by the d20. */
  results: CardResult[];
}

export interface CardColumn {
  column: number;
  rows: CardRow[];
}

/** Plain data: it survives JSON and `structuredClone`. */
export interface BuiltCard {
  /** Written on every card that cardmill builds. A card without it is read as version 1. */
  version?: number;
  name: string;
  kind: string;
  /** The name of the contract that laid it out. */
  contract: string;
  /** The chances that were asked for, as they were given. */
  raw: Chances;
  /** Exactly what enumerating the dice gives. */
  fitted: Chances;
  columns: CardColumn[];
}

/** The chances that the cells hold, counted in whole twentieths so that no rounding creeps in. */
export function countChances(columns: readonly CardColumn[]): Map<string, number> {
  const units = new Map<string, number>();
  for (const { rows } of columns) {
    for (const { roll, results } of rows) {
      for (const { outcome, from, to } of results) {
        units.set(outcome, (units.get(outcome) ?? 0) + rollWeight(roll) * (to - from + 1));
      }
    }
  }
  return new Map([...units].map(([outcome, count]) => [outcome, count / D20]));
}

/** An outcome's chances, or 0. Safe for outcomes with names like `constructor`. */
export function chanceOf(chances: Chances, outcome: string): number {
  return Object.hasOwn(chances, outcome) ? chances[outcome]! : 0;
}

export interface DiceThrow {
  /** Which of the card's three columns, counted from 0. */
  columnIndex: number;
  dice: [number, number];
  /** The row: the sum of `dice`, unless a game has nudged it. */
  roll: number;
  d20: number;
}

/** Always draws the d20 too, so that what follows doesn't depend on whether the cell was split. */
export function throwDice(random: Pick<Random, 'below'>): DiceThrow {
  const columnIndex = random.below(COLUMNS);
  const dice: [number, number] = [random.below(6) + 1, random.below(6) + 1];
  return { columnIndex, dice, roll: dice[0] + dice[1], d20: random.below(D20) + 1 };
}

/** What the card says for a throw. */
export function resultAt(
  card: Pick<BuiltCard, 'columns'>,
  { columnIndex, roll, d20 }: Omit<DiceThrow, 'dice'>,
): CardResult {
  const row = card.columns[columnIndex]?.rows.find((candidate) => candidate.roll === roll);
  const result = row?.results.find(({ from, to }) => d20 >= from && d20 <= to);
  if (!result) throw new RangeError(`No cell has column index ${columnIndex}, roll ${roll} and d20 ${d20}.`);
  return result;
}

export function rollCard(
  card: Pick<BuiltCard, 'columns'>,
  random: Pick<Random, 'below'>,
): DiceThrow & { result: CardResult } {
  const thrown = throwDice(random);
  const { columnIndex, dice, roll, d20 } = thrown;
  return { columnIndex, dice, roll, d20, result: resultAt(card, thrown) };
}
