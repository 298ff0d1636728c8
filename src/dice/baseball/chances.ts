import { sum } from '../../core/stats.ts';
import { CHANCES, type Chances } from '../card.ts';
import { roundToSum } from '../fit/rounding.ts';
import { clampingOf, liftToFloors, toPlaces } from './clamping.ts';
import type { Clamping, StatLine } from './player.ts';
import { type PlayerKind, X_CHECKS } from './vocabulary.ts';
import { lineOf, timesOnBaseOf, totalBasesOf, yieldOf } from './yield.ts';

const BP_SINGLES = 5;
const MOST_BP_HOMERUNS = 8;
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
  const floors = yieldOf(fixed);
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
  const bpHomeruns = Math.floor(Math.min(MOST_BP_HOMERUNS, own.homeruns, 2 * free));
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
  return { chances, clamped: clampingOf(wanted, yieldOf(chances)) };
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
