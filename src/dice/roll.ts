import type { Random } from '../core/random.ts';
import { type BuiltCard, type CardResult, COLUMNS, D20 } from './card.ts';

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
  return { ...thrown, result: resultAt(card, thrown) };
}
