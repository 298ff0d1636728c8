import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import pg from 'pg';
import { programs } from '../../scripts/programs.mjs';

export const DATABASES = programs.postgresql() ? ['sqlite', 'postgres'] : ['sqlite'];

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as { port: number };
  await once(server.close(), 'close');
  return port;
}

/** PostgreSQL refuses to run as root. */
function unprivileged() {
  if (process.getuid?.() !== 0) return {};
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody']));
  return { uid: id('-u'), gid: id('-g') };
}

/** A real PostgreSQL in a folder of its own, on a free port of loopback. Call `stop()` when done. */
export async function startPostgres() {
  const initdb = programs.postgresql();
  if (!initdb) throw new Error('PostgreSQL is not installed: `npm test` installs it, or says how to.');
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-postgres-'));
  const user = unprivileged();
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const run = (program, ...args) =>
    promisify(execFile)(join(dirname(initdb), program), ['-D', join(folder, 'data'), ...args], {
      ...user,
      cwd: folder,
    });

  const port = await freePort();
  const urlOf = (name) => `postgres://cardmill@127.0.0.1:${port}/${name}`;
  let databases = 0;
  const postgres = {
    url: urlOf('postgres'),
    /** The URL of a new, empty database. */
    async createDatabase() {
      const name = `cardmill_${++databases}`;
      await queryPostgres(postgres.url, `create database ${name}`);
      return urlOf(name);
    },
    start: () =>
      run('pg_ctl', '-w', '-l', join(folder, 'log'), '-o', `-p ${port} -h 127.0.0.1 -k ''`, 'start'),
    /** As in a crash: the next start recovers from the write-ahead log. */
    crash: () => run('pg_ctl', '-w', '-m', 'immediate', 'stop'),
    async stop() {
      await postgres.crash().catch(() => {});
      rmSync(folder, { recursive: true, force: true });
    },
  };
  await run('initdb', '-U', 'cardmill', '-A', 'trust', '-E', 'UTF8', '--no-locale', '--no-sync');
  await postgres.start();
  return postgres;
}

export async function queryPostgres(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text)).rows;
  } finally {
    await client.end();
  }
}

export function querySqlite(file, text) {
  const db = new Database(file);
  try {
    const statement = db.prepare(text);
    return statement.reader ? statement.all() : statement.run() && [];
  } finally {
    db.close();
  }
}

/**
 * An empty database of either kind. `args` go to `startServer` and to `cardmill admin`; `query` runs SQL behind the
 * back of that server. Call `stop()` when done.
 */
export async function testDatabase(kind) {
  const postgres = kind === 'postgres' ? await startPostgres() : undefined;
  return {
    postgres,
    args: postgres ? ['--database', postgres.url] : [],
    query: async (server, text) =>
      postgres ? queryPostgres(postgres.url, text) : querySqlite(join(server.data, 'cardmill.sqlite'), text),
    stop: async () => postgres?.stop(),
  };
}
