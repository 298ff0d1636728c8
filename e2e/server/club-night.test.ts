import { request } from 'node:http';
import { expect, test } from 'vitest';
import { cardmill } from '../support/cli.ts';
import { newPlayer, visitor } from '../support/player.ts';
import { serverForTest } from './support.ts';

const SMALL = ['--game', 'content/small-game'];
const limited = (...args) =>
  serverForTest({ rateLimit: true, args: [...SMALL, '--ip-login', 'opt-in', ...args] });
const signUp = (server) => visitor(server.url).request('POST', '/api/session', {});
const times = (count, act) => Promise.all(Array.from({ length: count }, act));
const statusesOf = (answers) => answers.map(({ status }) => status);

test('sixty newcomers behind one address get in at once, and a stream of them is stopped', async () => {
  const server = await limited();
  const member = await newPlayer(server.url);
  const arrive = async () => {
    const browser = visitor(server.url);
    const answers = [
      await browser.request('POST', '/api/session', {}),
      await browser.request('GET', '/api/collection/cards'),
    ];
    await (await browser.connect()).must('sync');
    return answers;
  };
  expect(new Set(statusesOf((await times(60, arrive)).flat()))).toEqual(new Set([200]));

  const more = [];
  for (let count = 0; count < 200; count++) more.push(await signUp(server));
  expect(statusesOf(more)).toEqual([...Array(39).fill(200), ...Array(161).fill(429)]);
  expect(Number(more.at(-1).headers['retry-after'])).toBeLessThanOrEqual(180);

  // Far more tries than the limit on sign-ins, and the member's key still works.
  expect((await visitor(server.url).signIn({ privkey: member.privkey })).account.id).toBe(member.id);
  const metrics = (await visitor(server.url).request('GET', '/metrics')).body;
  expect(metrics.match(/^cardmill_rate_limited_total.*/gm)).toEqual([
    'cardmill_rate_limited_total{limit="new-accounts"} 161',
  ]);
  expect(server.log).toMatch(/"limit":"new-accounts".*--limits new-accounts=/);
});

test('each limit is set by itself, and a refusal uses up no other', async () => {
  const server = await limited('--limits', 'new-accounts=2/1h, requests=6/1d, sockets=1, sign-ins=off');
  const { browser, privkey } = await newPlayer(server.url);
  await expect(browser.connect()).rejects.toThrow('429');
  const answers = [];
  for (let count = 0; count < 11; count++) answers.push(await signUp(server));
  expect(statusesOf(answers)).toEqual([200, ...Array(10).fill(429)]);
  // Of six requests, two accounts and two sockets have used four.
  const recover = () => visitor(server.url).request('POST', '/api/session', { privkey });
  expect(statusesOf([await recover(), await recover(), await recover()])).toEqual([200, 200, 429]);
});

test.each([
  ['new-acounts=5/1h', 'new-accounts'],
  ['new-accounts=5', 'new-accounts=100/5h'],
  ['sockets=5/1m', 'sockets=20'],
  ['commands=0/1s', 'commands=off'],
])('--limits %s is bad usage', async (limits, cure) => {
  const { code, stderr } = await cardmill(['serve', '--limits', limits]);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(cure) });
});

test('a client that offers HTTP/2 by Upgrade is answered in HTTP/1.1, body and all', async () => {
  const server = await serverForTest({ args: SMALL });
  const headers = {
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'http2-settings': 'AAMAAABkAAQCAAAAAAIAAAAA',
  };
  const statusOf = (method, path, body = undefined) =>
    new Promise((resolve, reject) => {
      request(server.url + path, { method, headers }, (response) =>
        response.resume().on('end', () => resolve(response.statusCode)),
      )
        .on('error', reject)
        .end(body);
    });
  // One kept-alive connection carries all three.
  expect(await statusOf('GET', '/healthz')).toBe(200);
  expect(await statusOf('POST', '/api/session', '{"privkey":"wrong"}')).toBe(401);
  expect(await statusOf('POST', '/api/session', '{}')).toBe(200);
});
