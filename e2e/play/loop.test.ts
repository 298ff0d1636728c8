// @module-tag chromium
import { expect, onTestFinished, test } from 'vitest';
import {
  barriers,
  button,
  downloads,
  move,
  newPlayer,
  PHONE,
  press,
  section,
  stateOf,
  stepOf,
  total,
  useGame,
  visit,
  win,
} from '../support/play.ts';

const game = useGame();
const fetchJson = async (path) => (await fetch(game.server.url + path)).json();

test('one click leads to a first battle that teaches, in under 100 KB of JavaScript', async ({
  annotate,
}) => {
  const fetched = downloads();
  const page = await visit(game.browser, game.server.url, { before: fetched.before });
  await button(page, 'Play').waitFor();
  expect(await barriers(page)).toEqual([]);
  await button(page, 'Play').click();
  const tip = page.getByRole('complementary', { name: 'Tip' });
  expect(await tip.textContent()).toMatch(/channel a colour/);
  expect(await barriers(page)).toEqual([]);

  const script = await fetched.gzippedScript();
  await annotate(`${script} bytes of gzipped JavaScript`);
  expect(script).toBeGreaterThan(10_000);
  expect(script).toBeLessThan(100_000);
  // The catalogue and the icon set are several megabytes each.
  expect(await fetched.bytes(/\/api\//)).toBeLessThan(400_000);

  const { battle } = await stateOf(page, game.server);
  const lit = await page
    .locator('.dice-panel td.lit')
    .evaluate((cell) => [cell.cellIndex, Number(cell.parentElement.cells[0].textContent)]);
  expect(lit).toEqual([battle.intent.column, battle.intent.dice[0] + battle.intent.dice[1]]);
  const notes = await page.locator('.held.barred .held-note').allTextContents();
  expect(notes).toEqual(
    battle.hand.filter(({ why, channel }) => why && !channel?.length).map(({ why }) => why),
  );

  const nudge = page.getByRole('button', { name: /^Nudge to/ }).first();
  const [, row, promised] = /(\d+): (.*)/.exec(await nudge.getAttribute('aria-label'));
  await nudge.hover();
  await expect.poll(() => page.locator('tr:has(td.marked) th').allTextContents()).toEqual([row]);
  await move(page, () => nudge.click());
  expect(await page.locator('.intent h3').textContent()).toBe(promised);

  await move(page, () => button(page, 'Channel Moss').click());
  await expect.poll(() => tip.textContent()).not.toMatch(/channel a colour/);
});

test.each([
  ['mouse', {}],
  ['touch at 390 px', PHONE],
])('the whole loop by %s: win, open the advertised pack, edit the deck, fight with it', async (_, device) => {
  const page = await newPlayer(game.browser, game.server.url, device);
  const [stage] = (await fetchJson('/api/game')).stages;
  const tap = (name) => press(page, button(page, name));
  if (page.touch) expect(await barriers(page)).toEqual([]);
  // What was promised is paid, though the pack type changes during the battle.
  onTestFinished(() => game.server.operator('DELETE', '/api/operator/packs'));
  const moved = await game.server.operator('PUT', `/api/operator/packs/${stage.pack.type}`, {
    name: 'Other',
    near: 9000,
  });
  expect(moved.status).toBe(200);
  await win(page, { by: 'pointer', hasten: game.server });
  expect(await page.locator('.result').textContent()).toContain(stage.pack.name);
  expect((await stateOf(page, game.server)).packs).toMatchObject([stage.pack]);

  await tap('Open the pack');
  await page.getByText('They are in your collection').waitFor();
  expect(await barriers(page)).toEqual([]);
  const pulled = await page.locator('.pull .card-foot > :last-child').allTextContents();
  const { collection, decks } = await stateOf(page, game.server);
  const gained = Object.entries(collection).flatMap(([card, copies]) =>
    Array(copies - (decks[0].cards[card] ?? 0)).fill(card),
  );
  expect(Number(pulled.toSorted()[2])).toBeLessThan(stage.pack.near + 400);
  expect(pulled.toSorted()).toEqual(gained.toSorted());
  expect(await page.locator('.pull.fresh').count()).toBe(
    new Set(pulled.filter((card) => !decks[0].cards[card])).size,
  );
  await press(page, page.locator('.pull .button').first());
  await page.getByText('The deck has 46 cards').waitFor();

  await press(page, page.getByRole('link', { name: 'Edit deck' }));
  await page.getByRole('searchbox').fill(pulled[1]);
  await press(page, page.locator('.card-grid .card-slot', { hasText: pulled[1] }));
  expect(await barriers(page)).toEqual([]);
  await tap('Save');
  await button(page, 'Saved').waitFor();

  await section(page, 'World');
  await page.locator('.stage.beaten').waitFor();
  expect(await barriers(page)).toEqual([]);
  await press(page, page.locator('.stage', { hasText: 'Next' }));
  await press(page, page.getByRole('tab', { name: 'Pack odds' }));
  await page.locator('.odds-curve').waitFor();
  if (page.touch) expect(await barriers(page)).toEqual([]);
  await tap('Fight');
  await page.locator('.battle').waitFor();
  const { setup } = (await stateOf(page, game.server)).battle;
  expect(setup.stage).not.toBe(stage.id);
  expect(total(setup.deck)).toBe(47);
  expect(Object.keys(setup.deck)).toEqual(expect.arrayContaining(pulled.slice(0, 2)));
});

test('the keyboard alone starts, fights, opens the pack and edits the deck', async () => {
  const page = await visit(game.browser, game.server.url);
  const tabTo = async (target) => {
    await target.first().waitFor();
    for (let presses = 0; !(await target.and(page.locator(':focus')).count()); presses++) {
      expect(presses).toBeLessThan(80);
      await page.keyboard.press('Tab');
    }
  };
  const use = async (target) => {
    await tabTo(target);
    await page.keyboard.press('Enter');
  };
  await use(button(page, 'Play'));
  await tabTo(page.locator('.tokens'));
  expect(await page.getByRole('tooltip').textContent()).toMatch(/^Nudge.*Spend it/);
  await use(page.locator('.held:is(.ready, .near)'));
  await expect.poll(() => stepOf(page)).toBeGreaterThan(0);
  await page.locator('.log-play').waitFor();
  expect(await page.locator('.held:focus').count()).toBe(1);

  await win(page, { hasten: game.server });
  await use(button(page, 'Open the pack'));
  await use(page.getByRole('link', { name: 'Edit deck' }));
  await tabTo(page.locator('.card-grid .card-slot'));
  for (const key of ['End', 'Delete']) await page.keyboard.press(key);
  await use(button(page, 'Save'));
  await button(page, 'Saved').waitFor();
  const [deck] = (await stateOf(page, game.server)).decks;
  expect([total(deck.cards), deck.cards['08007']]).toEqual([44, undefined]);
});

test('a long press explains a card and doesn’t play it; a loss says why', async () => {
  const page = await newPlayer(game.browser, game.server.url, PHONE);
  const card = page.locator('.held:is(.ready, .near)').first();
  await card.scrollIntoViewIfNeeded();
  const { x, y } = await card.boundingBox();
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [{ x: x + 30, y: y + 30 }],
  });
  expect(await page.getByRole('tooltip').textContent()).toContain(
    await card.locator('.card-name').textContent(),
  );
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  expect((await stateOf(page, game.server)).battle.step).toBe(0);

  await button(page, 'Give up').tap();
  await page.locator('dialog .danger').tap();
  expect(await page.locator('.result').textContent()).toContain('You gave up.');
  expect(await barriers(page)).toEqual([]);
});

test('with reduced motion, no figure is written over an earlier one', async () => {
  const page = await newPlayer(game.browser, game.server.url);
  const seen = await page.locator('.effects-layer').evaluateHandle((layer) => {
    const seen = { shown: 0, covered: 0 };
    new MutationObserver(() => {
      const places = [...layer.querySelectorAll('.float')].map(({ style }) => style.left + style.top);
      seen.shown += places.length;
      seen.covered += places.length - new Set(places).size;
    }).observe(layer, { childList: true });
    return seen;
  });
  await win(page);
  const { shown, covered } = await seen.jsonValue();
  expect(shown).toBeGreaterThan(0);
  expect(covered).toBe(0);
});
