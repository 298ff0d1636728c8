import { battleStatus } from '../battle/engine.ts';
import type { BattleSetup } from '../view.ts';
import { createBot } from './bots.ts';
import { addCardSums, type CardSums, cardSums, type Sample, sampleOf } from './card-lift.ts';
import type { BotName } from './names.ts';
import { playBattle } from './play-battle.ts';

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
