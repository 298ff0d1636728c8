/** Copies one database into another, of either kind. Backups, restores and `admin copy` all do this. */
import { CardmillError } from '../../core/errors.ts';
import { migrate, schemaVersion } from './migrations.ts';
import { type Db, raw, rowsOf } from './sql.ts';
import { SqliteConnection } from './sqlite.ts';
import type { Store } from './store.ts';
import type { Tables } from './tables.ts';

/** A database within one snapshot. */
export interface Source {
  db: Db;
  scan(table: string): ReturnType<Store['scan']>;
}

/** Rows copied, by table. */
export type Copied = Record<string, number>;

/** These fill by themselves, so rows in them don't make a database one in use. */
const HOUSEKEEPING = [
  'migrations',
  'settings',
  'notices',
  'cards',
  'pack_defaults',
  'pack_recipes',
  'setup_parts',
  'draft_clock',
];

/** The tables of a version, each after those that it refers to. The migrations themselves tell, so none is missed. */
async function tablesAt(version: number): Promise<(keyof Tables)[]> {
  if (version === 0) return [];
  const model = new SqliteConnection(':memory:', false);
  await migrate(model.db, version);
  const rows = await model.db.all<{
    name: keyof Tables;
  }>`select name from sqlite_master where type = 'table' order by rowid`;
  model.raw.close();
  return rows.map(({ name }) => name);
}

/** Makes the target hold just what the source does, at the source's version, within the caller's transaction. */
export async function copyDatabase(source: Source, target: Db, replace: boolean): Promise<Copied> {
  const version = await schemaVersion(source.db);
  if (version === 0)
    throw new CardmillError({ code: 'no-database', message: 'there is no cardmill data to copy' });

  for (const table of (await tablesAt(await schemaVersion(target))).reverse()) {
    const hasRows = await target.get`select 1 from ${raw(table)} limit 1`;
    if (hasRows && !replace && !HOUSEKEEPING.includes(table)) {
      const message = `the database to be filled is in use (it has ${table}), and has been left as it was`;
      throw new CardmillError({
        code: 'not-empty',
        message,
        cure: 'Choose an empty one, or stop its server and add --force',
      });
    }
    await target.run`drop table ${raw(table)}`;
  }
  await migrate(target, version);
  await target.run`delete from migrations`;

  const copied: Copied = {};
  for (const table of await tablesAt(version)) {
    copied[table] = 0;
    for await (const rows of source.scan(table)) {
      await target.run`insert into ${rowsOf(table, ...rows)}`;
      copied[table] += rows.length;
    }
  }
  return copied;
}
