// @module-tag chromium
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, it } from 'vitest';
import { seriousViolations } from '../support/browser.ts';
import { root } from '../support/cli.ts';
import { eventually, output, useStudio } from './support.ts';

const studio = useStudio();

const LEAGUE = join(root, 'examples/dice/league');
const tables = readdirSync(LEAGUE).map((name) => join(LEAGUE, name));

it('plays a game on a phone by the cell that the dice show, keeps it over a reload, and scores it', async () => {
  const phone = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
  const { page, field, click, reload, see, button } = await studio.visit('/ballpark', phone);
  const second = await field('Visitors: batter 2').evaluate(
    (select) => select.selectedOptions[0].text.split(' · ')[0],
  );
  await field('I manage the visitors').check();
  await click('Visitors: move batter 2 up');
  await field('Seed').fill('opening day');
  await click('Play ball');
  expect(await page.locator('.situation').innerText()).toContain(second);

  await click('Swing');
  const [column, first, other] = await page
    .locator('.die')
    .evaluateAll((dice) => dice.map((die) => Number(die.ariaLabel.split(': ')[1])));
  expect(await page.locator('th.lit').allInnerTexts()).toEqual([String(column), String(first + other)]);
  expect(await page.locator('.last-play').innerText()).toContain(
    await page.locator('.rolled > span').innerText(),
  );
  await click('Substitute…');
  await field('Change').selectOption('A new pitcher');
  await click('Make the change');
  await see('comes in to pitch');
  await click('Skip this half inning');
  await button('Walk the batter').dblclick();
  await eventually(() => page.locator('.diamond-field').getAttribute('aria-label')).toMatch(
    /^[^,]+ on first$/,
  );

  const screen = () => page.getByRole('tabpanel').innerText();
  const before = await screen();
  await reload();
  expect(await screen()).toBe(before);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(await seriousViolations(page)).toEqual([]);

  await click('Finish the game…');
  await click('Finish it');
  await see(/^Final: /);
  const runs = (await page.locator('.line-score .runs').allInnerTexts()).map(Number);
  const scored = await page
    .locator('.scoresheet')
    .evaluateAll((sheets) => sheets.map((sheet) => sheet.querySelectorAll('.scored').length));
  expect(scored).toEqual(runs);
});

it('lets teams of two seasons meet, and replays a season as the command line does', async () => {
  const { page, field, click, choose, tab, download, see } = await studio.visit('/ballpark');
  const dated = (path) =>
    readFileSync(path, 'utf8').replace(/^.+/gm, (row, at) => `${at ? 1950 : 'yearID'},${row}`);
  await choose(...tables.map((path) => [basename(path), dated(path)]));
  await field('Home team').selectOption({ index: 7 });
  await click('Play ball');
  expect(await page.locator('.line-score tbody th').allInnerTexts()).toEqual([
    '1950 Port Vesper Comets',
    'Copper Hill Foxes',
  ]);

  await tab('Season');
  await field('Season to replay').selectOption({ index: 1 });
  await field('Replays').fill('3');
  await click('Replay the season');
  await see('3 replays of');
  await eventually(() => page.locator('.chart circle').count()).toBe(6);
  const { teams } = JSON.parse((await download('Download Report')).text);
  const expected = JSON.parse(
    await output(['dice', 'replay', ...tables, '--replays', '3', '--seed', 'friday', '--format', 'json']),
  );
  const results = (teams) =>
    Object.fromEntries(teams.map(({ id, wins, runs }) => [id, [wins.toFixed(1), runs.toFixed(1)]]));
  expect(results(teams)).toEqual(results(expected.teams));
});
