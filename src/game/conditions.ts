/** Reads the conditions and counts that effects depend on. Piles, energy and bends are always the player's. */

import { indexOfBest } from './battle/energy.ts';
import { moveOf, rowOf } from './battle/rolls.ts';
import { type Battle, colourIndex, fighterOf, foeOf } from './battle/state.ts';
import { COMBO_CARDS, type Condition, type Count, DEEP_CARDS, DEVOTION, type Effect } from './effects.ts';
import type { GameCard } from './model.ts';
import type { Side } from './view.ts';

/** Where effects come from. Only a played card's or a move's damage is a hit. */
export interface Source {
  side: Side;
  hits: boolean;
  card?: GameCard;
}

/** Of the card's colours, or of all without a card, the one generated most. */
function mainColour({ setup, state }: Battle, card: GameCard | undefined): number {
  return indexOfBest(setup.colours.length, (index) =>
    !card || card.colours.includes(setup.colours[index]!.id) ? state.generation[index]! : -1,
  );
}

export function colourFor(battle: Battle, effect: Effect, { card }: Source): number {
  return effect.colour ? colourIndex(battle.setup, effect.colour) : mainColour(battle, card);
}

export function conditionHolds(battle: Battle, condition: Condition, source: Source): boolean {
  const { setup, state } = battle;
  const own = fighterOf(state, source.side);
  const foe = fighterOf(state, foeOf(source.side));
  switch (condition) {
    case 'high':
      return rowOf(state.roll) > 7;
    case 'low':
      return rowOf(state.roll) < 7;
    case 'seven':
      return rowOf(state.roll) === 7;
    case 'even':
    case 'odd':
      return (rowOf(state.roll) % 2 === 0) === (condition === 'even');
    case 'bent':
      return state.bendsThisTurn > 0;
    case 'attacking':
    case 'calm':
      return (
        moveOf(setup, state.roll).effects.some(({ op }) => op === 'damage') === (condition === 'attacking')
      );
    case 'first':
      return state.played === 0;
    case 'combo':
      return state.played >= COMBO_CARDS;
    case 'devoted':
      return countOf(battle, 'devotion', source) >= DEVOTION;
    case 'guarded':
      return own.block > 0;
    case 'wounded':
      return own.hp * 2 <= own.maxHp;
    case 'finishing':
      return foe.hp * 2 <= foe.maxHp;
    case 'deep':
      return state.discard.length >= DEEP_CARDS;
    case 'burning':
      return Boolean(foe.statuses.burn);
    case 'poisoned':
      return Boolean(foe.statuses.poison);
    case 'bleeding':
      return Boolean(foe.statuses.bleed);
  }
}

function countOf(battle: Battle, count: Count, { side, card }: Source): number {
  const { state } = battle;
  switch (count) {
    case 'roll':
      return rowOf(state.roll);
    case 'round':
    case 'played':
    case 'bends':
      return state[count];
    case 'hand':
    case 'discard':
      return state[count].length;
    case 'devotion':
      return state.generation[mainColour(battle, card)]!;
    case 'colours':
      return state.generation.filter(Boolean).length;
    case 'block':
      return fighterOf(state, side).block;
    case 'wounds':
      return fighterOf(state, side).maxHp - fighterOf(state, side).hp;
    case 'thorns':
      return fighterOf(state, side).statuses.thorns ?? 0;
    default:
      return fighterOf(state, foeOf(side)).statuses[count] ?? 0;
  }
}

export function amountOf(battle: Battle, { amount, per, every = 1 }: Effect, source: Source): number {
  return per ? amount * Math.floor(countOf(battle, per, source) / every) : amount;
}
