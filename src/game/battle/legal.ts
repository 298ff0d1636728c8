import type { CardNumber } from '../model.ts';
import type { Action, BattleSetup, BendAction } from '../view.ts';
import { cardIn } from './cards.ts';
import { canPay, neediestColour } from './energy.ts';
import { rowOf } from './rolls.ts';
import type { BattleState } from './state.ts';

/**
 * Plays come first, then the channel that the hand needs most, and `end-turn` last. Each action uses
 * something up, so any run of them ends the battle.
 */
export function legalActions(setup: BattleSetup, state: BattleState): Action[] {
  if (state.outcome) return [];
  const { hand } = state;
  const actions: Action[] = [];
  for (let at = 0; at < hand.length; at++) {
    const card = hand[at]!;
    if (hand.indexOf(card) === at && canPlay(setup, state, card)) actions.push({ type: 'play', card });
  }
  if (!state.channelled) {
    const { colours } = setup;
    const first = neediestColour({ setup, state });
    for (let at = 0; at < colours.length; at++) {
      actions.push({ type: 'channel', colour: colours[(first + at) % colours.length]!.id });
    }
  }
  actions.push(...legalBends(setup, state), { type: 'end-turn' });
  return actions;
}

function canPlay(setup: BattleSetup, state: BattleState, card: CardNumber): boolean {
  return state.played < setup.rules.playsPerTurn && canPay(setup, state.pools, cardIn(setup, card).cost);
}

function legalBends(
  { rules }: BattleSetup,
  { player, tokens, roll, bendsThisTurn }: BattleState,
): BendAction[] {
  const bends: BendAction[] = [];
  if (player.statuses.jinx || bendsThisTurn >= rules.playsPerTurn) return bends;
  if (tokens.nudge > 0 && rowOf(roll) > 2) bends.push({ type: 'nudge', by: -1 });
  if (tokens.nudge > 0 && rowOf(roll) < 12) bends.push({ type: 'nudge', by: 1 });
  if (tokens.shift > 0) bends.push({ type: 'shift', by: -1 }, { type: 'shift', by: 1 });
  if (tokens.reroll > 0) bends.push({ type: 'reroll' });
  return bends;
}

/** The legal action with just these fields, in whatever order. */
export function findLegal(setup: BattleSetup, state: BattleState, asked: unknown): Action | undefined {
  if (state.outcome || typeof asked !== 'object' || asked === null) return undefined;
  const action = named(setup, state, asked as Record<string, unknown>);
  return action && Object.keys(action).length === Object.keys(asked).length ? action : undefined;
}

function named(setup: BattleSetup, state: BattleState, asked: Record<string, unknown>): Action | undefined {
  const { type } = asked;
  if (type === 'end-turn') return { type };
  if (type === 'play') {
    const card = state.hand.find((held) => held === asked.card);
    return card && canPlay(setup, state, card) ? { type, card } : undefined;
  }
  if (type === 'channel') {
    const colour = setup.colours.find(({ id }) => id === asked.colour)?.id;
    return colour && !state.channelled ? { type, colour } : undefined;
  }
  return legalBends(setup, state).find(
    (bend) => bend.type === type && (bend.type === 'reroll' || bend.by === asked.by),
  );
}
