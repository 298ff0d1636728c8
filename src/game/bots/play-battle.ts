import { startBattle } from '../battle/engine.ts';
import { perform } from '../battle/perform.ts';
import type { BattleState } from '../battle/state.ts';
import type { CardNumber } from '../model.ts';
import type { Action, BattleSetup } from '../view.ts';
import type { Bot } from './bots.ts';

export interface PlayedBattle {
  state: BattleState;
  /** With the seed, these replay it. */
  actions: Action[];
  /** The whole deck as it was shuffled, top card first. */
  order: CardNumber[];
}

export function playBattle(setup: BattleSetup, seed: string, bot: Bot): PlayedBattle {
  const { state } = startBattle(setup, seed);
  const order = [...state.discard, ...state.hand, ...state.deck.toReversed()];
  const actions: Action[] = [];
  while (!state.outcome) {
    const action = bot(setup, state);
    actions.push(action);
    perform({ setup, state }, action);
  }
  return { state, actions, order };
}
