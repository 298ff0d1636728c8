/** `cardmill admin` works on the database itself, so it needs no server, and a running one sees its changes at once. */
import { existsSync } from 'node:fs';
import { CardmillError } from '../../core/errors.ts';
import { loadGameFolder } from '../../node/game-folder.ts';
import { databaseOf } from '../data-folder.ts';
import type { Desk } from '../operator/acts.ts';
import type { Places } from '../options.ts';
import { Hub } from '../socket/hub.ts';
import { migrate, schemaVersion } from '../store/migrate.ts';
import { connect, explainDatabaseFault, isPostgres } from '../store/open.ts';
import { readSetting } from '../store/settings.ts';
import type { Store } from '../store/store.ts';
import { StockKeeper } from '../world/stock-keeper.ts';

/** Never makes a database: a mistyped folder must not look like a server with no players. */
export async function withStore<T>(
  places: Places,
  work: (store: Store) => Promise<T>,
  { upgrade = true } = {},
): Promise<T> {
  const place = databaseOf(places);
  const missing = new CardmillError({
    code: 'no-database',
    file: isPostgres(place) ? undefined : places.data,
    message: 'there is no cardmill database here',
    cure: 'Give the --data or --database that the server has',
  });
  if (!isPostgres(place) && !existsSync(place)) throw missing;
  const store = await connect(place);
  try {
    if ((await schemaVersion(store.db, store.kind)) === 0) throw missing;
    if (upgrade) await store.write((tx) => migrate(tx, store.kind));
    return await work(store);
  } catch (error) {
    throw explainDatabaseFault(error, place);
  } finally {
    await store.close();
  }
}

export function withDesk<T>(places: Places, work: (desk: Desk) => Promise<T>): Promise<T> {
  return withStore(places, async (store) => {
    const game = await loadGameFolder(places.game);
    if (((await readSetting(store.db, 'content')) ?? game.version) !== game.version) {
      throw new CardmillError({
        code: 'other-content',
        message: 'the server last started with other content than this, so packs would hold the wrong cards',
        cure: 'Give the --game that the server has, or restart the server if the content has changed',
      });
    }
    return work({ store, game, stock: new StockKeeper(game), hub: new Hub(store), via: 'command' });
  });
}
