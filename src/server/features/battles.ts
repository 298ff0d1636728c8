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
import type { Db } from '../database/sql.ts';
import { termsOf } from './catalogue.ts';
import { readDeck, requireLegalDeck } from './decks.ts';
import { advanced, type LiveBattle, tryAction, viewOf, wholeViewOf } from './live-battle.ts';
import { isOpen, payWin, readBeaten, readRelics } from './progress.ts';
import { changeState, notePacks, type Player, type Services } from './services.ts';
import { storeSetup } from './setups.ts';

interface Moved {
  battle: Battle;
  events: BattleEvent[];
}

export async function beginBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.start'>,
): Promise<Results['battle.start']> {
  const { battles, game } = services;
  const { live, events, resumed, ending } = await changeState(services, player, async (tx, account) => {
    const current = await battles.readActive(tx, account);
    if (current) return { live: current, events: [], resumed: true };

    const { setup, prize } = await prepare(services, tx, account, fields);
    const [id, seed] = [newId(), freshSeed(16)];
    const { state, events } = startBattle(setup, seed);
    const live: LiveBattle = { id, account, setup, prize, seed, state, actions: [] };
    await tx.run`insert into battles (id, account_id, stage, enemy, status, started_at, seed, prize, setup)
      values (${id}, ${account}, ${setup.stage}, ${setup.monster.name}, 'active', ${Date.now()}, ${seed},
        ${JSON.stringify(prize)}, ${await storeSetup(tx, setup)})`;
    // A relic may end it before the player has acted.
    if (battleStatus(state) !== 'active')
      return { live, events, resumed: false, ending: await endBattle(tx, game, live) };
    await battles.create(tx, id, account);
    return { live, events, resumed: false };
  });
  if (!resumed && !ending) battles.remember(live.id, live);
  return { battle: Object.assign(wholeViewOf(live, fields.have), ending), events, resumed };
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
  const battle = await services.battles.readEnding(id, player.session);
  throw refusal('battle-over', 'This battle is over.', { battle });
}

/** Giving up a battle that is already over changes nothing, and shows how it ended. */
export async function concedeBattle(
  services: Services,
  player: Player,
  { battle: id }: Fields<'battle.concede'>,
): Promise<Moved> {
  const moved = await move(services, player, id, { type: 'concede' }, (live) => concede(live.state));
  return moved ?? { battle: await services.battles.readEnding(id, player.session), events: [] };
}

/** Commits an action and shows it to the player's other tabs. Undefined if no such battle is under way. */
async function move(
  { battles, game, hub, metrics }: Services,
  player: Player,
  id: string,
  action: object,
  play: (live: LiveBattle) => Transition,
): Promise<Moved | undefined> {
  const made = await battles.act(id, player.session, {
    action,
    play(before) {
      const { state, events } = play(before);
      return { game: advanced(before, state, action), events };
    },
    end: (tx, live) => endBattle(tx, game, live),
  });
  if (!made) return undefined;

  const { view: battle, events } = made;
  const { account } = player.session;
  hub.push(account, { type: 'battle', battle, events }, player);
  hub.announce('battle', account);
  if (battle.status !== 'active') {
    if (battle.reward) notePacks(player, [...player.packs, battle.reward.pack]);
    hub.stateChanged(account, player);
    metrics.battles.inc({ result: battle.status });
  }
  return { battle, events };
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

export async function battleLog({ battles }: Services, { session }: Player, fields: Fields<'battle.log'>) {
  const live = await battles.readOwn(fields.battle, session);
  return {
    step: live.state.step,
    events: [...replayBattle(live.setup, live)].flatMap(({ events }) => events),
  };
}

/** Shows this process's tabs the battle that another process has moved on. */
export async function pushBattle({ battles, hub }: Services, account: string): Promise<void> {
  if (hub.socketsOf(account).size === 0) return;
  const battle = await battles.readLatest(account);
  if (battle) hub.push(account, { type: 'battle', battle, events: [] });
}
