import { playerView } from '../../game/battle/player-view.ts';
import type { BattleState } from '../../game/battle/state.ts';
import type { BattleSetup } from '../../game/view.ts';
import type { Battle, Prize, WholeBattle } from '../../protocol/state.ts';
import type { Db } from '../store/store.ts';

/** A battle under way. It needs nothing from the loaded content, so it outlives any change to that. */
export interface LiveBattle {
  id: string;
  setup: BattleSetup;
  prize: Prize;
  /** Secret: it holds the draw order. Only `viewOf` may show it. */
  state: BattleState;
}

export async function readLiveBattle(db: Db, account: string): Promise<LiveBattle | undefined> {
  const row = await db
    .selectFrom('live_battles')
    .innerJoin('battles', 'battles.id', 'live_battles.battle_id')
    .select(['id', 'setup', 'prize', 'state'])
    .where('live_battles.account_id', '=', account)
    .executeTakeFirst();
  return (
    row && {
      id: row.id,
      setup: JSON.parse(row.setup!),
      prize: JSON.parse(row.prize),
      state: JSON.parse(row.state),
    }
  );
}

/** The seed and the actions so far, from which the battle can be played again. */
export async function readInputs(db: Db, account: string) {
  const { seed, actions } = await db
    .selectFrom('live_battles')
    .innerJoin('battles', 'battles.id', 'live_battles.battle_id')
    .select(['seed', 'actions'])
    .where('live_battles.account_id', '=', account)
    .executeTakeFirstOrThrow();
  return { seed, actions: JSON.parse(`[${actions.slice(1)}]`) };
}

/** As `live_battles.actions` holds one: a comma and its JSON, so that the database can append it. */
export const actionText = (action: object): string => `,${JSON.stringify(action)}`;

export function viewOf({ id, setup, state }: LiveBattle): Battle {
  return { id, stage: setup.stage, ...playerView(setup, state) };
}

export function wholeViewOf(battle: LiveBattle): WholeBattle {
  return { ...viewOf(battle), setup: battle.setup, prize: battle.prize };
}
