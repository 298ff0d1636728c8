/**
 * Fielding ratings from a season's tables. Range is plays made beside others at the position and on the team, and
 * an error rating is whatever makes the charts give the player's own rate of errors.
 */
import { groupBy, groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { between } from '../chances.ts';
import {
  DEFAULT_FIELDING,
  MAX_LOOSE_BALL_RATING,
  type PlayerRatings,
  type PositionRating,
} from '../player.ts';
import {
  FIELD_POSITIONS,
  type Fielder,
  type FieldPosition,
  OUTFIELD,
  OUTS_A_GAME,
  POSITIONS,
  type Position,
  X_CHECKS,
} from '../vocabulary.ts';
import type { FieldingRow, SeasonTables } from './files.ts';
import { ERROR_SHARES, type LeagueRates, roundKeepingTotal, standardScores } from './ratings.ts';

/** A player's time at one position for one team. */
export interface FieldingStint extends FieldingRow {
  position: Position;
  /** Outs in the field, estimated where they weren't recorded. */
  outs: number;
}

export interface FielderRatings extends Pick<PlayerRatings, 'arm' | 'passedBall'> {
  positions: PositionRating[];
}

/** A centre fielder has this many plays for each of a corner outfielder's. */
const CENTRE_FIELD_PLAYS = 1.3;
/** How much evidence at the league's rate is added to a player's own: outs in the field, or tries at a steal. */
const PRIOR = { range: 1200, errors: 800, passedBalls: 1000, steals: 40 };
/** Steps of range for a standard deviation, and the least deviation, in plays an out, that is taken for a real one. */
const RANGE_SCALE = 1.1;
const MIN_RANGE_SPREAD = 0.001;

const known = (rows: readonly FieldingStint[], field: keyof FieldingRow) =>
  rows.filter((row) => row[field] !== undefined);
const total = (
  rows: readonly FieldingStint[],
  field: 'outs' | 'games' | 'errors' | 'passedBalls' | 'sb' | 'cs',
) => sum(rows.map((row) => row[field] ?? 0));

/** One year's rows with the outfield apart. `shareOfGame` estimates how much of a game a player usually saw. */
export function fieldingStints(
  { fielding, appearances }: Pick<SeasonTables, 'fielding' | 'appearances'>,
  shareOfGame: (id: string, position: Position) => number,
  outsOfTeam: (team: string | undefined) => number,
): FieldingStint[] {
  const games = groupBy(appearances, ({ id }) => id);
  const rows = groupsOf([...fielding, ...appearances.filter(({ team }) => team)], ({ id, team }) => [
    id,
    team,
  ]);
  const isAppearance = new Set(appearances);
  const stints = rows.flatMap((ofTeam) => {
    const own = ofTeam.filter((row) => !isAppearance.has(row));
    const isSplit = own.some(({ position }) => OUTFIELD.includes(position as Position));
    const { id, team } = ofTeam[0]!;
    const listed = games.get(id)?.filter((row) => (row.team ?? team) === team) ?? [];
    const split = own.flatMap((row) =>
      row.position !== 'OF' ? row : isSplit ? [] : splitOutfield(row, listed),
    );
    const unlisted = ofTeam.filter(
      (row) => isAppearance.has(row) && !split.some(({ position }) => position === row.position),
    );
    return [...split, ...unlisted].flatMap((row): FieldingStint | [] => {
      const position = row.position as Position;
      const outs = row.fieldingOuts || row.games * OUTS_A_GAME * shareOfGame(id, position);
      return row.games > 0 ? { ...row, position, outs } : [];
    });
  });
  // Someone was at each position for every out that the team's pitchers got.
  for (const rows of groupsOf(stints, ({ team, position }) => [team, position])) {
    const estimated = rows.filter(({ fieldingOuts, position }) => !fieldingOuts && position !== 'DH');
    const factor = 1 + (outsOfTeam(rows[0]!.team) - total(rows, 'outs')) / total(estimated, 'outs');
    if (factor > 0.6 && factor < 1.5) for (const row of estimated) row.outs *= factor;
  }
  return stints;
}

/** By the player's games in each field, or evenly if no table gives them. */
function splitOutfield(row: FieldingRow, appearances: readonly FieldingRow[]): FieldingRow[] {
  const listed = OUTFIELD.map((field) =>
    sum(appearances.map(({ position, games }) => (position === field ? games : 0))),
  );
  const games = sum(listed) > 0 ? listed : OUTFIELD.map(() => row.games / OUTFIELD.length);
  const plays = games.map((count, at) => count * (OUTFIELD[at] === 'CF' ? CENTRE_FIELD_PLAYS : 1));
  return OUTFIELD.map((position, at) => {
    const share = (count: number | undefined, by = games) => count && (count * by[at]!) / sum(by);
    const { fieldingOuts, putouts, errors } = row;
    const counts = {
      fieldingOuts: share(fieldingOuts),
      putouts: share(putouts, plays),
      errors: share(errors),
    };
    return { id: row.id, year: row.year, team: row.team, position, games: share(row.games)!, ...counts };
  });
}

/** The error rating for a position, or for any, where only the rate of the whole team or league is known. */
export function usualErrorRating(rates: LeagueRates, position?: FieldPosition): number {
  const positions = position ? [position] : FIELD_POSITIONS.filter((each) => each !== 'P');
  const errors = rates.errorsAnOut * sum(positions.map((each) => ERROR_SHARES[each]));
  return errorRating(errors, sum(positions.map((each) => rates.fielded[each])), rates);
}

const errorRating = (errorsAnOut: number, fielded: number, { outs }: LeagueRates) =>
  between(0, (100 * errorsAnOut * outs) / fielded || 0, 90);

/** Each player's ratings, by id. */
export function rateFielders(
  stints: readonly FieldingStint[],
  rates: LeagueRates,
): Map<string, FielderRatings> {
  const rated = new Map<string, FielderRatings>();
  const ranges = rangeRatings(stints);
  for (const position of POSITIONS) {
    const rows = stints.filter((stint) => stint.position === position);
    const players = groupsOf(rows, ({ id }) => id);
    const weights = players.map((own) => total(own, 'outs'));
    const fields = position === 'DH' ? undefined : position;
    const errors = fields && roundKeepingTotal(errorRatings(players, fields, rates), weights);
    const catching = position === 'C' ? rateCatchers(players, weights, rates) : [];
    for (const [at, own] of players.entries()) {
      const earlier = rated.get(own[0]!.id);
      const games = Math.max(1, Math.round(total(own, 'games')));
      const rating = { position, games, ...(fields && { range: ranges.get(own[0]!)!, error: errors![at]! }) };
      const positions = [...(earlier?.positions ?? []), rating].sort(
        (one, other) => other.games! - one.games!,
      );
      rated.set(own[0]!.id, { ...earlier, ...catching[at], positions });
    }
  }
  return rated;
}

/** Putouts show an outfielder's range. Elsewhere they are mostly throws received, so assists count. */
const playsOf = ({ position, putouts, assists }: FieldingStint) =>
  OUTFIELD.includes(position) ? putouts : assists;

/**
 * The plays that an average fielder would have made in each stint. A staff that gets more ground balls gives its
 * whole infield more plays, and what a team's defence saved as a whole is already on its pitchers' cards.
 */
function expectedPlays(stints: readonly FieldingStint[]): Map<FieldingStint, number> {
  const counted = stints.filter((stint) => playsOf(stint) !== undefined && stint.position !== 'DH');
  const plays = (rows: readonly FieldingStint[]) => sum(rows.map((row) => playsOf(row)!));
  const expected = new Map<FieldingStint, number>();
  for (const rows of groupsOf(counted, ({ position }) => position)) {
    const rate = plays(rows) / total(rows, 'outs');
    for (const row of rows) expected.set(row, rate * row.outs || 0);
  }
  for (const rows of groupsOf(counted, ({ team, position }) => [team, OUTFIELD.includes(position)])) {
    const factor = plays(rows) / sum(rows.map((row) => expected.get(row)!)) || 1;
    for (const row of rows) expected.set(row, expected.get(row)! * factor);
  }
  return expected;
}

/** By the first stint of each player at each position. Each team's fielders average 3, which its pitchers' cards assume. */
function rangeRatings(stints: readonly FieldingStint[]): Map<FieldingStint, number> {
  const expected = expectedPlays(stints);
  const fielders = FIELD_POSITIONS.flatMap((position) => {
    const players = groupsOf(
      stints.filter((stint) => stint.position === position),
      ({ id }) => id,
    );
    const outs = players.map((own) => total(own, 'outs'));
    const extraPlays = players.map((own) => {
      const rows = own.filter((row) => expected.has(row));
      return sum(rows.map((row) => playsOf(row)! - expected.get(row)!)) / (total(rows, 'outs') + PRIOR.range);
    });
    return standardScores(extraPlays, outs, MIN_RANGE_SPREAD).map((score, at) => ({
      own: players[at]!,
      step: between(-2, -RANGE_SCALE * score, 2),
      weight: outs[at]! * X_CHECKS[position.toLowerCase() as Fielder],
    }));
  });
  const mainTeam = ({ own }: (typeof fielders)[number]) =>
    own.reduce((best, row) => (row.outs > best.outs ? row : best)).team;
  const ranges = groupsOf(fielders, mainTeam).flatMap((team) => {
    const weights = team.map(({ weight }) => weight);
    const mean = sum(team.map(({ step, weight }) => step * weight)) / sum(weights) || 0;
    const rounded = roundKeepingTotal(
      team.map(({ step }) => between(1, DEFAULT_FIELDING + step - mean, 5)),
      weights,
    );
    return team.map(({ own }, at) => [own[0]!, rounded[at]!] as const);
  });
  return new Map(ranges);
}

/** Each player's count for an out in the field, drawn toward the position's, and scaled so that the total holds. */
function ratesAnOut(players: FieldingStint[][], field: 'errors' | 'passedBalls'): number[] | undefined {
  const counted = players.map((own) => known(own, field));
  const outs = total(counted.flat(), 'outs');
  if (!(outs > 0)) return undefined;
  const usual = total(counted.flat(), field) / outs;
  const drawn = counted.map(
    (own) => (total(own, field) + usual * PRIOR[field]) / (total(own, 'outs') + PRIOR[field]),
  );
  const mean = sum(drawn.map((rate, at) => rate * total(counted[at]!, 'outs'))) / outs;
  return drawn.map((rate) => (rate * usual) / mean || 0);
}

function errorRatings(players: FieldingStint[][], position: FieldPosition, rates: LeagueRates): number[] {
  return (
    ratesAnOut(players, 'errors')?.map((rate) => errorRating(rate, rates.fielded[position], rates)) ??
    players.map(() => usualErrorRating(rates, position))
  );
}

function rateCatchers(players: FieldingStint[][], weights: number[], rates: LeagueRates) {
  const passed = ratesAnOut(players, 'passedBalls')?.map((rate) =>
    between(0, (100 * rate * rates.outs) / rates.runnerOn, MAX_LOOSE_BALL_RATING),
  );
  const passedBalls = passed && roundKeepingTotal(passed, weights);
  const tries = players.map((own) => known(known(own, 'sb'), 'cs'));
  const usual = total(tries.flat(), 'sb') / (total(tries.flat(), 'sb') + total(tries.flat(), 'cs'));
  const modifiers = tries.map((own) => {
    const count = total(own, 'sb') + total(own, 'cs');
    return (20 * (total(own, 'sb') - usual * count)) / (count + PRIOR.steals) || 0;
  });
  const mean = sum(modifiers.map((modifier, at) => modifier * weights[at]!)) / sum(weights) || 0;
  const arms = roundKeepingTotal(
    modifiers.map((modifier) => between(-4, modifier - mean, 4)),
    weights,
  );
  return arms.map((arm, at) => ({ arm, ...(passedBalls && { passedBall: passedBalls[at]! }) }));
}

/** Ratings for the positions that a batting table names, which has no fielding counts. */
export function namedPositions(
  names: readonly string[],
  errorAt: (position: FieldPosition) => number,
  range = DEFAULT_FIELDING,
): PositionRating[] {
  const groups: Record<string, readonly string[]> = {
    OF: OUTFIELD,
    IF: ['2B', '3B', 'SS'],
    INF: ['2B', '3B', 'SS'],
    SP: ['P'],
    RP: ['P'],
  };
  return [...new Set(names.flatMap((name) => (Object.hasOwn(groups, name) ? groups[name]! : name)))].flatMap(
    (name): PositionRating | [] => {
      const position = FIELD_POSITIONS.find((each) => each === name);
      if (position) return { position, range, error: errorAt(position) };
      return name === 'DH' ? { position: name } : [];
    },
  );
}
