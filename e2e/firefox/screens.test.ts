// @module-tag firefox-esr
/** The main screens in Firefox. They share one file, since starting Firefox is the costly part. */
import { expect, test } from 'vitest';
import { aSecondLater } from '../support/play.ts';
import { click, layoutFaults, useFirefox } from './support.ts';

const firefox = useFirefox();
const count = (page, selector) => page.$$eval(selector, (found) => found.length);

test('the game: a battle with a legible dice card, on a phone too, and each other screen', async () => {
  const page = await firefox.visit('/');
  expect(await layoutFaults(page, '.title-screen')).toEqual([]);
  await click(page, 'Play');
  expect(await layoutFaults(page, '.held')).toEqual([]);
  expect(await count(page, '.dice-panel .dice-cell')).toBe(33);
  await click(page, 'End turn');
  await page.waitForSelector('.battle[data-step="1"]');
  await page.setViewport({ width: 390, height: 664 });
  expect(await layoutFaults(page, '.held')).toEqual([]);
  await page.setViewport({ width: 1366, height: 800 });
  await click(page, 'Moves and odds');
  expect(await layoutFaults(page, 'dialog .dice-cell')).toEqual([]);
  await click(page, 'Close');

  await click(page, 'World map');
  expect(await layoutFaults(page, '.stage')).toEqual([]);
  const account = await page.evaluate(async () => (await (await fetch('/api/session')).json()).account.id);
  const { stages } = await (await fetch(`${firefox.server.url}/api/game`)).json();
  await firefox.server.operator('POST', '/api/operator/grants', { account, pack: stages[0].pack.type });
  await click(page, 'Packs');
  await click(page, 'Open');
  expect(await layoutFaults(page, '.pull .card')).toEqual([]);
  for (const [screen, selector] of [
    ['Decks', '.card-grid .card'],
    ['Collection', '.album'],
    ['Account', '.key'],
  ]) {
    await click(page, screen);
    expect(await layoutFaults(page, selector), screen).toEqual([]);
  }
});

test('a run: its lobby, each step before the first fight, and the battle with the player’s column', async () => {
  const page = await firefox.visit('/');
  await click(page, 'Risk a run');
  for (const [selector, ...controls] of [
    ['.stakes', 'Start at stake 0'],
    ['.colour-choices', 'Cinder', 'Moss', 'Open Cinder'],
    ['.card-back', 'Turn the rare', 'Continue'],
    ['.own-row', 'Etch nothing'],
    ['.swap', 'Use the suggestion'],
    ['.route .dice-cell', 'Fight'],
    ['.dice-panel .etched'],
  ]) {
    expect(await layoutFaults(page, selector), selector).toEqual([]);
    for (const control of controls) {
      await aSecondLater(page);
      await click(page, control);
    }
  }
});

test('the studio: both labs with their samples, the ballpark, the card store and the desk', async () => {
  const page = await firefox.visit('/studio/dice');
  expect(await layoutFaults(page, '.dice-cell')).toEqual([]);
  expect(await count(page, '.dice-cell')).toBe(33);
  await click(page, 'Pack lab');
  expect(await layoutFaults(page, '[role="tabpanel"] li')).toEqual([]);
  await click(page, 'Odds');
  expect(await layoutFaults(page, '[role="tabpanel"] svg[class^="plot"]')).toEqual([]);
  await click(page, 'Deck');
  expect(await layoutFaults(page, '.deck-list')).toEqual([]);
  await click(page, 'Ballpark');
  await click(page, 'Play ball');
  await click(page, 'Pitch');
  for (const part of ['.dice-cell', '.diamond-field', '.line-score'])
    expect(await layoutFaults(page, part), part).toEqual([]);
  for (const screen of ['Card store', 'Operator']) {
    await click(page, screen);
    await page.waitForFunction((screen) => document.title.startsWith(screen), {}, screen);
    expect(await layoutFaults(page, 'main h2'), screen).toEqual([]);
  }
});

test('a draft: hosting, the lobby, and a pick on a phone', async () => {
  const page = await firefox.visit('/draft');
  expect(await layoutFaults(page, '.home')).toEqual([]);
  await click(page, 'Open a table for friends');
  expect(await layoutFaults(page, '.seat-person')).toEqual([]);
  await page.setViewport({ width: 390, height: 664 });
  await click(page, 'Start the draft');
  expect(await layoutFaults(page, '.pack .tile')).toEqual([]);
  await page.click('.pack .tile');
  await click(page, 'Pick');
  expect(await layoutFaults(page, '.pool .card-row')).toEqual([]);
  expect(await count(page, '.pack .tile')).toBe(2);
});
