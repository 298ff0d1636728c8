/**
 * Swiss pairings and standings for the games after a draft. Players are known by their seat numbers.
 *
 *     const first = pairRound([1, 2, 3, 4], []);
 *     first[0].result = [2, 1, 0];
 *     standings([1, 2, 3, 4], [first]);
 */
import blossom from 'edmonds-blossom-fixed';
import { sum } from '../core/stats.ts';

export interface Match {
  /** The second is null for a bye, which counts as a win by two games to none. */
  seats: [number, number | null];
  /** Games won by the first seat, won by the second, and drawn; null until it is reported. */
  result: [number, number, number] | null;
}

export interface Standing {
  seat: number;
  /** Players who are level on points and on every tie-break share a rank. */
  rank: number;
  /** Three for a match won and one for a match drawn. */
  points: number;
  wins: number;
  losses: number;
  draws: number;
  /** The tie-breaks in order, each from 0 to 1: opponents' match wins, own game wins, opponents' game wins. */
  tieBreaks: [number, number, number];
}

/** By custom no rate counts as less than a third, so that one hopeless opponent doesn't sink a player. */
const MIN_RATE = 1 / 3;

/** Enough rounds to leave one player unbeaten. */
export const usualRounds = (players: number): number => 32 - Math.clz32(Math.max(2, players) - 1);

function recordOf(seat: number, rounds: readonly Match[][]) {
  const played = rounds.flat().flatMap(({ seats, result }) => {
    const side = seats.indexOf(seat);
    if (side < 0 || !result) return [];
    return [{ opponent: seats[1 - side]!, won: result[side]!, lost: result[1 - side]!, drawn: result[2] }];
  });
  const wins = played.filter(({ won, lost }) => won > lost).length;
  const losses = played.filter(({ won, lost }) => won < lost).length;
  const draws = played.length - wins - losses;
  const points = 3 * wins + draws;
  const rate = (earned: number, of: number) => (of === 0 ? 0 : Math.max(MIN_RATE, earned / (3 * of)));
  const games = sum(played.map(({ won, lost, drawn }) => won + lost + drawn));
  return {
    tally: { seat, points, wins, losses, draws },
    matchRate: rate(points, played.length),
    gameRate: rate(sum(played.map(({ won, drawn }) => 3 * won + drawn)), games),
    opponents: played.flatMap(({ opponent }) => opponent ?? []),
  };
}

/** The best player first. Matches with no result yet don't count, nor does a bye in a round that has no other result. */
export function standings(players: readonly number[], paired: readonly Match[][]): Standing[] {
  const rounds = paired.filter((round) => round.some(({ seats, result }) => result && seats[1] !== null));
  const rounded = (rate: number) => Math.round(rate * 1e4) / 1e4;
  const rows = players.map((seat) => {
    const { tally, gameRate, opponents } = recordOf(seat, rounds);
    const records = opponents.map((opponent) => recordOf(opponent, rounds));
    const mean = (key: 'matchRate' | 'gameRate') =>
      sum(records.map((each) => each[key])) / (records.length || 1);
    const tieBreaks = [mean('matchRate'), gameRate, mean('gameRate')].map(rounded) as Standing['tieBreaks'];
    return { ...tally, tieBreaks };
  });
  const order = (one: (typeof rows)[number], other: (typeof rows)[number]) =>
    other.points - one.points ||
    (other.tieBreaks.map((rate, at) => rate - one.tieBreaks[at]!).find(Boolean) ?? 0);
  rows.sort(order);
  return rows.map((row) => ({ ...row, rank: rows.findIndex((other) => order(row, other) === 0) + 1 }));
}

/**
 * The next round. In order of importance: no rematch and no second bye, then opponents as level on points as can
 * be, then opponents who sat far apart, since they saw least of each other's picks.
 */
export function pairRound(players: readonly number[], rounds: readonly Match[][]): Match[] {
  const entrants: (number | null)[] = players.length % 2 === 0 ? [...players] : [...players, null];
  const pointsOf = (seat: number | null) => (seat === null ? -3 : recordOf(seat, rounds).tally.points);
  const points = entrants.map(pointsOf);
  const costs = entrants.flatMap((one, first) =>
    entrants.slice(first + 1).map((other, offset): [number, number, number] => {
      const second = first + 1 + offset;
      const met = rounds.flat().filter(({ seats }) => seats.includes(one) && seats.includes(other)).length;
      const gap = points[first]! - points[second]!;
      const apart = other === null ? 0 : Math.min(second - first, players.length - (second - first));
      return [first, second, met * 1e9 + gap * gap * 1e3 - apart];
    }),
  );
  const worst = Math.max(...costs.map(([, , cost]) => cost));
  const partners = blossom(
    costs.map(([first, second, cost]) => [first, second, worst + 1 - cost]),
    true,
  );
  return partners
    .flatMap((second, first) => (first < second ? [[first, second] as const] : []))
    .sort(([a, b], [c, d]) => points[c]! + points[d]! - points[a]! - points[b]!)
    .map(([first, second]) => {
      const seats: Match['seats'] = [entrants[first]!, entrants[second] ?? null];
      return { seats, result: seats[1] === null ? [2, 0, 0] : null };
    });
}
