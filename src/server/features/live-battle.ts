/** A battle under way: its setup, seed and actions. It needs nothing from the content, and so outlives changes to it. */
import { CardmillError } from '../../core/errors.ts';
import { act, battleStatus, startBattle, type Transition } from '../../game/battle/engine.ts';
import { playerView } from '../../game/battle/player-view.ts';
import type { Replay } from '../../game/battle/replay.ts';
import type { BattleState } from '../../game/battle/state.ts';
import type { BattleSetup } from '../../game/view.ts';
import type { Battle, Prize, WholeBattle } from '../../protocol/state.ts';
import { describeSetup, loadSetup } from './setups.ts';
import type { SoloRules } from './solo-games.ts';

export interface LiveBattle {
  id: string;
  account: string;
  setup: BattleSetup;
  prize: Prize;
  /** These two are secret, since they give the draw order. Only `viewOf` may show the state. */
  seed: string;
  state: BattleState;
  actions: Replay['actions'];
}

export const battleRules: SoloRules<LiveBattle, Battle> = {
  kind: 'battle',
  isOver: ({ state }) => battleStatus(state) !== 'active',
  viewOf,

  async start(db, id) {
    const row = await db.get<Record<'account' | 'seed' | 'prize' | 'setup', string>>`
      select account_id as account, seed, prize, setup from battles where id = ${id} and status = 'active'`;
    if (!row) return undefined;
    const { account, seed } = row;
    const setup = await loadSetup(db, row.setup);
    const { state } = startBattle(setup, seed);
    return { id, account, setup, prize: JSON.parse(row.prize), seed, state, actions: [] };
  },

  replay(battle, action) {
    const next = tryAction(battle, action);
    // Should a corrected rule ever play a stored battle differently, an action that no longer fits is passed over.
    return next && battleStatus(next.state) === 'active' ? advanced(battle, next.state, action) : battle;
  },
};

export function tryAction({ setup, state }: LiveBattle, action: unknown): Transition | undefined {
  try {
    return act(setup, state, action);
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'illegal-action') return undefined;
    throw error;
  }
}

export function advanced(battle: LiveBattle, state: BattleState, action: unknown): LiveBattle {
  return { ...battle, state, actions: battle.actions.concat([action as Replay['actions'][number]]) };
}

export function viewOf({ id, setup, state }: LiveBattle): Battle {
  return Object.assign(playerView(setup, state), { id, stage: setup.stage });
}

export function wholeViewOf(battle: LiveBattle, have?: string[]): WholeBattle {
  return Object.assign(viewOf(battle), describeSetup(battle.setup, have), { prize: battle.prize });
}
