// @module-tag postgresql
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { programs } from '../../scripts/programs.mjs';
import { connect, openStore } from '../../src/server/database/open.ts';
import { cardmill, scratchFolder } from '../support/cli.ts';
import { queryPostgres, startPostgres } from '../support/database.ts';
import { PATIENTLY, serverForTest } from './support.ts';

let postgres: Awaited<ReturnType<typeof startPostgres>>;
const query = (text) => queryPostgres(postgres.url, text);
const urlOf = (user, database) =>
  postgres.url.replace('cardmill@', `${user}@`).replace(/postgres$/, database);
const opens = async (url) => (await openStore(url)).close().then(() => true);

/** Writes a file of the cluster as its own user, which a key must belong to. */
async function writeInCluster(name, text) {
  const lines = text
    .trim()
    .split('\n')
    .map((line) => `('${line}')`);
  const [{ folder }] = await query(`select current_setting('data_directory') as folder`);
  await query(`copy (values ${lines}) to program 'umask 077; cat > ${folder}/${name}'`);
}

beforeAll(async () => {
  postgres = await startPostgres();
});
afterAll(() => postgres.stop());

test('a statement stuck behind a lock is ended in the server, so backends do not pile up', async () => {
  const url = await postgres.createDatabase();
  await opens(url);
  const holder = new pg.Client(url);
  await holder.connect();
  onTestFinished(() => holder.end());
  await holder.query('begin; lock table accounts');
  const store = await connect(url, { timeoutMs: 300 });
  onTestFinished(() => store.close());

  const backends = async () =>
    (
      await query(
        `select pid from pg_stat_activity where application_name = 'cardmill' and datname = '${url.split('/').at(-1)}'`,
      )
    ).length;
  for (let round = 0; round < 3; round++) {
    await Promise.allSettled(Array.from({ length: 10 }, () => store.db.all`select * from accounts`));
  }
  await expect.poll(backends, PATIENTLY).toBeLessThanOrEqual(10);
  expect(await query(`select pid from pg_stat_activity where wait_event_type = 'Lock'`)).toEqual([]);
});

test('a password may hold a #', async () => {
  await query(`create role hash login password 'pa#ss'`);
  await query('create database hashed owner hash');
  await writeInCluster(
    'pg_hba.conf',
    'host all hash 127.0.0.1/32 scram-sha-256\nhost all all 127.0.0.1/32 trust',
  );
  await query('select pg_reload_conf()');
  await expect
    .poll(() => opens(urlOf('hash:wrong', 'hashed')).catch(String), PATIENTLY)
    .toContain('Check the user and password');
  expect(await opens(urlOf('hash:pa#ss', 'hashed'))).toBe(true);
  expect(await opens(urlOf('hash:pa%23ss', 'hashed'))).toBe(true);
});

test('each database that can not be served gets its cure, with no password and no stack', async () => {
  await query(`create database latin encoding 'LATIN1' template template0`);
  await query('create role guest login');
  await query('create database others');
  await queryPostgres(urlOf('cardmill', 'others'), 'revoke create on schema public from public');
  const own = urlOf('cardmill:hunter2', 'postgres');
  for (const [url, cure] of [
    [urlOf('cardmill:hunter2', 'latin'), /LATIN1.*encoding 'UTF8'/],
    [urlOf('guest:hunter2', 'others'), /owner to USER/],
    [own.replace('@', '@127.0.0.1:1,'), /several hosts/],
    [own.replace('hunter2', 'hunter2/x'), /%2F/],
    [`${own}?sslrootcert=${scratchFolder()}/none.pem`, /none.pem: there is no such file/],
    [`${own}?sslrootcert=system`, /sslmode=disable/],
  ]) {
    const { code, stderr } = await cardmill([
      'serve',
      '--port',
      '0',
      '--data',
      scratchFolder(),
      '--database',
      url,
    ]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(cure) });
    expect(stderr).toMatch(/^error: .*\n$/);
    expect(stderr).not.toContain('hunter2');
  }
});

test('a process with other content than one that is running says so', async () => {
  const args = ['--database', await postgres.createDatabase()];
  const small = [...args, '--game', 'content/small-game'];
  const servers = [
    await serverForTest({ args: small }),
    await serverForTest({ args: small }),
    await serverForTest({ args }),
  ];
  await expect
    .poll(() => servers.map(({ log }) => log.includes('with other game content')), PATIENTLY)
    .toEqual([false, false, true]);
});

test('sslmode means what it means to psql', { tags: ['openssl'] }, async () => {
  const cwd = scratchFolder();
  const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=db.example.org -keyout key -out cert';
  execFileSync(programs.openssl(), request.split(' '), { cwd, stdio: 'ignore' });
  await writeInCluster('server.crt', readFileSync(join(cwd, 'cert'), 'utf8'));
  await writeInCluster('server.key', readFileSync(join(cwd, 'key'), 'utf8'));
  await query('alter system set ssl = on');
  await query('select pg_reload_conf()');
  const url = await postgres.createDatabase();
  async function outcome(parameters) {
    const store = await openStore(`${url}?${parameters}`).catch((error) => error);
    if (store instanceof Error) return store.message;
    const { ssl } = await store.db.get`select ssl from pg_stat_ssl where pid = pg_backend_pid()`;
    await store.close();
    return ssl ? 'encrypted' : 'plain';
  }
  const root = `sslrootcert=${join(cwd, 'cert')}`;
  await expect.poll(() => outcome('sslmode=require'), PATIENTLY).toBe('encrypted');
  expect(await outcome('sslmode=no-verify')).toBe('encrypted');
  expect(await outcome('sslmode=disable')).toBe('plain');
  expect(await outcome(`sslmode=verify-ca&${root}`)).toBe('encrypted');
  expect(await outcome(`sslmode=verify-full&${root}`)).toContain('host name that its certificate has');
  for (const untrusted of [
    'sslmode=verify-full',
    'sslmode=verify-ca',
    'sslrootcert=system',
    'sslmode=require&sslrootcert=system',
  ]) {
    expect(await outcome(untrusted)).toContain('Add sslrootcert=FILE');
  }
});
