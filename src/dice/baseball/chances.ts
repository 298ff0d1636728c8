import { sum } from '../../core/stats.ts';
import { CHANCES, type Chances } from '../card.ts';
import { roundToSum } from '../fit/problem.ts';
import type { Clamping, StatLine } from './player.ts';
import { expectedStats, hitsOf, lineOf, PLAYS, timesOnBaseOf, totalBasesOf } from './stats.ts';
import { type PlayerKind, X_CHECKS } from './vocabulary.ts';

const BP_SINGLES = 5;
const MAX_BP_HOMERUNS = 8;
const USUAL_DOUBLE_PLAYS = 0.0187;

const X_CHECK_CHANCES = Object.fromEntries(
  Object.entries(X_CHECKS).map(([at, count]) => [`xcheck_${at}`, count]),
);

/** What shapes a player's outs, where it is known. */
export interface Habits {
  hand?: string | undefined;
  /** Ground balls as a share of balls in play. */
  groundRate?: number | undefined;
  /** Double plays grounded into, for each plate appearance. */
  doublePlays?: number | undefined;
}

/**
 * A player's 108 chances. Half of all plate appearances read the other card, which on average gives the league's
 * rates, so this one must give twice the player's less the league's. `league` is for one plate appearance.
 */
export function chancesOfLine(
  kind: PlayerKind,
  line: StatLine,
  league: StatLine,
  habits: Habits = {},
): { chances: Chances; clamped: Clamping | undefined } {
  const fixed = kind === 'pitcher' ? X_CHECK_CHANCES : {};
  const floors = expectedStats(fixed);
  const wanted = lineOf(CHANCES, (play) => CHANCES * ((2 * line[play]) / line.pa - league[play]));
  const slugging = totalBasesOf(line) / Math.max(1, line.pa - line.walks - line.hbp);
  const lifted = liftToFloors(wanted, floors, slugging);

  // Where the card overflows, redirects and strikeouts give way first: neither changes on-base or slugging.
  const room = CHANCES - sum(Object.values(fixed));
  const squeeze = Math.min(1, room / (timesOnBaseOf(lifted) - floors.singles));
  const own = lineOf(
    room,
    (play) => (lifted[play] - floors[play]) * (play === 'strikeouts' || !(squeeze > 0) ? 1 : squeeze),
  );
  let free = Math.max(0, room - timesOnBaseOf(own));
  // A redirect yields half a hit, so each takes half a chance more than the hit that it stands for.
  const bpSingles = Math.floor(Math.min(BP_SINGLES, 2 * own.singles, 2 * free));
  free -= bpSingles / 2;
  const strikeouts = Math.min(own.strikeouts, free);
  free -= strikeouts;
  const bpHomeruns = Math.floor(Math.min(MAX_BP_HOMERUNS, own.homeruns, 2 * free));
  free -= bpHomeruns / 2;

  const all: Chances = {
    homerun: own.homeruns - bpHomeruns / 2,
    bp_homerun: bpHomeruns,
    triple: own.triples,
    ...shareOut(own.doubles, {
      double_two: 50,
      [kind === 'batter' ? 'double_pull' : 'double_cf']: 35,
      double_three: 15,
    }),
    ...shareOut(own.singles - bpSingles / 2, { single_one: 40, single_two: 30, single_center: 30 }),
    bp_single: bpSingles,
    walk: own.walks,
    hbp: own.hbp,
    strikeout: strikeouts,
    ...shareOut(free, outShares(kind, line.homeruns / line.pa / league.homeruns, habits)),
    ...fixed,
  };
  const rounded = Object.entries(all).map(([id, chance]) => [id, toPlaces(chance)] as const);
  const chances = Object.fromEntries(rounded.filter(([, chance]) => chance > 0));
  return { chances, clamped: clampingOf(wanted, expectedStats(chances)) };
}

const between = (least: number, value: number, most: number) => Math.max(least, Math.min(most, value));

function outShares(kind: PlayerKind, homerunsToLeague: number, habits: Habits): Record<string, number> {
  const { hand, groundRate, doublePlays = USUAL_DOUBLE_PLAYS } = habits;
  // Without a ground-ball rate, home runs are the best sign of how often the ball is in the air.
  const byHomeruns = 0.5 - 0.15 * (Number.isFinite(homerunsToLeague) ? homerunsToLeague - 1 : 0);
  const ground = between(0.3, groundRate === undefined ? byHomeruns : groundRate + 0.07, 0.7);
  const air = 1 - ground;
  const twin = between(0.15, (0.4 * doublePlays) / USUAL_DOUBLE_PLAYS, 0.65);
  if (kind === 'pitcher') {
    const flies = { flyout_lf_b: air * 0.3, flyout_cf_b: air * 0.4, flyout_rf_b: air * 0.3 };
    return { ...flies, groundout_a: ground * twin, groundout_b: ground * (1 - twin) };
  }
  const toLeft = hand === 'R' ? 0.6 : hand === 'L' ? 0.4 : 0.5;
  return {
    lineout: air * 0.2,
    popout: air * 0.18,
    flyout_a: air * 0.04,
    flyout_bq: air * 0.08,
    flyout_lf_b: air * 0.5 * toLeft,
    flyout_rf_b: air * 0.5 * (1 - toLeft),
    groundout_a: ground * twin,
    groundout_b: ground * (1 - twin) * 0.6,
    groundout_c: ground * (1 - twin) * 0.4,
  };
}

/** Subtypes are a convention, so they take whole chances and the largest takes the fraction: that saves splits. */
function shareOut(total: number, shares: Record<string, number>): Chances {
  const weights = Object.values(shares);
  const whole = Math.floor(total);
  const counts = roundToSum(
    weights.map((weight) => (whole * weight) / sum(weights)),
    whole,
  );
  counts[weights.indexOf(Math.max(...weights))]! += total - whole;
  return Object.fromEntries(Object.keys(shares).map((id, at) => [id, counts[at]!]));
}

const ON_BASE = PLAYS.filter((play) => play !== 'strikeouts');
const BASES = [1, 2, 3, 4, 0, 0];
/** How much a miss in each figure weighs, beside a change of about 1 in a single play. */
const KEEP = { onBase: 1e5, slugging: 1e5, hits: 10 };

/**
 * The nearest line to `wanted` that has no play under its floor, with on-base and slugging kept as true as they
 * can be, and then hits. The common plays move most, so a missing triple is paid for in doubles and singles.
 */
function liftToFloors(wanted: StatLine, floors: StatLine, slugging: number): StatLine {
  const strikeouts = Math.max(0, wanted.strikeouts);
  const lift = ON_BASE.map((play) => floors[play] - wanted[play]);
  if (lift.every((amount) => amount <= 0)) return { ...wanted, strikeouts };

  const figures: [weight: number, byPlay: number[]][] = [
    [KEEP.onBase, BASES.map(() => 1)],
    // A walk is one at bat fewer, which raises slugging as a part of a base would.
    [KEEP.slugging, BASES.map((bases) => bases || slugging)],
    [KEEP.hits, BASES.map(Math.sign)],
  ];
  const stiffness = lift.map((amount) => 1 / (Math.max(0, -amount) + 0.02));
  const curve = lift.map((_, i) =>
    lift.map(
      (_, j) => (i === j ? stiffness[i]! : 0) + sum(figures.map(([weight, by]) => weight * by[i]! * by[j]!)),
    ),
  );
  // Least squares with bounds, by Murty's rule: switch the first play that is wrongly held at its floor or wrongly free.
  const held = lift.map((amount) => amount > 0);
  let best = lift;
  for (let tries = 0; tries < 1 << lift.length; tries++) {
    best = solve(
      curve.map((row, i) => (held[i] ? [...row.map((_, j) => Number(i === j)), lift[i]!] : [...row, 0])),
    );
    const wrong = curve.findIndex((row, i) =>
      held[i] ? sum(row.map((entry, j) => entry * best[j]!)) < -1e-6 : best[i]! < lift[i]! - 1e-9,
    );
    if (wrong < 0) break;
    held[wrong] = !held[wrong];
  }
  return lineOf(CHANCES, (play) =>
    play === 'strikeouts' ? strikeouts : Math.max(floors[play], wanted[play] + best[ON_BASE.indexOf(play)]!),
  );
}

/** Gauss–Jordan elimination. The equations here are positive definite, so no pivot is zero. */
function solve(rows: number[][]): number[] {
  for (const [at, pivot] of rows.entries()) {
    for (const row of rows) {
      const factor = row === pivot ? 0 : row[at]! / pivot[at]!;
      for (const column of row.keys()) row[column]! -= factor * pivot[column]!;
    }
  }
  return rows.map((row, at) => row.at(-1)! / row[at]!);
}

export const toPlaces = (value: number, places = 4) => Number(value.toFixed(places)) + 0;

/** How the line on a card differs from the one that the formula asked for, if it does. */
function clampingOf(wanted: StatLine, given: StatLine): Clamping | undefined {
  const changed = PLAYS.filter((play) => wanted[play] < -1e-4 || Math.abs(wanted[play] - given[play]) > 1e-3);
  if (changed.length === 0) return undefined;
  // The card is read in half of all plate appearances.
  const gain = (figure: (line: StatLine) => number) =>
    toPlaces((figure(given) - figure(wanted)) / (2 * CHANCES));
  return {
    changes: Object.fromEntries(
      changed.map((play) => [play, { wanted: toPlaces(wanted[play]), given: toPlaces(given[play]) }]),
    ),
    hits: gain(hitsOf),
    onBase: gain(timesOnBaseOf),
    totalBases: gain(totalBasesOf),
  };
}

/** A card's clamping in sentences. */
export function explainClamping({ changes, hits, onBase, totalBases }: Clamping): string[] {
  const signed = (value: number) => `${toPlaces(value, 3) < 0 ? '-' : '+'}${Math.abs(value).toFixed(3)}`;
  const all = Object.entries(changes);
  const list = (entries: typeof all) =>
    entries
      .map(([play, { wanted, given }]) => `${play} ${wanted.toFixed(2)} → ${given.toFixed(2)}`)
      .join(', ');
  const negative = all.filter(([, { wanted }]) => wanted < 0);
  const others = all.filter(([, { wanted, given }]) => wanted >= 0 && Math.abs(wanted - given) >= 0.01);
  return [
    ...(negative.length > 0
      ? [`Under half the league's rate, which would need negative chances: ${list(negative)}.`]
      : []),
    ...(others.length > 0
      ? [`Moved to fit the card and keep on-base and slugging true: ${list(others)}.`]
      : []),
    `Against the league that is ${signed(hits)} hits, ${signed(onBase)} times on base and ${signed(totalBases)} total bases a plate appearance.`,
  ];
}
