// @module-tag chromium
/** Faults that other games have shipped. */
import { expect, test } from 'vitest';
import {
  aSecondLater,
  button,
  move,
  newPlayer,
  stateOf,
  stepOf,
  total,
  useGame,
  win,
} from '../support/play.ts';

const game = useGame();
const start = (options) => newPlayer(game.browser, game.server.url, options);
const state = (page) => stateOf(page, game.server);
const endTurn = (page) => move(page, () => page.keyboard.press('e'));
const picture = (page) =>
  page.locator('.hand, .health, .intent, .pool-orb, .battlefield .log').allTextContents();

test('a double click ends one turn, even when the answer comes between its halves', async () => {
  const page = await start();
  await button(page, 'End turn').dblclick();
  await page.getByText('Round 2', { exact: true }).waitFor();
  expect((await state(page)).battle.round).toBe(2);

  // The times are given, so that a slow machine can't stretch the double click into two clicks.
  const mouse = await page.context().newCDPSession(page);
  const { x, y } = await button(page, 'End turn').boundingBox();
  const click = async (clickCount, timestamp) => {
    for (const type of ['mousePressed', 'mouseReleased']) {
      await mouse.send('Input.dispatchMouseEvent', {
        type,
        button: 'left',
        x: x + 20,
        y: y + 20,
        clickCount,
        timestamp,
      });
    }
  };
  const now = Date.now() / 1000 + 1;
  await click(1, now);
  await page.getByText('Round 3', { exact: true }).waitFor();
  await click(2, now + 0.4);
  expect((await state(page)).battle.round).toBe(3);
  await click(1, now + 2);
  await page.getByText('Round 4', { exact: true }).waitFor();
  expect((await state(page)).battle.round).toBe(4);
});

test('a reward is paid once, however it is claimed, left, re-entered and reloaded', async () => {
  const page = await start();
  await win(page, { hasten: game.server });
  await button(page, 'World map').click();
  await page.locator('.map').waitFor();
  await page.goBack();
  await page.locator('.result').waitFor();
  expect((await state(page)).packs).toHaveLength(1);

  await button(page, 'Open the pack').dblclick();
  const pulled = async () => {
    await page.getByText('They are in your collection').waitFor();
    return page.locator('.pull .card-name').allTextContents();
  };
  const cards = await pulled();
  await page.reload();
  expect(await pulled()).toEqual(cards);
  await page.getByRole('link', { name: 'To the map' }).click();
  await page.locator('.map').waitFor();
  await page.goBack();
  expect(await pulled()).toEqual(cards);
  const { collection, packs, stages } = await state(page);
  expect([total(collection), packs.length, stages[0].wins]).toEqual([50, 0, 1]);
});

test('a battle and its log outlive a reload and a restart of the server', async () => {
  const page = await start();
  await endTurn(page);
  // These profiles ask for reduced motion, so the turn is over at once.
  expect(await page.evaluate(() => document.getAnimations().length)).toBe(0);
  const before = await picture(page);
  await page.reload();
  await expect.poll(() => picture(page), { timeout: 20_000 }).toEqual(before);

  await game.server.kill();
  await page.getByText('Connection lost').waitFor();
  expect(await page.locator('.connection').textContent()).toBe('Reconnecting…');
  expect(
    await page.locator('.held, .pool, .bend, .end-turn').and(page.locator('[aria-disabled=false]')).count(),
  ).toBe(0);
  await page.keyboard.press('e');
  await game.server.restart();
  await page.getByText('Connection restored').waitFor();
  expect((await state(page)).battle.round).toBe(2);
  expect(await picture(page)).toEqual(before);
  await endTurn(page);
});

test('three reconnects make no move, and a move whose answer was lost is made once', async () => {
  const line = { sockets: [], acts: 0, cutAnswers: 0 };
  const before = (page) =>
    page.routeWebSocket('**/ws', (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((frame) => {
        if (frame.includes('battle.act')) line.acts++;
        server.send(frame);
      });
      server.onMessage((frame) => {
        if (frame.includes('"state"')) line.sockets.push(socket);
        if (!frame.includes('"legal"') || line.cutAnswers === 0) return socket.send(frame);
        line.cutAnswers--;
        socket.close();
      });
    });
  const page = await start({ before });
  for (let cuts = 1; cuts <= 3; cuts++) {
    await line.sockets.at(-1).close();
    await expect.poll(() => line.sockets.length, { timeout: 20_000 }).toBe(cuts + 1);
  }
  expect([line.acts, (await state(page)).battle.step]).toEqual([0, 0]);

  line.cutAnswers = 1;
  await button(page, 'End turn').click();
  await page.getByText('Round 2', { exact: true }).waitFor();
  expect([line.acts, (await state(page)).battle.step]).toEqual([2, 1]);
  await page.locator('.log-move').waitFor();
  await endTurn(page);
});

test('a tab sent to the background in mid-animation doesn’t lock the game, and follows another tab', async () => {
  const page = await start({ reducedMotion: 'no-preference', before: (page) => page.clock.install() });
  const setHidden = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, hidden);
  // A hidden tab gets no frames and hardly any timers. A paused clock gives it none at all.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await page.keyboard.press('e');
  const label = () => page.locator('.end-turn').textContent();
  await expect.poll(label, { timeout: 20_000 }).toBe('Skip');
  await setHidden(true);
  await expect.poll(label, { timeout: 20_000 }).toBe('End turn');
  // A press meant for Skip that comes a moment late ends no turn.
  await aSecondLater(page);
  await page.keyboard.press('e');
  await page.clock.runFor(1000);
  expect(await stepOf(page)).toBe(1);
  await page.clock.resume();

  const other = await page.context().newPage();
  await other.emulateMedia({ reducedMotion: 'reduce' });
  await other.goto(game.server.url);
  await endTurn(other);
  await expect.poll(() => stepOf(page), { timeout: 20_000 }).toBe(2);
  await setHidden(false);
  await endTurn(page);
  expect((await state(page)).battle.round).toBe(4);
});
