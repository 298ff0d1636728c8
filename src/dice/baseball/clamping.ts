import { sum } from '../../core/stats.ts';
import { CHANCES } from '../card.ts';
import type { Clamping, StatLine } from './player.ts';
import { hitsOf, lineOf, PLAYS, timesOnBaseOf, totalBasesOf } from './yield.ts';

const ON_BASE = PLAYS.filter((play) => play !== 'strikeouts');
const BASES = [1, 2, 3, 4, 0, 0];
/** How much a miss in each figure weighs, beside a change of about 1 in a single play. */
const KEEP = { onBase: 1e5, slugging: 1e5, hits: 10 };

/**
 * The nearest line to `wanted` that has no play under its floor, with on-base and slugging kept as true as they
 * can be, and then hits. The common plays move most, so a missing triple is paid for in doubles and singles.
 */
export function liftToFloors(wanted: StatLine, floors: StatLine, slugging: number): StatLine {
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
export function clampingOf(wanted: StatLine, given: StatLine): Clamping | undefined {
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
