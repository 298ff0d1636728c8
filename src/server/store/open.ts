import { closeSync, existsSync, openSync } from 'node:fs';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';
import { migrate, schemaVersion } from './migrate.ts';
import { DatabaseFault, type Store } from './store.ts';

export interface OpenOptions {
  /** How long PostgreSQL may take over a statement. A server sets it; a copy or a migration may take any time. */
  patienceMs?: number;
}

export const isPostgres = (place: string) => /^postgres(?:ql)?:\/\//.test(place);

/** Opens a SQLite file or a `postgres://` URL as it is. Only the driver that is needed is loaded. */
export async function connect(place: string, { patienceMs }: OpenOptions = {}): Promise<Store> {
  if (isPostgres(place)) return new (await import('./postgres.ts')).PostgresStore(place, patienceMs);
  const [{ SqliteStore }, { SqliteConnection }] = await Promise.all([
    import('./sqlite.ts'),
    import('./sqlite-connection.ts'),
  ]);
  try {
    if (existsSync(place)) {
      // Opening to write would already alter a file that must be refused untouched.
      const look = new SqliteConnection(place, true);
      await schemaVersion(look.db, 'sqlite').finally(() => look.raw.close());
    } else {
      // Made here, so that only its owner can read it: it holds the seeds of live battles.
      closeSync(openSync(place, 'a', 0o600));
    }
    return new SqliteStore(place);
  } catch (error) {
    throw explainDatabaseFault(explainFileError(error, place), place);
  }
}

/** Opens a database and brings it up to date. */
export async function openStore(place: string, options: OpenOptions = {}): Promise<Store> {
  const store = await connect(place);
  try {
    await store.write((tx) => migrate(tx, store.kind));
  } catch (error) {
    await store.close();
    throw explainDatabaseFault(error, place);
  }
  if (store.kind === 'sqlite' || options.patienceMs === undefined) return store;
  await store.close();
  return connect(place, options);
}

/** Puts a database's fault in one line for whoever runs the command; any other error is returned as it is. */
export function explainDatabaseFault(error: unknown, place: string): unknown {
  if (!(error instanceof DatabaseFault)) return error;
  return new CardmillError({
    code: 'database',
    // The part before the host, and the query, may hold a password.
    file: isPostgres(place) ? place.replace(/\/\/.*@/, '//').replace(/\?.*/, '') : place,
    message: `the database can't be used (${error.message})`,
    cure: isPostgres(place)
      ? 'Check the URL, that PostgreSQL is running, and that the database exists'
      : 'Check that it is a cardmill database, that you may write to it and its folder, and that the disk has room',
  });
}
