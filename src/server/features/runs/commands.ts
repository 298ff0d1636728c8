/** The commands of a run: starting it, acting in it and giving it up. Its end and its packs are one transaction. */
import { CardmillError } from '../../../core/errors.ts';
import { freshSeed } from '../../../core/random.ts';
import { makeRunReplay } from '../../../game/run/replay.ts';
import { abandonRun, actInRun, type RunTransition } from '../../../game/run/run.ts';
import type { Run, RunUpdate } from '../../../protocol/run.ts';
import type { Fields } from '../../../protocol/socket.ts';
import type { Pack } from '../../../protocol/state.ts';
import { refusal } from '../../base/errors.ts';
import { newId } from '../../base/ids.ts';
import { type Db, rowsOf } from '../../database/sql.ts';
import { lockAccount } from '../../sessions/sessions.ts';
import { termsOf } from '../catalogue.ts';
import { addLedgerEntry } from '../ledger.ts';
import { givePack } from '../packs.ts';
import { changeState, notePacks, type Player, type Services } from '../services.ts';
import { advanced, type LiveRun, newRun, storeSet, viewOf } from './live-run.ts';
import {
  beginDay,
  currentSet,
  dailyStake,
  dateOf,
  hasTriedDaily,
  readHistory,
  readLobby,
  unlockedStake,
} from './records.ts';

async function prepare(services: Services, tx: Db, account: string, { stake, daily }: Fields<'run.start'>) {
  const current = await currentSet(services);
  if (daily) {
    const date = dateOf(Date.now());
    if (await hasTriedDaily(tx, account, date))
      throw refusal('daily-tried', 'You have had your try at today’s run. The next comes at midnight UTC.');
    const day = await beginDay(tx, date, current);
    return { ...day, date, stake: dailyStake(day.set) };
  }
  const wanted = stake ?? 0;
  // A stake that doesn't exist is left for the rules to refuse.
  if (current.stakes[wanted] && wanted > (await unlockedStake(tx, account, current)))
    throw refusal('stake-locked', `Stake ${wanted} is not open yet. Win a run at stake ${wanted - 1}.`);
  await storeSet(tx, current);
  return { set: current, seed: freshSeed(16), date: null, stake: wanted };
}

async function start(services: Services, player: Player, fields: Fields<'run.start'>): Promise<RunUpdate> {
  // The first call builds the set, which must not hold up a transaction.
  await services.runSet();
  const live = await changeState(services, player, async (tx, account) => {
    const current = await services.runs.readActive(tx, account);
    if (current) return current;
    const { set, seed, date, stake } = await prepare(services, tx, account, fields);
    const choice = { stake, colours: fields.colours, draft: fields.draft };
    const begun = newRun({ id: newId(), account, daily: date }, set, choice, seed);
    await tx.run`insert into ${rowsOf('runs', {
      id: begun.id,
      account_id: account,
      set_version: set.version,
      choice: JSON.stringify(choice),
      seed,
      stake,
      daily: date,
      name: (date && fields.name) || null,
      status: 'active',
      started_at: Date.now(),
    })}`;
    await services.runs.create(tx, begun.id, account);
    return begun;
  });
  return { run: viewOf(live), events: [] };
}

async function act(
  services: Services,
  player: Player,
  { run: id, step, action }: Fields<'run.act'>,
): Promise<RunUpdate> {
  const moved = await move(services, player, id, action, (live) => {
    if (live.state.step !== step)
      throw refusal('stale-step', 'The run has moved on since then.', { run: viewOf(live) });
    try {
      return actInRun(live.setup, live.state, action);
    } catch (error) {
      if (!(error instanceof CardmillError && error.code === 'illegal-action')) throw error;
      throw refusal('illegal-action', "That can't be done now.", { run: viewOf(live) });
    }
  });
  if (moved) return moved;
  const run = await services.runs.readEnding(id, player.session);
  throw refusal(step === run.step ? 'illegal-action' : 'stale-step', 'This run is over.', { run });
}

/** Giving up a run that is already over changes nothing, and shows how it ended. */
async function abandon(
  services: Services,
  player: Player,
  { run: id }: Fields<'run.abandon'>,
): Promise<RunUpdate> {
  const moved = await move(services, player, id, { type: 'abandon' }, (live) =>
    abandonRun(live.setup, live.state),
  );
  return moved ?? { run: await services.runs.readEnding(id, player.session), events: [] };
}

/** Commits an action and shows it to the player's other tabs. Undefined if no such run is under way. */
async function move(
  services: Services,
  player: Player,
  id: string,
  action: object,
  play: (live: LiveRun) => RunTransition,
): Promise<RunUpdate | undefined> {
  const { runs, hub } = services;
  const { account } = player.session;
  let wasInBattle = false;
  const made = await runs.act(id, player.session, {
    action,
    play(before) {
      const next = play(before);
      wasInBattle = before.state.phase === 'battle';
      return { game: advanced(before, next, action), events: next.events };
    },
    end: (tx, live) => endRun(services, tx, live),
  });
  if (!made) return undefined;

  const { view, events } = made;
  const update = { run: wasInBattle ? { ...view, battleSetup: undefined } : view, events };
  hub.push(account, { type: 'run', ...update }, player);
  hub.announce('run', account);
  if (view.reward) {
    notePacks(player, [...player.packs, ...view.reward]);
    hub.stateChanged(account, player);
  }
  return update;
}

/** Stores the end of a run and pays its packs, in the caller's transaction. */
async function endRun(services: Services, tx: Db, live: LiveRun): Promise<Run> {
  const { id, account, setup, state, actions } = live;
  await lockAccount(tx, account);
  const view = viewOf(live);
  const { types } = await services.catalogue.current(tx);
  // The host may have removed a pack type since the run began.
  const summary = { ...view.summary!, reward: view.summary!.reward.filter((type) => types.has(type)) };
  const reward: Pack[] = [];
  for (const type of summary.reward)
    reward.push(await givePack(tx, account, termsOf(types.get(type)!), 'run'));
  await addLedgerEntry(tx, account, { kind: 'run', reference: id, packs: reward.map((pack) => pack.id) });

  const ending = { ...view, battleSetup: undefined, summary, reward };
  await tx.run`update runs
    set status = ${summary.status}, score = ${summary.score}, fights_won = ${summary.fightsWon},
      colours = ${JSON.stringify(summary.colours)}, ending = ${JSON.stringify(ending)},
      replay = ${JSON.stringify(makeRunReplay(setup, state.seed, actions))}, ended_at = ${Date.now()}
    where id = ${id}`;
  return ending;
}

async function log({ runs }: Services, { session }: Player, { run: id }: Fields<'run.log'>) {
  const live = await runs.readOwn(id, session);
  return { step: live.state.battle?.step ?? 0, events: live.log };
}

export const RUN_HANDLERS = {
  'run.start': start,
  'run.act': act,
  'run.abandon': abandon,
  'run.log': log,
  'run.lobby': readLobby,
  'run.history': readHistory,
};

/** Shows this process's tabs the run that another process has moved on. */
export async function pushRun({ runs, hub }: Services, account: string): Promise<void> {
  if (hub.socketsOf(account).size === 0) return;
  const run = await runs.readLatest(account);
  if (run) hub.push(account, { type: 'run', run, events: [] });
}
