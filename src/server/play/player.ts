import type { Pack } from '../../protocol/state.ts';
import type { Caller } from '../accounts/visitor.ts';
import type { LiveBattle } from './live-battle.ts';

/** A caller on a socket. */
export interface Player extends Caller {
  /** The battle as this socket last left it. It saves a read and nothing more: each write checks the step. */
  battle: LiveBattle | undefined;
  /** The newest unopened packs that this socket was told of, to describe an incident if the database can't. */
  packs: Pack[];
  /** Counts a costly command as this many more against the rate limit. */
  spend(cost: number): void;
}

const MOST_PACKS_NOTED = 100;

export function notePacks(player: Player, packs: Pack[]): void {
  player.packs = packs.slice(-MOST_PACKS_NOTED);
}
