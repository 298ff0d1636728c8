import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { BATTER, batter, monster } from '../src/render/testing/cards.ts';
import { cardmill, scratchFolder } from './support/cli.ts';
import { OPERATOR_TOKEN, startServer } from './support/server.ts';

let server: Awaited<ReturnType<typeof startServer>>;
beforeAll(async () => {
  server = await startServer({ rateLimit: true });
});
afterAll(() => server?.stop());

const push = (set, input, args = [], token = OPERATOR_TOKEN) =>
  cardmill(['dice', 'push', '-', '--server', server.url, '--set', set, ...args], {
    input,
    env: { CARDMILL_OPERATOR_TOKEN: token },
  });
const pull = (set, ...args) =>
  cardmill(['dice', 'pull', '--server', `${server.url}/studio`, '--set', set, ...args]);

it('pushes a season, again to no effect, and pulls back the same bytes', async () => {
  const cards = Array.from({ length: 250 }, (_, at) => batter({ name: `Acuña ${at % 200}` }));
  const season = cards.map((card) => `${JSON.stringify(card).replace('4.78', '4.780')}\n`).join('');
  expect((await push('2019/A', season)).stdout).toMatch(/2019\/A +250 +0 +0/);
  expect((await push('2019/A', season, ['--contract', 'clutch'])).stdout).toMatch(/2019\/A +0 +0 +250/);
  expect((await pull('2019/A')).stdout).toBe(season);
  expect((await server.operator('GET', '/api/dice/cardsets')).body.cardsets).toEqual([
    { name: '2019/A', contract: 'clutch', cards: 250, revision: expect.any(String) },
  ]);
});

it('sends cards and a contract in one write, or in two to a server of the first release', async () => {
  const writes = [];
  let paths = { '/api/dice/cardsets/{set}/save': {} };
  const store = createServer(({ method, url }, response) => {
    if (method !== 'GET') writes.push(`${method} ${url}`);
    response.writeHead(method === 'PUT' ? 503 : 200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ paths, added: 1, replaced: 0, unchanged: 0 }));
  });
  await new Promise((resolve) => store.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void store.close());
  const args = ['--contract', 'clutch', '--server', `http://127.0.0.1:${store.address().port}`];

  expect((await push('a', JSON.stringify(batter()), args)).code).toBe(0);
  expect(writes.splice(0)).toEqual(['POST /api/dice/cardsets/a/save']);
  paths = {};
  expect((await push('a', JSON.stringify(batter()), args)).stderr).toMatch(/the cards are stored, but/);
  expect(writes).toEqual(['POST /api/dice/cardsets/a/import', 'PUT /api/dice/cardsets/a']);
});

it('takes the token from the link that the server prints', async () => {
  const link = `${server.url}/studio#token=${OPERATOR_TOKEN}`;
  const args = ['dice', 'push', '-', '--server', link, '--set', 'linked'];
  const { stdout } = await cardmill(args, {
    input: JSON.stringify([batter()], null, 2),
    env: { CARDMILL_OPERATOR_TOKEN: '' },
  });
  expect(stdout).toMatch(/linked +1 +0 +0/);
});

it('says what is wrong, and then has stored and overwritten nothing', async () => {
  const good = JSON.stringify(batter());
  const out = join(scratchFolder(), 'cards.jsonl');
  writeFileSync(out, 'earlier');
  const failures = [
    [await push('none', good, [], 'wrong'), /refused the operator's token/],
    [await push('none', good, [], ''), /Set CARDMILL_OPERATOR_TOKEN/],
    [await push('none', good, ['--contract', 'clutsh']), /Did you mean "clutch"/],
    [
      await push('none', `${good}\n\n${JSON.stringify(monster({ kind: 'batter' }))}`, [
        '--contract',
        'clutch',
      ]),
      /:3: Grey Wolf: .* not an outcome/,
    ],
    [await pull('none', '--out', out), /no card set "none"/],
  ];
  for (const [{ code, stderr }, reason] of failures)
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(reason) });
  expect(readFileSync(out, 'utf8')).toBe('earlier');
});

it('bounds what a stranger can ask of preview', async () => {
  const preview = async (record) =>
    (await fetch(`${server.url}/api/dice/preview`, { method: 'POST', body: JSON.stringify(record) })).status;
  expect(await preview({ ...BATTER, padding: 'x'.repeat(70_000) })).toBe(413);
  const statuses = [];
  while (statuses.length < 1000 && statuses.at(-1) !== 429) statuses.push(await preview({}));
  expect(statuses.at(-1)).toBe(429);
});
