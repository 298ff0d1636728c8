import { join } from 'node:path';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { cardmill, root } from '../support/cli.ts';
import { DATABASES, testDatabase } from '../support/database.ts';
import { newPlayer } from '../support/player.ts';
import { startServer } from '../support/server.ts';

/** A server that is stopped when the current test ends. */
export async function serverForTest(options = {}) {
  const server = await startServer(options);
  onTestFinished(() => server.stop());
  return server;
}

/**
 * Runs the same tests on each database. On PostgreSQL `twin` is a second process, so that "another tab" also
 * means another process; on SQLite it is the same server.
 */
export function onBothDatabases(define, { args = [], env = {}, twin = true } = {}) {
  describe.each(DATABASES)('on %s', (kind) => {
    const site = {
      kind,
      database: undefined,
      server: undefined,
      twin: undefined,
      query: (text) => site.database.query(site.server, text),
      admin: (...words) =>
        cardmill(['admin', ...words, '--data', site.server.data, ...site.database.args], {
          env: { CARDMILL_SECRET: SECRET },
        }),
      everyRow: async () => JSON.stringify(await allTables(kind, site.query)),
      /** A new account with a tab on each process. */
      async player(headers = {}) {
        const player = await newPlayer(site.server.url, headers);
        return { ...player, other: await player.browser.connect(site.twin.url) };
      },
      grant: async (account, gift) =>
        (await site.server.operator('POST', '/api/operator/grants', { account, ...gift })).body,
    };
    beforeAll(async () => {
      site.database = await testDatabase(kind);
      const options = { args: [...site.database.args, ...args], env: { CARDMILL_SECRET: SECRET, ...env } };
      // Together, so that they race to make the tables.
      const count = kind === 'postgres' && twin ? 2 : 1;
      [site.server, site.twin = site.server] = await Promise.all(
        Array.from({ length: count }, () => startServer(options)),
      );
    });
    afterAll(async () => {
      await Promise.all([site.server?.stop(), site.twin?.stop()]);
      await site.database?.stop();
    });
    define(site);
  });
}

const SECRET = 'the-secret-of-the-servers-under-test';

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 30_000 };

export const copiesIn = (cards) => Object.values<number>(cards).reduce((total, copies) => total + copies, 0);

/** Each table's rows as sorted JSON, found by asking the database rather than from a list. */
export async function allTables(kind, query) {
  const names = await query(
    kind === 'sqlite'
      ? `select name from sqlite_master where type = 'table'`
      : `select tablename as name from pg_tables where schemaname = 'public'`,
  );
  const tables = {};
  for (const { name } of names) {
    const rows = await query(`select * from ${name}`);
    tables[name] = rows
      .map((row) =>
        JSON.stringify(Object.values(row).map((value) => (value === null ? null : String(value)))),
      )
      .sort();
  }
  return tables;
}

/** Loads in a fraction of the built-in game's time. */
export const SMALL_GAME = join(root, 'content/small-game');
