// How true a season's cards are, how near its replays come to it, and what a game costs beside its dice alone.
import { tableLines } from '../src/cli/table.ts';
import { Random } from '../src/core/random.ts';
import { quantile, sum } from '../src/core/stats.ts';
import { baseballBuilder } from '../src/dice/baseball/build.ts';
import { EXAMPLE_LEAGUE } from '../src/dice/baseball/game/example.ts';
import { makeTeams, type Team } from '../src/dice/baseball/game/league.ts';
import { planGame } from '../src/dice/baseball/game/lineup.ts';
import {
  makeSchedule,
  type ReplayTotals,
  replayReport,
  replaySeasons,
} from '../src/dice/baseball/game/replay.ts';
import type { PlayerCard, StatLine } from '../src/dice/baseball/player.ts';
import { readSeason } from '../src/dice/baseball/season/season.ts';
import { expectedLine, rollPlateAppearance, slashLine } from '../src/dice/baseball/simulate.ts';
import { hitsOf, PLAYS, scaleLine, sumLines } from '../src/dice/baseball/stats.ts';
import { rollCard } from '../src/dice/card.ts';
import { readSeasonFiles, replayOnAllCores } from '../src/node/dice-files.ts';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';

const REPLAYS = 100;
const ROUNDS = 9;

async function loadSeason(year: number | undefined) {
  const folders = ['lahman', 'fielding'].map((name) => realData(`baseball/${name}-${year}`));
  const files = year ? await readSeasonFiles(folders) : EXAMPLE_LEAGUE;
  const season = await readSeason(files, { only: year ? ['AL', 'NL'] : undefined });
  const cards: PlayerCard[] = season.records.map((record) => ({
    ...record,
    ...baseballBuilder.build(record),
  }));
  return { name: String(year ?? 'made up'), cards, teams: makeTeams(cards, season.teams) };
}

function truthRows(name: string, cards: PlayerCard[]): (string | number)[][] {
  return (['batter', 'pitcher'] as const).map((kind) => {
    const own = cards.filter((card) => card.kind === kind);
    const lines = own.map((card) => ({
      card,
      real: card.stats!,
      rolled: scaleLine(expectedLine({ [kind]: card }), card.stats!.pa),
    }));
    const worst = (figure: (line: StatLine) => number) =>
      Math.max(
        ...lines.map(({ real, rolled }) => (real.pa < 100 ? 0 : Math.abs(figure(rolled) - figure(real)))),
      ).toFixed(2);
    const [real, rolled] = [
      sumLines(lines.map((line) => line.real)),
      sumLines(lines.map((line) => line.rolled)),
    ];
    const totals = [hitsOf, ...PLAYS.map((play) => (line: StatLine) => line[play])].map((count) =>
      Math.abs(count(rolled) / count(real) - 1),
    );
    const keepRolls = own.flatMap(({ keep = {}, stats, opponents }) =>
      PLAYS.map((play) => (keep[play] && opponents ? (stats!.pa * opponents.line[play]) / 2 : 0)),
    );
    return [
      `${name} ${kind}s`,
      ...(['homeruns', 'walks', 'strikeouts'] as const).map((play) =>
        worst((line) => (600 * line[play]) / line.pa),
      ),
      worst((line) => 1000 * slashLine(line).avg),
      `${(100 * Math.max(...totals)).toFixed(2)}%`,
      ((77 * sum(keepRolls)) / real.pa).toFixed(2),
    ];
  });
}

async function replayRow(name: string, teams: Team[]): Promise<string[]> {
  const parts: ReplayTotals[] = [];
  for await (const part of replayOnAllCores(teams, 'bench', REPLAYS)) parts.push(part);
  const { league, wins } = replayReport(teams, parts);
  const gaps = [league.runs, league.doublePlays, league.steals, league.caughtStealing, league.errors].map(
    ({ replayed, real }) => (real ? `${(100 * (replayed / real - 1)).toFixed(1)}%` : ''),
  );
  return [name, ...gaps, wins!.correlation.toFixed(3), wins!.rmsError.toFixed(2)];
}

function cpuTime(work: () => void): number {
  const start = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** A whole replay, managers and bookkeeping included, against as many calls on the same teams' cards of
 * `rollCard`, which only finds a cell, and of `rollPlateAppearance`, which also settles redirects and keep numbers. */
function speedRow(name: string, teams: Team[]): string[] {
  const schedule = makeSchedule(teams);
  const plans = teams.map((team) => planGame(team));
  const random = Random.fromSeed('baseline');
  const batters = plans.map(({ team, lineup }) =>
    lineup.map(({ player }) => team.players[player]!.batting[0]!),
  );
  const pitchers = teams.map(({ players }) => players.flatMap(({ pitching }) => pitching));
  const { batters: lines } = replayReport(teams, [replaySeasons(teams, { seed: 'warm', count: 2 })]);
  const turns = Math.round(sum(lines.map(({ pa }) => pa)) / schedule.length / 2);
  const rollAlone = (roll: (batter: PlayerCard, pitcher: PlayerCard) => unknown) => () => {
    for (const [game, sides] of schedule.entries()) {
      for (const [at, side] of sides.entries()) {
        const staff = pitchers[sides[1 - at]!]!;
        const pitcher = staff[game % staff.length]!;
        for (let turn = 0; turn < turns; turn++) roll(batters[side]![turn % 9]!, pitcher);
      }
    }
  };
  const rounds = Array.from({ length: ROUNDS }, (_, first) => [
    cpuTime(rollAlone((batter, pitcher) => rollCard(random.below(2) === 0 ? batter : pitcher, random))),
    cpuTime(rollAlone((batter, pitcher) => rollPlateAppearance({ batter, pitcher }, random))),
    cpuTime(() => replaySeasons(teams, { seed: 'speed', first, count: 1 })),
  ]);
  const times = [0, 1, 2].map(
    (at) =>
      quantile(
        rounds.map((round) => round[at]!),
        0.5,
      ) / schedule.length,
  );
  const ratios = times.slice(0, 2).map((time) => `${(times[2]! / time).toFixed(1)}×`);
  return [name, ...times.map((time) => time.toFixed(0)), ...ratios];
}

export default async function (): Promise<void> {
  const seasons = await Promise.all((hasRealData ? [2019, 1927] : [undefined]).map(loadSeason));
  const show = (header: string[], rows: (string | number)[][]) =>
    console.log(`\n${tableLines(header, rows).join('\n')}`);
  show(
    ['worst miss per 600, with 100 PA', 'HR', 'BB', 'SO', 'AVG points', 'worst total', 'keep rolls a game'],
    seasons.flatMap(({ name, cards }) => truthRows(name, cards)),
  );
  show(
    [
      'µs a game',
      'cells alone',
      'plate appearances alone',
      'in a replay',
      'to cells',
      'to plate appearances',
    ],
    seasons.map(({ name, teams }) => speedRow(name, teams)),
  );
  const rows: string[][] = [];
  for (const { name, teams } of seasons) rows.push(await replayRow(name, teams));
  show(
    [`${REPLAYS} replays`, 'runs', 'double plays', 'steals', 'caught', 'errors', 'wins: correlation', 'RMS'],
    rows,
  );
}
