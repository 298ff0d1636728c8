/** Running, stealing, bunting and pitching ratings, and the league's rates that they are measured against. */
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { CHANCES, D20 } from '../../card.ts';
import { between, chancesOfLine } from '../chances.ts';
import { FIELDER_CHART, lookUp, REDIRECT_CHART, RESULT_CHART, RULES } from '../chart.ts';
import {
  DEFAULT_FIELDING,
  DEFAULT_POWER,
  MAX_LOOSE_BALL_RATING,
  type PlayerRatings,
  type StatLine,
} from '../player.ts';
import { timesOnBaseOf } from '../stats.ts';
import { FIELD_POSITIONS, type FieldPosition } from '../vocabulary.ts';
import { type Counts, sumCounts } from './counts.ts';
import type { FieldingRow, TeamRecord } from './files.ts';

/** A player's whole season of one kind. */
export interface RatedLine {
  line: StatLine;
  counts: Counts;
  league: string | undefined;
}

/** For one plate appearance, unless the name says otherwise. */
export interface LeagueRates {
  outs: number;
  /** How often there is a runner on base. */
  runnerOn: number;
  /** The balls that the charts give each fielder. */
  fielded: Record<FieldPosition, number>;
  errorsAnOut: number;
  /** The share of the cards' groundouts that must be gb A for the league to turn its double plays. */
  doublePlayShare: number;
}

/** What stands in for counts that the files lack. They are the major leagues' of recent years. */
const USUAL = { errorsAnOut: 0.022, doublePlaysAnOut: 0.032, starterInnings: 5.5, relieverInnings: 1.3 };
/** Steals succeeded about this often in the first seasons for which failures were counted. */
const UNCOUNTED_STEAL_SUCCESS = 0.56;
const ERRORS_AN_UNEARNED_RUN = 1.7;
const DOUBLE_PLAYS_A_GIDP = 1.17;
/** The share of errors that put the batter on base, by the charts. */
const BATTER_REACHES = 0.53;
/** Plate appearances with a runner on, for each batter who reaches base and doesn't clear them. */
const RUNNER_ON = 1.42;
/** Those with a runner on first and fewer than two out, for each who reaches first and isn't moved by a steal or bunt. */
const DOUBLE_PLAY_CHANCES = 0.82;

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
const teamOuts = ({ games, wins = 0, losses = 0 }: TeamRecord) => 26.8 * (games ?? wins + losses);

export function leagueRates(
  league: StatLine,
  batters: readonly RatedLine[],
  pitchers: readonly RatedLine[],
  { teams, fielding }: { teams: readonly TeamRecord[]; fielding: readonly FieldingRow[] },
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
  const reaches = BATTER_REACHES * errorsAnOut * outs;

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
  const moved = perPa(batters, ({ sb = 0, cs = sb / 2, sh = 0 }) => sb + cs + 1.6 * sh) ?? 0.015;
  const chances = DOUBLE_PLAY_CHANCES * Math.max(0.05, timesOnFirst(league) + reaches - moved);
  const { fielded, groundouts, xDoublePlays } = averageCardRates(league);
  return {
    outs,
    runnerOn: between(0.1, RUNNER_ON * (timesOnBaseOf(league) - league.homeruns + reaches), 0.8),
    fielded,
    errorsAnOut,
    doublePlayShare:
      (doublePlays / chances / (1 - (errorsAnOut * outs) / 0.6) - xDoublePlays) / groundouts || 0,
  };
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

/** What the charts make of an average batter against an average pitcher. */
function averageCardRates(league: StatLine) {
  const fielded = Object.fromEntries(
    FIELD_POSITIONS.map((position) => [position, 0]),
  ) as LeagueRates['fielded'];
  const rates = { fielded, groundouts: 0, xDoublePlays: 0 };
  const cards = (['batter', 'pitcher'] as const).map((kind) =>
    chancesOfLine(kind, league, { line: league, keep: {} }),
  );
  for (const [outcome, chances] of cards.flatMap((card) => Object.entries(card.chances))) {
    const redirect = REDIRECT_CHART[outcome];
    const share = chances / (2 * CHANCES * D20);
    for (let d20 = 1; d20 <= D20; d20++) {
      const upTo =
        redirect?.upTo === 'range'
          ? DEFAULT_FIELDING
          : redirect?.upTo === 'power'
            ? DEFAULT_POWER
            : redirect?.upTo;
      const result = redirect ? (d20 <= upTo! ? redirect.hit : lookUp(redirect.outs, d20)) : outcome;
      const fielder = redirect?.fielder ?? RESULT_CHART[result]!.fielder;
      if (redirect && result === 'groundout_a') rates.xDoublePlays += share;
      if (!redirect && result.startsWith('groundout')) rates.groundouts += share;
      if (fielder && fielder in FIELDER_CHART) {
        const table = FIELDER_CHART[fielder as keyof typeof FIELDER_CHART];
        for (let next = 1; next <= D20; next++) fielded[lookUp<FieldPosition>(table, next)] += share / D20;
      } else if (fielder) fielded[fielder as FieldPosition] += share;
    }
  }
  return rates;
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
export function standardScores(values: readonly number[], weights: readonly number[]): number[] {
  const meanOf = (numbers: readonly number[]) =>
    sum(numbers.map((value, at) => value * weights[at]!)) / sum(weights);
  const mean = meanOf(values);
  const spread = Math.sqrt(meanOf(values.map((value) => (value - mean) * (value - mean))));
  return values.map((value) => (spread > 1e-9 ? (value - mean) / spread : 0));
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

export function rateBatters(batters: readonly RatedLine[]): PlayerRatings[] {
  const tries = ({ counts: { sb, cs } }: RatedLine) => (sb === undefined || cs === undefined ? 0 : sb + cs);
  const hasSteals = batters.some(({ counts }) => counts.sb);
  const success =
    ratioOf(batters, ({ counts }) => counts.sb, tries) ??
    (hasSteals ? UNCOUNTED_STEAL_SUCCESS : RULES.unrated.running / D20);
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
const SPREAD = { starter: 0.5, reliever: 1 };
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
