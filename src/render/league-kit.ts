/**
 * What a league needs at the table beside its players' cards: for each team a roster with ratings and a usual
 * lineup, and then the charts and a scoresheet. The ratings are those that the engine plays by.
 *
 *     const kit = leagueKit(cards);
 *     sheetsPdf(diceCards(kit.cards), { pages: kit.pages });
 */
import { CardmillError } from '../core/errors.ts';
import { GAME_CHART } from '../dice/baseball/chart.ts';
import {
  makeTeams,
  type RosterPlayer,
  STANDARD_BATTING_ID,
  type Team,
  teamTitle,
} from '../dice/baseball/game/league.ts';
import { planGame, rosterFault } from '../dice/baseball/game/lineup.ts';
import { gloveAt, profilesOf } from '../dice/baseball/game/profile.ts';
import {
  describePosition,
  detailsOf,
  type PlayerCard,
  recordLine,
  signedRating,
} from '../dice/baseball/player.ts';
import type { Position } from '../dice/baseball/vocabulary.ts';
import type { BuiltCard } from '../dice/card.ts';
import { colourFor } from './colours.ts';
import { isBaseball, runnerChart } from './dice-cards.ts';
import type { PageTable, ReferencePage } from './print-card.ts';

export interface LeagueKit {
  /** The teams' cards, with the standard batting card for each team that has a pitcher who never batted. */
  cards: BuiltCard[];
  pages: ReferencePage[];
}

export interface KitOptions {
  /** The ids of the teams to print; all of them if absent. */
  teams?: readonly string[] | undefined;
  /** `#rrggbb` by team id, where it isn't the usual one. */
  colours?: ReadonlyMap<string | undefined, string> | undefined;
}

const hasOwnBat = ({ batting }: RosterPlayer) => batting[0]!.id !== STANDARD_BATTING_ID;

/** Give it the whole season, even for one team: a player who was traded is on each of his teams' rosters. */
export function leagueKit(
  season: readonly BuiltCard[],
  { teams: wanted, colours }: KitOptions = {},
): LeagueKit {
  const teams = makeTeams(season.filter(isBaseball) as PlayerCard[]).filter(
    ({ id }) => wanted?.includes(id) ?? true,
  );
  if (teams.length === 0) {
    const cure = 'Make them with "dice season", from tables that have a "team" column';
    throw new CardmillError({
      code: 'no-teams',
      message: 'a league kit needs baseball cards that name their teams',
      cure,
    });
  }
  const needed = new Set<BuiltCard>(
    teams.flatMap(({ players }) => players.flatMap(({ batting, pitching }) => [...batting, ...pitching])),
  );
  const standards = teams.flatMap(({ id, name, players }) => {
    const card = players.find((player) => !hasOwnBat(player))?.batting[0];
    return card ? { ...card, team: id, teamName: name } : [];
  });
  return {
    cards: [...season.filter((card) => !wanted || needed.has(card)), ...standards],
    pages: [
      ...teams.map((team) => rosterPage(team, colours?.get(team.id) ?? colourFor(team.id))),
      { design: 'chart', ...runnerChart },
      { design: 'chart', title: 'Playing the game', sections: GAME_CHART },
      { design: 'scoresheet', title: 'Scoresheet' },
    ],
  };
}

function rosterPage(team: Team, colour: string): ReferencePage {
  const { wins, losses } = team.real;
  const record = wins === undefined || losses === undefined ? '' : `Won ${wins} and lost ${losses}. `;
  const dh = team.usesDh ? 'Uses a designated hitter.' : 'The pitcher bats.';
  const tables = [lineupTable(team), battersTable(team), pitchersTable(team)].filter(
    ({ rows }) => rows.length > 0,
  );
  const note = `${record}${dh} PA, starts, reliefs and IP are with this team. A team in brackets has the player's card among its sheets.`;
  return { design: 'tables', title: teamTitle(team), note, colour, tables };
}

function nameOf(team: Team, { name }: RosterPlayer, [card]: readonly PlayerCard[]): string {
  const filed = detailsOf(card!).team;
  return filed && filed !== team.id ? `${name} (${filed})` : name;
}

function fieldsAt(team: Team, player: number, position: Position): string {
  return position === 'DH'
    ? position
    : describePosition({ position, ...gloveAt(profilesOf(team)[player]!, position) });
}

function lineupTable(team: Team): PageTable {
  const lineups = (rosterFault(team) ? [] : [team.usesDh, !team.usesDh]).flatMap((usesDh) => {
    const { lineup, pitcher } = planGame(team, { usesDh });
    const entries = lineup.map(({ player, position }, at) =>
      position === 'P' && player === pitcher
        ? [`${at + 1}. The pitcher`, 'P']
        : [`${at + 1}. ${team.players[player]!.name}`, fieldsAt(team, player, position)],
    );
    return [entries];
  });
  return {
    title: 'Usual lineup',
    columns: [
      ['', 6],
      ['Fields', 3],
      [team.usesDh ? 'Without a DH' : 'With a DH', 6],
      ['Fields', 3],
    ],
    rows: lineups[0]?.map((entry, at) => [...entry, ...lineups[1]![at]!]) ?? [],
  };
}

function battersTable(team: Team): PageTable {
  const rows = [...team.players.entries()]
    .filter(
      ([, player]) =>
        hasOwnBat(player) && (player.pitching.length === 0 || detailsOf(player.batting[0]!).position !== 'P'),
    )
    .sort(([, one], [, other]) => other.time.pa - one.time.pa)
    .map(([at, player]) => {
      const { running, stealing, bunting, arm, passedBall } = profilesOf(team)[at]!;
      const { hand = '', positions, position } = detailsOf(player.batting[0]!);
      const catches = !positions || positions.some((each) => each.position === 'C');
      const fields =
        positions?.map(describePosition).join(', ') ??
        position ??
        fieldsAt(team, at, 'LF').replace('LF', 'anywhere');
      const ratings = [running, stealing, bunting, ...(catches ? [signedRating(arm), passedBall] : ['', ''])];
      return [
        nameOf(team, player, player.batting),
        hand,
        player.time.pa,
        lineOf(player.batting),
        ...ratings,
        fields,
      ].map(String);
    });
  const figures = ['Run', 'Steal', 'Bunt', 'Arm', 'PB'].map((heading) => [heading, 8, 'centre'] as const);
  return {
    title: 'Batters',
    columns: [
      ['', 34],
      ['Bats', 8, 'centre'],
      ['PA', 8, 'centre'],
      ['Season', 42],
      ...figures,
      ['Fields', 52],
    ],
    rows,
  };
}

function pitchersTable(team: Team): PageTable {
  const rows = [...team.players.entries()]
    .filter(([, { pitching }]) => pitching.length > 0)
    .sort(([, one], [, other]) => other.time.starts - one.time.starts || other.time.outs - one.time.outs)
    .map(([at, player]) => {
      const { starter, reliever, wildPitch } = profilesOf(team)[at]!;
      const { starts, reliefs, outs } = player.time;
      const { hand = '' } = detailsOf(player.pitching[0]!);
      const bats = hasOwnBat(player) ? 'own card' : 'Pitcher batting';
      const time = [starts, reliefs, outs / 3].map(Math.round);
      const ratings = [starter, reliever, wildPitch, fieldsAt(team, at, 'P'), bats];
      return [nameOf(team, player, player.pitching), hand, ...time, lineOf(player.pitching), ...ratings].map(
        String,
      );
    });
  const figures = (...headings: string[]) => headings.map((heading) => [heading, 11, 'centre'] as const);
  return {
    title: 'Pitchers',
    columns: [
      ['', 34],
      ...figures('Throws', 'Starts', 'Reliefs', 'IP'),
      ['Season', 44],
      ...figures('Starter', 'Reliever', 'Wild'),
      ['Fields', 11],
      ['Bats with', 20],
    ],
    rows,
  };
}

/** A platoon pair's cards each show their own side, so only a single card has the season's line. */
const lineOf = (cards: readonly PlayerCard[]) => (cards.length === 1 ? recordLine(cards[0]!) : '');
