import type { Caller } from '../accounts/visitor.ts';
import type { LiveBattle } from './live-battle.ts';

/** A caller on a socket. */
export interface Player extends Caller {
  /** The battle as this socket last left it. It saves a read and nothing more: each write checks the step. */
  battle: LiveBattle | undefined;
  /** Counts a costly command as this many more against the rate limit. */
  spend(cost: number): void;
}
