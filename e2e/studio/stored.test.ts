// @module-tag chromium
/** What the studio kept in a browser, which every later release must open. Never remake this fixture. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { root } from '../support/cli.ts';
import { eventually, useStudio } from './support.ts';

const studio = useStudio();

const FIXTURE = join(root, 'e2e/compatibility/fixtures/browser-v1/studio.json.gz');

/** Runs in the page. `values` go in localStorage, and `files` in IndexedDB by database and slot. */
async function restore({ values, files }) {
  Object.assign(localStorage, values);
  const fileOf = ({ name, base64 }) =>
    new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], name);
  for (const [database, slots] of Object.entries(files)) {
    const opening = indexedDB.open(database, 1);
    opening.onupgradeneeded = () => {
      const store = opening.result.createObjectStore('files');
      for (const [slot, { version, value }] of Object.entries(slots))
        store.put({ version, value: value.map(fileOf) }, slot);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }
}

it('opens version 1 of a deck with its sheet and details, a working copy, a season and a ball game', async () => {
  const { page, go, tab, see, field, click } = await studio.visit('/desk');
  await page.evaluate(restore, JSON.parse(gunzipSync(readFileSync(FIXTURE)).toString()));

  await go('Pack lab');
  await tab('Deck');
  await see('41 / 40');
  expect(await field('Sheet').inputValue()).toBe('Beasts');
  expect(await page.locator('.deck-list .cost').count()).toBeGreaterThan(0);

  await go('Dice lab');
  await see('Typed One');
  expect([await field('homerun').inputValue(), await field("This player's contract").inputValue()]).toEqual([
    '4.25',
    'power-heavy',
  ]);

  await go('Ballpark');
  await see('Bottom of the 3rd');
  expect(await page.locator('.line-score .runs').allInnerTexts()).toEqual(['0', '1']);
  expect(await page.locator('.situation').innerText()).toMatch(/Rafe Larkford 1 for 1.*Yuri Varford/s);
  await click('New game');
  await click('Leave it');
  await eventually(() => field('Home team').innerText()).toContain('1950 Copper Hill Foxes');
});
