import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY } from '../server/support.ts';
import { newPlayer, visitor } from '../support/player.ts';
import { OPERATOR_TOKEN, startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer({ args: ['--trust-proxy', '127.0.0.1'], rateLimit: true });
});
afterAll(() => server.stop());

const metrics = async () =>
  (await visitor(server.url, { authorization: `Bearer ${OPERATOR_TOKEN}` }).request('GET', '/metrics')).body;
const get = (path, ...headers) =>
  [`GET ${path} HTTP/1.1`, 'host: localhost', ...headers, '\r\n'].join('\r\n');
function send(requests) {
  const socket = connect(server.port, '127.0.0.1').on('error', () => {});
  socket.write(requests);
  return socket;
}

test('a few pipelined requests are answered in order, and a heap of them is dropped', async () => {
  const answers = await text(send(get('/healthz').repeat(10) + get('/nowhere', 'connection: close')));
  expect(answers.match(/(?<=HTTP\/1.1 )\d+/g)).toEqual([...Array(10).fill('200'), '404']);
  expect(
    (await text(send(get('/healthz').repeat(100))).catch(() => '')).split('HTTP/1.1').length,
  ).toBeLessThan(18);
  expect(await metrics()).toContain('dropped_total{reason="flooding"} 1');
});

test('an address that leaves long answers unread gets no more until it lets go, and others do', async () => {
  const from = (address) => visitor(server.url, { 'x-forwarded-for': address });
  const hoarder = from('10.0.0.1');
  const { account } = await hoarder.signIn();
  await server.operator('POST', '/api/operator/grants', { account: account.id, cards: 'all' });
  const request = get('/api/collection/cards', 'x-forwarded-for: 10.0.0.1', `cookie: ${hoarder.cookie}`);
  const sockets = Array.from({ length: 40 }, () => send(request).pause());
  await expect.poll(metrics, { timeout: 150_000, interval: 300 }).toContain('reason="unread-output"');

  const statusFor = async (client) => (await client.request('GET', '/api/cards?from=1&to=200')).status;
  await expect.poll(() => statusFor(hoarder).catch(() => 'dropped'), PATIENTLY).toBe('dropped');
  expect(await statusFor(from('10.0.0.2'))).toBe(200);
  for (const socket of sockets) socket.destroy();
  await expect.poll(() => statusFor(hoarder), PATIENTLY).toBe(200);
});

test('nesting, frames and bodies are taken up to their limits, and no further', async () => {
  const { tab, browser, id } = await newPlayer(server.url);
  const nested = (depth) => JSON.parse('['.repeat(depth) + ']'.repeat(depth));
  const tooDeep = { code: 'bad-request', message: expect.stringContaining('32 deep') };
  await tab.must('ping', { junk: nested(31) });
  tab.socket.send(JSON.stringify({ id: 'deep', type: 'ping', junk: nested(32) }));
  await tab.must('ping');
  expect(tab.pushes).toEqual([{ id: null, ok: false, error: tooDeep }]);

  const signIn = (junk) => browser.request('POST', '/api/session', { junk });
  expect((await signIn(nested(32))).body.error).toMatchObject(tooDeep);
  expect([(await signIn('x'.repeat(16_000))).status, (await signIn('x'.repeat(17_000))).status]).toEqual([
    200, 413,
  ]);
  const cards = Object.fromEntries(
    Array.from({ length: 20_000 }, (_, at) => [`${at + 1}`.padStart(5, '0'), 0]),
  );
  expect(
    (await server.operator('POST', '/api/operator/grants', { account: id, cards, currency: 1 })).status,
  ).toBe(200);

  for (let frames = 0; frames < 255; frames++) tab.socket.send(' ', { fin: false });
  await tab.must('ping');
  for (let frames = 0; frames < 257; frames++) tab.socket.send(' ', { fin: false });
  expect(await tab.closed).toBe(1008);
});

test('an account that was thrown out for flooding has to wait', async () => {
  const { tab, browser } = await newPlayer(server.url);
  for (let sent = 0; sent < 60; sent++) tab.socket.send(' '.repeat(200_000));
  await tab.closed;
  const upgrade = visitor(server.url, { cookie: browser.cookie });
  expect((await upgrade.request('GET', '/ws')).body.error.retryAfterMs).toBeGreaterThan(1000);
});
