import type { Effect } from '../effects.ts';
import type { CardNumber } from '../model.ts';
import type { Action, BendAction } from '../view.ts';
import { cardIn, colourIndex } from './cards.ts';
import { channel, pay } from './energy.ts';
import { fireBoth, resolve } from './resolve.ts';
import { bentRoll } from './rolls.ts';
import { beginRound, endActions, enemyTurn } from './round.ts';
import type { Battle } from './state.ts';

/** Carries out an action that is known to be legal, in place. */
export function perform(battle: Battle, action: Action): void {
  battle.state.step++;
  if (action.type === 'play') play(battle, action.card);
  else if (action.type === 'channel') channel(battle, colourIndex(battle.setup, action.colour));
  else if (action.type !== 'end-turn') bend(battle, action);
  else {
    endActions(battle);
    enemyTurn(battle);
    beginRound(battle);
  }
}

/** Returns the colours paid. */
export function play(battle: Battle, number: CardNumber, done?: Effect[]): string[] {
  const { setup, state, events } = battle;
  const card = cardIn(setup, number);
  state.hand.splice(state.hand.indexOf(number), 1);
  const paid = pay(battle, card.cost);
  events?.push({ type: 'play', card: number, paid });
  resolve(battle, card.effects, { side: 'player', hits: true, card }, done);
  fireBoth(battle, card.type === 'attack' ? 'attack' : 'spell');
  state.played++;
  if (card.trigger) state.rites.push(number);
  else if (card.keywords.includes('rebound')) state.deck.unshift(number);
  else state.discard.push(number);
  return paid;
}

function bend(battle: Battle, action: BendAction): void {
  const { state, events } = battle;
  state.tokens[action.type]--;
  state.roll = bentRoll(battle, action);
  state.bends++;
  state.bendsThisTurn++;
  events?.push({ type: 'bend', how: action.type, ...state.roll });
  fireBoth(battle, 'bend');
}
