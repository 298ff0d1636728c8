import { battleStatus, concede } from '../../game/battle/engine.ts';
import type { BattleEvent } from '../../game/view.ts';
import type { Fields } from '../../protocol/commands.ts';
import type { Battle } from '../../protocol/state.ts';
import { writeAsPlayer } from '../accounts/lock.ts';
import { requireSession } from '../accounts/sessions.ts';
import { refusal } from '../refusal.ts';
import type { GameServices, Services } from '../services.ts';
import { engineOf } from '../store/kysely.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import { endBattle } from './battle-end.ts';
import { actionText, advanced, type LiveBattle, readLiveBattle, tryAction, viewOf } from './live-battle.ts';
import { notePacks, type Player } from './player.ts';

interface Moved {
  battle: Battle;
  events: BattleEvent[];
}

const lockLive = prepared((db, account: string) =>
  db
    .selectFrom('live_battles')
    .select(['battle_id', 'step'])
    .where('account_id', '=', account)
    .$if(engineOf(db).kind === 'postgres', (query) => query.forUpdate()),
);
const saveActions = prepared((db, account: string, step: number, actions: string) =>
  db.updateTable('live_battles').set({ step, actions }).where('account_id', '=', account),
);

/**
 * Nearly every action takes the short way: the rules run on the battle that the socket holds, and one statement
 * adds the action if the database is still at that step. All else goes through a transaction.
 */
export async function actInBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.act'>,
): Promise<Moved> {
  const { session, battle: held } = player;
  const next =
    held?.id === fields.battle && held.state.step === fields.step && tryAction(held, fields.action);
  if (next && battleStatus(next.state) === 'active') {
    const action = actionText(fields.action);
    const move = {
      account: session.account,
      session: session.id,
      battle: held.id,
      step: next.state.step,
      action,
    };
    if (await services.store.saveMove(move)) {
      const live = advanced(held, next.state, action);
      return publish(services, player, live, { battle: viewOf(live), events: next.events });
    }
  }
  return actInTransaction(services, player, fields);
}

async function actInTransaction(
  services: Services,
  player: Player,
  { battle: id, step, action }: Fields<'battle.act'>,
): Promise<Moved> {
  const { account } = player.session;
  const { live, ...moved } = await writeAsPlayer(services.store, player.session, async (tx) => {
    const current = await lockBattle(tx, player, id);
    if (!('state' in current)) throw refusal('battle-over', 'This battle is over.', { battle: current });
    if (current.state.step !== step) {
      throw refusal('stale-step', 'The battle has moved on since then.', { battle: viewOf(current) });
    }
    const next = tryAction(current, action);
    if (!next) throw refusal('illegal-action', "That can't be done now.", { battle: viewOf(current) });
    const { state, events } = next;
    const live = advanced(current, state, actionText(action));
    if (battleStatus(state) !== 'active')
      return { live: undefined, battle: await endBattle(tx, services.game, account, live), events };
    await saveActions(tx, account, state.step, live.actions);
    return { live, battle: viewOf(live), events };
  });
  return publish(services, player, live, moved);
}

/** Giving up a battle that is already over changes nothing, and shows how it ended. */
export async function concedeBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.concede'>,
): Promise<Moved> {
  const moved = await writeAsPlayer(services.store, player.session, async (tx) => {
    const current = await lockBattle(tx, player, fields.battle);
    if (!('state' in current)) return { battle: current, events: [] };
    const { state, events } = concede(current.state);
    const live = advanced(current, state, actionText({ type: 'concede' }));
    return { battle: await endBattle(tx, services.game, player.session.account, live), events };
  });
  return moved.events.length > 0 ? publish(services, player, undefined, moved) : moved;
}

export async function battleLog(
  { store: { db } }: GameServices,
  { session }: Player,
  fields: Fields<'battle.log'>,
) {
  await requireSession(db, session);
  const events: BattleEvent[] = [];
  const live = await readLiveBattle(db, session.account, events);
  if (live?.id !== fields.battle) throw refusal('not-found', 'You have no such battle under way.');
  return { step: live.state.step, events };
}

function publish(
  { hub, metrics }: Services,
  player: Player,
  live: LiveBattle | undefined,
  moved: Moved,
): Moved {
  player.battle = live;
  hub.battleMoved(
    player.session.account,
    { type: 'battle', battle: moved.battle, events: moved.events },
    player,
  );
  if (!live) {
    if (moved.battle.reward) notePacks(player, [...player.packs, moved.battle.reward.pack]);
    hub.stateChanged(player.session.account, player);
    metrics.battles.inc({ result: moved.battle.status });
  }
  return moved;
}

/** The battle if it is under way, locked against actions that take the short way; or else its last view. */
async function lockBattle(
  tx: Db,
  { session: { account }, battle: held }: Player,
  id: string,
): Promise<LiveBattle | Battle> {
  const [live] = await lockLive(tx, account);
  if (live?.battle_id === id)
    return held?.id === id && held.state.step === live.step ? held : (await readLiveBattle(tx, account))!;
  const row = await tx
    .selectFrom('battles')
    .select(['account_id', 'ending'])
    .where('id', '=', id)
    .executeTakeFirst();
  if (row?.account_id !== account || !row.ending) throw refusal('not-found', 'You have no such battle.');
  return JSON.parse(row.ending);
}
