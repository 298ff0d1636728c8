/** `dice replay`: a season played many times, with its standings and leaders beside the real ones. */
import { groupsOf } from '../../core/groups.ts';
import { counted } from '../../core/words.ts';
import { LEAGUE_ROWS, type Leaders, leadersOf } from '../../dice/baseball/game/leaders.ts';
import { makeTeams } from '../../dice/baseball/game/league.ts';
import {
  checkOneSeason,
  type ReplayReport,
  type ReplayTotals,
  replayReport,
  replayTeams,
} from '../../dice/baseball/game/replay.ts';
import { replayOnAllCores } from '../../node/dice-files.ts';
import { csvLine } from '../../tables/csv.ts';
import { seedOrChoose, warn, writeLines } from '../output.ts';
import { startProgress } from '../progress.ts';
import { tableLines } from '../table.ts';
import { asCards, type CardOptions, readEntries, withOverrides } from './cards.ts';

export async function replay(
  paths: string[],
  options: CardOptions & { replays: number; seed?: string },
): Promise<void> {
  const { entries, teams: records } = await readEntries(paths, options);
  checkOneSeason(entries);
  const { teams, warnings } = replayTeams(
    makeTeams(await asCards(withOverrides(entries, options), options), records),
  );
  warn(warnings);
  const seed = seedOrChoose(options.seed);
  const parts: ReplayTotals[] = [];
  const progress = startProgress('Replaying', options.replays);
  try {
    for await (const part of replayOnAllCores(teams, seed, options.replays)) {
      parts.push(part);
      progress.advance(part.replays);
    }
  } finally {
    progress.stop();
  }
  const report = replayReport(teams, parts);
  if (options.format === 'table') return writeLines(reportLines(report));
  if (options.format === 'csv') return writeLines(csvLines(report));
  return writeLines([
    JSON.stringify({ seed, ...report }, (_, value) => (typeof value === 'number' ? rounded(value) : value)),
  ]);
}

const rounded = (value: number) => Number(value.toFixed(4));

function csvLines({ teams }: ReplayReport): string[] {
  const header =
    'id name league games wins losses runs allowed real_wins real_losses real_runs real_allowed'.split(' ');
  const rows = teams.map(({ id, name, league = '', games, wins, losses, runs, allowed, real }) => [
    ...[id, name, league, ...[games, wins, losses, runs, allowed].map(rounded)],
    ...[real.wins, real.losses, real.runs, real.allowed].map((count) => count ?? ''),
  ]);
  return [header, ...rows].map(csvLine);
}

function* reportLines(report: ReplayReport): Generator<string> {
  const { replays, teams, league, wins } = report;
  const mean = (value: number) => value.toFixed(replays > 1 ? 1 : 0);
  yield replays > 1
    ? `Means over ${counted(replays, 'replay')}, beside the real season`
    : 'One replay, beside the real season';
  for (const standings of groupsOf(teams, (team) => team.league)) {
    const rows = standings
      .toSorted((one, other) => other.wins / other.games - one.wins / one.games)
      .map(({ name, wins, losses, runs, allowed, real }) => [
        ...[
          name,
          mean(wins),
          mean(losses),
          real.wins === undefined ? '' : `${real.wins}-${real.losses ?? ''}`,
        ],
        ...[runs.toFixed(0), real.runs ?? '', allowed.toFixed(0), real.allowed ?? ''],
      ]);
    yield* [
      '',
      ...tableLines(
        [standings[0]!.league ?? 'Team', 'W', 'L', 'real', 'runs', 'real', 'allowed', 'real'],
        rows,
      ),
    ];
  }
  if (wins) {
    yield* [
      '',
      `Wins against the real ones: correlation ${wins.correlation.toFixed(2)}, RMS error ${wins.rmsError.toFixed(1)}.`,
    ];
  }
  const rates = Object.entries(LEAGUE_ROWS).map(([key, label]) => {
    const { replayed, real } = league[key as keyof typeof league];
    const gap = real ? `${replayed >= real ? '+' : ''}${(100 * (replayed / real - 1)).toFixed(1)}%` : '';
    return [label, replayed.toFixed(2), real?.toFixed(2) ?? '', gap];
  });
  yield* ['', ...tableLines(['A team in a game', 'replayed', 'real', 'difference'], rates)];
  for (const leaders of leadersOf(report)) yield* ['', ...leaderLines(leaders)];
}

function leaderLines({ title, replayed, real }: Leaders): string[] {
  const rows = replayed.map((leader, at) => [
    leader.name,
    leader.replayed,
    leader.real,
    real[at]?.name ?? '',
    real[at]?.real ?? '',
  ]);
  return tableLines([title, 'replayed', 'real', 'real leaders', ''], rows);
}
