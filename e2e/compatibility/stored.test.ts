/** Files written by a released version, which every later one must open. Never edit or remake a fixture. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createCollator, parseAssignment, parseCardList, parseRecipe, planPacks } from '../../dist/packs.js';
import { SMALL_GAME } from '../server/support.ts';
import { cardmill, jsonLines, scratchFolder } from '../support/cli.ts';
import { DATABASES, testDatabase } from '../support/database.ts';
import { firstMove, visitor } from '../support/player.ts';
import { startServer } from '../support/server.ts';

const path = (name) => fileURLToPath(new URL(`fixtures/v1/${name}`, import.meta.url));
const text = (name) => readFileSync(path(name), 'utf8');
const json = (name) => JSON.parse(text(name));
const brief = (packs) => packs.map(({ cards }) => cards.map(({ id, variant }) => `${id} ${variant}`).join());

describe('packs', () => {
  const pinned = json('packs.json');

  test.each(pinned.seeds)('$args deals the packs that it always did', async ({ args, packs }) => {
    const { stdout } = await cardmill(['packs', 'open', ...args.split(' '), '--format', 'jsonl'], {
      cwd: path(''),
    });
    expect(brief(jsonLines(stdout))).toEqual(packs);
  });

  test('a recipe, an assignment and a collator state go on from where they were', async () => {
    const options = {
      recipe: await parseRecipe(text('recipe.yaml')),
      assignment: parseAssignment(text('assignment.yaml')),
    };
    const plan = planPacks(await parseCardList(text('cards.csv')), options);
    const collator = createCollator(plan, { state: json('collator-state.json') });
    expect(brief(collator.take(pinned.afterState.length))).toEqual(pinned.afterState);
  });
});

test('a contract builds the card that it always did, and that card prints', async () => {
  const card = json('card.json');
  const input = JSON.stringify({ name: card.name, kind: card.kind, chances: card.raw });
  const built = await cardmill(
    ['dice', 'build', '-', '--contract', path('contract.yaml'), '--format', 'jsonl'],
    { input },
  );
  expect(JSON.parse(built.stdout)).toMatchObject(card);
  expect(
    (await cardmill(['dice', 'print', path('card.json'), '--out', join(scratchFolder(), 'card.pdf')])).code,
  ).toBe(0);
});

describe('a database', () => {
  const stored = json('database.json');

  async function expectWhole(data, args = []) {
    const server = await startServer({ data, args });
    onTestFinished(server.stop);
    const player = visitor(server.url);
    expect((await player.signIn({ privkey: stored.privkey })).account.id).toBe(stored.account);
    const tab = await player.connect();
    expect(await tab.state()).toMatchObject(stored.state);
    expect((await tab.must('battle.act', firstMove(stored.state.battle))).battle).toMatchObject(
      stored.afterMove,
    );
    expect((await tab.must('pack.open', { pack: stored.opened.pack })).cards).toEqual(stored.opened.cards);
    expect((await tab.must('pack.open', { pack: stored.shop.pack })).cards).toEqual(stored.shop.cards);
    for (const [route, body] of Object.entries(stored.routes)) {
      expect((await server.operator('GET', route)).body).toMatchObject(body);
    }
    expect((await cardmill(['admin', 'books', '--data', data, ...args])).code).toBe(0);
  }

  const unpack = (name, to) => writeFileSync(to, gunzipSync(readFileSync(path(`${name}.gz`))));

  test('opens whole', async () => {
    const data = scratchFolder();
    unpack('cardmill.sqlite', join(data, 'cardmill.sqlite'));
    writeFileSync(join(data, 'secret'), stored.secret);
    await expectWhole(data);
  });

  test.each(DATABASES)('restores whole from its backup into %s', async (kind) => {
    const database = await testDatabase(kind);
    onTestFinished(database.stop);
    const [backup, data] = [join(scratchFolder(), 'backup'), scratchFolder()];
    unpack('backup', backup);
    expect(await cardmill(['admin', 'restore', backup, '--data', data, ...database.args])).toMatchObject({
      code: 0,
    });
    await expectWhole(data, database.args);
  });
});

test('a database with action logs, setup parts, deck revisions and a run opens whole, and play goes on', async () => {
  const { privkey, secret, state } = json('../v2/database.json');
  const data = scratchFolder();
  writeFileSync(join(data, 'cardmill.sqlite'), gunzipSync(readFileSync(path('../v2/cardmill.sqlite.gz'))));
  writeFileSync(join(data, 'secret'), secret);
  const server = await startServer({ data, args: ['--game', SMALL_GAME] });
  onTestFinished(server.stop);
  const player = visitor(server.url);
  await player.signIn({ privkey });
  const tab = await player.connect();
  expect(await tab.state()).toMatchObject(state);
  await tab.must('battle.act', firstMove(state.battle));
  await tab.must('run.act', { run: state.run.id, step: state.run.step, action: state.run.legal[0] });
});
