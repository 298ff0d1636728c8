import { writeAsPlayer } from '../accounts/lock.ts';
import type { GameServices } from '../services.ts';
import type { Db } from '../store/store.ts';
import type { Player } from './player.ts';

/** Changes a player's things in one transaction, and once that is on disk tells the other tabs. */
export async function changeState<T>(
  { store, hub }: GameServices,
  player: Player,
  work: (tx: Db, account: string) => Promise<T>,
): Promise<T> {
  const { account } = player.session;
  const result = await writeAsPlayer(store, player.session, (tx) => work(tx, account));
  hub.stateChanged(account, player);
  return result;
}
