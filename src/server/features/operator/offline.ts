/** `cardmill admin` works on the database itself, so it needs no server, and a running one sees its changes at once. */
import { statSync } from 'node:fs';
import { CardmillError } from '../../../core/errors.ts';
import { loadGameFolder } from '../../../node/game-folder.ts';
import type { DataPaths } from '../../base/options.ts';
import { databaseOf } from '../../base/options.ts';
import { migrate, schemaVersion } from '../../database/migrations.ts';
import { connect, connectToRead, explainDatabaseFault, isPostgres } from '../../database/open.ts';
import type { Store } from '../../database/store.ts';
import { readSetting } from '../../database/store.ts';
import { Hub } from '../../sessions/hub.ts';
import { CatalogueCache } from '../catalogue.ts';
import type { Operator } from '../operator-log.ts';

/** Never makes a database: a mistyped folder must not look like a server with no players. */
export async function withStore<T>(
  paths: DataPaths,
  work: (store: Store) => Promise<T>,
  { readOnly = false } = {},
): Promise<T> {
  const location = databaseOf(paths);
  const missing = new CardmillError({
    code: 'no-database',
    file: isPostgres(location) ? undefined : paths.data,
    message: 'there is no cardmill database here',
    cure: 'Give the --data or --database that the server has',
  });
  if (!isPostgres(location) && !statSync(location, { throwIfNoEntry: false })?.size) throw missing;
  const store = await (readOnly ? connectToRead(location) : connect(location));
  try {
    if ((await schemaVersion(store.db)) === 0) throw missing;
    if (!readOnly) await store.write(migrate);
    return await work(store);
  } catch (error) {
    throw explainDatabaseFault(error, location);
  } finally {
    await store.close();
  }
}

export function asOperator<T>(paths: DataPaths, work: (operator: Operator) => Promise<T>): Promise<T> {
  return withStore(paths, async (store) => {
    const game = await loadGameFolder(paths.game);
    if (((await readSetting(store.db, 'content')) ?? game.version) !== game.version) {
      throw new CardmillError({
        code: 'other-content',
        message: 'the server last started with other content than this, so packs would hold the wrong cards',
        cure: 'Give the --game that the server has, or restart the server if the content has changed',
      });
    }
    return work({ store, game, catalogue: new CatalogueCache(game), hub: new Hub(store), via: 'command' });
  });
}
