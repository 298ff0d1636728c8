/** A run under way: its set, choices, seed and actions. The set is stored with it, so it outlives changes of content. */
import { LRUCache } from 'lru-cache';
import { CardmillError } from '../../../core/errors.ts';
import type { RunChoice, RunSet, RunSetup } from '../../../game/run/model.ts';
import type { RunReplay } from '../../../game/run/replay.ts';
import {
  actInRun,
  createRunSetup,
  type RunState,
  type RunTransition,
  runStatus,
  startRun,
} from '../../../game/run/run.ts';
import { runView } from '../../../game/run/view.ts';
import type { BattleEvent } from '../../../game/view.ts';
import type { Run } from '../../../protocol/run.ts';
import type { Db } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';
import type { SoloRules } from '../solo-games.ts';

export interface LiveRun {
  id: string;
  account: string;
  daily: string | null;
  setup: RunSetup;
  /** Secret, since it holds the seed. Only `viewOf` may show it. */
  state: RunState;
  actions: RunReplay['actions'];
  /** The events of the latest battle. */
  log: BattleEvent[];
}

/** A version is a hash of its set, so one that is cached is never out of date. */
const sets = new LRUCache<string, RunSet>({ max: 8 });

export async function storeSet(tx: Db, set: RunSet): Promise<void> {
  sets.set(set.version, set);
  if (await tx.get`select 1 from run_sets where version = ${set.version}`) return;
  await tx.run`insert into run_sets (version, body) values (${set.version}, ${JSON.stringify(set)}) on conflict do nothing`;
}

export async function loadSet(db: Db, version: string): Promise<RunSet | undefined> {
  if (sets.has(version)) return sets.get(version);
  const row = await db.get<{ body: string }>`select body from run_sets where version = ${version}`;
  if (row) sets.set(version, JSON.parse(row.body));
  return sets.get(version);
}

export function newRun(
  owner: Pick<LiveRun, 'id' | 'account' | 'daily'>,
  set: RunSet,
  choice: RunChoice,
  seed: string,
): LiveRun {
  const setup = createRunSetup(set, choice);
  return { ...owner, setup, state: startRun(setup, seed), actions: [], log: [] };
}

export function advanced(run: LiveRun, { state, events }: RunTransition, action: unknown): LiveRun {
  const log = run.state.phase === 'battle' ? [...run.log, ...events] : events;
  return { ...run, state, log, actions: [...run.actions, action as RunReplay['actions'][number]] };
}

export const runRules: SoloRules<LiveRun, Run> = {
  kind: 'run',
  isOver: ({ state }) => runStatus(state) !== 'active',
  viewOf,

  async start(db, id) {
    const row = await db.get<Tables['runs']>`select * from runs where id = ${id} and status = 'active'`;
    if (!row) return undefined;
    const set = (await loadSet(db, row.set_version))!;
    return newRun({ id, account: row.account_id, daily: row.daily }, set, JSON.parse(row.choice), row.seed);
  },

  // Should a corrected rule ever play a stored run differently, an action that no longer fits is passed over.
  replay(run, action) {
    try {
      const next = actInRun(run.setup, run.state, action);
      return runStatus(next.state) === 'active' ? advanced(run, next, action) : run;
    } catch (error) {
      if (error instanceof CardmillError && error.code !== 'newer-format') return run;
      throw error;
    }
  },
};

export function viewOf({ id, daily, setup, state }: LiveRun): Run {
  return { id, daily, ...runView(setup, state) };
}
