/**
 * What an average inning gives by the charts, worked out exactly over the 24 states of bases and outs.
 *
 * Statistics count double plays, wild pitches and runs, but not what the cards need: how many groundouts are gb A,
 * how often there is a runner to advance, or how far runners went on a hit. `fitInning` finds the values that give
 * the season's own counts.
 */
import { sum } from '../../../core/stats.ts';
import { CHANCES, D20 } from '../../card.ts';
import { between, chancesOfLine, type Habits } from '../chances.ts';
import {
  errorTableOf,
  FIELDER_CHART,
  lookUp,
  REDIRECT_CHART,
  RESULT_CHART,
  type ResultRule,
} from '../chart.ts';
import { DEFAULT_FIELDING, DEFAULT_POWER, type StatLine } from '../player.ts';
import { FIELD_POSITIONS, type FieldPosition } from '../vocabulary.ts';

/** A league's real counts, each for one plate appearance. */
export interface LeagueCounts {
  line: StatLine;
  outs: number;
  /** Undefined where the runs aren't those of a whole league. */
  runs: number | undefined;
  doublePlays: number;
  errors: Record<FieldPosition, number>;
  /** Wild pitches and passed balls. */
  looseBalls: number;
  steals: number;
  caughtStealing: number;
  sacrifices: number;
  intentionalWalks: number;
}

export interface InningFit extends Required<Pick<Habits, 'doublePlayShare' | 'advance'>> {
  /** For one plate appearance: the throws of the dice with a runner on base, and each fielder's chances to err. */
  runnerOn: number;
  fielded: Record<FieldPosition, number>;
}

const ROUNDS = 12;
/** Roughly how much runs rise from no `advance` to the most. It sets only the size of each step. */
const RUNS_BY_ADVANCE = 0.08;
/** Real lineups bunch their good hitters and let the weak ones bunt, and so outscore nine average batters. */
const LINEUP_GAIN = 1.02;
/** How often the computer sends an average runner, with none, one and two out, and how often he is safe. */
const SENDS = { third: [0.4, 0.55, 0.35], home: [0.25, 0.85, 1], safe: 0.82 };
const BUNTS = { sacrifice: 0.77, single: 0.05, force: 0.11, popout: 0.07 };

/** Bases are bits: 1 for first, 2 for second and 4 for third. A higher bit is a run. */
const [FIRST, SECOND, THIRD] = [1, 2, 4];
/** A bit that no advance reaches, for a run beside those that a hit has scored. */
const RUN = 128;
const runsIn = (bits: number): number => (bits < 8 ? 0 : ((bits >> 3) & 1) + runsIn(bits >> 1));
const walked = (bases: number) => bases | (bases + 1);

interface Reading {
  rule: ResultRule;
  fielder: FieldPosition | undefined;
  share: number;
}

/** How often an average batter and pitcher give each result to each fielder. */
function readingsOf(line: StatLine, habits: Habits): Reading[] {
  const readings = new Map<string, Reading>();
  const cards = (['batter', 'pitcher'] as const).map((kind) =>
    chancesOfLine(kind, line, { line, keep: {} }, habits),
  );
  for (const [outcome, chances] of cards.flatMap((card) => Object.entries(card.chances))) {
    const redirect = REDIRECT_CHART[outcome];
    const upTo =
      redirect?.upTo === 'range'
        ? DEFAULT_FIELDING
        : redirect?.upTo === 'power'
          ? DEFAULT_POWER
          : redirect?.upTo;
    for (let d20 = 1; d20 <= D20; d20++) {
      const result = redirect ? (d20 <= upTo! ? redirect.hit : lookUp(redirect.outs, d20)) : outcome;
      const rule = RESULT_CHART[result]!;
      const named = redirect?.fielder ?? rule.fielder;
      const table = FIELDER_CHART[named as keyof typeof FIELDER_CHART];
      const fielders = table
        ? Array.from({ length: D20 }, (_, at) => lookUp<FieldPosition>(table, at + 1))
        : [named as FieldPosition];
      for (const fielder of fielders) {
        const reading = readings.get(result + fielder) ?? { rule, fielder, share: 0 };
        reading.share += chances / (2 * CHANCES * D20 * fielders.length);
        readings.set(result + fielder, reading);
      }
    }
  }
  return [...readings.values()];
}

/** Calls back with each way that a result can end: the runners as bits, the outs made, and its chance. */
type Branch = (bits: number, outs: number, chance: number) => void;

function follow(rule: ResultRule, bases: number, outs: number, branch: Branch): void {
  const tryFrom = (bits: number, lead: number, made: number) => {
    const sent = SENDS[lead === THIRD ? 'home' : 'third'][outs + made]!;
    branch(bits, made, 1 - sent);
    branch(bits - lead + (lead === THIRD ? RUN : THIRD), made, sent * SENDS.safe);
    branch(bits - lead, made + 1, sent * (1 - SENDS.safe));
  };
  if (rule.type === 'hit') {
    const batter = 1 << (rule.bases - 1);
    const bits = rule.bases === 4 ? (bases << 4) | batter : (bases << rule.advance) | batter;
    const lead = bits & THIRD || bits & SECOND;
    if (rule.extraBase && lead > batter) tryFrom(bits, lead, 0);
    else branch(bits, 0, 1);
  } else if (!('runners' in rule)) branch(walked(bases), 0, 1);
  else if (outs === 2) branch(bases, 1, 1);
  else if (rule.runners === 'advance') branch(bases << 1, 1, 1);
  else if (rule.runners === 'third-scores') branch(bases + (bases & THIRD), 1, 1);
  else if (rule.runners === 'third-tries' && bases & THIRD) tryFrom(bases, THIRD, 1);
  else if (rule.runners === 'force' && bases & FIRST) branch(((bases - FIRST) << 1) | FIRST, 1, 1);
  else if (rule.runners === 'double-play' && bases & FIRST)
    branch(outs === 0 ? (bases - FIRST) << 1 : 0, 2, 1);
  else branch(bases, 1, 1);
}

function followError(
  rule: ResultRule,
  fielder: FieldPosition,
  bases: number,
  outs: number,
  branch: Branch,
): void {
  if (rule.type === 'hit') {
    branch((bases << (rule.advance + 1)) | (1 << rule.bases), 0, 1);
    return;
  }
  let last = 0;
  for (const [upTo, taken] of errorTableOf(fielder)) {
    if (taken > 0) branch((bases << taken) | (1 << (taken - 1)), 0, (upTo - last) / D20);
    else branch(outs === 2 ? 0 : bases << 1, 1, (upTo - last) / D20);
    last = upTo;
  }
}

const wildThrowShare = (fielder: FieldPosition) =>
  Array.from({ length: D20 }, (_, at) => lookUp(errorTableOf(fielder), at + 1)).filter((taken) => taken === 0)
    .length / D20;

/** What may happen in place of a plate appearance, and in which states. */
const TACTICS = {
  steal: (bases: number) => (bases & (FIRST | SECOND)) === FIRST,
  bunt: (bases: number, outs: number) => bases > 0 && bases < THIRD && outs === 0,
  lateBunt: (bases: number, outs: number) => bases > 0 && bases < THIRD && outs === 1,
  walk: (bases: number, outs: number) => bases > 0 && !(bases & FIRST) && outs > 0,
  loose: (bases: number) => bases > 0,
};
type Tactic = keyof typeof TACTICS;
const TACTIC_NAMES = Object.keys(TACTICS) as Tactic[];

/** An inning's mean counts, given the chance of each tactic where it is open. `open` counts those openings. */
function playInning(
  readings: Reading[],
  errorChance: Record<FieldPosition, number>,
  chances: Record<Tactic, number>,
  stealSuccess: number,
) {
  const totals = {
    pa: 0,
    runs: 0,
    doublePlays: 0,
    /** Plate appearances with the bases empty or two out, in which a wild throw is no error. */
    idle: 0,
    open: { steal: 0, bunt: 0, lateBunt: 0, walk: 0, loose: 0 },
  };
  const states = Array.from({ length: 24 }, (_, state) => {
    const [bases, outs] = [state & 7, state >> 3];
    const own = { next: new Float64Array(24), runs: 0, doublePlays: 0, pa: 1, open: { ...totals.open } };
    const branchOf =
      (share: number): Branch =>
      (bits, made, chance) => {
        own.runs += share * chance * runsIn(bits);
        if (made === 2) own.doublePlays += share * chance;
        if (outs + made < 3) own.next[8 * (outs + made) + (bits & 7)]! += share * chance;
      };
    for (const tactic of TACTIC_NAMES.filter((name) => TACTICS[name](bases, outs))) {
      const branch = branchOf(own.pa * chances[tactic]);
      own.open[tactic] = own.pa;
      own.pa *= 1 - chances[tactic];
      if (tactic === 'loose') branch(bases << 1, 0, 1);
      else if (tactic === 'walk') branch(walked(bases), 0, 1);
      else if (tactic === 'steal') {
        branch(bases + FIRST, 0, stealSuccess);
        branch(bases - FIRST, 1, 1 - stealSuccess);
      } else {
        branch(bases << 1, 1, BUNTS.sacrifice);
        branch((bases << 1) | FIRST, 0, BUNTS.single);
        branch(bases === FIRST + SECOND ? bases : FIRST, 1, BUNTS.force);
        branch(bases, 1, BUNTS.popout);
      }
    }
    for (const { rule, fielder, share } of readings) {
      const error = fielder ? errorChance[fielder] : 0;
      follow(rule, bases, outs, branchOf(own.pa * share * (1 - error)));
      if (fielder) followError(rule, fielder, bases, outs, branchOf(own.pa * share * error));
    }
    return own;
  });

  let reached = new Float64Array(24).fill(1, 0, 1);
  for (let step = 0; step < 100 && sum(reached) > 1e-6; step++) {
    const next = new Float64Array(24);
    for (const [state, own] of states.entries()) {
      const chance = reached[state]!;
      for (const count of ['pa', 'runs', 'doublePlays'] as const) totals[count] += chance * own[count];
      if (state % 8 === 0 || state >= 16) totals.idle += chance * own.pa;
      for (const tactic of TACTIC_NAMES) totals.open[tactic] += chance * own.open[tactic];
      for (let to = 0; to < 24; to++) next[to]! += chance * own.next[to]!;
    }
    reached = next;
  }
  return totals;
}

export function fitInning(real: LeagueCounts): InningFit {
  const byPosition = (value: (position: FieldPosition) => number) =>
    Object.fromEntries(FIELD_POSITIONS.map((position) => [position, value(position)])) as Record<
      FieldPosition,
      number
    >;
  const fit: InningFit = { doublePlayShare: 0.45, advance: 0, runnerOn: 0.4, fielded: byPosition(() => 0) };
  const chances = { steal: 0, bunt: 0, lateBunt: 0, walk: 0, loose: 0 };
  const tries = real.steals + real.caughtStealing;
  // The counts are for each plate appearance of the real season, and an inning had this many.
  const anInning = 3 / real.outs;
  // The charts' plate appearances for each real one. A season with outs that no table counts has a few more.
  let cardsRead = 1;
  let idleShare = 0.7;
  for (let round = 0; round < ROUNDS; round++) {
    const readings = readingsOf(real.line, fit);
    const fielded = byPosition((position) => {
      const charged = ({ rule, share }: Reading) =>
        share * (rule.type === 'hit' ? 1 : 1 - idleShare * wildThrowShare(position));
      return cardsRead * sum(readings.filter(({ fielder }) => fielder === position).map(charged));
    });
    const errorChance = byPosition((position) =>
      between(0, real.errors[position] / fielded[position] || 0, 0.9),
    );
    const { pa, runs, doublePlays, idle, open } = playInning(
      readings,
      errorChance,
      chances,
      real.steals / tries || 0,
    );
    const chanceOf = (count: number, tactic: Tactic) =>
      between(0, (count * anInning) / open[tactic] || 0, 0.9);
    const bunts = real.sacrifices / BUNTS.sacrifice;
    chances.steal = chanceOf(tries, 'steal');
    chances.bunt = Math.min(0.6, chanceOf(bunts, 'bunt'));
    chances.lateBunt = chanceOf(bunts - (chances.bunt * open.bunt) / anInning, 'lateBunt');
    chances.walk = chanceOf(real.intentionalWalks, 'walk');
    chances.loose = chanceOf(real.looseBalls, 'loose');
    fit.runnerOn = Math.max(0.05, open.loose / anInning);
    cardsRead = pa / anInning;
    idleShare = idle / pa;
    // A d100 that gave a wild pitch is thrown again, so the low numbers that give errors come up that much more often.
    fit.fielded = byPosition((position) => fielded[position] * (1 + real.looseBalls));
    if (round < 2) continue;
    fit.doublePlayShare = between(
      0.05,
      fit.doublePlayShare + 0.55 * ((real.doublePlays * anInning) / doublePlays - 1) || 0.05,
      0.85,
    );
    const shortfall = (real.runs! * anInning) / (runs * LINEUP_GAIN) - 1 || 0;
    fit.advance = between(-1, fit.advance + (0.7 * shortfall) / RUNS_BY_ADVANCE, 1);
  }
  return fit;
}
