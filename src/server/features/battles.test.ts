import { expect, test } from 'vitest';
import { act, createSetup, startBattle } from '../../game/battle/engine.ts';
import { loadGameFolder } from '../../node/game-folder.ts';
import { packagePath } from '../../node/paths.ts';
import { migrate } from '../database/migrations.ts';
import { SqliteConnection } from '../database/sqlite.ts';
import { actionText, readLiveBattle } from './battles.ts';

test('a stored battle that the rules no longer follow goes on from the last action that fits', async () => {
  const game = await loadGameFolder(packagePath('content/small-game'));
  const setup = createSetup(game, { stage: [...game.stages.keys()][0], deck: game.starter });
  const actions = [{ type: 'end-turn' }, { type: 'play', card: '99999' }, { type: 'end-turn' }].map(
    actionText,
  );
  const file = new SqliteConnection(':memory:', false);
  await migrate(file.db, 'sqlite');
  file.run(`insert into accounts values ('a', '', 0, 0, 0)`);
  file.run(`insert into battle_setups values ('a', 'seed', '{}', ?)`, [JSON.stringify(setup)]);
  file.run(`insert into live_battles values ('a', 'b', 3, ?)`, [actions.join('')]);

  const { state } = act(setup, startBattle(setup, 'seed').state, { type: 'end-turn' });
  expect(await readLiveBattle(file.db, 'a')).toMatchObject({ state, actions: actions[0] });
});
