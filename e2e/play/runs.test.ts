// @module-tag chromium
import { expect, test } from 'vitest';
import {
  aSecondLater,
  barriers,
  button,
  idlePlayer,
  offPage,
  PHONE,
  press,
  stateOf,
  useGame,
  visit,
} from '../support/play.ts';
import { easyRunGame, playOn } from '../support/runs.ts';

const game = useGame({ server: { args: ['--ip-login', 'off', '--game', easyRunGame()] } });
const runOf = async (page) => (await stateOf(page, game.server)).run;

async function tap(page, name) {
  await aSecondLater(page);
  await press(page, button(page, name).first());
}

/** Plays on from another tab, which this page follows. */
async function playUntil(page, until) {
  const run = await runOf(page);
  return offPage(page, game.server, (ask) => playOn(run, (move) => ask({ type: 'run.act', ...move }), until));
}

test('a whole run on a phone: start, etch, rebuild, route, battle, pack, stop, story and history', async () => {
  const page = await idlePlayer(game, 'runs', { ...PHONE, viewport: { width: 390, height: 664 } });
  await tap(page, 'Start at stake 0');
  for (const name of [/^Fire/, /^Water/, /^Open Fire and Water/, /^Turn the rare/, 'Continue'])
    await tap(page, name);

  await page.locator('.pickable:not(.barred)').first().tap();
  expect(await button(page, /^Row 7:/).getAttribute('aria-label')).toContain('16.7%');
  await tap(page, /^Row 2:/);
  await page.getByText('Row 2: 2.8% of rolls, or 8.3% with one Nudge').waitFor();
  const etched = await page.locator('.pickable[aria-pressed="true"] .card-name').textContent();
  expect(await barriers(page)).toEqual([]);
  await tap(page, 'Etch on 2');

  await page.getByText('Rebuild your deck').waitFor();
  const { build } = await runOf(page);
  await tap(page, /^Use the suggestion|^Keep my deck/);
  await page.locator('.route').waitFor();
  expect((await runOf(page)).deck).toEqual(build.suggestion);
  await tap(page, /^Odds of/);
  // Four rares share the pack's one rare slot.
  expect(await page.locator('dialog tbody tr').first().textContent()).toMatch(/rare25\.00$/);
  await tap(page, 'Close');
  await tap(page, /^Fight /);

  await page.locator('.held').first().waitFor();
  expect(await page.locator('.dice-panel tbody tr').first().locator('.etched').textContent()).toBe(etched);
  expect(await page.evaluate(() => document.documentElement.scrollHeight - innerHeight)).toBeLessThanOrEqual(
    1,
  );
  await tap(page, 'End turn');
  await page.locator('.battle[data-step="1"], .won-pack').waitFor();

  await playUntil(page, ({ phase }) => phase === 'spoils');
  await tap(page, 'Open the pack');
  await button(page, 'Turn the rare').waitFor();
  await expect.poll(() => page.locator('.run-cards .card-back').count()).toBe(1);
  expect(await page.locator('.card.rare').count()).toBe(0);
  await tap(page, 'Turn the rare');
  await page.reload();
  await page.locator('.run-cards > :last-child .card.rare').waitFor();

  await playUntil(page, ({ phase }) => phase === 'stop');
  await page.getByRole('tab', { name: 'Move an etching' }).tap();
  await page.locator('.own-row.open').first().tap();
  await page.locator('.own-row.open[aria-pressed="false"]:not(.filled)').last().tap();
  await tap(page, /^Move .* to \d+$/);
  await page.locator('.route').waitFor();
  expect((await runOf(page)).story.at(-1).stop.type).toBe('move');

  const { summary } = await playUntil(page, () => false);
  await page.getByText('Stake 1 is open').waitFor();
  expect(await page.locator('.chapters p').allTextContents()).toEqual(
    summary.chapters.map(({ text }) => text),
  );
  await page.getByRole('link', { name: 'All runs', exact: true }).tap();
  await button(page, 'Start at stake 1').waitFor();
  expect(await page.locator('.top-bar .count').textContent()).toBe('1');
  expect(await barriers(page)).toEqual([]);
  await tap(page, /^Won/);
  await page.locator('dialog .chapters').waitFor();
});

test('the daily run: a deck edited on the route is the one fought with, and a name on its table stays text', async () => {
  const page = await visit(game.browser, game.server.url);
  await tap(page, 'Risk a run');
  await page.getByLabel('Your name on the table').fill('<b>Ann</b>');
  await tap(page, 'Play the daily run');
  await page.getByText('Choose two colours').waitFor();
  const { deck } = await playUntil(page, ({ phase }) => phase === 'route');
  const size = (cards) => Object.values<number>(cards).reduce((sum, copies) => sum + copies);
  await tap(page, /^Edit deck/);
  await page.locator('dialog .card-slot.dim').first().click();
  await page.reload();
  await button(page, `Edit deck (${size(deck) + 1})`).waitFor();
  await tap(page, /^Fight /);
  await page.locator('.held').first().waitFor();
  expect(size((await runOf(page)).battleSetup.deck)).toBe(size(deck) + 1);

  await tap(page, 'Give up');
  await page.locator('dialog .danger').click();
  await page.getByRole('link', { name: 'See the daily table' }).click();
  expect(await page.locator('.daily-table [aria-current]').textContent()).toContain('<b>Ann</b> (you)');
  await page.getByText('You have had today’s try').waitFor();
});
