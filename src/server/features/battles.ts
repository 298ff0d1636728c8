/** The commands of a campaign battle: starting it, acting in it, giving up and reading its log. */
import { freshSeed } from '../../core/random.ts';
import {
  battleStatus,
  concede,
  createSetup,
  startBattle,
  type Transition,
} from '../../game/battle/engine.ts';
import { makeReplay, replayBattle } from '../../game/battle/replay.ts';
import type { Game } from '../../game/model.ts';
import type { BattleEvent } from '../../game/view.ts';
import type { Fields, Results } from '../../protocol/socket.ts';
import type { Battle } from '../../protocol/state.ts';
import { refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import { type Db, rowsOf } from '../database/sql.ts';
import { requireSession } from '../sessions/sessions.ts';
import { termsOf } from './catalogue.ts';
import { readDeck, requireLegalDeck } from './decks.ts';
import {
  advanced,
  findActiveBattle,
  type LiveBattle,
  tryAction,
  viewOf,
  wholeViewOf,
} from './live-battle.ts';
import { isOpen, payWin, readBeaten, readRelics } from './progress.ts';
import { changeState, notePacks, type Player, type Services } from './services.ts';
import { storeSetup } from './setups.ts';

interface Moved {
  battle: Battle;
  events: BattleEvent[];
}

const noSuchBattle = () => refusal('not-found', 'You have no such battle.');

export async function readActiveBattle(
  { battles }: Services,
  db: Db,
  account: string,
): Promise<LiveBattle | undefined> {
  const id = await findActiveBattle(db, account);
  return id === undefined ? undefined : battles.read(id, db);
}

export async function beginBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.start'>,
): Promise<Results['battle.start']> {
  const { begun, ...result } = await changeState(services, player, async (tx, account) => {
    const current = await readActiveBattle(services, tx, account);
    if (current) return { battle: wholeViewOf(current, fields.have), events: [], resumed: true };

    const { setup, prize } = await prepare(services, tx, account, fields);
    const [id, seed] = [newId(), freshSeed(16)];
    const { state, events } = startBattle(setup, seed);
    const live: LiveBattle = { id, account, setup, prize, seed, state, actions: [] };
    await tx.run`insert into ${rowsOf('battles', {
      id,
      account_id: account,
      stage: setup.stage,
      enemy: setup.monster.name,
      status: 'active',
      started_at: Date.now(),
      seed,
      prize: JSON.stringify(prize),
      setup: await storeSetup(tx, setup),
    })}`;
    const battle = wholeViewOf(live, fields.have);
    // A relic may end it before the player has acted.
    if (battleStatus(state) !== 'active') {
      return { battle: { ...battle, ...(await endBattle(tx, services.game, live)) }, events, resumed: false };
    }
    await services.battles.create(tx, id, account);
    return { begun: live, battle, events, resumed: false };
  });
  if (begun) services.battles.remember(begun.id, begun);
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

export async function actInBattle(
  services: Services,
  player: Player,
  { battle: id, step, action }: Fields<'battle.act'>,
): Promise<Moved> {
  const moved = await move(services, player, id, action, (live) => {
    if (live.state.step !== step) {
      throw refusal('stale-step', 'The battle has moved on since then.', { battle: viewOf(live) });
    }
    const next = tryAction(live, action);
    if (!next) throw refusal('illegal-action', "That can't be done now.", { battle: viewOf(live) });
    return next;
  });
  if (moved) return moved;
  throw refusal('battle-over', 'This battle is over.', { battle: await readEnding(services, player, id) });
}

/** Giving up a battle that is already over changes nothing, and shows how it ended. */
export async function concedeBattle(
  services: Services,
  player: Player,
  { battle: id }: Fields<'battle.concede'>,
): Promise<Moved> {
  const moved = await move(services, player, id, { type: 'concede' }, (live) => concede(live.state));
  return moved ?? { battle: await readEnding(services, player, id), events: [] };
}

/** Commits an action and shows it to the player's other tabs. Undefined if no such battle is under way. */
async function move(
  { battles, game, hub, metrics }: Services,
  player: Player,
  id: string,
  action: object,
  play: (live: LiveBattle) => Transition,
): Promise<Moved | undefined> {
  const { account } = player.session;
  let ending: Battle | undefined;
  const made = await battles.move(id, player.session, (before) => {
    if (before.account !== account) throw noSuchBattle();
    const { state, events } = play(before);
    const live = advanced(before, state, action);
    const ends = battleStatus(state) !== 'active';
    const also = ends ? async (tx: Db) => (ending = await endBattle(tx, game, live)) : undefined;
    return { game: live, actions: [action], events, ends, also };
  });
  if (!made) return undefined;

  const battle = made.ends ? ending! : viewOf(made.game);
  hub.push(account, { type: 'battle', battle, events: made.events }, player);
  hub.announce('battle', account);
  if (made.ends) {
    if (battle.reward) notePacks(player, [...player.packs, battle.reward.pack]);
    hub.stateChanged(account, player);
    metrics.battles.inc({ result: battle.status });
  }
  return { battle, events: made.events };
}

/** Stores the end of a battle and pays its reward, in the caller's transaction. */
async function endBattle(tx: Db, game: Game, live: LiveBattle): Promise<Battle> {
  const battle = viewOf(live);
  if (battle.status === 'won') battle.reward = await payWin(tx, game, live);
  // The replay names the content that makes its setup again.
  const replay = JSON.stringify({ ...makeReplay(live.setup, live.seed, live.actions), setup: undefined });
  await tx.run`update battles
    set status = ${battle.status}, ending = ${JSON.stringify(battle)}, replay = ${replay}, ended_at = ${Date.now()},
      seed = null, prize = null, setup = null
    where id = ${live.id}`;
  return battle;
}

async function readEnding({ store }: Services, { session }: Player, id: string): Promise<Battle> {
  const row = await store.db.get<{ ending: string | null }>`
    select ending from battles where id = ${id} and account_id = ${session.account}`;
  if (!row?.ending) throw noSuchBattle();
  return JSON.parse(row.ending);
}

export async function battleLog(
  { store, battles }: Services,
  { session }: Player,
  fields: Fields<'battle.log'>,
) {
  await requireSession(store.db, session);
  const live = await battles.read(fields.battle);
  if (live?.account !== session.account) throw refusal('not-found', 'You have no such battle under way.');
  return {
    step: live.state.step,
    events: [...replayBattle(live.setup, live)].flatMap(({ events }) => events),
  };
}

/** Shows this process's tabs the battle that another process has moved on. */
export async function pushBattle(services: Services, account: string): Promise<void> {
  const { store, hub } = services;
  if (hub.socketsOf(account).size === 0) return;
  const live = await readActiveBattle(services, store.db, account);
  if (live) return hub.push(account, { type: 'battle', battle: viewOf(live), events: [] });
  const last = await store.db.get<{ ending: string | null }>`
    select ending from battles where account_id = ${account} order by id desc limit 1`;
  if (last?.ending) hub.push(account, { type: 'battle', battle: JSON.parse(last.ending), events: [] });
}
