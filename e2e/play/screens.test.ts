// @module-tag chromium
/** The screens do what they show, through outages, on small phones and by keyboard. */
import { expect, test } from 'vitest';
import {
  aSecondLater,
  button,
  idlePlayer,
  move,
  newPlayer,
  outOfReach,
  PHONE,
  section,
  socketTap,
  stateOf,
  total,
  useGame,
} from '../support/play.ts';

const game = useGame();
const state = (page) => stateOf(page, game.server);
const start = (options) => newPlayer(game.browser, game.server.url, options);

test('salvage keeps as many copies as the screen says, whichever is chosen first', async () => {
  const page = await idlePlayer(game, 'packs', { gift: { cards: { '00100': 9, '00101': 3 } } });
  await button(page, 'Choose cards').click();
  await page.locator('.card-slot').first().waitFor();
  await button(page, 'Pick all shown').click();
  await page.getByLabel('Copies to keep').selectOption('4');
  await button(page, /^Salvage 5 /).click();
  await page.locator('dialog .danger').click();
  await page.getByText('Salvaged for').waitFor();
  expect((await state(page)).collection).toMatchObject({ '00100': 4, '00101': 3 });
});

test('on a slow server Buy waits and buys once, and the page stops claiming to be online', async () => {
  const tap = socketTap();
  const page = await idlePlayer(game, 'packs', { gift: { currency: 10_000 }, before: tap.before });
  const buy = button(page, /^Buy for/).first();
  tap.held = true;
  for (let presses = 0; presses < 3; presses++) {
    await aSecondLater(page);
    await buy.click({ force: true });
  }
  expect(await buy.getAttribute('aria-busy')).toBe('true');
  await page.getByText('No answer yet').waitFor();
  tap.release();
  await page.getByText('Online', { exact: true }).waitFor();
  await button(page, 'Open').waitFor();
  expect([tap.count('shop.buy'), (await state(page)).packs.length]).toEqual([1, 1]);
});

test('a double click on a deck’s last copy removes that card alone, and Save is next to the grid', async () => {
  const page = await idlePlayer(game, 'decks');
  const single = page.locator('.deck-list li', { has: page.locator('.copies', { hasText: /^1$/ }) });
  await single.first().locator('.less').dblclick();
  expect(await page.locator('.deck-count b').textContent()).toBe('44');

  await page.locator('.card-grid .card-slot').first().focus();
  for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await button(page, 'Saved').waitFor();
  await page.locator('.card-grid .card-slot').first().press('Delete');
  await page.keyboard.press('Control+s');
  await expect.poll(async () => total((await state(page)).decks[0].cards)).toBe(43);
});

test('help and a screen first opened during an outage appear when it ends, with no reload', async () => {
  const page = await idlePlayer(game, 'world');
  await page.evaluate(() => Object.assign(window, { sameVisit: true }));
  await game.server.kill();
  await section(page, 'Decks');
  await button(page, 'Help and settings').click();
  await page.locator('dialog').getByText('can’t be reached').waitFor();
  await game.server.restart();
  await page.getByRole('tab', { name: 'Keywords' }).waitFor();
  expect(await page.getByRole('link', { name: 'All licences' }).getAttribute('href')).toBe('/licenses.txt');
  await button(page, 'Close').click();
  await page.locator('.card-grid .card').first().waitFor();
  expect(await page.evaluate(() => window.sameVisit)).toBe(true);
});

test('a screen whose code was on its way when an outage began appears by itself when it ends', async () => {
  const page = await idlePlayer(game, 'world');
  let isDown = false;
  await page.route(/\.js$/, (route) => {
    isDown ||= route.request().url().includes('lobby');
    return isDown ? route.abort() : route.continue();
  });
  await section(page, 'Runs');
  await page.getByText('can’t be reached').waitFor();
  await page.unrouteAll();
  await button(page, 'Start at stake 0').waitFor();
});

test('on small phones, either way up, a turn needs no scrolling and every control fits a finger', async () => {
  const page = await start(PHONE);
  const controls = '.held, .pool, .bend, .tokens, .read-card, .pile, .battle .button';
  for (const round of [1, 2]) {
    await page.getByRole('complementary', { name: 'Tip' }).waitFor();
    for (const viewport of [
      { width: 844, height: 390 },
      { width: 360, height: 640 },
    ]) {
      await page.setViewportSize(viewport);
      expect(await outOfReach(page, controls), `round ${round} at ${viewport.width}`).toEqual([]);
    }
    await move(page, () => button(page, 'End turn').tap());
  }
  await page.goto(`${game.server.url}/#/decks`);
  const foot = page.locator('.card-foot').first();
  expect(
    await foot.evaluate((text) => Number.parseFloat(getComputedStyle(text).fontSize)),
  ).toBeGreaterThanOrEqual(11);
  expect(
    await outOfReach(
      page,
      '.top-bar :is(a, button), .filters :is(button, select, input), .editor-save button',
    ),
  ).toEqual([]);
});

test('a hovered card leaves the energy in view', async () => {
  const page = await start();
  const card = page.locator('.held').nth(2);
  await card.hover();
  const energy = await page.locator('.pool-name').nth(2).boundingBox();
  expect((await card.boundingBox()).y).toBeGreaterThanOrEqual(energy.y + energy.height);
});

test('the lit cell shows the damage that the intent shows, and a heal doesn’t look like Block', async () => {
  const tap = socketTap();
  // The first monster's moves become a flurry, a heal and a Block, and it has rolled the flurry with 3 Might.
  tap.rewrite = (message) => {
    const { setup, intent } = message.battle ?? {};
    if (!setup) return message;
    const rolled = setup.monster.moves.find(({ id }) => id === intent.move);
    const [heal, block] = setup.monster.moves.filter((other) => other !== rolled);
    Object.assign(rolled, { kind: 'attack', effects: [{ op: 'damage', amount: 9, times: 3 }] });
    Object.assign(heal, {
      name: 'Mend',
      kind: 'defend',
      icon: 'shield',
      effects: [{ op: 'heal', amount: 6 }],
    });
    Object.assign(block, {
      name: 'Hide',
      kind: 'defend',
      icon: 'shield',
      effects: [{ op: 'block', amount: 6 }],
    });
    Object.assign(intent, { damage: 36, hits: 3 });
    return message;
  };
  const page = await start({ ...PHONE, before: tap.before });
  expect(await page.locator('td.lit .rolled b, .intent .harm').allTextContents()).toEqual(['12×3', '12×3']);
  const [heal, block] = await Promise.all(
    ['Mend:', 'Hide:'].map((name) =>
      page
        .locator('.dice-result', { hasText: name })
        .first()
        .evaluate((cell) => [
          getComputedStyle(cell).backgroundColor,
          cell.querySelector('.icon').style.cssText,
        ]),
    ),
  );
  expect(heal[0]).not.toBe(block[0]);
  expect(heal[1]).not.toBe(block[1]);
});

test('the collection lists all that is owned, and what is new until it is marked as seen', async () => {
  const { stages } = await (await fetch(`${game.server.url}/api/game`)).json();
  const page = await idlePlayer(game, 'packs', { gift: { pack: stages[5].pack.type } });
  const before = (await state(page)).collection;
  await button(page, 'Open').click();
  await page.getByText('They are in your collection').waitFor();
  const owned = Object.keys((await state(page)).collection);

  await section(page, 'Collection');
  await page.getByRole('link', { name: 'All that you own' }).click();
  await page.getByText(`${owned.length} cards`, { exact: true }).waitFor();
  await page.goBack();
  await page.getByRole('link', { name: 'New cards' }).click();
  await button(page, 'Mark as seen').waitFor();
  const listed = await page.locator('.card-foot > :last-child').allTextContents();
  expect(listed.toSorted()).toEqual(owned.filter((number) => !before[number]).toSorted());
  await button(page, 'Mark as seen').click();
  await page.getByText('Nothing new').waitFor();
});
