import { startBattle } from '../battle/engine.ts';
import { perform } from '../battle/perform.ts';
import type { BattleState } from '../battle/state.ts';
import type { Action, BattleSetup } from '../view.ts';
import type { Bot } from './bots.ts';

/** Plays a battle to its end. The same seed and actions replay it. */
export function playBattle(
  setup: BattleSetup,
  seed: string,
  bot: Bot,
): { state: BattleState; actions: Action[] } {
  const { state } = startBattle(setup, seed);
  const actions: Action[] = [];
  while (!state.outcome) {
    const action = bot(setup, state);
    actions.push(action);
    perform({ setup, state }, action);
  }
  return { state, actions };
}
