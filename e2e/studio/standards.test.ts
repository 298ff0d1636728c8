// @module-tag chromium
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { seriousViolations } from '../support/browser.ts';
import { OPERATOR_TOKEN } from '../support/server.ts';
import { EMBER, HOSTILE, SEASON, useStudio } from './support.ts';

const studio = useStudio();

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const LONG = `${HOSTILE}${'W'.repeat(50)}`;

async function visitByPhone(path) {
  const user = await studio.visit(`${path}#token=${OPERATOR_TOKEN}`, PHONE);
  const { page, tab } = user;
  const check = async (place) => {
    expect(await page.evaluate(() => document.documentElement.scrollWidth), place).toBe(390);
    expect(await page.locator('img').count(), place).toBe(0);
    expect(await seriousViolations(page), place).toEqual([]);
  };
  const checkTabs = async (...names) => {
    for (const name of names) {
      await tab(name);
      await check(name);
    }
  };
  return { ...user, check, checkTabs };
}

describe('at 390 px, with no sideways scroll, nothing serious for axe, and hostile names kept as text', () => {
  it('the pack lab', async () => {
    const { page, choose, click, see, check, checkTabs } = await visitByPhone('');
    const list = readFileSync(EMBER, 'utf8')
      .replace(/^(EMB,\w+,)(.*)$/gm, `$1${LONG}$2,https://pictures.invalid/a.png,javascript:alert(1)`)
      .replace('variant', 'variant,image,__proto__');
    await choose([`${LONG}.csv`, list]);
    await page.locator('.tile').first().tap();
    await see('Any variant');
    expect(await page.getByRole('dialog').getByRole('link').allInnerTexts()).toEqual([
      'https://pictures.invalid/a.png',
    ]);
    await check('a card');
    await click('Close');
    await checkTabs('Open', 'Odds', 'Belts', 'Recipe', 'Audit', 'Deck');
  });

  it('the dice lab, the store and printing', async () => {
    const { page, choose, click, field, see, check, checkTabs } = await visitByPhone('/dice');
    await choose([
      `${LONG}.csv`,
      readFileSync(SEASON, 'utf8').replaceAll('Ada Quill', LONG).replaceAll('Herons', '__proto__'),
    ]);
    await see(LONG);
    await checkTabs('Card', 'Six contracts', 'Own contract', 'Roll');
    await click('Save to the store…');
    await field('Card set').fill(HOSTILE);
    await click('Store the cards');
    await page.getByRole('heading', { name: HOSTILE, exact: true }).waitFor();
    await check('the store');
    await click('Print the set…');
    await check('printing');
  });

  it("the operator's desk", async () => {
    const { checkTabs } = await visitByPhone('/desk');
    await checkTabs('Availability', 'Pack types');
  });
});

describe('loading', () => {
  it('fetches the plots and the PDF code only when they are needed', async () => {
    const { page, tab, click, download } = await studio.visit();
    const fetched = [];
    page.context().on('request', (request) => fetched.push(request.url()));
    const has = (name) => fetched.some((url) => url.includes(`/assets/${name}-`));
    await click('Print…');
    expect([has('plot-marks'), has('pdf')]).toEqual([false, false]);
    await download('Make the PDF');
    await click('Close');
    await tab('Odds');
    await page.locator('.chart svg').waitFor();
    expect([has('plot-marks'), has('pdf')]).toEqual([true, true]);
  });
});

describe('saved work', () => {
  it('opens version 1, and leaves a later version alone', async () => {
    const { page, reload, field, see, go } = await studio.visit();
    const kept = {
      'packs.lab': { version: 1, value: { seed: 'kept', opening: 'pack', skip: 2, players: 8 } },
      'packs.recipes': {
        version: 1,
        value: {
          drafts: [{ id: 'cube', text: 'version: 1\nextends: cube\nslots: [{ from: cube, count: 2 }]\n' }],
        },
      },
      'packs.lists': { version: 1, value: { works: [{ list: 'ember.csv', recipe: 'cube' }] } },
      'dice.contracts': { version: 1, value: { saved: [{ name: 'mine', plays: [] }], draft: [] } },
      'dice.lab': { version: 2, value: { contract: 'clutch' } },
    };
    await page.evaluate((kept) => {
      for (const [name, value] of Object.entries(kept))
        localStorage.setItem(`cardmill.studio.${name}`, JSON.stringify(value));
    }, kept);
    await reload();
    await see('Pack 3');
    expect([await field('Seed').inputValue(), await page.locator('.tile').count()]).toEqual(['kept', 2]);
    await go('Dice lab');
    expect(await field('Default contract').inputValue()).toBe('standard');
    expect(await field('Default contract').innerText()).toContain('mine');
    expect(await page.evaluate(() => JSON.parse(localStorage['cardmill.studio.dice.lab']))).toEqual(
      kept['dice.lab'],
    );
  });

  it("opens version 1 of the dice lab's files and edits, and keeps the edits to other files", async () => {
    const { page, go, field, see, choose, click, reload } = await studio.visit('/desk');
    const file = (homerun) =>
      JSON.stringify({ name: 'A. Batter', kind: 'batter', chances: { homerun, strikeout: 108 - homerun } });
    const edit = (name, homerun) => ({
      key: `${name}|A. Batter|batter|||1`,
      changes: { chances: JSON.parse(file(homerun)).chances },
    });
    const typed = [{ key: 'typed-a', record: { ...JSON.parse(file(1)), id: 'typed-a', name: 'Typed One' } }];
    const value = {
      contract: 'clutch',
      typed,
      edits: [edit('spring.json', 7), edit('autumn.json', 8)],
      selected: edit('spring.json', 7).key,
    };
    await page.evaluate(
      ([value, text]) =>
        new Promise((resolve) => {
          localStorage.setItem('cardmill.studio.dice.lab', JSON.stringify({ version: 1, value }));
          const opening = indexedDB.open('cardmill.studio.dice', 1);
          opening.onupgradeneeded = () =>
            opening.result
              .createObjectStore('files')
              .put({ version: 1, value: [new File([text], 'spring.json')] }, 'current');
          opening.onsuccess = () => resolve(opening.result.close());
        }),
      [value, file(4)],
    );
    await go('Dice lab');
    await see('Typed One');
    expect([await field('homerun').inputValue(), await field('Default contract').inputValue()]).toEqual([
      '7',
      'clutch',
    ]);
    await choose(['autumn.json', file(4)]);
    await click('Apply it here');
    await reload();
    expect([await field('homerun').inputValue(), await page.locator('.roster li').count()]).toEqual(['8', 1]);
  });
});
