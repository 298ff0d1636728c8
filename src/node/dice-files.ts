import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { CardmillError } from '../core/errors.ts';
import { sum } from '../core/stats.ts';
import { builtInContract, contractNames } from '../dice/baseball/build.ts';
import type { Team } from '../dice/baseball/game/league.ts';
import { type ReplayTotals, replaySeasons } from '../dice/baseball/game/replay.ts';
import type { PlayerRecord } from '../dice/baseball/player.ts';
import type { SeasonFile } from '../dice/baseball/season/season.ts';
import { baseball } from '../dice/baseball/vocabulary.ts';
import type { CardContract } from '../dice/contract.ts';
import { parseContract } from '../dice/contract.ts';
import { readUserFile } from './files.ts';
import { mapOnAllCores } from './pool.ts';
import buildBatch, { type Batch, type BuiltBatch } from './workers/build-cards.ts';
import type { ReplayTask } from './workers/replay-season.ts';

const BATCH = 25;
/** Fewer cards are built sooner than threads can start. */
const WORTH_THREADS = 150;
const GAMES_WORTH_THREADS = 10_000;
/** Enough for a progress bar that moves, and for the cores to finish together. */
const REPLAY_TASKS_A_CORE = 5;

const TABLE = /^[^.~].*\.(?:csv|tsv|xlsx?)$/i;
const LAHMAN_TABLE = /^(?:batting|pitching|people|master|teams|appearances|fielding(?:of(?:split)?)?)\.\w+$/i;

/** A contract by its built-in name or its file; `auto` stays as it is. */
export async function loadContract(nameOrFile: string): Promise<CardContract | 'auto'> {
  if (nameOrFile === 'auto') return 'auto';
  const isFile = !contractNames.includes(nameOrFile) && (/[./\\]/.test(nameOrFile) || existsSync(nameOrFile));
  if (!isFile) return builtInContract(nameOrFile);
  return parseContract(await readUserFile(nameOrFile), { file: nameOrFile, vocabulary: baseball });
}

/** Reads files, and the tables in folders. Of a folder that holds the Lahman database, only what a season needs. */
export async function readSeasonFiles(paths: readonly string[]): Promise<SeasonFile[]> {
  const names: string[] = [];
  for (const path of paths) {
    const tables = (await readdir(path).catch(() => undefined))?.filter((name) => TABLE.test(name)).sort();
    if (tables?.length === 0) {
      const message = 'there is no CSV, TSV or XLSX file in this folder';
      throw new CardmillError({
        code: 'file',
        file: path,
        message,
        cure: 'Name the folder that holds the tables',
      });
    }
    const isLahman = tables?.some((name) => /^(?:people|master)\./i.test(name));
    names.push(
      ...(tables?.flatMap((name) => (isLahman && !LAHMAN_TABLE.test(name) ? [] : join(path, name))) ?? [
        path,
      ]),
    );
  }
  return Promise.all([...new Set(names)].map(async (name) => ({ name, content: await readUserFile(name) })));
}

/** Builds checked records, on all cores if there are many, and yields the cards in order. */
export async function* buildOnAllCores(
  records: PlayerRecord[],
  options: Batch['options'],
): AsyncGenerator<BuiltBatch> {
  const batches = Array.from({ length: Math.ceil(records.length / BATCH) }, (_, at) => ({
    records: records.slice(at * BATCH, (at + 1) * BATCH),
    options,
  }));
  if (records.length >= WORTH_THREADS) yield* mapOnAllCores<Batch, BuiltBatch>('build-cards', batches);
  else for (const batch of batches) yield buildBatch(batch);
}

/** Replays a season, on all cores if there are many games, and yields the totals a few replays at a time. */
export async function* replayOnAllCores(
  teams: Team[],
  seed: string,
  replays: number,
): AsyncGenerator<ReplayTotals> {
  const size = Math.ceil(replays / (REPLAY_TASKS_A_CORE * availableParallelism()));
  const runs = Array.from({ length: Math.ceil(replays / size) }, (_, at) => ({
    seed,
    first: at * size,
    count: Math.min(size, replays - at * size),
  }));
  if (runs.length === 1 || (replays * sum(teams.map(({ games }) => games))) / 2 < GAMES_WORTH_THREADS) {
    for (const run of runs) yield replaySeasons(teams, run);
    return;
  }
  const league = JSON.stringify(teams);
  yield* mapOnAllCores<ReplayTask, ReplayTotals>(
    'replay-season',
    runs.map((run) => ({ league, ...run })),
  );
}
