import type { CardCounts, CardNumber } from './model.ts';

export const HIGHEST_NUMBER = 99_999;

export function cardNumber(number: number): CardNumber {
  return String(number).padStart(5, '0');
}

/** Counts in order of number. An object's own order won't do: it puts `10001` before `00001`. */
export function sortedCounts(cards: CardCounts): [CardNumber, number][] {
  return Object.entries(cards).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Each copy, in order of number. */
export function cardsOf(counts: CardCounts): CardNumber[] {
  return sortedCounts(counts).flatMap(([card, count]) => Array<CardNumber>(count).fill(card));
}
