/** A player with thousands of packs and every card, under the server's usual rate limits. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import { newPlayer } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { copiesIn, PATIENTLY } from './support.ts';

let server;
beforeAll(async () => {
  server = await startServer({ rateLimit: true });
});
afterAll(() => server?.stop());

async function veteran(thousandsOfPacks, cards?) {
  const player = await newPlayer(server.url);
  const { pack } = (await player.browser.request('GET', '/api/game')).body.stages[0];
  const grant = (gift) => server.operator('POST', '/api/operator/grants', { account: player.id, ...gift });
  for (let count = 0; count < thousandsOfPacks; count++) await grant({ pack: pack.type, count: 1000 });
  if (cards) await grant({ cards });
  return player;
}

test('opens 1,000 packs in ten commands, while a second tab that syncs at each push catches up', async () => {
  const { tab, browser } = await veteran(1);
  const other = await browser.connect();
  let shown;
  other.socket.on('message', async (data) => {
    if (JSON.parse(data).type === 'changed') shown = await other.state();
  });
  const ids = (await tab.state()).packs.map(({ id }) => id);
  for (let at = 0; at < ids.length; at += 100) {
    const { opened, failed } = await tab.must('packs.open', { packs: ids.slice(at, at + 100) });
    expect([opened.length, failed]).toEqual([100, []]);
  }
  await expect.poll(() => shown && [shown.packs, copiesIn(shown.collection)], PATIENTLY).toEqual([[], 5045]);
  expect(other.pushes.length).toBeLessThanOrEqual(10);
});

test('with 5,000 packs and every card, a client that waits for each answer is never refused', async () => {
  const { tab, browser } = await veteran(5, 'all');
  // Six of these answers cost half as much again as an account may have in hand.
  for (let count = 0; count < 5; count++) await tab.must('sync');
  const reloaded = await browser.connect();
  const { stages, decks } = await reloaded.state();
  await reloaded.must('battle.start', { stage: stages[0].id, deck: decks[0].id });
});
