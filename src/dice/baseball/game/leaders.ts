/** What a report of a replay shows beside the real season: its leaders, and the headings of its totals. */
import { sum } from '../../../core/stats.ts';
import { formatRate, type Totals } from '../player.ts';
import type { ReplayReport } from './replay.ts';

/** A player's two figures, as they are shown. One that isn't known is empty. */
export interface Leader {
  id: string;
  name: string;
  replayed: string;
  real: string;
}

export interface Leaders {
  title: string;
  /** The best in the replay, and the best in the real season. */
  replayed: Leader[];
  real: Leader[];
}

/** A rate counts only with this many at bats, or outs pitched, for each of the team's games. */
const QUALIFYING = { ab: 2.7, outs: 3 };

export function leadersOf({ replays, teams, batters, pitchers }: ReplayReport, count = 5): Leaders[] {
  const games = sum(teams.map((team) => team.games)) / teams.length;
  const whole = (value: number) => value.toFixed(replays > 1 && !Number.isInteger(value) ? 1 : 0);
  const average = (hits = Number.NaN, ab = 0) => (ab >= QUALIFYING.ab * games ? hits / ab : undefined);
  const era = (runs = Number.NaN, outs = 0) =>
    outs >= QUALIFYING.outs * games ? (27 * runs) / outs : undefined;

  function category<Player extends { id: string; name: string; real: Totals }>(
    title: string,
    players: readonly Player[],
    figures: (player: Player) => [replayed: number | undefined, real: number | undefined],
    format = whole,
    order = -1,
  ): Leaders {
    const rows = players.map((player) => ({ player, values: figures(player) }));
    const show = (value: number | undefined) => (Number.isFinite(value) ? format(value!) : '');
    const [replayed, real] = [0, 1].map((which) =>
      rows
        .filter(({ values }) => Number.isFinite(values[which]) && (order > 0 || values[which]! > 0))
        .sort((one, other) => order * (one.values[which]! - other.values[which]!))
        .slice(0, count)
        .map(({ player: { id, name }, values }) => ({
          id,
          name,
          replayed: show(values[0]),
          real: show(values[1]),
        })),
    );
    return { title, replayed: replayed!, real: real! };
  }

  return [
    category(
      'Batting average',
      batters,
      ({ h, ab, real }) => [average(h, ab), average(real.hits, real.ab)],
      formatRate,
    ),
    category('Home runs', batters, ({ hr, real }) => [hr, real.homeruns]),
    category('Runs batted in', batters, ({ rbi, real }) => [rbi, real.rbi]),
    category('Stolen bases', batters, ({ sb, real }) => [sb, real.sb]),
    category('Wins', pitchers, ({ w, real }) => [w, real.wins]),
    category(
      'ERA',
      pitchers,
      ({ er, outs, real }) => [era(er, outs), era(real.earnedRuns, real.outs)],
      (value) => value.toFixed(2),
      1,
    ),
    category('Strikeouts', pitchers, ({ so, real }) => [so, real.strikeouts]),
    category('Saves', pitchers, ({ sv, real }) => [sv, real.saves]),
  ].filter(({ replayed }) => replayed.length > 0);
}

/** The heading of each of the league's totals in a report. */
export const LEAGUE_ROWS: Record<keyof ReplayReport['league'], string> = {
  runs: 'Runs',
  homeruns: 'Home runs',
  doublePlays: 'Double plays',
  errors: 'Errors',
  steals: 'Steals',
  caughtStealing: 'Caught stealing',
  sacrifices: 'Sacrifice bunts',
};
