/** One suite for both databases. Its parts share the servers, which are slow to start, but no accounts. */
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, describe, expect, test } from 'vitest';
import { operatorCases } from './operator.cases.ts';
import { playCases } from './play.cases.ts';
import { signInCases } from './sign-in.cases.ts';
import { onBothDatabases } from './support.ts';

const hook = { received: [], refused: new Set() };
const hookServer = createServer(async (request, response) => {
  const body = await json(request);
  if (hook.refused.has(body.text)) hook.received.push(body);
  else response.statusCode = 503;
  hook.refused.add(body.text);
  response.end();
}).listen(0, '127.0.0.1');
await once(hookServer, 'listening');
afterAll(() => void hookServer.close());

onBothDatabases(
  (site) => {
    describe('play', () => playCases(site));
    describe('signing in', () => signInCases(site));
    describe('the operator', () => operatorCases(site, hook));

    test('after all that the books balance, and a planted card is found', async () => {
      const { id } = await site.player();
      expect(await site.admin('check')).toMatchObject({
        code: 0,
        stdout: expect.stringContaining('The books balance'),
      });
      await site.query(`update collections set copies = 3 where account_id = '${id}' and card = '00001'`);
      expect(await site.admin('books')).toMatchObject({
        code: 1,
        stdout: expect.stringContaining(`${id}: the collection`),
      });
      expect(site.server.log + site.twin.log).not.toContain('"fault"');
    });
  },
  {
    args: [
      '--trust-proxy',
      '127.0.0.0/8',
      '--incident-webhook',
      `http://127.0.0.1:${hookServer.address().port}/`,
    ],
  },
);
