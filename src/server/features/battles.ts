import { CardmillError } from '../../core/errors.ts';
import { freshSeed } from '../../core/random.ts';
import {
  act,
  battleStatus,
  concede,
  createSetup,
  startBattle,
  type Transition,
} from '../../game/battle/engine.ts';
import { playerView } from '../../game/battle/player-view.ts';
import { makeReplay } from '../../game/battle/replay.ts';
import type { BattleState } from '../../game/battle/state.ts';
import type { Game } from '../../game/model.ts';
import type { BattleEvent, BattleSetup, BattleStatus } from '../../game/view.ts';
import type { Fields, Results } from '../../protocol/socket.ts';
import type { Battle, Prize, WholeBattle } from '../../protocol/state.ts';
import { refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import { type Db, engineOf, prepared } from '../database/store.ts';
import { setupJson } from '../play/setup-json.ts';
import { requireSession, writeAsPlayer } from '../sessions/sessions.ts';
import { termsOf } from './catalogue.ts';
import { readDeck, requireLegalDeck } from './decks.ts';
import { isOpen, payWin, readBeaten, readRelics } from './progress.ts';
import { changeState, type GameServices, notePacks, type Player, type Services } from './services.ts';

/** A battle under way is stored as its setup, seed and actions, and is played again from those when it is read. */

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

const insertBattle = prepared(
  (db, id: string, account_id: string, stage: string, enemy: string, started_at: number) =>
    db.insertInto('battles').values({ id, account_id, stage, enemy, status: 'active', started_at }),
);
const insertSetup = prepared((db, account_id: string, seed: string, prize: string, setup: string) =>
  db.insertInto('battle_setups').values({ account_id, seed, prize, setup }),
);
const insertLive = prepared((db, account_id: string, battle_id: string) =>
  db.insertInto('live_battles').values({ account_id, battle_id, step: 0, actions: '' }),
);

export async function beginBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.start'>,
): Promise<Results['battle.start']> {
  const { live, ...result } = await changeState(services, player, async (tx, account) => {
    const current = await readLiveBattle(tx, account);
    if (current) return { live: current, battle: wholeViewOf(current), events: [], resumed: true };

    const { setup, prize } = await prepare(services, tx, account, fields);
    const seed = freshSeed(16);
    const { state, events } = startBattle(setup, seed);
    const live: LiveBattle = { id: newId(), setup, prize, seed, state, actions: '' };
    await insertBattle(tx, live.id, account, setup.stage, setup.monster.name, Date.now());
    await insertSetup(tx, account, seed, JSON.stringify(prize), setupJson(setup));
    await insertLive(tx, account, live.id);
    // A relic may end it before the player has acted.
    if (battleStatus(state) === 'active') return { live, battle: wholeViewOf(live), events, resumed: false };
    const ending = await endBattle(tx, services.game, account, live);
    return { live: undefined, battle: { ...ending, setup, prize }, events, resumed: false };
  });
  player.battle = live;
  return result;
}

async function prepare(
  { game, catalogue }: Services,
  tx: Db,
  account: string,
  fields: Fields<'battle.start'>,
) {
  const stage = game.stages.get(fields.stage);
  if (!stage) throw refusal('not-found', 'There is no such stage.');
  if (!isOpen(stage, await readBeaten(tx, account))) {
    throw refusal('stage-locked', `${stage.name} is not open yet. Win a stage that leads to it.`);
  }
  const { cards } = await readDeck(tx, account, fields.deck);
  // A saved deck's cards are owned: that was checked as it was saved, and salvage spares them.
  requireLegalDeck(game, cards, cards);
  const owned = await readRelics(tx, account);
  const relics = [...new Set(fields.relics)];
  if (relics.some((relic) => !owned.includes(relic)))
    throw refusal('relic-not-owned', "You don't have that relic.");

  const pack = termsOf((await catalogue.current(tx)).typeOf(stage.pack));
  return {
    setup: createSetup(game, { stage: stage.id, deck: cards, relics }),
    prize: { pack, relics: stage.relics.filter((relic) => !owned.includes(relic)) },
  };
}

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
