import type { Action, BattleSetup } from '../view.ts';
import { canPay, neediestColour } from './energy.ts';
import { rowOf } from './rolls.ts';
import type { BattleState } from './state.ts';

/**
 * Plays come first, then the channel that the hand needs most, and `end-turn` last. Each action uses
 * something up, so any run of them ends the battle.
 */
export function legalActions(setup: BattleSetup, state: BattleState): Action[] {
  if (state.outcome) return [];
  const { hand, tokens } = state;
  const actions: Action[] = [];
  if (state.played < setup.rules.playsPerTurn) {
    for (let at = 0; at < hand.length; at++) {
      const card = hand[at]!;
      if (hand.indexOf(card) === at && canPay(setup, state.pools, setup.cards[card]!.cost)) {
        actions.push({ type: 'play', card });
      }
    }
  }
  if (!state.channelled) {
    const { colours } = setup;
    const first = neediestColour({ setup, state });
    for (let at = 0; at < colours.length; at++) {
      actions.push({ type: 'channel', colour: colours[(first + at) % colours.length]!.id });
    }
  }
  if (!state.player.statuses.jinx && state.bendsThisTurn < setup.rules.playsPerTurn) {
    if (tokens.nudge > 0 && rowOf(state.roll) > 2) actions.push({ type: 'nudge', by: -1 });
    if (tokens.nudge > 0 && rowOf(state.roll) < 12) actions.push({ type: 'nudge', by: 1 });
    if (tokens.shift > 0) actions.push({ type: 'shift', by: -1 }, { type: 'shift', by: 1 });
    if (tokens.reroll > 0) actions.push({ type: 'reroll' });
  }
  actions.push({ type: 'end-turn' });
  return actions;
}

/** The legal action with just these fields, in whatever order. */
export function findLegal(setup: BattleSetup, state: BattleState, asked: unknown): Action | undefined {
  if (typeof asked !== 'object' || asked === null) return undefined;
  const fields = asked as Record<string, unknown>;
  const size = Object.keys(fields).length;
  return legalActions(setup, state).find((action) => {
    if (action.type !== fields.type) return false;
    const entries = Object.entries(action);
    return entries.length === size && entries.every(([key, value]) => fields[key] === value);
  });
}
