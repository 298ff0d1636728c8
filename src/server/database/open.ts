/** Opens the store that a file name or a `postgres://` URL names, and explains why it can't. */
import { accessSync, closeSync, constants, existsSync, openSync, rmSync } from 'node:fs';
import { copyFile, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';
import { DatabaseFault } from '../base/errors.ts';
import { damagedError, isDamageFault, requireWholeFile } from './damage.ts';
import { migrate, schemaVersion } from './migrations.ts';
import { postgresCure } from './postgres-url.ts';
import type { Db } from './sql.ts';
import { SqliteConnection, SqliteStore } from './sqlite.ts';
import type { Store } from './store.ts';

export interface OpenOptions {
  /** How long PostgreSQL may take over a statement. A server sets it; a copy or a migration may take any time. */
  timeoutMs?: number;
  /** Called if the database has no tables yet, before they are made. */
  onNew?: () => void;
}

export const isPostgres = (location: string) => /^postgres(?:ql)?:\/\//.test(location);

/** Opens a SQLite file or a `postgres://` URL as it is. The PostgreSQL driver is loaded only at need. */
export async function connect(location: string, { timeoutMs }: OpenOptions = {}): Promise<Store> {
  if (isPostgres(location)) return new (await import('./postgres.ts')).PostgresStore(location, timeoutMs);
  try {
    if (existsSync(location)) {
      requireWholeFile(location);
      // Opening to write would already alter a file that must be refused untouched.
      const look = new SqliteConnection(location, true);
      await schemaVersion(look.db).finally(() => look.raw.close());
    } else {
      // Made here, so that only its owner can read it: it holds the seeds of live battles.
      closeSync(openSync(location, 'a', 0o600));
    }
    return await SqliteStore.open(location);
  } catch (error) {
    throw explainDatabaseFault(explainFileError(error, location), location);
  }
}

function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

/** As `connect`, but the folder may be read-only, such as a snapshot or another user's. */
export async function connectToRead(location: string): Promise<Store> {
  if (isPostgres(location) || [location, dirname(location)].every(isWritable)) return connect(location);
  try {
    requireWholeFile(location);
    // Even a reader needs the log's index. A running server has made one; with none, a copy is safe to take.
    return await SqliteStore.open(
      existsSync(`${location}-shm`) ? location : await temporaryCopy(location),
      true,
    );
  } catch (error) {
    throw explainDatabaseFault(explainFileError(error, location), location);
  }
}

async function temporaryCopy(file: string): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'cardmill-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const copy = join(folder, 'copy.sqlite');
  for (const suffix of ['', '-wal'])
    if (existsSync(file + suffix)) await copyFile(file + suffix, copy + suffix);
  return copy;
}

/** Opens a database and brings it up to date. */
export async function openStore(location: string, options: OpenOptions = {}): Promise<Store> {
  const store = await connect(location);
  try {
    if ((await schemaVersion(store.db)) === 0) {
      await requireUnicode(store.db);
      options.onNew?.();
    }
    await store.write(migrate);
  } catch (error) {
    await store.close();
    throw explainDatabaseFault(error, location);
  }
  if (store.kind === 'sqlite' || options.timeoutMs === undefined) return store;
  await store.close();
  return connect(location, options);
}

/** The database's encoding, if there are letters that it can't hold. SQL_ASCII stores any bytes. */
export async function narrowEncodingOf(db: Db): Promise<string | undefined> {
  if (db.kind === 'sqlite') return undefined;
  const { name } = (await db.get<{ name: string }>`select current_setting('server_encoding') as name`)!;
  return name === 'UTF8' || name === 'SQL_ASCII' ? undefined : name;
}

export const CREATE_UNICODE_DATABASE = "create database NAME encoding 'UTF8' locale 'C' template template0";

export async function requireUnicode(db: Db): Promise<void> {
  const encoding = await narrowEncodingOf(db);
  if (!encoding) return;
  throw new CardmillError({
    code: 'database',
    message: `the database's encoding is ${encoding}, which can't hold all that players type`,
    cure: `Make one in UTF8: ${CREATE_UNICODE_DATABASE}`,
  });
}

/** Puts a database's fault in one line for whoever runs the command; any other error is returned as it is. */
export function explainDatabaseFault(error: unknown, location: string): unknown {
  if (!(error instanceof DatabaseFault)) return error;
  if (isDamageFault(error)) return damagedError(location, error.message);
  return new CardmillError({
    code: 'database',
    // The part before the host, and the query, may hold a password.
    file: isPostgres(location) ? location.replace(/\/\/.*@/, '//').replace(/\?.*/, '') : location,
    message: `the database can't be used (${error.message})`,
    cure: isPostgres(location)
      ? postgresCure(error)
      : 'Check that it is a cardmill database, that you may write to it and its folder, and that the disk has room',
  });
}
