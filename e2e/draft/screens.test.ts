// @module-tag chromium
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchBrowser, seriousViolations } from '../support/browser.ts';
import { pictureSite } from '../support/pictures.ts';
import { aSecondLater, button, PHONE, press, visit } from '../support/play.ts';
import { startServer } from '../support/server.ts';
import { cubeText, QUICK_START } from './support.ts';

let server;
let browser;
beforeAll(async () => {
  [server, browser] = await Promise.all([startServer({ args: QUICK_START }), launchBrowser()]);
});
afterAll(() => Promise.all([browser.close(), server.stop()]));

const tiles = (page) => page.locator('.pack button.tile');
const heading = (page, name) => page.getByRole('heading', { name }).first().waitFor();

async function expectSound(page) {
  expect(await seriousViolations(page)).toEqual([]);
  expect(
    await page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth),
  ).toBe(0);
  expect(page.faults).toEqual([]);
}

async function confirmPick(page, name = 'Pick') {
  const old = await page.locator('.pick-bar').elementHandle();
  await aSecondLater(page);
  await press(page, button(page, name));
  await old.waitForElementState('hidden');
}

async function pick(page) {
  await press(page, tiles(page).first());
  if (await page.getByRole('dialog').isVisible()) await page.keyboard.press('Escape');
  await confirmPick(page);
}

async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button(page, name))]);
  return readFileSync(await download.path(), 'latin1');
}

test('two clicks from the title screen start a draft against bots, which a keyboard can play', async () => {
  const page = await visit(browser, server.url);
  await page.getByRole('link', { name: /draft/i }).click();
  await button(page, 'Draft against 7 bots').waitFor();
  await expectSound(page);
  await button(page, 'Draft against 7 bots').click();
  await heading(page, 'Leaders, pick 1');
  await page.keyboard.press('ArrowRight');
  const name = await tiles(page).nth(1).locator('b').first().innerText();
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await heading(page, 'Leaders, pick 2');
  expect(await page.locator('.pool .card-name').allInnerTexts()).toEqual([name]);
  await page.reload();
  await heading(page, 'Leaders, pick 2');
  await page.context().close();
});

test('a host and a guest on a phone draft a list through a restart, build, play and check the deal', async () => {
  const host = await visit(browser, `${server.url}/draft`);
  const list = `[Settings]\n{"cardsPerBooster": 4}\n[Cards]\n${cubeText(40).replaceAll('Newt', '<img src=x> Newt')}`;
  await host
    .getByLabel('Your own list')
    .setInputFiles({ name: 'newts.txt', mimeType: 'text/plain', buffer: Buffer.from(list) });
  await host.getByLabel('Your name').fill('Kim');
  await host.getByLabel('Seats').fill('3');
  await host.getByText('More options').click();
  await host.getByLabel('Packs each').fill('1');
  await button(host, 'Open a table for friends').click();
  const guest = await visit(
    browser,
    await host.getByLabel("Players' link", { exact: true }).inputValue(),
    PHONE,
  );
  await guest.getByLabel('Your name').fill('<i>Lee</i>');
  await press(guest, button(guest, 'Sit down'));
  await host.getByText('<i>Lee</i>').waitFor();
  await expectSound(guest);
  // The deal may already rest on a seat's randomness, so sitting down again must not change what the browser noted.
  const noted = () => guest.evaluate(() => localStorage['cardmill.draft.notes']);
  const firstNoted = await noted();
  await press(guest, button(guest, 'Stand up'));
  await press(guest, button(guest, 'Sit down'));
  await guest.getByText('You are in seat 2').waitFor();
  expect(await noted()).toBe(firstNoted);
  await button(host, 'Relaxed').click();
  await button(host, 'Start the draft').click();

  await pick(host);
  await pick(guest);
  await guest.getByRole('timer').waitFor();
  await press(guest, button(guest, /^To the sideboard/));
  await heading(guest, /^Sideboard/);
  await expectSound(guest);
  await server.restart();
  for (const page of [host, guest]) await page.getByText('Connection restored').waitFor();
  for (let round = 0; round < 3; round++) for (const page of [host, guest]) await pick(page);

  await press(guest, button(guest, 'Keep this deck'));
  await guest.getByText('Your deck is saved').waitFor();
  expect(await downloaded(guest, 'Download Arena')).toMatch(/^Deck\n1 <img src=x> Newt.*Sideboard\n1 /s);
  expect(await downloaded(guest, 'PDF of the cards')).toMatch(/^%PDF/);
  await expectSound(guest);
  await press(guest, button(guest, 'Table'));
  await press(guest, button(guest, 'Is the host gone?'));
  await press(guest, button(guest, 'Ask'));
  await host.getByText('<i>Lee</i> has asked to take over hosting. Unless you answer by').waitFor();
  await button(guest, 'Withdraw').waitFor();
  expect(await button(guest, 'Take over hosting').count()).toBe(0);
  await button(host, 'Keep hosting').click();
  await guest.getByText('asked to take over').waitFor({ state: 'hidden' });
  await host.getByRole('tab', { name: 'Games' }).click();
  await button(host, 'Pair round 1').click();
  await guest.getByText('Round 1: you play Kim.').waitFor();
  await press(guest, guest.getByRole('tab', { name: 'Games' }));
  await guest.getByLabel(/^Result of/).selectOption({ label: '<i>Lee</i> won 2–1' });
  await host.getByRole('row', { name: /^1 <i>Lee<\/i> 3/ }).waitFor();
  await expectSound(guest);
  await press(guest, guest.getByRole('tab', { name: 'Picks' }));
  await press(guest, button(guest, 'The next pick'));
  await guest.getByText('Pack 1, pick 2.').waitFor();
  await press(guest, guest.getByRole('tab', { name: 'Proof' }));
  await press(guest, button(guest, 'Check the deal'));
  await guest.getByText(/The deal is true.*noted in the lobby/).waitFor();
  expect(await guest.locator('main img, main i:not(:empty)').count()).toBe(0);
  await Promise.all([host, guest].map((page) => page.context().close()));
});

test('Grid and Winston can be played on a phone', async () => {
  const page = await visit(browser, `${server.url}/draft`, PHONE);
  await press(page, button(page, 'Grid'));
  await press(page, button(page, 'Draft against 1 bot'));
  await press(page, button(page, /^Middle column/));
  await expectSound(page);
  await confirmPick(page);
  await heading(page, 'Grid 2 of 18');
  expect(await tiles(page).count()).toBe(6);

  await press(page, page.getByRole('link', { name: 'cardmill draft' }));
  await page.getByText('Your pick', { exact: true }).waitFor();
  await press(page, button(page, 'Winston'));
  await press(page, button(page, 'Draft against 1 bot'));
  await heading(page, 'Pile 1 of 3');
  await expectSound(page);
  for (let pile = 0; pile < 3; pile++) await confirmPick(page, 'Leave');
  await page.getByText(/^You drew/).waitFor();
  await page.context().close();
});

test("a list's pictures cover the drawn cards once they are turned on", { tags: ['openssl'] }, async () => {
  const { url, asked } = await pictureSite();
  const page = await visit(browser, `${server.url}/draft`, { ...PHONE, ignoreHTTPSErrors: true });
  const list = `name,image url,image back url\n${cubeText(360).replace(/$/gm, `,${url}/front,${url}/back`)}`;
  await page
    .getByLabel('Your own list')
    .setInputFiles({ name: 'newts.csv', mimeType: 'text/csv', buffer: Buffer.from(list) });
  await press(page, button(page, 'Draft against 7 bots'));
  await press(page, tiles(page).first());
  expect(asked).toEqual([]);

  await page.getByLabel("Show the cards' pictures").check();
  await tiles(page).first().scrollIntoViewIfNeeded();
  await tiles(page).first().locator('img.loaded').waitFor();
  await press(page, button(page, 'View'));
  await page
    .getByAltText(/^The back of Newt/)
    .and(page.locator('.loaded'))
    .waitFor();
  expect(asked.filter(({ referrer, isBrowser }) => referrer || !isBrowser)).toEqual([]);
  await page.context().close();
});

test('the pack lab hands over its list and recipe', async () => {
  const page = await visit(browser, `${server.url}/studio`);
  await page.getByLabel('Recipe', { exact: true }).selectOption('classic');
  await page.getByText('14 cards').first().waitFor();
  await button(page, 'Draft it').click();
  await page.getByText(/The recipe comes from classic/).waitFor();
  await button(page, 'Draft against 7 bots').click();
  await tiles(page).first().waitFor();
  const { cards } = await page.evaluate(async () =>
    (await fetch(`/api/drafts/${location.pathname.slice(7)}/cards`)).json(),
  );
  expect(cards).toHaveLength(252);
  await page.context().close();
});
