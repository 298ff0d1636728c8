/** What finished runs add up to: the stakes that are open, the daily run's table, and a player's history. */
import { freshSeed } from '../../../core/random.ts';
import type { RunSet } from '../../../game/run/model.ts';
import type { DailyResult, DailyTable, Run, RunHistory, RunLobby, RunRecord } from '../../../protocol/run.ts';
import type { Fields } from '../../../protocol/socket.ts';
import { refusal } from '../../base/errors.ts';
import { type Db, empty, sql } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';
import { requireSession } from '../../sessions/sessions.ts';
import type { Player, Services } from '../services.ts';
import { loadSet, storeSet } from './live-run.ts';

const DAY_MS = 86_400_000;
const DAILY_STAKE = 3;
const TABLE_ROWS = 25;
const HISTORY_PAGE = 12;

/** The date in UTC, so that everyone's day changes at once. */
export const dateOf = (time: number) => new Date(time).toISOString().slice(0, 10);

export const dailyStake = ({ stakes }: RunSet) => Math.min(DAILY_STAKE, stakes.length - 1);

export async function currentSet({ runSet }: Services): Promise<RunSet> {
  const set = await runSet();
  if (!set) throw refusal('no-runs', 'The game on this server has no runs.');
  return set;
}

/** The day's first player draws its seed, so until then it doesn't exist to be learnt. The day keeps that player's set. */
export async function beginDay(tx: Db, date: string, set: RunSet): Promise<{ seed: string; set: RunSet }> {
  await storeSet(tx, set);
  await tx.run`insert into run_days (day, seed, set_version) values (${date}, ${freshSeed(16)}, ${set.version})
    on conflict do nothing`;
  const day = (await tx.get<Tables['run_days']>`select * from run_days where day = ${date}`)!;
  return { seed: day.seed, set: (await loadSet(tx, day.set_version))! };
}

export async function hasTriedDaily(db: Db, account: string, date: string): Promise<boolean> {
  return !!(await db.get`select 1 from runs where account_id = ${account} and daily = ${date}`);
}

/** A win opens the next stake. The daily run, which anyone may try, opens none. */
export async function unlockedStake(db: Db, account: string, { stakes }: RunSet): Promise<number> {
  const best = await db.get<{ stake: number | null }>`
    select max(stake) as stake from runs where account_id = ${account} and status = 'won' and daily is null`;
  return Math.min((best?.stake ?? -1) + 1, stakes.length - 1);
}

async function readTable(db: Db, account: string, date: string): Promise<DailyTable> {
  const rows = await db.all<Tables['runs'] & Record<'position' | 'place' | 'players', number>>`
    select * from (
      select account_id, name, status, score, fights_won, colours,
        cast(row_number() over (order by score desc, ended_at, id) as integer) as position,
        cast(rank() over (order by score desc) as integer) as place,
        cast(count(*) over () as integer) as players
      from runs where daily = ${date} and status != 'active'
    ) as results where position <= ${TABLE_ROWS} or account_id = ${account} order by position`;
  const results = rows.map(
    (row): DailyResult => ({
      rank: row.place,
      name: row.name ?? 'Anonymous',
      you: row.account_id === account,
      status: row.status as DailyResult['status'],
      score: row.score!,
      fightsWon: row.fights_won!,
      colours: JSON.parse(row.colours!),
    }),
  );
  return { date, players: rows[0]?.players ?? 0, results };
}

export async function readLobby(services: Services, { session }: Player): Promise<RunLobby> {
  const set = await currentSet(services);
  const { account } = session;
  const now = Date.now();
  const today = dateOf(now);
  return services.store.snapshot(async (db) => {
    await requireSession(db, session);
    const counts = await db.all<{ status: string; runs: number }>`
      select status, cast(count(*) as integer) as runs from runs where account_id = ${account} group by status`;
    const count = (status: string) => counts.find((row) => row.status === status)?.runs ?? 0;
    return {
      set: set.version,
      unlockedStake: await unlockedStake(db, account, set),
      daily: {
        ...(await readTable(db, account, today)),
        stake: dailyStake(set),
        endsAt: Date.parse(today) + DAY_MS,
        tried: await hasTriedDaily(db, account, today),
      },
      yesterday: await readTable(db, account, dateOf(now - DAY_MS)),
      played: count('won') + count('lost'),
      won: count('won'),
    };
  });
}

function recordOf({ id, set_version, daily, ended_at, ending }: Tables['runs']): RunRecord {
  return { id, set: set_version, daily, endedAt: ended_at!, summary: (JSON.parse(ending!) as Run).summary! };
}

export async function readHistory(
  { store }: Services,
  { session }: Player,
  { before }: Fields<'run.history'>,
): Promise<RunHistory> {
  await requireSession(store.db, session);
  const rows = await store.db.all<Tables['runs']>`
    select id, set_version, daily, ended_at, ending from runs
    where account_id = ${session.account} and status != 'active' ${before ? sql`and id < ${before}` : empty}
    order by id desc limit ${HISTORY_PAGE + 1}`;
  return { runs: rows.slice(0, HISTORY_PAGE).map(recordOf), more: rows.length > HISTORY_PAGE };
}

/** Finished runs for a player's export. A replay holds its seed, so a daily run's is left out while its table is shown. */
export async function exportRuns(db: Db, account: string, after: string, limit: number) {
  const yesterday = dateOf(Date.now() - DAY_MS);
  const rows = await db.all<Tables['runs']>`
    select * from runs where account_id = ${account} and status != 'active' and id > ${after} order by id limit ${limit}`;
  return rows.map((row) => ({
    ...recordOf(row),
    name: row.name,
    startedAt: row.started_at,
    replay: row.daily !== null && row.daily >= yesterday ? null : JSON.parse(row.replay!),
  }));
}
