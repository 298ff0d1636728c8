/**
 * A battle's state, and the smallest changes to it: ending it, gaining tokens, and moving cards between the deck,
 * the hand and the discard pile.
 */
import { Random, type RandomState } from '../../core/random.ts';
import type { CardNumber, GameCard } from '../model.ts';
import type { BattleEvent, BattleSetup, Bend, Fighter, Outcome, Phase, Roll, Side } from '../view.ts';

/** The changing part of a battle: JSON data, and secret, since it holds the draw order and the random state. */
export interface BattleState {
  format: 1 | 2;
  /** Actions accepted so far. */
  step: number;
  round: number;
  phase: Phase;
  random: RandomState;
  player: Fighter;
  monster: Fighter;
  roll: Roll;
  /** By the setup's colours. */
  pools: number[];
  generation: number[];
  channelled: boolean;
  /** How many more times channelling will raise generation. */
  raises: number;
  tokens: Record<Bend, number>;
  /** Cards played this turn. */
  played: number;
  bendsThisTurn: number;
  bends: number;
  /** Whether each side has been down to half its HP, which sets off triggers once. */
  halved: { player: boolean; monster: boolean };
  /** The top card is last. */
  deck: CardNumber[];
  hand: CardNumber[];
  discard: CardNumber[];
  rites: CardNumber[];
  outcome: Outcome | null;
  /** In format 2. */
  board?: Board;
}

/** The player's column, and what effects have done to the monster's card. It is replaced whole, never changed. */
export interface Board {
  /** By row, from 2. */
  etchings: readonly (CardNumber | null)[];
  spent: readonly boolean[];
  /** How many etchings have played in the battle, and the rows that have played in this turn. */
  played: number;
  playedThisTurn: readonly number[];
  /** By column and then row: the row where the cell that now stands there was printed, and its Scorch. */
  cells: readonly number[];
  scorch: readonly number[];
  swaps: number;
  struck: readonly number[];
  lock: { die: 0 | 1; rolls: number } | null;
  /** Whether the monster's wounded side is up. */
  turned: boolean;
}

/** A private copy of a state, which the rules change in place. Bots leave `events` out to save time. */
export interface Battle {
  setup: BattleSetup;
  state: BattleState;
  events?: BattleEvent[];
}

export function copyState(state: BattleState): BattleState {
  const copy: BattleState = {
    format: state.format,
    step: state.step,
    round: state.round,
    phase: state.phase,
    // These three are only ever replaced whole, so copies can share them.
    random: state.random,
    roll: state.roll,
    halved: state.halved,
    player: copyFighter(state.player),
    monster: copyFighter(state.monster),
    pools: state.pools.slice(),
    generation: state.generation.slice(),
    channelled: state.channelled,
    raises: state.raises,
    tokens: { nudge: state.tokens.nudge, shift: state.tokens.shift, reroll: state.tokens.reroll },
    played: state.played,
    bendsThisTurn: state.bendsThisTurn,
    bends: state.bends,
    deck: state.deck.slice(),
    hand: state.hand.slice(),
    discard: state.discard.slice(),
    rites: state.rites.slice(),
    outcome: state.outcome,
  };
  if (state.board) copy.board = state.board;
  return copy;
}

function copyFighter({ hp, maxHp, block, statuses }: Fighter): Fighter {
  return { hp, maxHp, block, statuses: { ...statuses } };
}

export function withRandom<T>(state: BattleState, use: (random: Random) => T): T {
  const random = new Random(state.random);
  const result = use(random);
  state.random = random.save();
  return result;
}

export function fighterOf(state: BattleState, side: Side): Fighter {
  return side === 'player' ? state.player : state.monster;
}

export function foeOf(side: Side): Side {
  return side === 'player' ? 'monster' : 'player';
}

export function gainTokens({ setup, state, events }: Battle, token: Bend, amount: number): void {
  const gained = Math.min(amount, setup.rules.tokenLimit - state.tokens[token]);
  state.tokens[token] += gained;
  if (gained > 0) events?.push({ type: 'token', token, amount: gained, total: state.tokens[token] });
}

/** The first ending stands. */
export function finish(
  { state, events }: Omit<Battle, 'setup'>,
  winner: Side,
  cause: Outcome['cause'],
): void {
  if (state.outcome) return;
  state.outcome = { winner, cause };
  events?.push({ type: 'end', winner, cause });
}

/** Looks up a setup's cards, which one view does a hundred times. A Map is several times quicker than the record. */

interface Index {
  setup: BattleSetup;
  cards: Map<CardNumber, GameCard>;
  /** The coloured energy that the whole deck asks for, by colour. */
  deckPips: number[];
}

const indexes = new WeakMap<BattleSetup, Index>();
let latest: Index | undefined;

function indexOf(setup: BattleSetup): Index {
  if (latest?.setup !== setup) latest = indexes.get(setup) ?? makeIndex(setup);
  return latest;
}

function makeIndex(setup: BattleSetup): Index {
  const index: Index = { setup, cards: new Map(), deckPips: setup.colours.map(() => 0) };
  for (const number in setup.cards) {
    const card = setup.cards[number]!;
    index.cards.set(number, card);
    for (const pip of card.cost.pips) index.deckPips[colourIndex(setup, pip)]! += setup.deck[number] ?? 0;
  }
  indexes.set(setup, index);
  return index;
}

export function cardIn(setup: BattleSetup, number: CardNumber): GameCard {
  return indexOf(setup).cards.get(number)!;
}

export function deckPips(setup: BattleSetup): readonly number[] {
  return indexOf(setup).deckPips;
}

export function colourIndex({ colours }: BattleSetup, colour: string): number {
  let index = 0;
  while (colours[index]!.id !== colour) index++;
  return index;
}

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
