// @module-tag chromium
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { sheetXml, workbook } from '../../src/tables/testing/files.ts';
import { pictureSite } from '../support/pictures.ts';
import { eventually, useStudio } from './support.ts';

const studio = useStudio();

const names = (stem, count) =>
  Array.from({ length: count }, (_, at) => `${stem} ${String.fromCharCode(65 + at)}`);

it('says what it read and left out, and fills in a list from a second file', async () => {
  const { page, choose, click, field, see, settle, reload, download, folder, runShownCommand } =
    await studio.visit();
  const list = ['# mainboard', ...names('Newt', 15), '', '# maybeboard', 'Cut Card'].join('\n');
  const details = [
    'name,aspects,cost',
    ...names('Newt', 14).map((name) => `${name},Vigilance|Vigilance,3`),
  ].join('\n');
  writeFileSync(join(folder, 'cube.txt'), list);
  writeFileSync(join(folder, 'details.csv'), details);
  await choose(join(folder, 'cube.txt'));
  await page.getByText('1 row left out').click();
  await see('Cut Card (line 19)');

  await click('Lists…');
  await field('Add details from a file').setInputFiles(join(folder, 'details.csv'));
  await see('matched 14 cards');
  await settle();
  await reload();
  await page.getByText('1 name without details').click();
  expect(await page.locator('.reading-summary').innerText()).toMatch(/Matched nothing, 1 card: Newt O/);
  const pips = page.locator('.tile', { hasText: 'Newt A' }).getByRole('img', { name: 'Vigilance' });
  expect(await pips.count()).toBe(2);
  expect((await download('Download CSV')).text).toBe(await runShownCommand('--format', 'csv'));
});

it("reads any of a workbook's sheets, and remembers which", async () => {
  const { page, choose, click, field, reload, folder, see } = await studio.visit();
  const sheet = (stem) => sheetXml(['name', ...names(stem, 15)].map((name) => [name]));
  writeFileSync(join(folder, 'two.xlsx'), workbook({ Newts: sheet('Newt'), Wrens: sheet('Wren') }));
  const first = () => page.locator('.tile-name b').first().innerText();
  await choose(join(folder, 'two.xlsx'));
  await click('Newts');
  await eventually(first).toMatch(/^Newt/);
  await field('Sheet').selectOption('Wrens');
  await eventually(first).toMatch(/^Wren/);
  await reload();
  expect(await first()).toMatch(/^Wren/);
  await see('--sheet Wrens');
});

it("gives each seat of a pod the round's layout, and states a spaced upgrade's real rate", async () => {
  const { page, choose, click, field, see, tab, settle } = await studio.visit();
  const recipe = [
    'version: 1',
    'sources: { all: { kind: belt } }',
    'layouts: { small: { slots: [{ name: card, from: all }] }, large: { slots: [{ name: card, from: all, count: 2 }] } }',
    'rounds: [small, large]',
    'upgrades:',
    '  foil: { slot: card, position: 1, chance: 1/3, priority: 1, variant: Foil }',
    '  gold: { slot: card, position: 1, chance: 1/12, by: belt, variant: Gold }',
  ];
  await choose(['rounds.yaml', recipe.join('\n')]);
  await click('Draft pod');
  await field('Players').fill('3');
  await settle();
  const sizes = () =>
    page.locator('.pack-lists ol').evaluateAll((packs) => packs.map((pack) => pack.children.length));
  await eventually(sizes).toEqual([1, 1, 1, 2, 2, 2]);
  await tab('Recipe');
  await see('gold: 1 in 18 packs, spaced on a belt at 1 in 12');
});

it('shows pictures once they are turned on: https only, with no referrer', {
  tags: ['openssl'],
}, async () => {
  const { url, asked } = await pictureSite();
  const { page, choose, field, see, reload } = await studio.visit('', {
    otherSite: url,
    ignoreHTTPSErrors: true,
  });
  const rows = [
    `Two Faces,${url}/front,${url}/back`,
    `Lost,${url}/missing,`,
    `Plain,${url.replace('https', 'http')}/plain,`,
  ];
  await choose([
    'cube.csv',
    ['name,image url,image back url', ...rows, ...names('Newt', 12).map((name) => `${name},,`)].join('\n'),
  ]);
  await see('No picture is shown for 1 card without an https address');
  expect([asked, await page.locator('img').count()]).toEqual([[], 0]);

  await field("Show the cards' pictures").check();
  await reload();
  const tile = (name) => page.locator('.tile', { hasText: name });
  await tile('Two Faces').locator('img.loaded').waitFor();
  await tile('Lost').scrollIntoViewIfNeeded();
  await eventually(() => page.locator('img').count()).toBe(1);
  expect(await tile('Lost').locator('.tile-art').isVisible()).toBe(true);

  await tile('Two Faces').click();
  const faces = page.getByRole('dialog').locator('img.loaded');
  await eventually(() => faces.count()).toBe(2);
  expect((await faces.first().boundingBox()).width).toBeGreaterThan(300);
  expect(new Set(asked.map(({ url }) => url))).toEqual(new Set(['/front', '/back', '/missing']));
  expect(asked.filter(({ referrer, isBrowser }) => referrer || !isBrowser)).toEqual([]);
});
