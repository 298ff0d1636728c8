/**
 * Turns a player's line into a card's 108 chances. Half of all plate appearances read the opponent's card, so this
 * one must give twice the player's rate, less what the opponents' cards give. Where that would be less than none,
 * a keep number takes the excess off the opponents' cards.
 *
 *     const { chances, keep } = chancesOfLine('batter', line, { line: league, keep: {} });
 */
import { sum } from '../../core/stats.ts';
import { CHANCES, type Chances, D20 } from '../card.ts';
import { roundToSum } from '../fit/problem.ts';
import { type Clamping, DEFAULT_FIELDING, type Keep, type Opponents, type StatLine } from './player.ts';
import { hitsOf, lineOf, PLAYS, type Play, timesOnBaseOf, totalBasesOf } from './stats.ts';
import { type PlayerKind, X_CHECKS } from './vocabulary.ts';

const BP_SINGLES = 5;
const MAX_BP_HOMERUNS = 8;
export const USUAL_X_CHECKS = sum(Object.values(X_CHECKS));
/** The share of X-checks that are singles, with average fielders. */
const X_SINGLES = DEFAULT_FIELDING / D20;
/** Half of the least that a card can hold. */
const NEGLIGIBLE = 0.5 / D20;
/** With fewer chances for outs in play, most kinds of out would get only one. */
const FEW_OUTS = 12;
const USUAL_DOUBLE_PLAY_SHARE = 0.4;

/** A card by its plays, in chances. */
export interface CardPlan {
  /** What the player's rates ask for, given the keep numbers. */
  wanted: StatLine;
  /** The nearest to that which a card can hold. */
  given: StatLine;
  keep: Keep;
  xChecks: number;
}

/** How much of a play on this card gets past the opponents' keep numbers. */
const keptShare = ({ keep }: Opponents, play: Play) => Math.max(1, keep[play] ?? D20) / D20;

export interface KeepOptions {
  useKeep?: boolean | undefined;
  /** A lower keep number becomes 0, which needs no roll. */
  minKeep?: number | undefined;
}

export function planCard(
  kind: PlayerKind,
  line: StatLine,
  opponents: Opponents,
  { useKeep = true, minKeep = 1 }: KeepOptions,
): CardPlan {
  const usualXChecks = kind === 'pitcher' ? USUAL_X_CHECKS : 0;
  const floorOf = (play: Play) => (play === 'singles' ? usualXChecks * X_SINGLES : 0);
  const keep: Keep = {};
  const wanted = lineOf(CHANCES, (play) => {
    const needed = (2 * CHANCES * line[play]) / line.pa;
    const opposing = (CHANCES * opponents.line[play]) / opponents.line.pa;
    // The keep number is rounded down and the card makes up the rest, unless the rest is too small for a card.
    const room =
      needed - floorOf(play) * keptShare(opponents, play) + Math.min(NEGLIGIBLE, opposing / D20 / 2);
    if (useKeep && room < opposing) {
      const upTo = Math.floor((D20 * room) / opposing);
      keep[play] = upTo >= minKeep ? upTo : 0;
    }
    const own = (needed - (opposing * (keep[play] ?? D20)) / D20) / keptShare(opponents, play);
    const isSliver = Math.abs(own - floorOf(play)) * keptShare(opponents, play) <= NEGLIGIBLE;
    return isSliver ? floorOf(play) : own;
  });

  // Hits that can't be kept off the opponents' cards come out of this card's commonest hits, which holds the average.
  const given = lineOf(CHANCES, (play) => Math.max(floorOf(play), wanted[play]));
  let surplus = hitsOf(lineOf(1, (play) => (given[play] - wanted[play]) * keptShare(opponents, play)));
  for (const play of ['singles', 'doubles'] as const) {
    const taken = Math.min(surplus / keptShare(opponents, play), given[play] - floorOf(play));
    given[play] -= taken;
    surplus -= taken * keptShare(opponents, play);
  }

  // Where the card overflows, X-checks give way first, then strikeouts, and ways of reaching base last.
  const squeeze = Math.min(1, CHANCES / timesOnBaseOf(given));
  for (const play of PLAYS) if (play !== 'strikeouts') given[play] *= squeeze;
  const outs = Math.max(0, CHANCES - timesOnBaseOf(given));
  given.strikeouts = Math.min(given.strikeouts, outs);
  const xChecks = Math.min(usualXChecks, Math.floor((outs - given.strikeouts) / (1 - X_SINGLES)));
  return { wanted, given, keep, xChecks };
}

/** What shapes a player's outs, where it is known. */
export interface Habits {
  hand?: string | undefined;
  /** Ground balls as a share of balls in play. */
  groundRate?: number | undefined;
  /** The player's home-run rate over the league's. */
  power?: number | undefined;
  /** The share of groundouts that are double plays with a runner on first. */
  doublePlayShare?: number | undefined;
  /** How far runners go on hits and outs: from -1, station to station, through 0 to 1. */
  advance?: number | undefined;
}

export interface LineChances {
  chances: Chances;
  keep: Keep | undefined;
  clamped: Clamping | undefined;
}

export function chancesOfLine(
  kind: PlayerKind,
  line: StatLine,
  opponents: Opponents,
  habits: Habits & KeepOptions = {},
): LineChances {
  const { wanted, given, keep, xChecks } = planCard(kind, line, opponents, habits);
  const singles = Math.max(0, given.singles - xChecks * X_SINGLES);
  let free = Math.max(0, CHANCES - timesOnBaseOf(given) - given.strikeouts - xChecks * (1 - X_SINGLES));
  // A redirect yields half a hit, so each takes half a chance more than the hit that it stands for.
  const bpSingles = Math.floor(Math.min(BP_SINGLES, 2 * singles, 2 * free));
  free -= bpSingles / 2;
  const bpHomeruns = Math.floor(Math.min(MAX_BP_HOMERUNS, given.homeruns, 2 * free));
  free -= bpHomeruns / 2;

  const byAdvance = advanceScale(habits);
  const isCrowded = free < FEW_OUTS;
  const xShares = Object.entries(X_CHECKS).map(([fielder, count]) => [`xcheck_${fielder}`, count]);
  const all: Chances = {
    homerun: given.homeruns - bpHomeruns / 2,
    bp_homerun: bpHomeruns,
    triple: given.triples,
    ...shareOut(given.doubles, {
      double_two: byAdvance(80, 35, 5),
      [kind === 'batter' ? 'double_pull' : 'double_cf']: byAdvance(20, 40, 15),
      double_three: byAdvance(0, 25, 80),
    }),
    ...shareOut(singles - bpSingles / 2, {
      single_one: byAdvance(80, 10, 0),
      single_two: byAdvance(0, 40, 90),
      single_center: byAdvance(20, 50, 10),
    }),
    bp_single: bpSingles,
    walk: given.walks,
    hbp: given.hbp,
    strikeout: given.strikeouts,
    ...shareOut(free, outShares(kind, habits), isCrowded),
    ...shareOut(xChecks, Object.fromEntries(xShares), true),
  };
  const rounded = Object.entries(all).map(([id, chance]) => [id, toPlaces(chance)] as const);
  return {
    chances: Object.fromEntries(rounded.filter(([, chance]) => chance > 0)),
    keep: Object.keys(keep).length > 0 ? keep : undefined,
    clamped: clampingOf(wanted, given, opponents),
  };
}

export const between = (least: number, value: number, most: number) => Math.max(least, Math.min(most, value));

/** Picks a share by `advance`, from those for the slowest, the usual and the quickest running. */
const advanceScale =
  ({ advance = 0 }: Habits) =>
  (slow: number, usual: number, quick: number) =>
    usual + Math.abs(advance) * ((advance < 0 ? slow : quick) - usual);

function outShares(kind: PlayerKind, habits: Habits): Record<string, number> {
  const { hand, groundRate, power = 1, doublePlayShare = USUAL_DOUBLE_PLAY_SHARE } = habits;
  // Without a ground-ball rate, home runs are the best sign of how often the ball is in the air.
  const ground = between(0.3, groundRate === undefined ? 0.5 - 0.15 * (power - 1) : groundRate + 0.07, 0.7);
  const air = 1 - ground;
  const byAdvance = advanceScale(habits);
  const twin = between(0.05, doublePlayShare, 0.85);
  const groundouts = {
    groundout_a: ground * twin,
    groundout_b: ground * (1 - twin) * byAdvance(0.9, 0.35, 0.1),
    groundout_c: ground * (1 - twin) * byAdvance(0.1, 0.65, 0.9),
  };
  if (kind === 'pitcher') {
    const deep = air * byAdvance(0.4, 0.8, 1);
    return {
      flyout_lf_b: deep * 0.3,
      flyout_cf_b: deep * 0.4,
      flyout_rf_b: deep * 0.3,
      flyout_c: air - deep,
      ...groundouts,
    };
  }
  const toLeft = hand === 'R' ? 0.6 : hand === 'L' ? 0.4 : 0.5;
  const [shallow, deepest] = [air * byAdvance(0.5, 0.4, 0.25), air * byAdvance(0, 0.1, 0.25)];
  return {
    lineout: shallow / 2,
    popout: shallow / 2,
    flyout_a: deepest,
    flyout_bq: air * 0.1,
    flyout_lf_b: air * 0.25 * toLeft,
    flyout_cf_b: air * 0.15,
    flyout_rf_b: air * 0.25 * (1 - toLeft),
    ...groundouts,
  };
}

/**
 * Subtypes are a convention, so they take whole chances and the largest takes the fraction: that saves splits.
 * A card has only six cells of one chance, so with `noOnes` the largest also takes each subtype that would have one.
 */
function shareOut(total: number, shares: Record<string, number>, noOnes = false): Chances {
  const weights = Object.values(shares);
  const whole = Math.floor(total);
  const counts = roundToSum(
    weights.map((weight) => (whole * weight) / sum(weights)),
    whole,
  ).map((count) => (noOnes && count === 1 ? 0 : count));
  counts[weights.indexOf(Math.max(...weights))]! += total - sum(counts);
  return Object.fromEntries(Object.keys(shares).map((id, at) => [id, counts[at]!]));
}

export const toPlaces = (value: number, places = 4) => Number(value.toFixed(places)) + 0;

/** How the line on a card differs from the one that the player's rates asked for, if it does. */
function clampingOf(wanted: StatLine, given: StatLine, opponents: Opponents): Clamping | undefined {
  const changed = PLAYS.filter((play) => Math.abs(wanted[play] - given[play]) > 1e-3);
  if (changed.length === 0) return undefined;
  // The card is read in half of all plate appearances.
  const gain = lineOf(
    1,
    (play) => ((given[play] - wanted[play]) * keptShare(opponents, play)) / (2 * CHANCES),
  );
  return {
    changes: Object.fromEntries(
      changed.map((play) => [play, { wanted: toPlaces(wanted[play]), given: toPlaces(given[play]) }]),
    ),
    hits: toPlaces(hitsOf(gain)),
    onBase: toPlaces(timesOnBaseOf(gain)),
    totalBases: toPlaces(totalBasesOf(gain)),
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
      ? [
          `The opponents' cards alone give more than the player had, which would need negative chances: ${list(negative)}.`,
        ]
      : []),
    ...(others.length > 0 ? [`Moved to fit the card: ${list(others)}.`] : []),
    `Against the league that is ${signed(hits)} hits, ${signed(onBase)} times on base and ${signed(totalBases)} total bases a plate appearance.`,
  ];
}
