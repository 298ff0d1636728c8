import { Random, type RandomState } from '../../core/random.ts';
import type { Bend } from '../effects.ts';
import type { CardNumber } from '../model.ts';
import type { BattleEvent, BattleSetup, Fighter, Outcome, Phase, Roll, Side } from '../view.ts';

/** The changing part of a battle: JSON data, and secret, since it holds the draw order and the random state. */
export interface BattleState {
  format: 1;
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
}

/** A private copy of a state, which the rules change in place. Bots leave `events` out to save time. */
export interface Battle {
  setup: BattleSetup;
  state: BattleState;
  events?: BattleEvent[];
}

export function copyState(state: BattleState): BattleState {
  return {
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
