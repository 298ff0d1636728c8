/** Opens the store that a file name or a `postgres://` URL names. */
import { closeSync, existsSync, openSync } from 'node:fs';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';
import { DatabaseFault } from '../base/errors.ts';
import { migrate, schemaVersion } from './migrations.ts';
import type { Store } from './store.ts';

export interface OpenOptions {
  /** How long PostgreSQL may take over a statement. A server sets it; a copy or a migration may take any time. */
  timeoutMs?: number;
}

export const isPostgres = (location: string) => /^postgres(?:ql)?:\/\//.test(location);

/** Opens a SQLite file or a `postgres://` URL as it is. Only the driver that is needed is loaded. */
export async function connect(location: string, { timeoutMs }: OpenOptions = {}): Promise<Store> {
  if (isPostgres(location)) return new (await import('./postgres.ts')).PostgresStore(location, timeoutMs);
  const { SqliteConnection, SqliteStore } = await import('./sqlite.ts');
  try {
    if (existsSync(location)) {
      // Opening to write would already alter a file that must be refused untouched.
      const look = new SqliteConnection(location, true);
      await schemaVersion(look.db).finally(() => look.raw.close());
    } else {
      // Made here, so that only its owner can read it: it holds the seeds of live battles.
      closeSync(openSync(location, 'a', 0o600));
    }
    return new SqliteStore(location);
  } catch (error) {
    throw explainDatabaseFault(explainFileError(error, location), location);
  }
}

/** Opens a database and brings it up to date. */
export async function openStore(location: string, options: OpenOptions = {}): Promise<Store> {
  const store = await connect(location);
  try {
    await store.write(migrate);
  } catch (error) {
    await store.close();
    throw explainDatabaseFault(error, location);
  }
  if (store.kind === 'sqlite' || options.timeoutMs === undefined) return store;
  await store.close();
  return connect(location, options);
}

/** Puts a database's fault in one line for whoever runs the command; any other error is returned as it is. */
export function explainDatabaseFault(error: unknown, location: string): unknown {
  if (!(error instanceof DatabaseFault)) return error;
  return new CardmillError({
    code: 'database',
    // The part before the host, and the query, may hold a password.
    file: isPostgres(location) ? location.replace(/\/\/.*@/, '//').replace(/\?.*/, '') : location,
    message: `the database can't be used (${error.message})`,
    cure: isPostgres(location)
      ? 'Check the URL, that PostgreSQL is running, and that the database exists'
      : 'Check that it is a cardmill database, that you may write to it and its folder, and that the disk has room',
  });
}
