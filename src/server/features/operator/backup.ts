/** A backup is one SQLite file, whatever the database: every table, and one more with the secret and the token. */
import { closeSync, existsSync, openSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { CardmillError } from '../../../core/errors.ts';
import { explainFileError } from '../../../node/files.ts';
import type { DataPaths } from '../../base/options.ts';
import { databaseOf, makeFolder, readPrivate, writePrivate } from '../../base/options.ts';
import { type Copied, copyDatabase, type Source } from '../../database/copy.ts';
import { isCutShort, setAsideIfDamaged } from '../../database/damage.ts';
import { migrate } from '../../database/migrations.ts';
import { connect, explainDatabaseFault, isPostgres, requireUnicode } from '../../database/open.ts';
import { SqliteConnection } from '../../database/sqlite.ts';
import type { Store } from '../../database/store.ts';
import { readSetting } from '../../database/store.ts';
import { Keys } from '../../sessions/keys.ts';
import { logOperatorAct } from '../operator-log.ts';

const inSnapshot = <T>(store: Store, work: (source: Source) => Promise<T>) =>
  store.snapshot((db) => work({ db, scan: (table) => store.scan(db, table) }));

/** Reads one snapshot, so the server may go on running. The file appears whole or not at all. */
export async function backUp(
  store: Store,
  paths: DataPaths,
  file: string,
  replace: boolean,
): Promise<Copied> {
  if (existsSync(file) && !(replace && (await isBackup(file)))) {
    const cure = 'Choose another name; --force replaces an earlier backup, and nothing else';
    throw new CardmillError({ code: 'file', file, message: 'this file is already there', cure });
  }
  const secret = paths.secret ?? (await readPrivate(paths.data, 'secret'));
  const check = await readSetting(store.db, 'secret-check');
  if (!secret || (check !== undefined && check !== new Keys(secret).check)) {
    const cure = 'Give the --data folder or the CARDMILL_SECRET that the server has';
    throw new CardmillError({
      code: 'no-secret',
      file: paths.data,
      message: "the server's secret is not here",
      cure,
    });
  }
  const files = { secret, 'operator-token': await readPrivate(paths.data, 'operator-token') };

  const partial = `${file}.${process.pid}.partial`;
  try {
    closeSync(openSync(partial, 'wx', 0o600));
    const backup = new SqliteConnection(partial, false);
    try {
      backup.control('begin');
      const copied = await inSnapshot(store, (source) => copyDatabase(source, backup.db, false));
      await backup.db.run`create table backup_files (name text primary key, content text)`;
      for (const [name, content] of Object.entries(files)) {
        await backup.db.run`insert into backup_files values (${name}, ${content ?? null})`;
      }
      backup.control('commit');
      backup.raw.close();
      await rename(partial, file);
      return copied;
    } finally {
      backup.raw.close();
    }
  } catch (error) {
    await rm(partial, { force: true });
    throw explainDatabaseFault(explainFileError(error, file), file);
  }
}

async function isBackup(file: string): Promise<boolean> {
  try {
    if (isCutShort(file)) return false;
    const backup = new SqliteConnection(file, true);
    try {
      return Boolean(await backup.db.get`select 1 from backup_files`);
    } finally {
      backup.raw.close();
    }
  } catch {
    return false;
  }
}

/** `setAside` is where a damaged database was moved to make room. */
export async function restore(
  paths: DataPaths,
  file: string,
  replace: boolean,
): Promise<{ rows: Copied; setAside?: string }> {
  if (!(await isBackup(file))) {
    const message = existsSync(file) ? 'this is not a whole cardmill backup' : 'there is no such file';
    throw new CardmillError({
      code: 'file',
      file,
      message,
      cure: 'Name a file made by `cardmill admin backup`',
    });
  }
  await makeFolder(paths.data);
  const location = databaseOf(paths);
  const setAside = isPostgres(location) ? undefined : await setAsideIfDamaged(location, replace);
  const backup = new SqliteConnection(file, true);
  try {
    const source: Source = { db: backup.db, scan: (table) => backup.scan(table) };
    const rows = await fill(location, source, replace, 'restore');
    for (const { name, content } of await backup.db
      .all`select * from backup_files where content is not null`) {
      if (name === 'secret' || name === 'operator-token')
        await writePrivate(paths.data, name, content as string);
    }
    return { rows, setAside };
  } finally {
    backup.raw.close();
  }
}

export function copyTo(store: Store, url: string, replace: boolean): Promise<Copied> {
  return inSnapshot(store, (source) => fill(url, source, replace, 'copy'));
}

/** One transaction: a failure leaves the database as it was. */
async function fill(location: string, source: Source, replace: boolean, act: string): Promise<Copied> {
  const target = await connect(location);
  try {
    return await target.write(async (tx) => {
      await requireUnicode(tx);
      const copied = await copyDatabase(source, tx, replace);
      await migrate(tx);
      await logOperatorAct(tx, 'command', act, { accounts: copied.accounts });
      return copied;
    });
  } catch (error) {
    throw explainDatabaseFault(error, location);
  } finally {
    await target.close();
  }
}
