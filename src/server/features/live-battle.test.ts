import { expect, test, vi } from 'vitest';
import { act, createSetup, startBattle } from '../../game/battle/engine.ts';
import { loadGameFolder } from '../../node/game-folder.ts';
import { packagePath } from '../../node/paths.ts';
import { migrate } from '../database/migrations.ts';
import { SqliteConnection } from '../database/sqlite.ts';
import { battleRules } from './live-battle.ts';
import { storeSetup, sweepSetupParts } from './setups.ts';
import { StoredGames } from './stored-games.ts';

const game = await loadGameFolder(packagePath('content/small-game'));
const [setup, otherSetup] = [...game.stages.keys()].map((stage) =>
  createSetup(game, { stage, deck: game.starter }),
);
const END_TURN = { type: 'end-turn' };

/** Battles under way as the first release stored them, brought up to date. Their ids are 0, 1 and so on. */
async function migratedStore(...battles) {
  const { db } = new SqliteConnection(':memory:', false);
  await migrate(db, 3);
  for (const [at, actions] of battles.entries()) {
    const id = String(at);
    await db.run`insert into accounts values (${id}, ${id}, 0, 0, 0)`;
    await db.run`insert into battles values (${id}, ${id}, 'stage', 'enemy', 'active', null, null, 0, null)`;
    await db.run`insert into battle_setups values (${id}, 'seed', '{}', ${JSON.stringify(setup)})`;
    const text = actions.map((action) => `,${JSON.stringify(action)}`).join('');
    await db.run`insert into live_battles values (${id}, ${id}, ${actions.length}, ${text})`;
  }
  await migrate(db);
  return { db, write: (work) => work(db) };
}

const countParts = async ({ db }) => (await db.all`select hash from setup_parts`).length;

test('battles of the first release go on where they were, and share the parts of their setups', async () => {
  const store = await migratedStore([], [END_TURN]);
  const battles = new StoredGames(store, battleRules);
  const start = startBattle(setup, 'seed').state;
  expect(await battles.read('0')).toMatchObject({ setup, state: start, actions: [] });
  expect(await battles.read('1')).toMatchObject({ setup, state: act(setup, start, END_TURN).state });
  await storeSetup(store.db, setup);
  expect(await countParts(store)).toBe(5);
});

test('a stored action that the rules no longer allow is passed over', async () => {
  const store = await migratedStore([{ type: 'play', card: '99999' }, END_TURN]);
  const { state } = act(setup, startBattle(setup, 'seed').state, END_TURN);
  expect(await new StoredGames(store, battleRules).read('0')).toMatchObject({ state, actions: [END_TURN] });
});

test('a part is swept away only when it is old and no battle needs it', async ({ onTestFinished }) => {
  const store = await migratedStore([]);
  await storeSetup(store.db, otherSetup);
  await sweepSetupParts(store);
  expect(await countParts(store)).toBe(6);
  vi.setSystemTime(Date.now() + 30 * 86_400_000);
  onTestFinished(() => vi.useRealTimers());
  await sweepSetupParts(store);
  expect(await countParts(store)).toBe(5);
});
