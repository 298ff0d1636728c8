import { sql } from 'kysely';
import { CardmillError } from '../../core/errors.ts';
import { act, battleStatus, concede, startBattle } from '../../game/battle/engine.ts';
import { makeReplay } from '../../game/battle/replay.ts';
import type { BattleState } from '../../game/battle/state.ts';
import type { Game } from '../../game/game.ts';
import type { BattleEvent } from '../../game/view.ts';
import type { Fields } from '../../protocol/commands.ts';
import type { Battle } from '../../protocol/state.ts';
import { writeAsPlayer } from '../accounts/lock.ts';
import { requireSession } from '../accounts/sessions.ts';
import { refusal } from '../refusal.ts';
import type { GameServices, Services } from '../services.ts';
import type { Db, Store } from '../store/store.ts';
import { actionText, type LiveBattle, readInputs, readLiveBattle, viewOf } from './live-battle.ts';
import type { Player } from './player.ts';
import { payWin } from './progress.ts';

interface Moved {
  battle: Battle;
  events: BattleEvent[];
}

/**
 * Nearly every action takes the short way: the rules run on the battle that the socket holds, and one statement
 * saves the result if the database is still at that step. All else goes through a transaction.
 */
export async function actInBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.act'>,
): Promise<Moved> {
  const { battle: id, step, action } = fields;
  const { session, battle: held } = player;
  const next = held?.id === id && held.state.step === step ? tryAction(held, action) : undefined;
  if (held && next && battleStatus(next.state) === 'active') {
    const live = { ...held, state: next.state };
    const battle = viewOf(live);
    const saved = await services.store.saveMove({
      account: session.account,
      session: session.id,
      battle: id,
      step: next.state.step,
      state: JSON.stringify(next.state),
      action: actionText(action),
    });
    if (saved) return publish(services, player, live, { battle, events: next.events });
  }

  const { live, ...moved } = await writeAsPlayer(services.store, session, async (tx) => {
    const current = await lockBattle(services.store, tx, session.account, id);
    if (!('state' in current)) throw refusal('battle-over', 'This battle is over.', { battle: current });
    if (current.state.step !== step) {
      throw refusal('stale-step', 'The battle has moved on since then.', { battle: viewOf(current) });
    }
    const result = tryAction(current, action);
    if (!result) throw refusal('illegal-action', "That can't be done now.", { battle: viewOf(current) });
    const live = { ...current, state: result.state };
    await saveStep(tx, session.account, live.state, action);
    const over = battleStatus(live.state) !== 'active';
    const battle = over ? await endBattle(tx, services.game, session.account, live) : viewOf(live);
    return { live: over ? undefined : live, battle, events: result.events };
  });
  return publish(services, player, live, moved);
}

/** Giving up a battle that is already over changes nothing, and shows how it ended. */
export async function concedeBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.concede'>,
): Promise<Moved> {
  const { account } = player.session;
  const moved = await writeAsPlayer(services.store, player.session, async (tx) => {
    const current = await lockBattle(services.store, tx, account, fields.battle);
    if (!('state' in current)) return { battle: current, events: [] };
    const { state, events } = concede(current.state);
    await saveStep(tx, account, state, { type: 'concede' });
    return { battle: await endBattle(tx, services.game, account, { ...current, state }), events };
  });
  return moved.events.length > 0 ? publish(services, player, undefined, moved) : moved;
}

/** Events are not stored: the battle is played again from its seed. */
export function battleLog({ store }: GameServices, player: Player, fields: Fields<'battle.log'>) {
  const { account } = player.session;
  return store.snapshot(async (tx) => {
    await requireSession(tx, player.session);
    const live = await readLiveBattle(tx, account);
    if (live?.id !== fields.battle) throw refusal('not-found', 'You have no such battle under way.');
    const { seed, actions } = await readInputs(tx, account);
    let { state, events } = startBattle(live.setup, seed);
    for (const action of actions) {
      const next = tryAction({ ...live, state }, action);
      if (!next) break;
      state = next.state;
      events.push(...next.events);
    }
    // After an upgrade the rules may play it differently, and would then tell of draws that are yet to come.
    return { events: JSON.stringify(state) === JSON.stringify(live.state) ? events : [] };
  });
}

function tryAction({ setup, state }: LiveBattle, action: unknown) {
  try {
    return act(setup, state, action);
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'illegal-action') return undefined;
    throw error;
  }
}

function publish(
  { hub, metrics }: Services,
  player: Player,
  live: LiveBattle | undefined,
  moved: Moved,
): Moved {
  player.battle = live;
  hub.battleMoved(player.session.account, { type: 'battle', ...moved }, player);
  if (!live) {
    hub.stateChanged(player.session.account, player);
    metrics.battles.inc({ result: moved.battle.status });
  }
  return moved;
}

/** The battle if it is under way, held against actions that take the short way; or else its last view. */
async function lockBattle(store: Store, tx: Db, account: string, id: string): Promise<LiveBattle | Battle> {
  if (store.kind === 'postgres') {
    await tx
      .selectFrom('live_battles')
      .select('step')
      .where('account_id', '=', account)
      .forUpdate()
      .execute();
  }
  const live = await readLiveBattle(tx, account);
  if (live?.id === id) return live;
  const row = await tx
    .selectFrom('battles')
    .select(['account_id', 'ending'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.account_id !== account || !row.ending) throw refusal('not-found', 'You have no such battle.');
  return JSON.parse(row.ending);
}

async function saveStep(tx: Db, account: string, state: BattleState, action: object): Promise<void> {
  await tx
    .updateTable('live_battles')
    .set({ step: state.step, state: JSON.stringify(state), actions: sql`actions || ${actionText(action)}` })
    .where('account_id', '=', account)
    .execute();
}

/** The end of a battle and its reward, in the caller's one transaction. */
export async function endBattle(tx: Db, game: Game, account: string, live: LiveBattle): Promise<Battle> {
  const battle = viewOf(live);
  if (battle.status === 'won') battle.reward = await payWin(tx, game, account, live);
  const { seed, actions } = await readInputs(tx, account);
  // The setup is most of a battle's bytes, and the replay names the content that makes it again.
  const replay = JSON.stringify({ ...makeReplay(live.setup, seed, actions), setup: undefined });
  await tx
    .updateTable('battles')
    .set({ status: battle.status, setup: null, ending: JSON.stringify(battle), replay, ended_at: Date.now() })
    .where('id', '=', live.id)
    .execute();
  await tx.deleteFrom('live_battles').where('account_id', '=', account).execute();
  return battle;
}
