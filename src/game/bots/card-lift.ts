/**
 * Measures cards by play rather than by price. The shuffle decides at random which cards come early, so
 * the slope of a battle's result on a card's early copies is what that card does for the deck.
 */
import { sum } from '../../core/stats.ts';
import type { CardNumber } from '../model.ts';
import type { PlayedBattle } from './play-battle.ts';

/** About the first four rounds' draws. */
const EARLY_CARDS = 14;

export interface Sample {
  early: CardNumber[];
  /** The percentage of the winner's HP that was left: positive for a win, negative for a loss. */
  margin: number;
}

/** By card, the centred sums of squares and products of early copies (x) and margin (y). */
export type CardSums = Record<CardNumber, { xx: number; xy: number; yy: number; freedom: number }>;

export interface CardLift {
  card: CardNumber;
  /** The margin gained by drawing a copy early in place of another of the deck's cards. */
  lift: number;
  standardError: number;
}

export function sampleOf({ state, order }: PlayedBattle): Sample {
  const winner = state.outcome!.winner;
  const { hp, maxHp, statuses } = state[winner];
  const left = (100 * Math.max(0, hp - (statuses.doom ?? 0))) / maxHp;
  return { early: order.slice(0, EARLY_CARDS), margin: winner === 'player' ? left : -left };
}

/** The samples must be of one deck, stage and bot; the sums of different ones can then be added. */
export function cardSums(cards: readonly CardNumber[], samples: readonly Sample[]): CardSums {
  const centred = (values: number[]) => {
    const mean = sum(values) / values.length;
    return values.map((value) => value - mean);
  };
  const dot = (a: number[], b: number[]) => sum(a.map((value, at) => value * b[at]!));
  const y = centred(samples.map(({ margin }) => margin));
  const yy = dot(y, y);
  return Object.fromEntries(
    cards.map((card) => {
      const x = centred(samples.map(({ early }) => early.filter((drawn) => drawn === card).length));
      return [card, { xx: dot(x, x), xy: dot(x, y), yy, freedom: Math.max(0, samples.length - 1) }];
    }),
  );
}

export function addCardSums(total: CardSums, more: CardSums): void {
  for (const [card, sums] of Object.entries(more)) {
    total[card] ??= { xx: 0, xy: 0, yy: 0, freedom: 0 };
    for (const key of ['xx', 'xy', 'yy', 'freedom'] as const) total[card][key] += sums[key];
  }
}

const LEAST_BATTLES = 30;

/** Best first. A card that always comes early, such as an Opener, can't be measured this way. */
export function cardLifts(sums: CardSums): CardLift[] {
  return Object.entries(sums)
    .filter(([, { xx, freedom }]) => xx > 1e-9 && freedom >= LEAST_BATTLES)
    .map(([card, { xx, xy, yy, freedom }]) => {
      const unexplained = Math.max(0, yy - (xy * xy) / xx) / (freedom - 1);
      return { card, lift: xy / xx, standardError: Math.sqrt(unexplained / xx) };
    })
    .sort((a, b) => b.lift - a.lift);
}
