// @module-tag chromium
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cardmill, scratchFolder } from '../support/cli.ts';
import { button, move, newPlayer, section, useGame, win } from '../support/play.ts';
import { startServer } from '../support/server.ts';

const game = useGame({ server: null });

/** Serves the sample game of `game init`, after `[file, pattern, replacement]` changes, with one picture. */
async function host(changes) {
  const folder = join(scratchFolder(), 'game');
  expect((await cardmill(['game', 'init', folder])).code).toBe(0);
  for (const [file, pattern, replacement] of changes) {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(text).toMatch(pattern);
    writeFileSync(join(folder, file), text.replace(pattern, replacement));
  }
  const blank = await game.browser.newPage({ viewport: { width: 7, height: 7 } });
  await blank.screenshot({ path: join(folder, 'art/my dot.png') });
  const server = await startServer({ args: ['--game', folder] });
  onTestFinished(() => server.stop());
  return newPlayer(game.browser, server.url);
}

test('a host’s own game is shown, with its title, colours and images, and its names as text', async () => {
  const page = await host([
    ['game.yaml', /^title: .*/m, 'title: <b>Mine</b>'],
    ['world.yaml', /^ {4}(scenery|icon): .*/gm, '$&\n    image: art/my dot.png'],
    ['cards.yaml', /number: 00001,/, '$& image: art/my dot.png,'],
  ]);
  const widths = (selector) =>
    page.locator(selector).evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth));
  await expect.poll(() => widths('img.backdrop, .foe img'), { timeout: 20_000 }).toEqual([7, 7]);
  expect(await page.locator('.pool').count()).toBe(2);
  await page.getByRole('link', { name: /^World map/ }).click();
  expect(await page.locator('.brand').textContent()).toBe('<b>Mine</b>');
  await section(page, 'Decks');
  await button(page, 'Fire').click();
  await expect.poll(() => widths('.card img'), { timeout: 20_000 }).toEqual([7]);
});

test('a low deck warns and the loss says why; a boss’s relic can be taken off and put on', async () => {
  const page = await host([
    ['game.yaml', /^ {2}hp: \d+/m, '  hp: 500'],
    ['world.yaml', /\bhp: \d+/g, 'hp: 1'],
  ]);
  const warnings = [];
  while ((await page.locator('.result').count()) === 0) {
    warnings.push(...(await page.locator('.pile-warning').allTextContents()));
    await move(page, () => page.keyboard.press('e'));
  }
  expect(warnings).toEqual(['2 more rounds', '1 more round', 'Last round!']);
  expect(await page.locator('.result').textContent()).toContain('empty deck');

  for (let relic = false; !relic; ) {
    await button(page, 'World map').press('Enter');
    await button(page, 'Fight').click();
    await page.locator('.battle[data-step="0"]').waitFor();
    await win(page);
    relic = (await page.getByText('New relic').count()) > 0;
  }
  await button(page, 'World map').press('Enter');
  await button(page, /^Relics: 1 of/).click();
  await page.getByRole('checkbox').uncheck();
  await page.getByText('Wearing 0 of').waitFor();
  await page.getByRole('checkbox').check();
  await button(page, 'Done').click();
  await button(page, 'Fight').click();
  await button(page, /^Relic: /).waitFor();
});
