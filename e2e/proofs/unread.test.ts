import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { PATIENTLY } from '../server/support.ts';
import { visitor } from '../support/player.ts';
import { OPERATOR_TOKEN, startServer } from '../support/server.ts';

let server;
beforeAll(async () => {
  server = await startServer({ args: ['--trust-proxy', '127.0.0.1'] });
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
  const sockets = Array.from({ length: 9 }, () => send(request.repeat(4)).pause());
  await expect.poll(metrics, { ...PATIENTLY, interval: 300 }).toContain('reason="unread-output"');

  const statusFor = async (client) => (await client.request('GET', '/api/cards?from=1&to=200')).status;
  await expect.poll(() => statusFor(hoarder).catch(() => 'dropped'), PATIENTLY).toBe('dropped');
  expect(await statusFor(from('10.0.0.2'))).toBe(200);
  for (const socket of sockets) socket.destroy();
  await expect.poll(() => statusFor(hoarder), PATIENTLY).toBe(200);
});
