/**
 * Gathers built cards into teams. The cards say who played where and how much, so they are all that a game needs;
 * a table of teams adds the real results. Everything here is plain data, which can be stored or sent to a worker.
 *
 *     const teams = makeTeams(cards, season.teams);
 *     const yankees = findTeam(teams, 'yankees');
 */
import { CardmillError } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { suggest } from '../../../core/suggest.ts';
import { compareText } from '../../../core/words.ts';
import { CardBuilder } from '../../builder.ts';
import { chancesOfLine } from '../chances.ts';
import { RULES } from '../chart.ts';
import {
  detailsOf,
  foldName,
  type PlayerCard,
  type PlayerRecord,
  seasonFactsOf,
  type TeamStint,
} from '../player.ts';
import { namedPositions } from '../season/fielding.ts';
import type { TeamRecord } from '../season/files.ts';
import { BENCH, DEFAULT_LEAGUE, lineOf, sumLines } from '../stats.ts';
import { teamNames } from '../team-names.ts';
import { baseball, FIRST_DH_YEAR, type Position } from '../vocabulary.ts';

/** Teams can be made of records too, so that only those who play need be built. */
type CardOrRecord = PlayerCard | PlayerRecord;

export interface RosterPlayer<Card = PlayerCard> {
  id: string;
  name: string;
  /** One card, or a platoon pair. A pitcher who never batted has the standard batting card. */
  batting: (Card | PlayerCard)[];
  /** Empty for a player who never pitched. */
  pitching: Card[];
  /** Real playing time with this team. */
  time: PlayingTime;
  /** The teams for which the player did more that year. Against them, he is on their side. */
  mainTeams: string[];
}

export interface PlayingTime {
  pa: number;
  /** Games' worth of innings at each position. Empty if the cards don't say. */
  positions: Partial<Record<Position, number>>;
  starts: number;
  reliefs: number;
  /** Outs pitched. */
  outs: number;
}

export interface Team<Card = PlayerCard> {
  id: string;
  name: string;
  year?: number | undefined;
  league?: string | undefined;
  /** The length of its season, without ties. */
  games: number;
  usesDh: boolean;
  players: RosterPlayer<Card>[];
  real: Omit<TeamRecord, 'id' | 'year' | 'name' | 'league'>;
}

export const STANDARD_BATTING_ID = 'pitcher-batting';
const PA_A_GAME = 38;
const OUTS_A_BATTER = 0.7;
/** With this many plate appearances among them, a league's pitchers show how pitchers bat there. */
const MIN_PITCHER_PA = 300;
/** Pitchers who bat for themselves have about one plate appearance in 18. */
const MAX_PITCHER_PA_WITH_DH = 0.02;

const idOf = (card: CardOrRecord) => detailsOf(card).id ?? card.name;

/** A card's time with each team. Cards from before `stints` existed, or made from chances, name one team. */
function stintsOf(sides: readonly CardOrRecord[]): TeamStint[] {
  const { team, teamName } = detailsOf(sides[0]!);
  const pa = sum(sides.map((card) => seasonFactsOf(card).stats?.pa ?? 500 / sides.length));
  return seasonFactsOf(sides[0]!).stints ?? (team ? [{ team, teamName, pa }] : []);
}

/** The teams that the cards name, by year, league and id. Cards without a team are left out. */
export function makeTeams<Card extends CardOrRecord>(
  cards: readonly Card[],
  records: readonly TeamRecord[] = [],
): Team<Card>[] {
  const teams = groupsOf(cards, (card) => detailsOf(card).year).flatMap((season) => {
    const { year } = detailsOf(season[0]!);
    const standard = standardBattingCard(season);
    const places = groupsOf(season, idOf).flatMap((own) => placesOf(own, standard));
    return groupsOf(places, ({ team }) => team).map((roster) => {
      const record = records.find(
        (each) => each.id === roster[0]!.team && (each.year ?? year) === (year ?? each.year),
      );
      return teamOf(roster, year, record);
    });
  });
  return teams.sort(
    (one, other) =>
      (one.year ?? 0) - (other.year ?? 0) ||
      compareText(one.league ?? '', other.league ?? '') ||
      compareText(one.id, other.id),
  );
}

interface RosterPlace<Card> {
  team: string;
  player: RosterPlayer<Card>;
  batted: TeamStint | undefined;
  pitched: TeamStint | undefined;
}

function placesOf<Card extends CardOrRecord>(
  cards: readonly Card[],
  standard: PlayerCard,
): RosterPlace<Card>[] {
  const batting = cards.filter(({ kind }) => kind === 'batter');
  const pitching = cards.filter(({ kind }) => kind === 'pitcher');
  const [batted, pitched] = [batting, pitching].map((sides) => (sides.length > 0 ? stintsOf(sides) : [])) as [
    TeamStint[],
    TeamStint[],
  ];
  const teams = groupsOf([...batted, ...pitched], ({ team }) => team)
    .sort((one, other) => sum(other.map(({ pa }) => pa)) - sum(one.map(({ pa }) => pa)))
    .map(([first]) => first!.team);
  return teams.map((team, at) => {
    const own = {
      batted: batted.find((stint) => stint.team === team),
      pitched: pitched.find((stint) => stint.team === team),
    };
    const time = {
      pa: own.batted?.pa ?? 0,
      positions: positionsOf(batting[0], own.batted),
      ...pitchingTime(pitching[0], own.pitched),
    };
    const player = {
      ...{ id: idOf(cards[0]!), name: cards[0]!.name },
      ...{
        batting: batting.length > 0 ? batting : [standard],
        pitching,
        time,
        mainTeams: teams.slice(0, at),
      },
    };
    return { team, player, ...own };
  });
}

function positionsOf(card: CardOrRecord | undefined, stint: TeamStint | undefined): PlayingTime['positions'] {
  if (!card || !stint) return {};
  if (stint.positions) return stint.positions;
  const { position, positions = namedPositions(position ? [position] : [], () => 0) } = detailsOf(card);
  // Without games at each, the main position has the most.
  const weights = positions.map(({ games }, at) => games ?? (at === 0 ? 4 : 1));
  const games = (stint.pa * 9) / PA_A_GAME;
  return Object.fromEntries(
    positions.map((each, at) => [each.position, (games * weights[at]!) / sum(weights) || 0]),
  );
}

function pitchingTime(
  card: CardOrRecord | undefined,
  stint: TeamStint | undefined,
): Pick<PlayingTime, 'starts' | 'reliefs' | 'outs'> {
  if (!card || !stint) return { starts: 0, reliefs: 0, outs: 0 };
  const { position, endurance = RULES.unrated[position === 'RP' ? 'reliever' : 'starter'] } = detailsOf(card);
  const { outs = stint.pa * OUTS_A_BATTER } = stint;
  const games = stint.games || outs / 3 / Math.max(1, endurance);
  const { starts = outs / games >= 9 ? games : 0 } = stint;
  return { starts, reliefs: Math.max(0, games - starts), outs };
}

function teamOf<Card>(
  roster: readonly RosterPlace<Card>[],
  year: number | undefined,
  record: TeamRecord | undefined,
): Team<Card> {
  const players = roster.map(({ player }) => player);
  const stints = roster.flatMap(({ batted, pitched }) => [batted ?? [], pitched ?? []].flat());
  const total = (kind: 'batted' | 'pitched', field: 'wins' | 'losses' | 'runs') => {
    const counts = roster.flatMap((place) => place[kind]?.[field] ?? []);
    return counts.length > 0 ? sum(counts) : undefined;
  };
  const real = {
    wins: record?.wins ?? total('pitched', 'wins'),
    losses: record?.losses ?? total('pitched', 'losses'),
    runs: record?.runs ?? total('batted', 'runs'),
    allowed: record?.allowed ?? total('pitched', 'runs'),
    ...{ games: record?.games, errors: record?.errors, doublePlays: record?.doublePlays },
  };
  const pa = sum(players.map(({ time }) => time.pa));
  const games = Math.max(1, Math.round(real.wins! + real.losses! || pa / PA_A_GAME));
  const atDh = sum(players.map(({ time }) => time.positions.DH ?? 0));
  const isFielding = stints.some(({ positions }) => positions);
  const pitchersPa = sum(players.map(({ time }) => (time.outs / OUTS_A_BATTER > 2 * time.pa ? time.pa : 0)));
  const pitchersBat = year! < FIRST_DH_YEAR || pitchersPa > MAX_PITCHER_PA_WITH_DH * pa;
  const batters = players.filter(({ time }) => time.pa > 0).length;
  const id = roster[0]!.team;
  return {
    ...{ id, name: record?.name ?? stints.find(({ teamName }) => teamName)?.teamName ?? id, year },
    league: record?.league ?? stints.find(({ league }) => league)?.league,
    games,
    usesDh: batters >= 9 && (isFielding && atDh > 0 ? atDh > games / 3 : !pitchersBat),
    players,
    real,
  };
}

/** The card with which pitchers bat who never did: the season's pitchers' own batting, or else what is usual. */
function standardBattingCard(season: readonly CardOrRecord[]): PlayerCard {
  const batters = season.filter(({ kind }) => kind === 'batter');
  const { league = DEFAULT_LEAGUE, opponents } = seasonFactsOf(batters[0] ?? {});
  const pitchers = sumLines(
    batters.flatMap((card) => (card.position === 'P' && seasonFactsOf(card).stats) || []),
  );
  const line =
    pitchers.pa >= MIN_PITCHER_PA ? pitchers : lineOf(1, (play) => league[play] * BENCH.pitcherBatting[play]);
  const useKeep = season.some((card) => card.keep);
  const { chances, keep } = chancesOfLine('batter', line, opponents ?? { line: league, keep: {} }, {
    useKeep,
  });
  const { year } = detailsOf(season[0] ?? {});
  // With no contract, so that printing a kit needs no reader of contracts.
  return {
    ...new CardBuilder(baseball).build({ name: 'Pitcher batting', kind: 'batter', chances }),
    ...{ id: STANDARD_BATTING_ID, side: 'all', position: 'P' },
    ...(year !== undefined && { year }),
    ...(keep && { keep }),
    ratings: { running: 11, stealing: 9, bunting: 2 },
  };
}

/** `1927 New York Yankees`. */
export const teamTitle = ({ year, name }: Pick<Team, 'year' | 'name'>) =>
  year === undefined ? name : `${year} ${name}`;

/** The team with this id or name, or whose name contains it. A year may stand before or after: `1927 NYA`. */
export function findTeam<Card>(teams: readonly Team<Card>[], wanted: string): Team<Card> {
  const [, before, rest, after] = /^(?:(\d{4})[\s:_-]+)?(.*?)(?:[\s:_-]+(\d{4}))?$/s.exec(wanted.trim())!;
  const year = Number(before ?? after);
  const ofYear = teams.filter((team) => !year || team.year === year);
  const text = foldName(rest);
  const found = [
    teams.filter(({ id, name }) => id === wanted || name === wanted),
    ofYear.filter(({ id, name }) => foldName(id) === text || foldName(name) === text),
    ofYear.filter(({ name }) => foldName(name).includes(text)),
    ofYear.filter(({ id }) => teamNames({ team: id }).some((name) => foldName(name).includes(text))),
  ].find((matches) => matches.length > 0);
  if (found?.length === 1) return found[0]!;
  if (found) {
    const choices = found
      .slice(0, 8)
      .map(({ year, id, name }) => `"${teamTitle({ year, name: id })}" (${name})`);
    const cure = `Name one of: ${choices.join(', ')}${found.length > 8 ? ', …' : ''}`;
    throw new CardmillError({
      code: 'ambiguous-team',
      message: `"${wanted}" fits ${found.length} teams`,
      cure,
    });
  }
  const cure =
    teams.length > 0
      ? suggest(wanted, new Set(teams.map(({ id }) => id)))
      : 'Add a "team" column to the tables';
  throw new CardmillError({ code: 'unknown-team', message: `there is no team "${wanted}"`, cure });
}
