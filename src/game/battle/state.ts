import type { RandomState } from '../../core/random.ts';
import type { Bend } from '../effects.ts';
import type { CardNumber } from '../model.ts';
import type { Fighter, Outcome, Phase, Roll } from '../view.ts';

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
  tokens: Record<Bend, number>;
  /** Cards played this turn. */
  played: number;
  /** Whether the dice were bent this round, and how often in the battle. */
  bent: boolean;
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
