/**
 * Series of battles by a bot, and what they show of each card. The shuffle decides at random which cards come
 * early, so the slope of a battle's result on a card's early copies is what that card does for the deck.
 */
import { sum } from '../../core/stats.ts';
import { battleStatus } from '../battle/engine.ts';
import { costText } from '../cards.ts';
import type { BotName, CardCounts, CardNumber, Game } from '../model.ts';
import { cardWorth, costBudget } from '../power.ts';
import type { BattleSetup } from '../view.ts';
import { createBot, type PlayedBattle, playBattle } from './bots.ts';

/** Battles `from` to `to - 1` of a series. Each has its own seed, so a series can be split between threads. */
export interface Series {
  setup: BattleSetup;
  bot: BotName;
  seed: string;
  from: number;
  to: number;
}

export interface Tally {
  battles: number;
  wins: number;
  /** Summed over the battles. */
  rounds: number;
  actions: number;
  /** By cause. */
  losses: Record<string, number>;
  cards: CardSums;
}

export function emptyTally(): Tally {
  return { battles: 0, wins: 0, rounds: 0, actions: 0, losses: {}, cards: {} };
}

export function addTally(total: Tally, more: Tally): Tally {
  for (const key of ['battles', 'wins', 'rounds', 'actions'] as const) total[key] += more[key];
  for (const [cause, count] of Object.entries(more.losses))
    total.losses[cause] = (total.losses[cause] ?? 0) + count;
  addCardSums(total.cards, more.cards);
  return total;
}

export function battleSeed(seed: string, stage: string, index: number): string {
  return `${seed}/${stage}/${index + 1}`;
}

export function simulateBattles({ setup, bot, seed, from, to }: Series): Tally {
  const tally = emptyTally();
  const samples: Sample[] = [];
  for (let index = from; index < to; index++) {
    const own = battleSeed(seed, setup.stage, index);
    const battle = playBattle(setup, own, createBot(bot, own));
    const { state } = battle;
    samples.push(sampleOf(battle));
    const won = battleStatus(state) === 'won';
    const losses = won ? {} : { [state.outcome!.cause]: 1 };
    addTally(tally, {
      battles: 1,
      wins: Number(won),
      rounds: state.round,
      actions: state.step,
      losses,
      cards: {},
    });
  }
  return { ...tally, cards: cardSums(Object.keys(setup.deck), samples) };
}

/** About the first four rounds' draws. */
const EARLY_CARDS = 14;

interface Sample {
  early: CardNumber[];
  /** The percentage of the winner's HP that was left: positive for a win, negative for a loss. */
  margin: number;
}

/** By card, the centred sums of squares and products of early copies (x) and margin (y). */
export type CardSums = Record<CardNumber, { xx: number; xy: number; yy: number; freedom: number }>;

interface CardLift {
  card: CardNumber;
  /** The margin gained by drawing a copy early in place of another of the deck's cards. */
  lift: number;
  standardError: number;
}

function sampleOf({ state, order }: PlayedBattle): Sample {
  const winner = state.outcome!.winner;
  const { hp, maxHp, statuses } = state[winner];
  const left = (100 * Math.max(0, hp - (statuses.doom ?? 0))) / maxHp;
  return { early: order.slice(0, EARLY_CARDS), margin: winner === 'player' ? left : -left };
}

/** The samples must be of one deck, stage and bot; the sums of different ones can then be added. */
function cardSums(cards: readonly CardNumber[], samples: readonly Sample[]): CardSums {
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

function addCardSums(total: CardSums, more: CardSums): void {
  for (const [card, sums] of Object.entries(more)) {
    total[card] ??= { xx: 0, xy: 0, yy: 0, freedom: 0 };
    for (const key of ['xx', 'xy', 'yy', 'freedom'] as const) total[card][key] += sums[key];
  }
}

const MIN_BATTLES = 30;

/** Best first. A card that always comes early, such as an Opener, can't be measured this way. */
export function cardLifts(sums: CardSums): CardLift[] {
  return Object.entries(sums)
    .filter(([, { xx, freedom }]) => xx > 1e-9 && freedom >= MIN_BATTLES)
    .map(([card, { xx, xy, yy, freedom }]) => {
      const unexplained = Math.max(0, yy - (xy * xy) / xx) / (freedom - 1);
      return { card, lift: xy / xx, standardError: Math.sqrt(unexplained / xx) };
    })
    .sort((a, b) => b.lift - a.lift);
}

/** A deck has dozens of cards, so the usual two standard errors would name some by chance alone. */
const FAR_ERRORS = 3;
const FAIR_PRICES = [0.7, 1.45] as const;

/** Each card of a deck against its cost, best first: by play where that is clear, and otherwise by its price. */
export function judgeCards(game: Game, deck: CardCounts, sums: CardSums) {
  const lifts = new Map(cardLifts(sums).map((lift) => [lift.card, lift]));
  return Object.keys(deck)
    .sort()
    .map((number) => {
      const card = game.cards.get(number)!;
      const price = cardWorth(card) / costBudget(card.cost);
      const { lift = null, standardError = null } = lifts.get(number) ?? {};
      const errors = lift && standardError ? lift / standardError : 0;
      const measured = Math.abs(errors) > FAR_ERRORS ? Math.sign(errors) : 0;
      const direction = measured || Number(price > FAIR_PRICES[1]) - Number(price < FAIR_PRICES[0]);
      const verdict = direction > 0 ? 'strong' : direction < 0 ? 'weak' : null;
      return {
        number,
        name: card.name,
        cost: costText(card.cost, game.colours),
        price,
        lift,
        standardError,
        verdict,
      };
    })
    .sort((a, b) => (b.lift ?? 0) - (a.lift ?? 0));
}
