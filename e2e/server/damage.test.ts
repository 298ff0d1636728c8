import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { cardmill, cliPath, scratchFolder } from '../support/cli.ts';
import { newPlayer, visitor, winBattle } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { PATIENTLY, serverForTest } from './support.ts';

const SMALL = ['--game', 'content/small-game'];
const PLAYERS = 5;

let original: Awaited<ReturnType<typeof startServer>>;
let backup: Buffer;

beforeAll(async () => {
  original = await startServer({ args: SMALL });
  for (let count = 0; count < PLAYERS; count++) await winBattle((await newPlayer(original.url)).tab);
  await original.kill('SIGTERM');
  const file = join(original.data, 'backup');
  await cardmill(['admin', 'backup', file, '--data', original.data]);
  backup = readFileSync(file);
  rmSync(file);
});
afterAll(() => original.stop());

/** A copy of a stopped server's folder, and a backup of it. */
function site() {
  const scratch = scratchFolder();
  const data = join(scratch, 'data');
  cpSync(original.data, data, { recursive: true });
  writeFileSync(join(scratch, 'backup'), backup);
  const admin = (...words) => cardmill(['admin', ...words, '--data', data]);
  const accounts = async () => JSON.parse((await admin('check', '--format', 'json')).stdout).totals.accounts;
  return {
    scratch,
    data,
    file: join(data, 'cardmill.sqlite'),
    backup: join(scratch, 'backup'),
    admin,
    accounts,
  };
}

const refusal = (words) => ({ code: 1, stdout: '', stderr: expect.stringMatching(words) });
const cutBy = (bytes) => (file) => truncateSync(file, statSync(file).size - bytes);

test.each([
  ['cut in half', (file) => cutBy(Math.floor(statSync(file).size / 8192) * 4096)(file)],
  ['cut by 1,500 bytes', cutBy(1500)],
  ['overwritten with text', (file) => writeFileSync(file, 'not a database\n'.repeat(1000))],
])('a database %s is reported, and a restore sets it aside', async (_, damage) => {
  const { data, file, backup, admin, accounts } = site();
  damage(file);
  const damaged = readFileSync(file);
  expect(await admin('check')).toEqual(refusal(/is damaged.*admin restore/));
  expect(await cardmill(['serve', '--port', '0', '--data', data])).toEqual(refusal(/is damaged/));
  expect(await admin('restore', backup)).toEqual(refusal(/--force/));

  expect((await admin('restore', backup, '--force')).stderr).toContain('set aside');
  expect(await accounts()).toBe(PLAYERS);
  const aside = readdirSync(data).find((name) => /damaged-\d+$/.test(name));
  expect(readFileSync(join(data, aside)).equals(damaged)).toBe(true);
});

test('a check finds blanked contents in a file whose structure is sound', async () => {
  const { file, admin } = site();
  const bytes = readFileSync(file);
  const db = new Database(file);
  const { replay } = db.prepare('select replay from battles where replay is not null').get();
  db.close();
  for (let at = -1; ; ) {
    at = bytes.indexOf(replay.slice(0, 40), at + 1);
    if (at < 0) break;
    bytes.fill(0, at + 10, at + 30);
  }
  writeFileSync(file, bytes);
  expect(await admin('check')).toEqual(refusal(/rows of battles/));
});

test('a backup that was cut short is not restored', async () => {
  const { backup, admin } = site();
  cutBy(1500)(backup);
  expect(await admin('restore', backup, '--force')).toEqual(refusal(/not a whole cardmill backup/));
});

test('an emptied database is refused, and a missing one is announced', async () => {
  const { data, file } = site();
  truncateSync(file);
  expect(await cardmill(['serve', '--port', '0', '--data', data])).toEqual(refusal(/is empty/));
  expect(statSync(file).size).toBe(0);

  rmSync(file);
  const server = await serverForTest({ data, args: [...SMALL, '--log-level', 'error'] });
  await expect.poll(() => server.log, PATIENTLY).toContain('THE DATABASE IS MISSING');
  expect(original.log).not.toMatch(/"level":"(?:warn|error)"/);
});

test('a read-only folder can be backed up', async () => {
  const { scratch, data, admin } = site();
  chmodSync(scratch, 0o777);
  for (const name of readdirSync(data)) chmodSync(join(data, name), 0o444);
  chmodSync(data, 0o555);
  onTestFinished(() => chmodSync(data, 0o700));
  const before = readdirSync(data);

  // Root may write anywhere, so it gives up that right and keeps only the right to read.
  const asReader =
    process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override', '--inh-caps=-dac_override'] : [];
  const [command, ...args] = [
    ...asReader,
    process.execPath,
    cliPath,
    'admin',
    'backup',
    join(scratch, 'new'),
    '--data',
    data,
  ];
  const { stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  expect({ stdout, stderr }).toEqual({ stdout: expect.stringContaining(`${PLAYERS} accounts`), stderr: '' });
  expect(readdirSync(data)).toEqual(before);
  chmodSync(data, 0o700);
  rmSync(data, { recursive: true });
  expect((await admin('restore', join(scratch, 'new'))).stdout).toContain(`${PLAYERS} accounts`);
});

test('a second server on one folder says so, and one that follows a killed server does not', async () => {
  const { data } = site();
  const first = await serverForTest({ data, args: SMALL });
  await first.restart();
  const second = await serverForTest({ data, args: SMALL });
  await expect.poll(() => second.log, PATIENTLY).toContain('Another server is using this data folder');
  expect(first.log).not.toContain('Another server');
});

test("while another program holds SQLite's lock, reads are answered and writes wait", async () => {
  const { data, file } = site();
  const server = await serverForTest({ data, args: SMALL });
  const { tab } = await newPlayer(server.url);
  const other = new Database(file);
  onTestFinished(() => other.close());
  other.exec('begin immediate');
  const waiting = visitor(server.url).request('POST', '/api/session', { fresh: true });
  // A blocking wait would hold these up until the write had failed.
  for (let count = 0; count < 10; count++) await tab.must('sync');
  other.exec('commit');
  expect((await waiting).status).toBe(200);
});
