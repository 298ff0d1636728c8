/** Moves cards between the deck, the hand and the discard pile. */

import type { CardNumber } from '../model.ts';
import type { BattleEvent } from '../view.ts';
import { cardIn } from './cards.ts';
import { type Battle, finish, withRandom } from './state.ts';

type DiscardCause = Extract<BattleEvent, { type: 'discard' }>['cause'];

function discard({ state, events }: Battle, cards: CardNumber[], cause: DiscardCause): void {
  if (cards.length === 0) return;
  state.discard.push(...cards);
  events?.push({ type: 'discard', cards, cause });
}

function takeTop(deck: CardNumber[], count: number): CardNumber[] {
  return deck.splice(Math.max(0, deck.length - count)).reverse();
}

function takeAtRandom({ state }: Battle, pile: CardNumber[], count: number): CardNumber[] {
  const length = Math.min(count, pile.length);
  return withRandom(state, (random) =>
    Array.from({ length }, () => pile.splice(random.below(pile.length), 1)[0]!),
  );
}

export function draw(battle: Battle, count: number): void {
  const { setup, state, events } = battle;
  const short = count > state.deck.length;
  const cards = takeTop(state.deck, count);
  const overflow = cards.splice(setup.rules.handLimit - state.hand.length);
  state.hand.push(...cards);
  if (cards.length > 0) events?.push({ type: 'draw', cards });
  discard(battle, overflow, 'overflow');
  if (short) finish(battle, 'monster', 'deck');
}

/** Unlike a draw, this is harmless on an empty deck. */
export function mill(battle: Battle, count: number): void {
  discard(battle, takeTop(battle.state.deck, count), 'mill');
}

export function discardAtRandom(battle: Battle, count: number): void {
  discard(battle, takeAtRandom(battle, battle.state.hand, count), 'forced');
}

export function discardFleeting(battle: Battle): void {
  const { setup, state } = battle;
  const isFleeting = (card: CardNumber) => cardIn(setup, card).keywords.includes('fleeting');
  if (!state.hand.some(isFleeting)) return;
  discard(battle, state.hand.filter(isFleeting), 'fleeting');
  state.hand = state.hand.filter((card) => !isFleeting(card));
}

export function restore(battle: Battle, count: number): void {
  const cards = takeAtRandom(battle, battle.state.discard, count);
  if (cards.length === 0) return;
  battle.state.deck.unshift(...cards);
  battle.events?.push({ type: 'restore', cards: cards.toSorted() });
}
