import { makeReplay } from '../../game/battle/replay.ts';
import type { Game } from '../../game/game.ts';
import type { BattleStatus } from '../../game/view.ts';
import type { Battle } from '../../protocol/state.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import { type LiveBattle, parseActions, viewOf } from './live-battle.ts';
import { payWin } from './progress.ts';

const markEnded = prepared(
  (db, id: string, status: BattleStatus, ending: string, replay: string, ended_at: number) =>
    db.updateTable('battles').set({ status, ending, replay, ended_at }).where('id', '=', id),
);
const dropSetup = prepared((db, account: string) =>
  db.deleteFrom('battle_setups').where('account_id', '=', account),
);
const dropLive = prepared((db, account: string) =>
  db.deleteFrom('live_battles').where('account_id', '=', account),
);

/** The end of a battle and its reward, in the caller's one transaction. */
export async function endBattle(tx: Db, game: Game, account: string, live: LiveBattle): Promise<Battle> {
  const battle = viewOf(live);
  if (battle.status === 'won') battle.reward = await payWin(tx, game, account, live);
  // The setup is most of a battle's bytes, and the replay names the content that makes it again.
  const replay = JSON.stringify({
    ...makeReplay(live.setup, live.seed, parseActions(live.actions)),
    setup: undefined,
  });
  await markEnded(tx, live.id, battle.status, JSON.stringify(battle), replay, Date.now());
  await dropSetup(tx, account);
  await dropLive(tx, account);
  return battle;
}
