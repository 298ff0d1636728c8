/** What workers do for the ballpark: gather a season's teams, build their cards, and replay the season. */
import { LRUCache } from 'lru-cache';
import { CardmillError, type Problem } from '../../../core/errors.ts';
import { buildPlayerCard } from '../../../dice/baseball/build.ts';
import { EXAMPLE_LEAGUE } from '../../../dice/baseball/game/example.ts';
import { leadersOf } from '../../../dice/baseball/game/leaders.ts';
import { makeTeams, type Team } from '../../../dice/baseball/game/league.ts';
import {
  type ReplayOptions,
  type ReplayTotals,
  replayReport,
  replaySeasons,
  replayTeams,
} from '../../../dice/baseball/game/replay.ts';
import type { PlayerCard, PlayerRecord } from '../../../dice/baseball/player.ts';
import { readRoster } from '../dice/jobs.ts';
import { memoizeLast, sourceOf } from '../work/job-tools.ts';
import type { SeasonSource } from './state.ts';

type Unbuilt = Team<PlayerCard | PlayerRecord>;

const seasons = new LRUCache<string, { teams: Unbuilt[]; warnings: Problem[] }>({ max: 2 });

async function readTeams({ id, files, fileNames, year, only, sheet }: SeasonSource) {
  if (seasons.has(id)) return seasons.get(id)!;
  if (files.length < fileNames.length) {
    const message = 'this browser no longer has the file';
    throw new CardmillError({
      code: 'file',
      file: fileNames[0],
      message,
      cure: 'Remove the season, and add it again',
    });
  }
  const given =
    files.length > 0
      ? files
      : EXAMPLE_LEAGUE.map(({ name, content }) => new File([content as string], name!));
  const read = await readRoster({ files: given.map(sourceOf), minPa: 0, year, league: '', only, sheet });
  const teams = makeTeams(
    read.players.map(({ built, record }) => built ?? record),
    read.teams,
  );
  if (teams.length === 0) {
    const cure = 'Give batting and pitching tables with a "team" column';
    throw new CardmillError({ code: 'no-teams', file: fileNames[0], message: 'no player has a team', cure });
  }
  const season = { teams, warnings: read.warnings };
  seasons.set(id, season);
  return season;
}

function withCards(team: Unbuilt): Team {
  const build = (card: PlayerCard | PlayerRecord) => ('columns' in card ? card : buildPlayerCard(card));
  const players = team.players.map((player) => ({
    ...player,
    batting: player.batting.map(build),
    pitching: player.pitching.map(build),
  }));
  return { ...team, players };
}

interface Year {
  season: SeasonSource;
  year: number | undefined;
}

const leagueOf = memoizeLast(async ({ season, year }: Year) => {
  const { teams } = await readTeams(season);
  return replayTeams(teams.filter((team) => team.year === year).map(withCards));
});

export const ballparkJobs = {
  async teams(season: SeasonSource) {
    const { teams, warnings } = await readTeams(season);
    return { teams: teams.map(({ id, name, year, league }) => ({ id, name, year, league })), warnings };
  },
  async team({ season, year, id }: Year & { id: string }) {
    return withCards((await readTeams(season)).teams.find((team) => team.id === id && team.year === year)!);
  },
  async replay({ season, year, ...options }: Year & ReplayOptions) {
    return replaySeasons((await leagueOf({ season, year })).teams, options);
  },
  async report({ season, year, parts }: Year & { parts: ReplayTotals[] }) {
    const { teams, warnings } = await leagueOf({ season, year });
    const report = replayReport(teams, parts);
    return { report, leaders: leadersOf(report), warnings };
  },
};
