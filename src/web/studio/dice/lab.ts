import type { CardContract } from '../../../dice/contract.ts';
import type { Batch, Player } from './player.ts';

/** What every tab is given. `batch` holds all the lab's cards. */
export interface DiceWork {
  batch: Batch;
  player: Player;
  builtIn: readonly CardContract[];
  /** Of every contract that can be chosen, `auto` among them. */
  contractNames: readonly string[];
}
