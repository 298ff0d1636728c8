/** Energy: a pool a colour, refilled each round by that colour's generation. */

import { sum } from '../../core/stats.ts';
import type { CardNumber, Cost, GameCard } from '../model.ts';
import type { BattleSetup } from '../view.ts';
import type { Battle } from './state.ts';
import { cardIn, colourIndex, deckPips } from './state.ts';

const MAX_ENERGY = 99;

/** The coloured energy that these cards ask for, by colour. */
export function pipsOf(setup: BattleSetup, cards: readonly CardNumber[]): number[] {
  const pips = Array<number>(setup.colours.length).fill(0);
  for (const card of cards) for (const pip of cardIn(setup, card).cost.pips) pips[colourIndex(setup, pip)]!++;
  return pips;
}

function indexOfBest(length: number, score: (index: number) => number): number {
  let best = 0;
  let most = score(0);
  for (let index = 1; index < length; index++) {
    const value = score(index);
    if (value <= most) continue;
    best = index;
    most = value;
  }
  return best;
}

export function canPay(setup: BattleSetup, pools: readonly number[], { any, pips }: Cost): boolean {
  let total = 0;
  for (let index = 0; index < pools.length; index++) {
    const { id } = setup.colours[index]!;
    let needed = 0;
    for (const pip of pips) if (pip === id) needed++;
    if (needed > pools[index]!) return false;
    total += pools[index]!;
  }
  return total >= any + pips.length;
}

/** Spends energy of any colour, each time from the pool that the hand will miss least. */
function spendSpare({ setup, state }: Battle, amount: number, spent?: string[]): void {
  if (amount <= 0) return;
  const { pools } = state;
  const wanted = pipsOf(setup, state.hand);
  const spareness = (index: number) => {
    const pool = pools[index]!;
    if (pool === 0) return -Infinity;
    // With nothing to spare anywhere, keep at least one of each colour for as long as possible.
    return pool > wanted[index]! ? 1000 + pool - wanted[index]! : pool;
  };
  for (let left = Math.min(amount, sum(pools)); left > 0; left--) {
    const index = indexOfBest(pools.length, spareness);
    pools[index]!--;
    spent?.push(setup.colours[index]!.id);
  }
}

/** Pays for a card that has already left the hand, and returns the colours spent. */
export function pay(battle: Battle, cost: Cost): string[] {
  const spent = cost.pips.slice();
  for (const pip of cost.pips) battle.state.pools[colourIndex(battle.setup, pip)]!--;
  spendSpare(battle, cost.any, spent);
  return spent;
}

export function gain(battle: Battle, type: 'energy' | 'grow', index: number, amount: number): void {
  const { setup, state, events } = battle;
  const store = type === 'energy' ? state.pools : state.generation;
  store[index] = Math.min(MAX_ENERGY, store[index]! + amount);
  events?.push({ type, colour: setup.colours[index]!.id, amount });
}

export function channel({ setup, state, events }: Battle, index: number): void {
  const raised = state.raises > 0;
  if (raised) {
    state.raises--;
    state.generation[index]!++;
  }
  state.pools[index]!++;
  state.channelled = true;
  events?.push({ type: 'channel', colour: setup.colours[index]!.id, raised });
}

/** The colour that the hand is shortest of; the whole deck's needs settle a close call. */
export function neediestColour({ setup, state }: Battle): number {
  const hand = pipsOf(setup, state.hand);
  const deck = deckPips(setup);
  const total = sum(deck) + 1;
  return indexOfBest(
    hand.length,
    (index) => (hand[index]! + (6 * deck[index]!) / total) / (state.generation[index]! + 0.5),
  );
}

/** Shares the starting generation among the deck's colours, in proportion to what its costs ask for. */
export function startingGeneration(setup: BattleSetup): number[] {
  const pips = deckPips(setup);
  const generation = pips.map(() => 0);
  for (let left = setup.rules.startingGeneration; left > 0; left--) {
    generation[indexOfBest(pips.length, (index) => pips[index]! / (2 * generation[index]! + 1))]!++;
  }
  return generation;
}

export function refill(battle: Battle, drained: number): void {
  const { setup, state } = battle;
  spendSpare(battle, sum(state.pools) - setup.rules.carryOver);
  state.pools = state.pools.map((pool, index) => pool + state.generation[index]!);
  spendSpare(battle, drained);
}

/** Of the card's colours, or of all without a card, the one generated most. */
export function mainColour({ setup, state }: Battle, card: GameCard | undefined): number {
  return indexOfBest(setup.colours.length, (index) =>
    !card || card.colours.includes(setup.colours[index]!.id) ? state.generation[index]! : -1,
  );
}
