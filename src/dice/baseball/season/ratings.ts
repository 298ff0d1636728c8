/** Running, stealing, bunting and pitching ratings, and the league's rates that they are measured against. */
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { D20 } from '../../card.ts';
import { between } from '../chances.ts';
import { RULES } from '../chart.ts';
import { MAX_LOOSE_BALL_RATING, type PlayerRatings, type StatLine } from '../player.ts';
import { timesOnBaseOf } from '../stats.ts';
import { FIELD_POSITIONS, type FieldPosition, OUTFIELD } from '../vocabulary.ts';
import { type Counts, sumCounts } from './counts.ts';
import type { FieldingRow, TeamRecord } from './files.ts';
import { fitInning, type InningFit } from './innings.ts';

/** A player's whole season of one kind. */
export interface RatedLine {
  line: StatLine;
  counts: Counts;
  league: string | undefined;
}

export interface LeagueRates extends InningFit {
  /** For one plate appearance. */
  outs: number;
  errorsAnOut: number;
}

/** Each position's usual share of a team's errors. */
export const ERROR_SHARES = {
  P: 0.1,
  C: 0.1,
  '1B': 0.1,
  '2B': 0.15,
  '3B': 0.16,
  SS: 0.22,
  LF: 0.06,
  CF: 0.05,
  RF: 0.06,
};
/** What stands in for counts that the files lack. They are the major leagues' of recent years. */
const USUAL = {
  errorsAnOut: 0.022,
  doublePlaysAnOut: 0.032,
  wildPitches: 0.009,
  starterInnings: 5.5,
  relieverInnings: 1.3,
};
/** Steals succeeded about this often in the first seasons for which failures were counted. */
const UNCOUNTED_STEAL_SUCCESS = 0.56;
/** A team's mean, with extra innings and without the ninths that a winning home team doesn't need. */
const OUTS_IN_FULL_GAMES = 26.9;
const ERRORS_AN_UNEARNED_RUN = 1.7;
const DOUBLE_PLAYS_A_GIDP = 1.17;

/** The ratio of two counts, over the rows that have both. */
function ratioOf<Row>(
  rows: readonly Row[],
  count: (row: Row) => number | undefined,
  per: (row: Row) => number | undefined,
) {
  const known = rows.filter((row) => Number.isFinite(count(row)) && per(row)! > 0);
  return known.length > 0
    ? sum(known.map((row) => count(row)!)) / sum(known.map((row) => per(row)!))
    : undefined;
}

const timesOnFirst = (line: StatLine) => line.singles + line.walks + line.hbp;
const teamOuts = ({ games, wins = 0, losses = 0 }: TeamRecord) =>
  OUTS_IN_FULL_GAMES * (games ?? wins + losses);

export function leagueRates(
  league: StatLine,
  batters: readonly RatedLine[],
  pitchers: readonly RatedLine[],
  { teams, fielding }: { teams: readonly TeamRecord[]; fielding: readonly FieldingRow[] },
  isWholeLeague: boolean,
): LeagueRates {
  const perPa = (rows: readonly RatedLine[], count: (counts: Counts) => number | undefined) =>
    ratioOf(
      rows,
      ({ counts }) => count(counts),
      ({ line }) => line.pa,
    );
  const outs = between(0.3, perPa(pitchers, (counts) => counts.outs) ?? 1.03 - timesOnBaseOf(league), 1);
  const unearned = ratioOf(
    pitchers,
    ({ counts }) => counts.runs! - counts.earnedRuns!,
    ({ counts }) => counts.outs,
  );
  const errorsAnOut =
    ratioOf(teams, ({ errors }) => errors, teamOuts) ??
    (unearned! > 0 ? unearned! * ERRORS_AN_UNEARNED_RUN : USUAL.errorsAnOut);
  // Nearly all seasons that lack one of these counts have zeros for it on a few rows.
  const gidp =
    batters.filter(({ counts }) => counts.gidp !== undefined).length > batters.length / 2 &&
    perPa(batters, (counts) => counts.gidp);
  const turned =
    ratioOf(teams, ({ doublePlays }) => doublePlays || undefined, teamOuts) ?? doublePlaysAnOut(fielding);
  const doublePlays = turned
    ? turned * outs
    : gidp
      ? gidp * DOUBLE_PLAYS_A_GIDP
      : USUAL.doublePlaysAnOut * outs;
  const errorsAt = (position: FieldPosition) => {
    const isOutfield = OUTFIELD.includes(position);
    const rows = fielding.filter((row) => row.position === (isOutfield ? 'OF' : position));
    return sum(rows.map(({ errors = 0 }) => errors)) / (isOutfield ? OUTFIELD.length : 1);
  };
  const counted = sum(FIELD_POSITIONS.map(errorsAt));
  const errors = FIELD_POSITIONS.map((at) => [
    at,
    errorsAnOut * outs * (errorsAt('LF') > 0 ? errorsAt(at) / counted : ERROR_SHARES[at]),
  ]);
  const pitched = sum(pitchers.map(({ line }) => line.pa));
  const passedBalls = isWholeLeague ? sum(fielding.map((row) => row.passedBalls ?? 0)) / pitched : 0;
  const steals = perPa(batters, ({ sb }) => sb) ?? 0;
  const success = Math.max(0.05, stealSuccess(batters));
  const runs = perPa(pitchers, (counts) => counts.runs) ?? perPa(batters, (counts) => counts.runs);
  // Some real games were called early, and all of the replay's go nine innings. A league of shorter games is left alone.
  const staff = sumCounts(pitchers.map(({ counts }) => counts));
  const length = staff.outs! / staff.starts! / OUTS_IN_FULL_GAMES;
  const fit = fitInning({
    line: league,
    outs,
    runs: isWholeLeague && runs ? runs * (length > 0.95 && length < 1.02 ? length : 1) : undefined,
    doublePlays,
    errors: Object.fromEntries(errors),
    looseBalls: (perPa(pitchers, ({ wildPitches }) => wildPitches) ?? USUAL.wildPitches) + passedBalls,
    steals,
    caughtStealing: steals / success - steals,
    sacrifices: perPa(batters, ({ sh = 0 }) => sh) ?? 0,
    intentionalWalks: perPa(batters, ({ ibb = 0 }) => ibb) ?? 0,
  });
  return { ...fit, outs, errorsAnOut };
}

/** A first baseman has a part in about nine double plays in ten. */
function doublePlaysAnOut(fielding: readonly FieldingRow[]): number | undefined {
  const firstBasemen = fielding.filter(({ position }) => position === '1B');
  const rate = ratioOf(
    firstBasemen,
    ({ doublePlays }) => doublePlays,
    ({ fieldingOuts, games }) => fieldingOuts || games * 25,
  );
  return rate && rate / 0.9;
}

/** Rounds each value down or up, the nearest to its ceiling first, so that the weighted total is kept. */
export function roundKeepingTotal(values: readonly number[], weights: readonly number[]): number[] {
  const rounded = values.map((value) => Math.floor(value) + 0);
  const fraction = (at: number) => values[at]! - Math.floor(values[at]!);
  let owed = sum(weights.map((weight, at) => weight * fraction(at)));
  let isOwed = true;
  for (const at of [...values.keys()].sort((one, other) => fraction(other) - fraction(one))) {
    isOwed &&= fraction(at) > 0 && owed >= weights[at]! / 2;
    if (!isOwed) break;
    rounded[at]!++;
    owed -= weights[at]!;
  }
  return rounded;
}

/** How many standard deviations each value lies above the weighted mean. */
export function standardScores(
  values: readonly number[],
  weights: readonly number[],
  leastSpread = 1e-6,
): number[] {
  const meanOf = (numbers: readonly number[]) =>
    sum(numbers.map((value, at) => value * weights[at]!)) / sum(weights);
  const mean = meanOf(values);
  const spread = Math.sqrt(meanOf(values.map((value) => (value - mean) * (value - mean))));
  return values.map((value) => (value - mean) / Math.max(leastSpread, spread) || 0);
}

/** The fewest steals for each time on first base that earn A, B, C and D. */
const STEAL_GRADES = [0.18, 0.1, 0.04, 0.01];
/** Keeps one steal in a handful of games from earning an A. */
const QUIET_TIMES_ON_FIRST = 20;
/** Tries at the league's rate of success that are added to a player's own. */
const PRIOR_STEALS = 10;
/** The fewest sacrifices, as multiples of the league's rate, that earn a bunting rating of 1, 2, 3 and 4. */
const BUNT_GRADES = [3, 1.3, 0.5, 0.1];
const AVERAGE_RUNNING = 15;

export function stealRating({ sb, cs = 0 }: Counts, line: StatLine): string | undefined {
  if (sb === undefined) return undefined;
  const rate = sb / (timesOnFirst(line) + QUIET_TIMES_ON_FIRST);
  const grade = STEAL_GRADES.filter((least) => rate < least).length;
  const oftenCaught = cs >= 3 && sb < 0.6 * (sb + cs);
  return 'ABCDE'[Math.min(4, grade + Number(oftenCaught))];
}

/** Forgets the failed steals of a league that counted them for only a few players. */
export function dropPartialCaughtStealing(batters: readonly RatedLine[]): void {
  for (const league of groupsOf(batters, (batter) => batter.league)) {
    const { sb = 0, cs = 0 } = sumCounts(league.map(({ counts }) => counts));
    const uncounted = sum(league.map(({ counts }) => (counts.cs === undefined ? (counts.sb ?? 0) : 0)));
    if (uncounted > sb / 2 || (sb > 200 && cs < 0.05 * sb))
      for (const { counts } of league) counts.cs = undefined;
  }
}

const tries = ({ counts: { sb, cs } }: RatedLine) => (sb === undefined || cs === undefined ? 0 : sb + cs);

function stealSuccess(batters: readonly RatedLine[]): number {
  const uncounted = batters.some(({ counts }) => counts.sb)
    ? UNCOUNTED_STEAL_SUCCESS
    : RULES.unrated.running / D20;
  return ratioOf(batters, ({ counts }) => counts.sb, tries) ?? uncounted;
}

export function rateBatters(batters: readonly RatedLine[]): PlayerRatings[] {
  const hasSteals = batters.some(({ counts }) => counts.sb);
  const success = stealSuccess(batters);
  const drawn = batters.map(
    (batter) =>
      ((tries(batter) && batter.counts.sb!) + PRIOR_STEALS * success) / (tries(batter) + PRIOR_STEALS),
  );
  const attempts = batters.map((batter) => tries(batter) || (batter.counts.sb ?? 0) / success || 0);
  const shift = success - sum(drawn.map((chance, at) => chance * attempts[at]!)) / sum(attempts) || 0;
  const stealing = roundKeepingTotal(
    // Those who never ran would be caught more often than those who chose to.
    drawn.map((chance, at) =>
      between(1, D20 * (chance + shift) - (hasSteals && !attempts[at] ? 3 : 0), RULES.bestChance),
    ),
    attempts.map((count) => count + 0.01),
  );

  const weights = batters.map(({ line }) => line.pa);
  const scoresOf = (count: (batter: RatedLine) => number, per: (line: StatLine) => number, prior: number) => {
    const usual = ratioOf(batters, count, ({ line }) => per(line)) ?? 0;
    return standardScores(
      batters.map((each) => Math.sqrt((count(each) + prior * usual) / (per(each.line) + prior))),
      weights,
    );
  };
  const bySteals = scoresOf(({ counts }) => counts.sb ?? 0, timesOnFirst, QUIET_TIMES_ON_FIRST);
  const byTriples = scoresOf(
    ({ line }) => line.triples,
    (line) => line.doubles + line.triples,
    10,
  );
  const bunts = ratioOf(
    batters,
    ({ counts }) => counts.sh,
    ({ line }) => line.pa,
  );
  return batters.map(({ counts: { sh }, line }, at) => ({
    running: Math.round(
      between(9, AVERAGE_RUNNING + 1.5 * bySteals[at]! + 0.8 * byTriples[at]!, RULES.bestChance),
    ),
    stealing: stealing[at]!,
    bunting:
      sh === undefined || !bunts
        ? RULES.unrated.bunting
        : 1 + BUNT_GRADES.filter((least) => (sh + 50 * bunts) / (line.pa + 50) < least * bunts).length,
  }));
}

/** How widely pitchers differ in innings a start and innings a relief outing, as variances. */
const SPREAD = { starter: 0.35, reliever: 1 };
const PRIOR_WILD_PITCHES = 200;

export interface PitcherRole {
  position: string;
  endurance?: number;
  ratings: PlayerRatings;
}

export function ratePitchers(pitchers: readonly RatedLine[], { runnerOn }: LeagueRates): PitcherRole[] {
  const inningsOf = (isPure: (counts: Counts) => boolean) => {
    const pure = pitchers.filter(({ counts }) => isPure(counts));
    return pure.length < 5
      ? undefined
      : ratioOf(
          pure,
          ({ counts }) => counts.outs! / 3,
          ({ counts }) => counts.games,
        );
  };
  const usual = {
    starter: inningsOf(({ games, starts }) => starts! >= 0.9 * games!) ?? USUAL.starterInnings,
    reliever: inningsOf(({ games, starts }) => starts! <= 0.1 * games!) ?? USUAL.relieverInnings,
  };
  const wild = ratioOf(
    pitchers,
    ({ counts }) => counts.wildPitches,
    ({ line }) => line.pa,
  );
  const wildPitches = roundKeepingTotal(
    pitchers.map(({ counts: { wildPitches }, line }) => {
      if (wild === undefined) return RULES.unrated.wildPitch;
      const rate =
        ((wildPitches ?? wild * line.pa) + wild * PRIOR_WILD_PITCHES) / (line.pa + PRIOR_WILD_PITCHES);
      return between(0, (100 * rate) / runnerOn, MAX_LOOSE_BALL_RATING);
    }),
    pitchers.map(({ line }) => line.pa),
  );
  return pitchers.map(({ counts }, at) => {
    const role = roleOf(counts, usual);
    return { ...role, ratings: { ...role.ratings, wildPitch: wildPitches[at]! } };
  });
}

function roleOf({ outs, games, starts }: Counts, usual: { starter: number; reliever: number }): PitcherRole {
  if (outs === undefined || !games) return { position: 'P', ratings: {} };
  const rating = (innings: number) => between(1, Math.round(innings), 9);
  if (starts === undefined) return { position: 'P', endurance: rating(outs / 3 / games), ratings: {} };
  const reliefs = Math.max(0, games - starts);
  // Innings beyond the usual are shared between the two roles by least squares.
  const extra = outs / 3 - starts * usual.starter - reliefs * usual.reliever;
  const step = extra / (starts * starts * SPREAD.starter + reliefs * reliefs * SPREAD.reliever);
  const starter = between(1, usual.starter + step * starts * SPREAD.starter, 9);
  const reliever = (outs / 3 - starts * starter) / reliefs;
  const isStarter = starts * starter >= outs / 6 && starts > 0;
  return {
    position: isStarter ? 'SP' : 'RP',
    endurance: rating(isStarter ? starter : reliever),
    ratings: {
      ...(starts > 0 && { starter: rating(starter) }),
      ...(reliefs > 0 && { reliever: rating(reliever) }),
    },
  };
}
