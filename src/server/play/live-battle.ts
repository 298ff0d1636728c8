/** A battle under way is stored as its setup, seed and actions, and is played again from those when it is read. */
import { CardmillError } from '../../core/errors.ts';
import { act, battleStatus, startBattle, type Transition } from '../../game/battle/engine.ts';
import { playerView } from '../../game/battle/player-view.ts';
import type { BattleState } from '../../game/battle/state.ts';
import type { BattleEvent, BattleSetup } from '../../game/view.ts';
import type { Battle, Prize, WholeBattle } from '../../protocol/state.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';

/** It needs nothing from the loaded content, and so outlives any change to that. */
export interface LiveBattle {
  id: string;
  setup: BattleSetup;
  prize: Prize;
  /** These two are secret, since they give the draw order. Only `viewOf` may show the state. */
  seed: string;
  state: BattleState;
  /** Each is a comma and its JSON, so that the database can append one. */
  actions: string;
}

export const actionText = (action: object): string => `,${JSON.stringify(action)}`;
export const parseActions = (actions: string) => JSON.parse(`[${actions.slice(1)}]`);

const findLive = prepared((db, account: string) =>
  db
    .selectFrom('live_battles')
    .innerJoin('battle_setups', 'battle_setups.account_id', 'live_battles.account_id')
    .select(['battle_id', 'setup', 'prize', 'seed', 'actions'])
    .where('live_battles.account_id', '=', account),
);

/** `events`, if given, is filled with all that has happened. */
export async function readLiveBattle(
  db: Db,
  account: string,
  events?: BattleEvent[],
): Promise<LiveBattle | undefined> {
  const [row] = await findLive(db, account);
  if (!row) return undefined;
  const setup = JSON.parse(row.setup);
  const start = startBattle(setup, row.seed);
  let battle = {
    id: row.battle_id,
    setup,
    prize: JSON.parse(row.prize),
    seed: row.seed,
    state: start.state,
    actions: '',
  };
  events?.push(...start.events);
  for (const action of parseActions(row.actions)) {
    const next = tryAction(battle, action);
    // Should a mended rule ever play it differently, the battle goes on from the last action that still fits.
    if (!next || battleStatus(next.state) !== 'active') break;
    battle = advanced(battle, next.state, actionText(action));
    events?.push(...next.events);
  }
  return battle;
}

export function tryAction({ setup, state }: LiveBattle, action: unknown): Transition | undefined {
  try {
    return act(setup, state, action);
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'illegal-action') return undefined;
    throw error;
  }
}

export function advanced(
  { id, setup, prize, seed, actions }: LiveBattle,
  state: BattleState,
  action: string,
): LiveBattle {
  return { id, setup, prize, seed, state, actions: actions + action };
}

export function viewOf({ id, setup, state }: LiveBattle): Battle {
  return Object.assign(playerView(setup, state), { id, stage: setup.stage });
}

export function wholeViewOf(battle: LiveBattle): WholeBattle {
  return Object.assign(viewOf(battle), { setup: battle.setup, prize: battle.prize });
}
