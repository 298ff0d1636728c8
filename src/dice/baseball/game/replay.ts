/**
 * Replays a season with the computer managing every team, and sets the results beside the real ones.
 *
 *     const report = replayReport(teams, [replaySeasons(teams, { seed: 'friday', count: 10 })]);
 *
 * Each replay has its own seed, so runs of them may be shared among threads, or made one by one to show progress.
 */
import { CardmillError, cureWith, type Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { Random } from '../../../core/random.ts';
import { sum } from '../../../core/stats.ts';
import { type PlayerCard, seasonFactsOf, type Totals } from '../player.ts';
import { type RosterPlayer, STANDARD_BATTING_ID, type Team, teamTitle } from './league.ts';
import { newUsage, planGame, recordUsage, rosterFault } from './lineup.ts';
import { playQuickly } from './manager.ts';
import {
  BATTING_COUNTS,
  type BattingLine,
  GAME_VERSION,
  type GameSetup,
  PITCHING_COUNTS,
  type PitchingLine,
  type TeamState,
} from './state.ts';

const TEAM_COUNTS = [
  'games',
  'wins',
  'losses',
  'runs',
  'allowed',
  'errors',
  'passedBalls',
  'doublePlays',
] as const;
const DECISION_COUNTS = ['g', 'gs', 'w', 'l', 'sv'] as const;

type Counts<Fields extends readonly string[]> = Record<Fields[number], number>;
type BatterCounts = Counts<typeof BATTING_COUNTS>;
type PitcherCounts = Counts<typeof PITCHING_COUNTS> & Counts<typeof DECISION_COUNTS>;

/** Sums over some replays, by team and then by player. */
export interface ReplayTotals {
  replays: number;
  teams: (Counts<typeof TEAM_COUNTS> & { batting: BatterCounts[]; pitching: PitcherCounts[] })[];
}

export function checkOneSeason(cardsOrTeams: readonly { year?: number | undefined }[]): void {
  const years = new Set(cardsOrTeams.map(({ year }) => year));
  if (years.size <= 1) return;
  const message = `a replay is of one season, and these files hold ${years.size}`;
  throw new CardmillError({
    code: 'several-years',
    message,
    ...cureWith('Pick one with ', { option: 'year' }),
  });
}

/** The teams that can play a season together, with a warning for each that can't take the field. */
export function replayTeams(teams: readonly Team[]): { teams: Team[]; warnings: Problem[] } {
  checkOneSeason(teams);
  const fit = teams.filter((team) => !rosterFault(team));
  const warnings = teams.flatMap((team) =>
    fit.includes(team)
      ? []
      : { code: 'short-roster', message: `${teamTitle(team)} ${rosterFault(team)}, and is left out` },
  );
  if (fit.length >= 2) return { teams: fit, warnings };
  const message = `a replay needs two teams that each have nine players and a pitcher, and there ${fit.length === 1 ? 'is one' : 'are none'}`;
  const cure = 'Give batting and pitching tables with a "team" column, spelt alike in both';
  throw new CardmillError([{ code: 'too-few-teams', message, cure }, ...warnings.slice(0, 5)]);
}

/**
 * Pairs of visitors and hosts, so that each team plays its real number of games against opponents as evenly as it can.
 * A league whose wins and losses balance keeps to itself; leagues that met each other play as one.
 */
export function makeSchedule(teams: readonly Team[]): [away: number, home: number][] {
  const left = teams.map(({ games }) => games);
  const hosted = teams.map(() => 0);
  const met = teams.map(() => teams.map(() => 0));
  const games: [number, number][] = [];
  const scheduleAmong = (group: readonly number[]) => {
    for (
      let waiting = group.filter((at) => left[at]! > 0);
      waiting.length > 1;
      waiting = waiting.filter((at) => left[at]! > 0)
    ) {
      const team = waiting.reduce((best, at) => (left[at]! > left[best]! ? at : best));
      const mostLeft = Math.max(...waiting.map((at) => (at === team ? 0 : left[at]!)));
      // Near the end, those with the most games left must meet, or one would be left with no opponent.
      const isUrgent = 2 * mostLeft >= sum(waiting.map((at) => left[at]!)) - 2;
      const rivals = waiting.filter((at) => at !== team && (!isUrgent || left[at] === mostLeft));
      const owed = (at: number) =>
        (met[team]![at]! + 0.5) / teams[at]!.games - left[at]! / teams[at]!.games / teams.length;
      const rival = rivals.reduce((best, at) => (owed(at) < owed(best) ? at : best));
      const [away, home] = hosted[team]! > hosted[rival]! ? [team, rival] : [rival, team];
      games.push([away, home]);
      hosted[home]!++;
      hosted[away]!--;
      met[away]![home]!++;
      met[home]![away]!++;
      left[away]!--;
      left[home]!--;
    }
  };
  const leagues = groupsOf(teams.keys(), (at) => teams[at]!.league);
  const isClosed = (league: number[]) =>
    sum(league.map((at) => teams[at]!.real.wins! - teams[at]!.real.losses!)) === 0;
  for (const league of leagues.filter(isClosed)) scheduleAmong(league);
  scheduleAmong([...teams.keys()]);
  return games;
}

export interface ReplayOptions {
  seed: string;
  /** The number of the first replay, from 0, and how many to play. */
  first?: number | undefined;
  count: number;
}

/** A caller that shows progress asks for one replay at a time. */
const schedules = new WeakMap<readonly Team[], [number, number][]>();

export function replaySeasons(
  teams: readonly Team[],
  { seed, first = 0, count }: ReplayOptions,
): ReplayTotals {
  const schedule = schedules.get(teams) ?? makeSchedule(teams);
  schedules.set(teams, schedule);
  const zeros = <Field extends string>(fields: readonly Field[]) =>
    Object.fromEntries(fields.map((field) => [field, 0])) as Record<Field, number>;
  const totals = teams.map(({ players }) =>
    Object.assign(zeros(TEAM_COUNTS), {
      batting: players.map(() => zeros(BATTING_COUNTS)),
      pitching: players.map(() => zeros([...DECISION_COUNTS, ...PITCHING_COUNTS])),
    }),
  );
  for (let replay = first; replay < first + count; replay++) {
    const hunches = Random.fromSeed(seed, 'replay', replay);
    const usage = teams.map(newUsage);
    for (const [game, [away, home]] of hunches.shuffle(schedule.slice()).entries()) {
      // Each team bats as it really did, with a designated hitter or without, so that its playing time comes out true.
      const plan = (own: number, other: number) =>
        planGame(teams[own]!, { opponent: teams[other], usage: usage[own] });
      const setup: GameSetup = {
        version: GAME_VERSION,
        seed: `${seed}/${replay}/${game}`,
        teams: [plan(away, home), plan(home, away)],
      };
      const [visitors, hosts] = playQuickly(setup, hunches).teams;
      recordUsage(usage[away]!, setup.teams[0], visitors);
      recordUsage(usage[home]!, setup.teams[1], hosts);
      addGame(totals[away]!, visitors, hosts.runs);
      addGame(totals[home]!, hosts, visitors.runs);
    }
  }
  return { replays: count, teams: totals };
}

function addGame(total: ReplayTotals['teams'][number], game: TeamState, allowed: number): void {
  total.games++;
  total.wins += Number(game.runs > allowed);
  total.losses += Number(game.runs < allowed);
  total.runs += game.runs;
  total.allowed += allowed;
  total.errors += game.errors;
  total.passedBalls += game.passedBalls;
  total.doublePlays += game.doublePlays;
  for (const line of game.batting) addBatting(total.batting[line.player]!, line);
  for (const line of game.pitching)
    addPitching(total.pitching[line.player]!, line, line === game.pitching[0]);
}

// Field by field, because a loop over the fields' names would cost as much as the game itself.
function addBatting(total: BatterCounts, line: BattingLine): void {
  total.pa += line.pa;
  total.ab += line.ab;
  total.r += line.r;
  total.h += line.h;
  total.doubles += line.doubles;
  total.triples += line.triples;
  total.hr += line.hr;
  total.rbi += line.rbi;
  total.bb += line.bb;
  total.hbp += line.hbp;
  total.so += line.so;
  total.sh += line.sh;
  total.sf += line.sf;
  total.sb += line.sb;
  total.cs += line.cs;
}

function addPitching(total: PitcherCounts, line: PitchingLine, started: boolean): void {
  total.g++;
  total.gs += Number(started);
  total.w += Number(line.decision === 'W');
  total.l += Number(line.decision === 'L');
  total.sv += Number(line.decision === 'S');
  total.outs += line.outs;
  total.bf += line.bf;
  total.h += line.h;
  total.r += line.r;
  total.er += line.er;
  total.hr += line.hr;
  total.bb += line.bb;
  total.hbp += line.hbp;
  total.so += line.so;
  total.wp += line.wp;
}

type Named = { id: string; name: string };

/** Means over the replays. A player's teams are summed. */
export interface ReplayReport {
  replays: number;
  teams: (Named & { league?: string | undefined } & Counts<typeof TEAM_COUNTS> & { real: Team['real'] })[];
  batters: (Named & BatterCounts & { real: Totals })[];
  pitchers: (Named & PitcherCounts & { real: Totals })[];
  /** For one team in one game. `real` is absent where the files don't record it. */
  league: Record<
    'runs' | 'homeruns' | 'doublePlays' | 'errors' | 'steals' | 'caughtStealing' | 'sacrifices',
    { replayed: number; real?: number | undefined }
  >;
  /** How the teams' mean wins compare with their real ones, if those are known. */
  wins?: { correlation: number; rmsError: number } | undefined;
}

export function replayReport(teams: readonly Team[], parts: readonly ReplayTotals[]): ReplayReport {
  const replays = sum(parts.map((part) => part.replays));
  const means = <Field extends string>(fields: readonly Field[], rows: readonly Record<Field, number>[]) =>
    Object.fromEntries(
      fields.map((field) => [field, sum(rows.map((row) => row[field])) / replays]),
    ) as Record<Field, number>;
  const places = teams.flatMap(({ players }, team) =>
    players.map((player, at) => ({ player, totals: parts.map((part) => part.teams[team]!), at })),
  );
  const people = groupsOf(places, ({ player }) => player.id).map((own) => ({
    player: own[0]!.player,
    batting: means(
      BATTING_COUNTS,
      own.flatMap(({ totals, at }) => totals.map(({ batting }) => batting[at]!)),
    ),
    pitching: means(
      [...DECISION_COUNTS, ...PITCHING_COUNTS],
      own.flatMap(({ totals, at }) => totals.map(({ pitching }) => pitching[at]!)),
    ),
  }));
  const named = ({ id, name }: RosterPlayer | Team) => ({ id, name });
  const report = {
    replays,
    teams: teams.map((team, at) => ({
      ...named(team),
      league: team.league,
      ...means(
        TEAM_COUNTS,
        parts.map((part) => part.teams[at]!),
      ),
      real: team.real,
    })),
    batters: people.flatMap(({ player, batting }) =>
      batting.pa > 0 || player.batting[0]!.id !== STANDARD_BATTING_ID
        ? { ...named(player), ...batting, real: realTotals(player.batting) }
        : [],
    ),
    pitchers: people.flatMap(({ player, pitching }) =>
      player.pitching.length > 0 ? { ...named(player), ...pitching, real: realTotals(player.pitching) } : [],
    ),
  };
  return { ...report, league: leagueRates(report), wins: compareWins(report.teams) };
}

function realTotals(sides: readonly PlayerCard[]): Totals {
  const totals: Record<string, number> = {};
  for (const [field, count] of sides.flatMap((card) => Object.entries(seasonFactsOf(card).totals ?? {}))) {
    totals[field] =
      field === 'games' || field === 'starts'
        ? Math.max(totals[field] ?? 0, count)
        : (totals[field] ?? 0) + count;
  }
  return totals;
}

function leagueRates({ teams, batters }: Pick<ReplayReport, 'teams' | 'batters'>): ReplayReport['league'] {
  const games = sum(teams.map((team) => team.games));
  const realGames = (team: (typeof teams)[number]) => team.real.games ?? team.games;
  const ofTeams = (field: 'runs' | 'errors' | 'doublePlays') => {
    const known = teams.filter(({ real }) => real[field] !== undefined);
    const real = sum(known.map((team) => team.real[field]!)) / sum(known.map(realGames));
    return {
      replayed: sum(teams.map((team) => team[field])) / games,
      real: known.length > 0 ? real : undefined,
    };
  };
  const ofBatters = (field: keyof BatterCounts, realField: keyof Totals) => {
    // A count that only one league kept is scaled up by how much of the batting, or stealing, it covers.
    const known = batters.filter(({ real }) => real[realField] !== undefined);
    const weightOf = (batter: BatterCounts) => (field === 'cs' ? batter.sb : batter.pa);
    const covered = sum(known.map(weightOf)) / sum(batters.map(weightOf));
    const real = sum(known.map((batter) => batter.real[realField]!)) / covered / sum(teams.map(realGames));
    return {
      replayed: sum(batters.map((batter) => batter[field])) / games,
      real: covered > 0.25 ? real : undefined,
    };
  };
  return {
    runs: ofTeams('runs'),
    homeruns: ofBatters('hr', 'homeruns'),
    doublePlays: ofTeams('doublePlays'),
    errors: ofTeams('errors'),
    steals: ofBatters('sb', 'sb'),
    caughtStealing: ofBatters('cs', 'cs'),
    sacrifices: ofBatters('sh', 'sh'),
  };
}

function compareWins(teams: ReplayReport['teams']): ReplayReport['wins'] {
  const pairs = teams.flatMap(({ wins, real }) =>
    real.wins === undefined ? [] : [[wins, real.wins] as const],
  );
  const mean = (value: (replayed: number, real: number) => number) =>
    sum(pairs.map((pair) => value(...pair))) / pairs.length;
  const [x, y] = [mean((replayed) => replayed), mean((_, real) => real)];
  const spread = Math.sqrt(mean((replayed) => (replayed - x) ** 2) * mean((_, real) => (real - y) ** 2));
  if (!(spread > 0)) return undefined;
  return {
    correlation: mean((replayed, real) => (replayed - x) * (real - y)) / spread,
    rmsError: Math.sqrt(mean((replayed, real) => (replayed - real) ** 2)),
  };
}
