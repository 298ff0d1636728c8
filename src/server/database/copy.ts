import { sql } from 'kysely';
import { CardmillError } from '../../core/errors.ts';
import { migrate, schemaVersion } from './migrations.ts';
import { SqliteConnection } from './sqlite.ts';
import type { Db, Store } from './store.ts';

/** A database within one snapshot. */
export interface Source {
  kind: Store['kind'];
  db: Db;
  scan(table: string): ReturnType<Store['scan']>;
}

/** Rows copied, by table. */
export type Copied = Record<string, number>;

/** These fill by themselves, so rows in them don't make a database one in use. */
const HOUSEKEEPING = ['migrations', 'settings', 'notices', 'cards', 'pack_defaults'];

/** The tables of a version, each after those that it refers to. The migrations themselves tell, so none is missed. */
async function tablesAt(version: number): Promise<string[]> {
  if (version === 0) return [];
  const model = new SqliteConnection(':memory:', false);
  await migrate(model.db, 'sqlite', version);
  const { rows } = model.run(`select name from sqlite_master where type = 'table' order by rowid`);
  model.raw.close();
  return rows.map(({ name }) => name as string);
}

/** Makes the target hold just what the source does, at the source's version, within the caller's transaction. */
export async function copyDatabase(
  source: Source,
  target: Db,
  kind: Store['kind'],
  replace: boolean,
): Promise<Copied> {
  const version = await schemaVersion(source.db, source.kind);
  if (version === 0)
    throw new CardmillError({ code: 'no-database', message: 'there is no cardmill data to copy' });

  for (const table of (await tablesAt(await schemaVersion(target, kind))).reverse()) {
    const { rows } = await sql`select 1 from ${sql.table(table)} limit 1`.execute(target);
    if (rows.length > 0 && !replace && !HOUSEKEEPING.includes(table)) {
      const message = `the database to be filled is in use (it has ${table}), and has been left as it was`;
      throw new CardmillError({
        code: 'not-empty',
        message,
        cure: 'Choose an empty one, or stop its server and add --force',
      });
    }
    await sql`drop table ${sql.table(table)}`.execute(target);
  }
  await migrate(target, kind, version);
  await target.deleteFrom('migrations').execute();

  const copied: Copied = {};
  for (const table of await tablesAt(version)) {
    copied[table] = 0;
    for await (const rows of source.scan(table)) {
      await target
        .insertInto(table as never)
        .values(rows as never)
        .execute();
      copied[table] += rows.length;
    }
  }
  return copied;
}
