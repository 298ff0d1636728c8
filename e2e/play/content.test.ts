import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { cardmill, scratchFolder } from '../support/cli.ts';
import { button, newPlayer, section, useGame } from '../support/play.ts';
import { startServer } from '../support/server.ts';

const game = useGame();

test('a host’s own game is shown, with its title, colours and images, and its names as text', async () => {
  const folder = join(scratchFolder(), 'game');
  expect((await cardmill(['game', 'init', folder])).code).toBe(0);
  const change = (file, from, to) => {
    const text = readFileSync(join(folder, file), 'utf8');
    expect(text).toMatch(from);
    writeFileSync(join(folder, file), text.replace(from, to));
  };
  mkdirSync(join(folder, 'art'));
  writeFileSync(
    join(folder, 'art/my dot.png'),
    await (await game.browser.newPage({ viewport: { width: 7, height: 7 } })).screenshot(),
  );
  change('game.yaml', /^title: .*/m, 'title: <b>Mine</b>');
  change('world.yaml', /^ {4}(scenery|icon): .*/gm, '$&\n    image: art/my dot.png');
  change('cards.yaml', /number: 00001,/, '$& image: art/my dot.png,');
  const server = await startServer({ args: ['--game', folder] });
  onTestFinished(() => server.stop());

  const page = await newPlayer(game.browser, server.url);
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
