import { sql } from 'kysely';
import { CardmillError } from '../../core/errors.ts';
import { game } from './migrations/001-game.ts';
import { dice } from './migrations/002-dice.ts';
import { catalogue } from './migrations/003-catalogue.ts';
import type { Db, Store } from './store.ts';

/**
 * Numbered from 1 by their place. A released migration is never edited: add another. Each is a list of statements
 * that both databases take, with a table after those that it refers to.
 */
const MIGRATIONS: [name: string, statements: string[]][] = [
  ['game', game],
  ['dice', dice],
  ['catalogue', catalogue],
];

/** Any number will do, so long as every process uses the same. */
const MIGRATION_LOCK = 20_000;

/** How many migrations a database has had. One from a newer cardmill is refused. */
export async function schemaVersion(db: Db, kind: Store['kind']): Promise<number> {
  const present =
    kind === 'sqlite'
      ? sql`select 1 from sqlite_master where name = 'migrations'`
      : sql`select 1 from pg_tables where tablename = 'migrations' and schemaname = current_schema()`;
  if ((await present.execute(db)).rows.length === 0) return 0;
  const last = await db
    .selectFrom('migrations')
    .select(db.fn.max('migrations.number').as('number'))
    .executeTakeFirst();
  const version = last?.number ?? 0;
  if (version <= MIGRATIONS.length) return version;
  throw new CardmillError({
    code: 'newer-database',
    message: `the database is at version ${version}, from a newer cardmill; this one knows up to ${MIGRATIONS.length}, and has left it untouched`,
    cure: 'Upgrade cardmill, or restore a backup made by this version',
  });
}

/** Applies what is missing within the caller's transaction. Processes that start together take turns. */
export async function migrate(tx: Db, kind: Store['kind'], upTo = MIGRATIONS.length): Promise<void> {
  if (kind === 'postgres') await sql`select pg_advisory_xact_lock(${MIGRATION_LOCK})`.execute(tx);
  const version = await schemaVersion(tx, kind);
  if (version === 0) {
    await sql`create table if not exists migrations (
      number integer primary key, name text not null, applied_at bigint not null
    )`.execute(tx);
  }
  for (let number = version + 1; number <= upTo; number++) {
    const [name, statements] = MIGRATIONS[number - 1]!;
    for (const statement of statements) {
      // SQLite can keep a narrow table inside its key's index, at half the size.
      const text = kind === 'sqlite' ? statement.replace('/* without rowid */', 'without rowid') : statement;
      await sql.raw(text).execute(tx);
    }
    await tx.insertInto('migrations').values({ number, name, applied_at: Date.now() }).execute();
  }
}
