// @module-tag chromium
import { expect, onTestFinished, test } from 'vitest';
import { barriers, button, idlePlayer, PHONE, section, stateOf, total, useGame } from '../support/play.ts';

const game = useGame();
const state = (page) => stateOf(page, game.server);
const fetchJson = async (path) => (await fetch(game.server.url + path)).json();
const firstPack = async () => (await fetchJson('/api/game')).stages[0].pack;
const shownNumbers = (page) => page.locator('.card-grid .card-foot > :last-child').allTextContents();

test('a deck’s name stays text, and unsaved work outlives a reload', async () => {
  const name = '<img src=x onerror="document.title=\'owned\'">';
  const page = await idlePlayer(game, 'decks');
  await page.getByLabel('Deck name').fill(name);
  await page.locator('.deck-list .less').first().click();
  await page.reload();
  expect(await page.getByLabel('Deck name').inputValue()).toBe(name);
  expect(await page.locator('.deck-count b').textContent()).toBe('44');
  await button(page, 'Save').click();
  await button(page, 'Saved').waitFor();
  expect((await state(page)).decks[0].name).toBe(name);

  await button(page, 'Copy').click();
  await button(page, 'Delete').click();
  expect(await page.locator('dialog p').textContent()).toContain(name);
  await page.locator('dialog .danger').click();
  await section(page, 'World');
  expect(await page.getByLabel('Deck', { exact: true }).textContent()).toBe(`${name} (44)`);
  expect(await page.locator('img').count()).toBe(0);
  expect(await page.title()).not.toBe('owned');
});

test('a deck is checked before it is saved, and goes out and in as text', async () => {
  const page = await idlePlayer(game, 'decks');
  const importing = async (change) => {
    await button(page, /^Text/).click();
    const box = page.locator('dialog textarea');
    await box.fill(change(await box.inputValue()));
    await button(page, 'Import').click();
  };
  await importing((text) => text);
  await button(page, 'Save').click();
  await button(page, 'Saved').waitFor();
  const [starter, imported] = (await state(page)).decks;
  expect(imported.cards).toEqual(starter.cards);

  await importing(() => '2 00001\n3 19999');
  expect(await page.locator('.editor-save').textContent()).toMatch(/Add 35.*19999/);
  expect(await button(page, 'Save').isDisabled()).toBe(true);
  await importing(() => '2 00001\nwhat is this');
  expect(await page.getByRole('alert').textContent()).toContain('line 2');
});

test('with all 20,000 cards, the editor draws only those in view, searches them all and suggests a deck', async () => {
  const page = await idlePlayer(game, 'decks', { gift: { cards: 'all' } });
  await page.getByText('20,000 cards').waitFor();
  await page.locator('.card-grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
  await expect.poll(() => shownNumbers(page), { timeout: 20_000 }).toContain('20000');
  expect((await shownNumbers(page)).length).toBeLessThan(70);

  const [card] = (await fetchJson('/api/cards?numbers=17345')).cards;
  await page.getByRole('searchbox').fill(card.name.toUpperCase());
  await expect.poll(() => shownNumbers(page), { timeout: 20_000 }).toContain('17345');
  await page.getByRole('searchbox').fill('');
  for (const colour of ['Moss', 'Gilt']) await button(page, colour).click();
  await page.getByText('5,000 cards').waitFor();

  await button(page, 'Suggest').click();
  for (const name of [/^Moss/, /^Gilt/, /^Wane/]) await page.getByRole('checkbox', { name }).check();
  expect(await page.getByRole('checkbox', { name: /^Moss/ }).isChecked()).toBe(false);
  await page.getByRole('checkbox', { name: /^Gilt/ }).uncheck();
  await button(page, 'Build a new deck').click();
  await button(page, 'Save').click();
  await button(page, 'Saved').waitFor();
  const numbers = Object.keys((await state(page)).decks[1].cards);
  const { cards } = await fetchJson(`/api/cards?numbers=${numbers}`);
  expect(cards.filter(({ colours }) => colours.includes('wane')).length).toBeGreaterThan(cards.length / 2);
});

test('the collection shows progress, and the stage that drops a missing card', async () => {
  const page = await idlePlayer(game, 'collection', PHONE);
  const album = page.locator('.album').first();
  expect(await album.textContent()).toBe('Cinder7 of 2,000');
  expect(await barriers(page)).toEqual([]);
  await album.tap();
  await page.getByRole('searchbox').fill('01234');
  await page.locator('.card-slot', { hasText: '01234' }).tap();
  const named = await page.locator('dialog a').textContent();
  expect(await barriers(page)).toEqual([]);
  const stage = (await fetchJson('/api/game')).stages.find(({ name }) => name === named);
  expect(Math.abs(stage.pack.near - 1234)).toBeLessThanOrEqual(200);
});

test('a pack’s cards are owned before the animation, which can be skipped; the rest open together', async () => {
  const gift = { pack: (await firstPack()).type, count: 4 };
  const page = await idlePlayer(game, 'packs', { gift, reducedMotion: 'no-preference' });
  await page.clock.install();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await button(page, 'Open').dispatchEvent('click');
  await expect
    .poll(() => page.clock.runFor(20).then(() => page.locator('.torn').count()), { timeout: 20_000 })
    .toBe(1);
  expect(total((await state(page)).collection)).toBe(50);
  expect(await page.locator('.pull').count()).toBe(0);
  await button(page, 'Skip').dispatchEvent('click');
  expect(await page.locator('.pull').count()).toBe(5);
  await page.clock.resume();

  await section(page, 'Packs');
  await button(page, 'Open all 3').click();
  await page.getByText('15 cards').waitFor();
  expect(total((await state(page)).collection)).toBe(65);
});

test('salvage pays for a shop pack, and a double click buys one', async () => {
  const { offers, salvage } = (await fetchJson('/api/game')).shop;
  const spare = Math.ceil((offers[0].price * 2) / salvage);
  const page = await idlePlayer(game, 'packs', { ...PHONE, gift: { cards: { '00100': spare + 1 } } });
  expect(await barriers(page)).toEqual([]);
  await page.getByText('One card of each colour, from the first 100 numbers').waitFor();
  await button(page, 'Choose cards').tap();
  await page.locator('.card-slot').waitFor();
  await button(page, 'Pick all shown').tap();
  expect(await barriers(page)).toEqual([]);
  await button(page, /^Salvage \d/).tap();
  await page.locator('dialog .danger').tap();
  await button(page, /^Buy for/)
    .first()
    .dblclick();
  await button(page, 'Open').waitFor();
  const { collection, currency, packs } = await state(page);
  expect([collection['00100'], currency, packs.length]).toEqual([1, spare * salvage - offers[0].price, 1]);
});

test('a failed opening shows the notice and its reference and keeps the pack; a far-flung pull is marked', async () => {
  const page = await idlePlayer(game, 'packs', { gift: { pack: (await firstPack()).type } });
  const makeAvailable = (from, to, available) =>
    game.server.operator('POST', '/api/operator/availability', { changes: [{ from, to, available }] });
  onTestFinished(() => game.server.operator('DELETE', '/api/operator/availability'));
  await makeAvailable(1, 20_000, false);
  await button(page, 'Open').click();
  const notice = await page.getByRole('alert').textContent();
  const [incident] = (await game.server.operator('GET', '/api/operator/incidents')).body.incidents;
  expect(notice).toContain(incident.reference);
  expect(notice).toMatch(/administrator/);

  await makeAvailable(900, 1000, true);
  await button(page, 'Open').click();
  await page.getByText('They are in your collection').waitFor();
  expect(await page.getByText('Far-flung').count()).toBe(5);
});
