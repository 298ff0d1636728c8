// @module-tag chromium
/** One account in several tabs and browsers, and several accounts in one browser. */
import { expect, onTestFinished, test } from 'vitest';
import {
  button,
  idlePlayer,
  offPage,
  section,
  socketTap,
  stateOf,
  total,
  useGame,
  visit,
} from '../support/play.ts';

const game = useGame({ server: { args: ['--ip-login', 'opt-in'] } });
const state = (page) => stateOf(page, game.server);
const agree = (page) => page.locator('dialog .actions button').last().click();
const firstPack = async () => (await (await fetch(`${game.server.url}/api/game`)).json()).stages[0].pack.type;

async function giveKey(page, key) {
  await page.getByRole('textbox').fill(key);
  await button(page, 'Sign in').click();
  await button(page, 'No thanks').click();
}

/** The same account in another browser. */
async function otherDevice(page, hash, options = {}) {
  const storageState = { cookies: await page.context().cookies(), origins: [] };
  return visit(game.browser, `${game.server.url}/#/${hash}`, { ...options, storageState });
}

async function newAccount(page) {
  return (await page.request.post(`${game.server.url}/api/session`, { data: { fresh: true } })).json();
}

test('a tab follows a sign-in in another, drops its question, and is refused if it missed the news', async () => {
  const stranger = await (
    await fetch(`${game.server.url}/api/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"fresh":true}',
    })
  ).json();
  const first = await idlePlayer(game, 'account');
  await button(first, 'Make a new key').click();
  const second = await first.context().newPage();
  await second.goto(`${game.server.url}/#/account`);
  await button(second, 'Sign in with a key').click();
  await giveKey(second, stranger.privkey);
  await first.getByText(stranger.account.id).waitFor();
  expect(await first.locator('dialog').count()).toBe(0);

  const third = await newAccount(first);
  const [answer] = await Promise.all([first.waitForResponse(/export/), button(first, 'Export').click()]);
  expect(answer.status()).toBe(409);
  await first.getByText(third.account.id).waitFor();
});

test('a replaced key is never shown, and only a browser that holds the key can mark it saved', async () => {
  const first = await visit(game.browser, game.server.url);
  await button(first, 'New account').click();
  await first.locator('.battle').waitFor();
  await first.goto(`${game.server.url}/#/account`);
  const dead = await first.locator('.key').textContent();
  await button(first, 'Remember this address').click();
  await agree(first);
  await button(first, 'Forget 1 address').waitFor();

  const byAddress = await visit(game.browser, `${game.server.url}/#/account`);
  await button(byAddress, 'Play').click();
  await byAddress.getByText('this browser doesn’t hold it').waitFor();
  expect(await button(byAddress, 'I have saved it').count()).toBe(0);
  await button(first, 'Forget 1 address').click();

  // The key is replaced without this page's knowing.
  const { privkey } = await (
    await first.request.post(`${game.server.url}/api/account/key`, { data: {} })
  ).json();
  await first.getByText('this browser doesn’t hold it').waitFor();
  expect(await first.evaluate(() => JSON.stringify(localStorage))).not.toContain(dead);
  expect(await button(first, 'I have saved it').count()).toBe(0);

  await button(first, 'Sign in with a key').click();
  await giveKey(first, privkey);
  await section(first, 'Account');
  expect(await first.locator('.key').textContent()).toBe(privkey);
  await button(first, 'I have saved it').click();
  await first.getByText('You have saved your key').waitFor();
});

test('old edits ask before they overwrite another device’s save, and the chosen deck is chosen everywhere', async () => {
  const tap = socketTap();
  const laptop = await idlePlayer(game, 'decks', { before: tap.before });
  await laptop.getByLabel('Deck name').fill('From the laptop');
  // The laptop hears nothing of the phone's save, so it is the server that must refuse.
  tap.rewrite = (message) => (message.type === 'changed' ? { type: 'world' } : message);
  const phone = await otherDevice(laptop, 'decks');
  await phone.getByLabel('Deck name').fill('From the phone');
  await button(phone, 'Save').click();
  await phone.getByText('Deck saved').waitFor();

  await button(laptop, 'Save').click();
  await button(laptop, 'Cancel').click();
  await laptop.reload();
  await laptop.getByText('saved on another device').waitFor();
  await button(laptop, 'Save').click();
  await button(laptop, 'Save as a copy').click();
  await laptop.getByText('You will fight with it').waitFor();
  const { decks } = await state(laptop);
  expect(decks.map(({ name }) => name)).toEqual(['From the phone', 'From the laptop copy']);
  await section(phone, 'World');
  await expect.poll(() => phone.getByLabel('Deck', { exact: true }).inputValue()).toBe(decks[1].id);
});

test('Open all takes a hundred packs a command and shows its progress, and another tab catches up', async () => {
  const [tap, otherTap] = [socketTap(), socketTap()];
  const page = await idlePlayer(game, 'packs', {
    gift: { pack: await firstPack(), count: 250 },
    before: tap.before,
  });
  const other = await otherDevice(page, 'packs', { before: otherTap.before });
  await button(other, 'Open all 250').waitFor();
  tap.held = true;
  await button(page, 'Open all 250').click();
  await page.getByText('Opened 0 of 250 packs').waitFor();
  tap.release();
  await page.getByText('1,250 cards').waitFor();
  await other.getByText('No unopened packs').waitFor();
  expect(total((await state(page)).collection)).toBe(45 + 1250);
  expect(tap.count('packs.open')).toBe(3);
  expect(otherTap.count('sync')).toBeLessThanOrEqual(4);
});

test('a pack that the host retried shows what it held, and its screen later admits what was salvaged', async () => {
  const page = await idlePlayer(game, 'packs', { gift: { pack: await firstPack() } });
  const makeAvailable = (from, to, available) =>
    game.server.operator('POST', '/api/operator/availability', { changes: [{ from, to, available }] });
  onTestFinished(() => game.server.operator('DELETE', '/api/operator/availability'));
  await makeAvailable(1, 20_000, false);
  await button(page, 'Open').click();
  await page.getByRole('alert').waitFor();
  await makeAvailable(900, 1000, true);
  const [{ reference }] = (await game.server.operator('GET', '/api/operator/incidents')).body.incidents;
  await game.server.operator('POST', `/api/operator/incidents/${reference}/retry`, {});
  await button(page, 'See what it held').click();
  await page.getByText('They are in your collection').waitFor();
  expect((await state(page)).retried).toEqual([]);

  const cards = {};
  for (const number of await page.locator('.pull .card-foot > :last-child').allTextContents())
    cards[number] = (cards[number] ?? 0) + 1;
  await offPage(page, game.server, (ask) =>
    ask({ type: 'cards.salvage', request: crypto.randomUUID(), cards }),
  );
  await page.reload();
  await page.getByText('You have since salvaged them all').waitFor();
});

test('a second battle doesn’t fetch the setup parts that the first one brought', async () => {
  const tap = socketTap();
  const setups = [];
  tap.rewrite = (message) => {
    if (message.battle?.setup) setups.push(message.battle.setup);
    return message;
  };
  const page = await idlePlayer(game, 'world', { before: tap.before });
  await button(page, 'Fight').click();
  await button(page, 'Give up').click();
  await agree(page);
  await button(page, 'Try again').press('Enter');
  await page.locator('.result').waitFor({ state: 'detached' });
  expect(await page.locator('.held .card-name').count()).toBeGreaterThan(0);
  expect(setups.map((setup) => 'cards' in setup)).toEqual([true, false]);
});
