/** Puts together the record for each card of one year: its chances, its ratings and what it says of the player. */
import type { Problem } from '../../../core/errors.ts';
import { groupBy, groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { compareText } from '../../../core/words.ts';
import { between, chancesOfLine, toPlaces } from '../chances.ts';
import {
  DEFAULT_POWER,
  type PlayerDetails,
  type PlayerRecord,
  type StatLine,
  type TeamStint,
  TOTAL_FIELDS,
} from '../player.ts';
import { lineOf } from '../stats.ts';
import {
  FIRST_DH_YEAR,
  type FieldPosition,
  OUTS_A_GAME,
  type PlayerKind,
  type Position,
} from '../vocabulary.ts';
import {
  type CardLine,
  fitTogether,
  type LeagueFit,
  reconcileEstimates,
  regressShortLines,
} from './balance.ts';
import { type Counts, sumCounts, sumStints } from './counts.ts';
import {
  type FieldingStint,
  fieldingStints,
  namedPositions,
  rateFielders,
  usualErrorRating,
} from './fielding.ts';
import type { SeasonTables } from './files.ts';
import { type PlayerSeason, wholeSeasonOf } from './players.ts';
import {
  dropPartialCaughtStealing,
  type LeagueRates,
  leagueRates,
  type RatedLine,
  rateBatters,
  ratePitchers,
  stealRating,
} from './ratings.ts';
import type { Stint } from './stints.ts';

/** One player of one kind, with a card for each side. */
interface Player extends RatedLine {
  id: string;
  kind: PlayerKind;
  sides: PlayerSeason[];
  cards: (CardLine & { season: PlayerSeason })[];
}

interface Context {
  league: StatLine;
  hasEveryone: boolean;
  useKeep: boolean;
  warnings: Problem[];
}

const PA_A_START = 4.1;
/** Plate appearances at the league's rate that are added to a player's own double plays. */
const PRIOR_DOUBLE_PLAYS = 150;

const withoutBlanks = <Fields extends object>(fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as Fields;

export function recordsOfYear(season: PlayerSeason[], all: SeasonTables, context: Context): PlayerRecord[] {
  const { league, useKeep, warnings } = context;
  const { year } = season[0]!;
  const ofYear = <Row extends { year?: number | undefined }>(rows: Row[]) =>
    rows.filter((row) => (row.year ?? year) === (year ?? row.year));
  const tables = {
    ...all,
    teams: ofYear(all.teams),
    fielding: ofYear(all.fielding),
    appearances: ofYear(all.appearances),
  };

  const players = playersOf(season, league);
  const ids = new Set(players.map(({ id }) => id));
  if (all.fielding.length > 0 && !tables.fielding.some(({ id }) => ids.has(id))) {
    const message = `no row of the fielding table is of a player${year ? ` of ${year}` : ''}, so it is not used`;
    const cure = 'Check that it is of the same year, and that every table has the same playerID column';
    warnings.push({ code: 'unmatched-fielding', message, cure });
  }
  const cards = players.flatMap((player) => player.cards);
  const isWholeLeague = context.hasEveryone && reconcileEstimates(cards);
  regressShortLines(cards, league, isWholeLeague);
  const { opponents, minKeep }: Partial<LeagueFit> = isWholeLeague
    ? fitTogether(cards, useKeep, warnings)
    : {};
  for (const player of players) if (player.cards.length === 1) player.line = player.cards[0]!.line;

  const { rates, detailsOf, fielding } = ratePlayers(players, tables, league, isWholeLeague);
  const doublePlays = doublePlayHabits(players);
  const teamNames = new Map(tables.teams.map(({ id, name }) => [id, name]));
  return players.flatMap((player) => {
    const { id, kind } = player;
    const person = tables.people.get(id);
    const stints = stintsOf(player, league, fielding.get(id) ?? [], teamNames);
    return player.cards.map(({ season: own, line, target, estimated, regressed }) => {
      const { side, team, details } = own;
      const { hand = person?.[kind], contract } = details;
      const { chances, keep, clamped } = chancesOfLine(
        kind,
        target,
        opponents?.[kind] ?? { line: league, keep: {} },
        {
          useKeep,
          minKeep,
          hand,
          advance: rates.advance,
          groundRate: own.stints[0]!.rates.groundRate,
          power: league.homeruns > 0 ? target.homeruns / target.pa / league.homeruns : 1,
          doublePlayShare: rates.doublePlayShare * doublePlays(player),
        },
      );
      const counts = player.cards.length > 1 ? sumCounts(wholeSeasonOf([own])) : player.counts;
      return withoutBlanks({
        ...{
          name: own.name ?? person?.name ?? id,
          kind,
          id,
          side,
          team,
          teamName: teamNames.get(team!),
          year,
          hand,
        },
        ...{ ...detailsOf(player), keep, contract },
        totals: withoutBlanks(Object.fromEntries(TOTAL_FIELDS.map((field) => [field, counts[field]]))),
        stints: stints.length > 0 ? stints : undefined,
        stats: lineOf(toPlaces(line.pa), (play) => toPlaces(line[play])),
        ...{ league, opponents: opponents?.[kind], estimated: estimated.length > 0 ? estimated : undefined },
        ...{ regressed, clamped, chances },
      }) as PlayerRecord;
    });
  });
}

/** Counts over a player's rows. A game counts on both platoon sides, so those aren't added. */
function countsOver(rows: readonly Stint[]): Counts {
  const overall = rows.filter(({ side }) => side === 'all');
  const sides = groupsOf(overall.length > 0 ? overall : rows, ({ side }) => side).map((ofSide) =>
    sumCounts(ofSide.map(({ counts }) => counts)),
  );
  const total = sumCounts(sides);
  for (const field of ['games', 'starts'] as const)
    total[field] &&= Math.max(...sides.map((side) => side[field] ?? 0));
  return total;
}

function playersOf(season: PlayerSeason[], league: StatLine): Player[] {
  const gamesPitched = new Map(
    season.flatMap(({ id, kind, stints }) =>
      kind === 'pitcher' ? [[id, countsOver(stints).games ?? 0]] : [],
    ),
  );
  return groupsOf(season, ({ id, kind }) => [id, kind]).flatMap((sides) => {
    const { id, kind, league: leagueId } = sides[0]!;
    const counts = countsOver(sides.flatMap(({ stints }) => stints));
    const mostlyPitched = (gamesPitched.get(id) ?? 0) > (counts.games ?? Infinity) / 2;
    const role = kind === 'batter' && mostlyPitched ? ('pitcherBatting' as const) : kind;
    // Both platoon sides, left first, stand in place of the overall line.
    const shown = sides.length === 3 ? sides.filter(({ side }) => side !== 'all') : sides;
    const cards = shown
      .toSorted((one, other) => compareText(one.side, other.side))
      .flatMap((own) => {
        const rows = wholeSeasonOf([own]);
        const { line, estimated } = sumStints(rows, league);
        const mayIncludeBunts = rows.some(({ ab, sh }) => ab === undefined && sh === undefined);
        return line.pa > 0
          ? { id, kind, role, league: leagueId, line, estimated, mayIncludeBunts, target: line, season: own }
          : [];
      });
    const { line } = sumStints(wholeSeasonOf(sides), league);
    return cards.length > 0 ? { id, kind, sides, cards, counts, line, league: leagueId } : [];
  });
}

/** How often a player hit into double plays, or got them, beside the others of that kind. */
function doublePlayHabits(players: readonly Player[]): (player: Player) => number {
  const [batters, pitchers] = (['batter', 'pitcher'] as const).map((kind) => {
    const known = players.filter((player) => player.kind === kind && player.counts.gidp !== undefined);
    return sum(known.map(({ counts }) => counts.gidp!)) / sum(known.map(({ line }) => line.pa));
  });
  return ({ kind, counts: { gidp }, line }) => {
    const usual = (kind === 'batter' ? batters : pitchers)!;
    return gidp === undefined || !usual
      ? 1
      : (gidp / usual + PRIOR_DOUBLE_PLAYS) / (line.pa + PRIOR_DOUBLE_PLAYS);
  };
}

function ratePlayers(
  players: readonly Player[],
  tables: SeasonTables,
  league: StatLine,
  isWholeLeague: boolean,
) {
  const [batters, pitchers] = (['batter', 'pitcher'] as const).map(
    (kind) => new Map(players.flatMap((player) => (player.kind === kind ? [[player.id, player]] : []))),
  ) as [Map<string, Player>, Map<string, Player>];
  const [batting, pitching] = [[...batters.values()], [...pitchers.values()]];
  dropPartialCaughtStealing(batting);
  const rates = leagueRates(league, batting, pitching, tables, isWholeLeague);
  const paAGame = (player: Player | undefined) =>
    player && player.line.pa / (player.counts.games || Infinity);
  const shareOfGame = (id: string, position: Position) => {
    const { outs = 0, games = 0 } = pitchers.get(id)?.counts ?? {};
    if (position === 'P') return between(0.05, outs / games / OUTS_A_GAME || 0, 1);
    return between(0.2, (paAGame(batters.get(id)) ?? 0) / PA_A_START, 1);
  };
  const pitched = groupBy(
    pitching.flatMap(({ sides }) => sides.flatMap(({ byTeam }) => byTeam)),
    ({ team }) => team,
  );
  const stints = fieldingStints(tables, shareOfGame, (team) => countsOver(pitched.get(team) ?? []).outs ?? 0);
  const fielders = rateFielders(stints, rates);
  const fieldedTeams = new Set(stints.map(({ team }) => team));
  const running = new Map(rateBatters(batting).map((ratings, at) => [batting[at]!, ratings]));
  const roles = new Map(ratePitchers(pitching, rates).map((role, at) => [pitching[at]!, role]));
  const errorsFor = usualErrors(rates, tables);

  const detailsOf = (player: Player): PlayerDetails => {
    const { team, year, details } = player.cards[0]!.season;
    const { positions: fielded, ...catching } = fielders.get(player.id) ?? {};
    const isPitcher = player.kind === 'pitcher' || player.cards[0]!.role === 'pitcherBatting';
    // One who batted as a regular and is missing from his team's fielding rows was the designated hitter.
    const unlisted = isPitcher
      ? ['P']
      : fieldedTeams.has(team) && !(year! < FIRST_DH_YEAR) && paAGame(player)! > 2
        ? ['DH']
        : [];
    const names = player.kind === 'pitcher' ? unlisted : (details.positions ?? unlisted);
    const own = fielded?.filter(({ position }) => player.kind === 'batter' || position === 'P') ?? [];
    const positions =
      own.length > 0 ? own : namedPositions(names, (position) => errorsFor(team, position), details.fielding);
    if (details.fielding && positions[0]?.range) positions[0] = { ...positions[0], range: details.fielding };
    const glove = {
      fielding: details.fielding ?? own[0]?.range,
      positions: positions.length > 0 ? positions : undefined,
    };
    if (player.kind === 'pitcher') return { ...roles.get(player)!, ...glove } as PlayerDetails;
    return {
      position: own[0]?.position ?? names[0],
      steal: stealRating(player.counts, player.line),
      power: DEFAULT_POWER,
      ...glove,
      ratings: {
        ...running.get(player),
        ...catching,
        ...(positions.length === 0 && { error: errorsFor(team) }),
      },
    } as PlayerDetails;
  };
  return { rates, detailsOf, fielding: groupBy(stints, ({ id }) => id) };
}

/**
 * Error ratings for players without fielding counts, at the team's rate where that is known. What rounding takes
 * from one player is carried to the next, so that the league's errors add up.
 */
function usualErrors(rates: LeagueRates, { teams }: SeasonTables) {
  const errorsAGame = new Map(teams.map(({ id, errors, games }) => [id, errors! / games!]));
  const carried = new Map<FieldPosition | undefined, number>();
  return (team: string | undefined, position?: FieldPosition): number => {
    const errorsAnOut = errorsAGame.get(team!)! / OUTS_A_GAME || rates.errorsAnOut;
    const exact = usualErrorRating({ ...rates, errorsAnOut }, position) + (carried.get(position) ?? 0);
    const rating = Math.max(0, Math.round(exact));
    carried.set(position, exact - rating);
    return rating;
  };
}

function stintsOf(
  { kind, sides }: Player,
  league: StatLine,
  fielding: readonly FieldingStint[],
  teamNames: Map<string, string | undefined>,
): TeamStint[] {
  const rows = sides.flatMap(({ byTeam }) => byTeam.filter(({ team }) => team !== undefined));
  return groupsOf(rows, ({ team }) => team).map((ofTeam) => {
    const team = ofTeam[0]!.team!;
    const counts = countsOver(ofTeam);
    const { games, starts, outs, runs, wins, losses } = counts;
    const positions: Partial<Record<Position, number>> = {};
    for (const row of kind === 'batter' ? fielding : []) {
      if ((row.team ?? team) === team)
        positions[row.position] = toPlaces((positions[row.position] ?? 0) + row.outs / OUTS_A_GAME, 1);
    }
    return withoutBlanks({
      ...{ team, teamName: teamNames.get(team), league: ofTeam[0]!.league },
      ...{ pa: Math.round(sumStints([counts], league).line.pa), games, runs },
      ...(kind === 'pitcher' && { starts, outs, wins, losses }),
      positions: Object.keys(positions).length > 0 ? positions : undefined,
    }) as TeamStint;
  });
}
