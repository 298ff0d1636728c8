// @module-tag chromium
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  aSecondLater,
  barriers,
  button,
  downloads,
  idlePlayer,
  move,
  offPage,
  outOfReach,
  PHONE,
  press,
  stateOf,
  total,
  useGame,
  visit,
} from '../support/play.ts';
import { easyRunGame, playOn } from '../support/runs.ts';

/**
 * The easy game, in which every rare is free and leaves every kind of mark on the dice card. At the daily run's stake
 * the first monster has 120 HP, so a rare turns its card over. It only attacks, so row 2 is its mildest cell.
 */
function markingGame() {
  const folder = easyRunGame();
  const file = join(folder, 'run.yaml');
  const marking = readFileSync(file, 'utf8')
    .replace('sealedPacks: 2', 'sealedPacks: 16\n    deck: { least: 16, copies: 16 }')
    .replace(
      /(number: 90\d.*)cost: \w+(.*does: ).*/g,
      '$1cost: 0$2"damage 60; scorch 3; swap; spread 4; strike; lock 2" }',
    )
    .replace(/does: (block 6|nothing) }/g, 'does: damage 1 }')
    .replace('    - { name: Otter', '      wounded: { contract: shy, moves: *bites }\n    - { name: Otter')
    .replace('traits: when half -> might 2', 'hp: 1000');
  writeFileSync(file, marking);
  return folder;
}

const game = useGame({ server: { args: ['--ip-login', 'off', '--game', markingGame()] } });
const SHORT_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };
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

/** The rows of the dice card in which something matches. */
async function rowsWith(page, selector) {
  const rows = await page.locator(`.dice-panel tbody tr:has(${selector}) th`).allTextContents();
  return rows.map(Number);
}

async function leaveOuterRows(page) {
  const [rolled] = await rowsWith(page, 'td.lit');
  if (rolled === 2 || rolled === 12) await move(page, () => press(page, page.locator('.bend')));
}

test('a whole run on a phone: start, etch, rebuild, route, battle, pack, stops, story and history', async ({
  annotate,
}) => {
  const fetched = downloads();
  const page = await idlePlayer(game, 'runs', { ...SHORT_PHONE, before: fetched.before });
  await tap(page, 'Start at stake 0');
  for (const name of [/^Fire/, /^Water/, /^Open Fire and Water/, /^Turn the rare/, 'Continue'])
    await tap(page, name);

  await page.locator('.pickable:has(.rare)').tap();
  await page.getByText('Row 7: 16.7% of rolls, or 44.4% with one Nudge').waitFor();
  await tap(page, /^Row 2:/);
  await page.getByText('Row 2: 2.8% of rolls, or 8.3% with one Nudge').waitFor();
  const etched = await page.locator('.pickable[aria-pressed="true"] .card-name').textContent();
  expect(await outOfReach(page, '.pickable, .own-row, .run-actions .button')).toEqual([]);
  expect(await barriers(page)).toEqual([]);
  await tap(page, 'Etch on 2');

  await page.getByText('Build your deck').waitFor();
  const { build } = await runOf(page);
  await tap(page, /^Use the suggestion|^Keep my deck/);
  await page.locator('.route').waitFor();
  expect((await runOf(page)).deck).toEqual(build.suggestion);
  await tap(page, /^Odds of/);
  // Four rares share the pack's one rare slot.
  expect(await page.locator('dialog tbody tr').first().textContent()).toMatch(/rare25$/);
  await tap(page, 'Close');
  await page.locator('.route-tabs .button', { hasText: 'stop' }).tap();
  await tap(page, /^Fight /);

  await page.locator('.held').first().waitFor();
  const script = await fetched.gzippedScript();
  await annotate(`${script} bytes of gzipped JavaScript`);
  expect(script).toBeLessThan(100_000);
  expect(await page.locator('.dice-panel tbody tr').first().locator('.etched').textContent()).toBe(etched);
  expect(await outOfReach(page, '.held, .pool, .bend, .battle .button')).toEqual([]);
  const textSizes = await page
    .locator('.held .card-text')
    .evaluateAll((texts) => texts.map((text) => Number.parseFloat(getComputedStyle(text).fontSize)));
  expect(Math.min(...textSizes)).toBeGreaterThanOrEqual(11);

  // On row 2 the etching would end the battle. Stake 0 always has advice in the second round, after any lessons.
  await leaveOuterRows(page);
  await move(page, () => button(page, 'End turn').tap());
  const { tip } = await runOf(page);
  while ((await page.locator('.coach p').textContent()) !== tip) await tap(page, 'Got it');
  await tap(page, 'Got it');
  await page.locator('.coach').waitFor({ state: 'detached' });

  await playUntil(page, ({ phase }) => phase === 'spoils');
  await tap(page, 'Open the pack');
  await button(page, 'Turn the rare').waitFor();
  await expect.poll(() => page.locator('.run-cards .card-back').count()).toBe(1);
  expect(await page.locator('.card.rare').count()).toBe(0);
  await tap(page, 'Turn the rare');
  await page.locator('.run-cards > :last-child:has(.rare)', { hasText: '×2 · 25 in 100' }).waitFor();
  await tap(page, 'Suggest');
  await tap(page, /^Etch on/);
  await tap(page, /^Use the suggestion|^Keep my deck/);

  await page.getByRole('tab', { name: 'Trade' }).tap();
  const { stop, legal } = await runOf(page);
  const { take } = legal.find(({ type }) => type === 'trade');
  await page.locator('[aria-label="On offer"] .pickable').nth(stop.offers.indexOf(take)).tap();
  await page.locator('[aria-label="Your cards"] .pickable').first().tap();
  await tap(page, /^Give .* for/);
  await page.getByText('Rebuild your deck').waitFor();

  await playUntil(page, ({ phase }) => phase === 'stop');
  await page.getByRole('tab', { name: 'Move an etching' }).tap();
  await page.locator('.own-row.open').first().tap();
  await page.locator('.own-row.open[aria-pressed="false"]:not(.filled)').last().tap();
  await tap(page, /^Move .* to \d+$/);
  await page.getByText('From half HP').waitFor();

  const { summary } = await playUntil(page, () => false);
  expect(summary.chapters.map(({ stop }) => stop?.type)).toEqual(['trade', 'move', undefined]);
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

test('the daily run: every mark on the dice card shows and is explained, and a name on the table stays text', async () => {
  const page = await visit(game.browser, game.server.url);
  await tap(page, 'Risk a run');
  await page.getByLabel('Your name on the table').fill('<b>Ann</b>');
  await tap(page, 'Play the daily run');
  await page.getByText('Choose two colours').waitFor();
  const { id, step } = await playUntil(page, ({ phase }) => phase === 'route');
  const action = { type: 'fight', choice: 0, deck: { '00901': 4, '00902': 4, '00903': 4, '00904': 4 } };
  await offPage(page, game.server, (ask) => ask({ type: 'run.act', run: id, step, action }));
  await button(page, 'Turns at 60').waitFor();
  // Rows 2 and 12 can't be struck out.
  await leaveOuterRows(page);
  await move(page, () => page.locator('.held', { hasText: 'Turns its card!' }).first().click());

  const { board, bends } = (await runOf(page)).battle;
  const rowsWhere = (holds) => board.rows.filter(holds).map(({ row }) => row);
  const marked = {
    '.scorch b:text-is("3")': rowsWhere(({ scorch }) => scorch.includes(3)),
    '.swapped': rowsWhere(({ row, printed }) => printed.some((from) => from !== row)),
    '.etched.spread': [3, 4, 5, 6],
    '.dice-result > :not(:visible)': rowsWhere(({ struck }) => struck),
  };
  for (const [selector, rows] of Object.entries(marked)) {
    expect(rows.length, selector).toBeGreaterThan(0);
    expect(await rowsWith(page, selector), selector).toEqual(rows);
  }
  const landings = bends.map(({ intent: { dice } }) => dice[0] + dice[1]).sort((a, b) => a - b);
  await page.mouse.move(0, 0);
  expect([await rowsWith(page, 'td.marked'), await rowsWith(page, '.etched.marked')]).toEqual([
    landings,
    landings,
  ]);
  expect(await page.locator('.locked-die').textContent()).toBe('2');

  await tap(page, 'Moves and odds');
  const key = await page.getByRole('list', { name: 'Marks on the card' }).locator('b').allTextContents();
  expect(key).toEqual(['Turned.', 'Scorched.', 'Swapped.', 'Spread.', 'Locked.', 'Struck out.']);
  expect(await page.locator('dialog .etched-chance').allTextContents()).toEqual(
    board.rows.map(({ weight }) => `${(weight / 0.36).toFixed(1)}%`),
  );
  await tap(page, 'Close');
  expect(await barriers(page)).toEqual([]);

  await tap(page, 'Give up');
  await page.locator('dialog .danger').click();
  await page.getByRole('link', { name: 'See the daily table' }).click();
  expect(await page.locator('.daily-table [aria-current]').textContent()).toContain('<b>Ann</b> (you)');
  await page.getByText('You have had today’s try').waitFor();
});

test('what a browser kept of runs and new cards in version 1 opens', async () => {
  const page = await idlePlayer(game, 'account');
  const { run } = await offPage(page, game.server, (ask) =>
    ask({ type: 'run.start', stake: 0, colours: ['fire', 'water'] }),
  );
  const kept = readFileSync(new URL('fixtures/browser-v1.json', import.meta.url), 'utf8')
    .replaceAll('RUN', run.id)
    .replace('ACCOUNT', (await stateOf(page, game.server)).account.id);
  await page.evaluate((kept) => {
    for (const [key, entry] of Object.entries(JSON.parse(kept))) localStorage[key] = JSON.stringify(entry);
    location.hash = '#/collection/new';
  }, kept);
  await page.reload();
  await button(page, 'Mark as seen').waitFor();
  expect(await page.locator('.card-foot > :last-child').allTextContents()).toEqual(['00103', '00002']);

  await page.getByRole('link', { name: 'Return to it' }).click();
  await page.getByText('Etch a card', { exact: true }).waitFor();
  await playUntil(page, ({ phase }) => phase === 'route');
  await tap(page, 'Edit deck (31)');
  await page.locator('dialog .card-slot.dim').first().click();
  await page.reload();
  await button(page, 'Edit deck (32)').waitFor();
  await tap(page, /^Fight /);
  await page.locator('.held').first().waitFor();
  expect(total((await runOf(page)).battleSetup.deck)).toBe(32);
  expect(await page.locator('.coach').count()).toBe(0);

  await tap(page, 'Give up');
  await page.locator('dialog .danger').click();
  await page.getByRole('link', { name: 'All runs', exact: true }).click();
  expect(await page.getByLabel('Your name on the table').inputValue()).toBe('Ann');
});
