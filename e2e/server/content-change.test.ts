import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { cardmill, root, scratchFolder } from '../support/cli.ts';
import { DATABASES, testDatabase } from '../support/database.ts';
import { newPlayer } from '../support/player.ts';
import { copiesIn, PATIENTLY, serverForTest } from './support.ts';

const SMALL = join(root, 'content/small-game');

function changedGame(...changes) {
  const folder = scratchFolder();
  cpSync(SMALL, folder, { recursive: true });
  const file = join(folder, 'game.yaml');
  writeFileSync(
    file,
    changes.reduce((text, [from, to]) => text.replaceAll(from, to), readFileSync(file, 'utf8')),
  );
  return folder;
}

const fight = async (tab, deck) =>
  tab.must('battle.start', { stage: (await tab.state()).stages[0].id, deck });

describe.each(DATABASES)('on %s', (kind) => {
  async function start() {
    const database = await testDatabase(kind);
    onTestFinished(database.stop);
    const server = await serverForTest({ args: database.args, env: { CARDMILL_GAME: SMALL } });
    const check = async () =>
      (await cardmill(['admin', 'check', '--data', server.data, ...database.args])).stdout;
    return { database, server, check };
  }

  test.each([
    ['a larger least deck', () => changedGame(['least: 30', 'least: 40'], ['copies: 4', 'copies: 5'])],
    ['another game', () => join(root, 'content/game')],
  ])('%s is warned of, and leaves everyone a legal deck', async (_, game) => {
    const { server, check } = await start();
    const [one, other, absent] = [
      await newPlayer(server.url),
      await newPlayer(server.url),
      await newPlayer(server.url),
    ];
    const before = await absent.tab.state();
    await server.restart(['--game', game()]);
    await expect.poll(() => server.log, PATIENTLY).toMatch(/affects 3 players.* 3 with no legal deck/);

    const tab = await one.browser.connect();
    const [state] = await Promise.all([tab.state(), (await one.browser.connect()).state()]);
    expect(state.decks.map(({ cards }) => copiesIn(cards))).toEqual([32, 40]);
    expect(state.decks[0].cards).toEqual(before.decks[0].cards);
    expect((await tab.send('deck.delete', { deck: state.chosenDeck })).error.code).toBe('last-deck');
    await fight(tab, state.chosenDeck);

    const second = await other.browser.connect();
    const deck = {
      id: crypto.randomUUID(),
      name: 'Suggested',
      cards: (await second.must('deck.suggest')).cards,
    };
    await second.must('deck.save', { deck });
    await fight(second, deck.id);

    await server.restart();
    expect(await (await absent.browser.connect()).state()).toEqual(before);
    expect(await check()).toContain('balance');
  });

  test('a pack outlives the name of its type, and one with no cards is not sold', async () => {
    const { server } = await start();
    const { id, browser } = await newPlayer(server.url);
    await server.operator('POST', '/api/operator/grants', { account: id, pack: 'lucky-dip', currency: 20 });
    await server.restart(['--game', changedGame(['Lucky Dip', 'Grab Bag'], ['lucky-dip', 'grab-bag'])]);
    const tab = await browser.connect();
    const { cards } = await tab.must('pack.open', { pack: (await tab.state()).packs[0].id });
    expect(cards.map((card) => Math.ceil(card / 100))).toEqual([1, 1, 2, 2]);

    await server.operator('POST', '/api/operator/availability', {
      changes: [{ from: 1, to: 200, available: false }],
    });
    expect((await tab.send('shop.buy', { request: crypto.randomUUID(), pack: 'grab-bag' })).error.code).toBe(
      'sold-out',
    );
    expect(await tab.state()).toMatchObject({ currency: 20, packs: [] });
  });
});
