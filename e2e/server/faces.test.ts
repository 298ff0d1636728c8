import { expect, test } from 'vitest';
import { serverForTest } from './support.ts';

test('a long list of cards comes whole, zipped or not, and not again to a client that has it', async () => {
  const server = await serverForTest();
  const ask = (headers, to = 2000) => fetch(`${server.url}/api/cards?from=1&to=${to}`, { headers });
  const zipped = await ask({ 'accept-encoding': 'gzip' });
  const plain = await ask({ 'accept-encoding': 'identity' });
  expect([zipped, plain].map(({ headers }) => headers.get('content-encoding'))).toEqual(['gzip', null]);
  const { cards } = await zipped.json();
  expect(cards.map(({ number }) => Number(number))).toEqual(Array.from({ length: 2000 }, (_, at) => at + 1));
  expect(await plain.json()).toEqual({ cards });
  expect(await (await ask({}, 200)).json()).toEqual({ cards: cards.slice(0, 200) });

  const held = { 'if-none-match': zipped.headers.get('etag') };
  expect([(await ask(held)).status, (await ask(held, 1999)).status]).toEqual([304, 200]);
  const changes = [{ from: 1999, to: 1999, available: false }];
  await server.operator('POST', '/api/operator/availability', { changes });
  expect((await (await ask(held)).json()).cards[1998].available).toBe(false);
});
