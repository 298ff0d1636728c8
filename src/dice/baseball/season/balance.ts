/**
 * Makes a season's cards true against each other. The pitchers' totals are brought to agree with the batters',
 * short lines are drawn toward a bench player's, and the two kinds of card are then fitted in turn, each against
 * the other as it really comes out.
 */
import type { Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { CHANCES, D20 } from '../../card.ts';
import { between, type KeepOptions, planCard, toPlaces } from '../chances.ts';
import type { Opponents, StatLine } from '../player.ts';
import { BENCH, hitsOf, lineOf, PLAYS, type Play, perAppearance, scaleLine, sumLines } from '../stats.ts';
import type { PlayerKind } from '../vocabulary.ts';

/** One card's line on its way to chances. The functions here change it in place. */
export interface CardLine {
  id: string;
  kind: PlayerKind;
  role: keyof typeof BENCH;
  league: string | undefined;
  /** The real line. Only what is estimated in it may change. */
  line: StatLine;
  estimated: string[];
  /** Whether its plate appearances come from a count of batters faced that may include sacrifice bunts. */
  mayIncludeBunts: boolean;
  /** The line that the card should give, over the same plate appearances. */
  target: StatLine;
  /** Plate appearances added at a bench player's rates. */
  regressed?: number;
}

/** A shorter line is made up to this many plate appearances with a bench player's. */
const SHORT_LINE = 50;
/** With this many plate appearances among them, a league's short lines show what its own bench is like. */
const MIN_BENCH_SAMPLE = 500;
/** Batters and pitchers whose hits agree this nearly met only each other. */
const SAME_GAMES = 0.01;
/** Hit rates that differ by more than this are not two views of one league. */
const SAME_LEAGUE = 0.05;
const ROUNDS = 6;
/** For one plate appearance: just under two in a game. */
const MAX_KEEP_ROLLS = 1.9 / 80;
/** The least keep numbers to try in turn, until the rolls are few enough. */
const MIN_KEEPS = [1, 4, 7, 10, 13, 16];

const ofKind = (cards: readonly CardLine[], kind: PlayerKind) => cards.filter((card) => card.kind === kind);
const realTotal = (cards: readonly CardLine[]) => sumLines(cards.map(({ line }) => line));
const differ = (one: number, other: number, share: number) => !(Math.abs(one / other - 1) <= share);

/**
 * Corrects the estimates in a whole league's lines by what the other kind's table recorded of the same games.
 * False if the batters and the pitchers can't have been playing each other.
 */
export function reconcileEstimates(cards: readonly CardLine[]): boolean {
  const hitsAgree = (group: readonly CardLine[], share: number) =>
    !differ(hitsOf(realTotal(ofKind(group, 'batter'))), hitsOf(realTotal(ofKind(group, 'pitcher'))), share);
  const leagues = groupsOf(cards, ({ league }) => league);
  const mixed = leagues.filter((league) => !hitsAgree(league, SAME_GAMES)).flat();
  const pools = [...leagues.filter((league) => hitsAgree(league, SAME_GAMES)), mixed];
  for (const pool of pools.filter((each) => hitsAgree(each, SAME_LEAGUE))) {
    reconcileAppearances(pool);
    for (const play of PLAYS) reconcilePlay(pool, play);
  }
  const [made, allowed] = (['batter', 'pitcher'] as const).map((kind) =>
    perAppearance(realTotal(ofKind(cards, kind))),
  );
  return !differ(hitsOf(made!), hitsOf(allowed!), SAME_LEAGUE);
}

function reconcileAppearances(pool: readonly CardLine[]): void {
  const pitchers = ofKind(pool, 'pitcher');
  const [made, allowed] = [realTotal(ofKind(pool, 'batter')), realTotal(pitchers)];
  const inexact = pitchers.filter(
    ({ mayIncludeBunts, estimated }) => mayIncludeBunts || estimated.includes('pa'),
  );
  const excess = allowed.pa - (made.pa * hitsOf(allowed)) / hitsOf(made);
  const factor = between(0.75, 1 - excess / realTotal(inexact).pa, 1.25);
  if (inexact.length === 0 || !differ(factor, 1, 0.001)) return;
  for (const card of inexact) {
    card.line.pa = Math.max(card.line.pa * factor, sum(PLAYS.map((play) => card.line[play])));
    if (!card.estimated.includes('pa')) card.estimated.unshift('pa');
  }
}

function reconcilePlay(pool: readonly CardLine[], play: Play): void {
  const sides = (['batter', 'pitcher'] as const).map((kind) => {
    const cards = ofKind(pool, kind);
    const guessed = cards.filter(({ estimated }) => estimated.includes(play));
    return { total: realTotal(cards), guessed, amount: realTotal(guessed)[play] };
  });
  const [unsure, sure] = sides.sort((one, other) => other.amount - one.amount) as [
    (typeof sides)[0],
    (typeof sides)[0],
  ];
  // A few estimates can't answer for the whole of a gap.
  if (!(unsure.amount > unsure.total[play] / 4)) return;
  const gap = (sure.total[play] * unsure.total.pa) / sure.total.pa - unsure.total[play];
  const factor = between(0.5, 1 + gap / unsure.amount, 2);
  const isHit = play === 'doubles' || play === 'triples' || play === 'homeruns';
  for (const { line } of unsure.guessed) {
    const room = isHit ? line.singles : line.pa - sum(PLAYS.map((each) => line[each]));
    const change = Math.min(line[play] * (factor - 1), Math.max(0, room));
    line[play] += change;
    if (isHit) line.singles -= change;
  }
}

/** Sets each card's target: its real line, or for a short one a blend with the bench's, or with the player's other side. */
export function regressShortLines(
  cards: readonly CardLine[],
  league: StatLine,
  isWholeLeague: boolean,
): void {
  const blend = (line: StatLine, prior: StatLine) =>
    perAppearance(sumLines([line, scaleLine(prior, Math.max(0, SHORT_LINE - line.pa))]));
  for (const card of cards) card.target = { ...card.line };
  for (const ofRole of groupsOf(cards, ({ role }) => role)) {
    const players = groupsOf(ofRole, ({ id }) => id);
    const short = players.filter((sides) => realTotal(sides).pa < SHORT_LINE).flat();
    const pooled = realTotal(short);
    const isOwnBench = isWholeLeague && pooled.pa >= MIN_BENCH_SAMPLE;
    const bench = isOwnBench ? pooled : lineOf(1, (play) => league[play] * BENCH[ofRole[0]!.role][play]);
    for (const sides of players) {
      for (const card of sides.filter(({ line }) => line.pa < SHORT_LINE)) {
        const prior = sides.length > 1 ? blend(realTotal(sides), bench) : bench;
        card.target = scaleLine(blend(card.line, prior), card.line.pa);
        card.regressed = Math.ceil(SHORT_LINE - card.line.pa);
      }
    }
    // Together the short lines keep their real totals, so that the league's don't move.
    const drawn = sumLines(short.map(({ target }) => target));
    for (const card of isOwnBench ? short : []) {
      card.target = lineOf(card.line.pa, (play) => (card.target[play] * pooled[play]) / drawn[play] || 0);
    }
  }
}

/** Scales the pitchers' targets to the batters' totals. Each league takes a share as large as its own disagreement. */
function reconcileTargets(cards: readonly CardLine[], warnings: Problem[]): void {
  const totalOf = (group: readonly CardLine[], kind: PlayerKind) =>
    sumLines(ofKind(group, kind).map(({ target }) => target));
  const [made, allowed] = [totalOf(cards, 'batter'), totalOf(cards, 'pitcher')];
  const leagues = groupsOf(cards, ({ league }) => league).map((group) => ({
    pitchers: ofKind(group, 'pitcher'),
    made: totalOf(group, 'batter'),
    allowed: totalOf(group, 'pitcher'),
  }));
  const gapOf = (play: Play, totals: { made: StatLine; allowed: StatLine }) =>
    (totals.made[play] * totals.allowed.pa) / totals.made.pa - totals.allowed[play] || 0;
  const large: string[] = [];
  for (const play of PLAYS) {
    const gap = gapOf(play, { made, allowed });
    const disagreement = sum(leagues.map((league) => Math.abs(gapOf(play, league))));
    // What the leagues' own gaps don't explain is shared by all.
    const explained = between(-disagreement, gap, disagreement);
    for (const league of leagues) {
      const own = (explained * Math.abs(gapOf(play, league))) / disagreement / league.allowed[play] || 0;
      const factor = 1 + own + ((gap - explained) / allowed[play] || 0);
      for (const { target } of league.pitchers) target[play] *= between(0, factor, 2);
    }
    const share = gap / allowed[play];
    if (Math.abs(gap) >= 10 && Math.abs(share) > 0.03) large.push(`${play} by ${(100 * share).toFixed(0)}%`);
  }
  if (large.length === 0) return;
  const message = `the pitchers' totals differ from the batters', so their rates were moved to agree: ${large.join(', ')}`;
  warnings.push({ code: 'totals-disagree', message });
}

export interface LeagueFit extends KeepOptions {
  /** For each kind of card, the average opposing card. */
  opponents: Record<PlayerKind, Opponents>;
}

/** Fits a whole league's two kinds of card to each other. */
export function fitTogether(cards: readonly CardLine[], useKeep: boolean, warnings: Problem[]): LeagueFit {
  reconcileTargets(cards, warnings);
  const league = { line: perAppearance(realTotal(ofKind(cards, 'batter'))), keep: {} };
  for (let tried = 0; ; tried++) {
    const options = { useKeep, minKeep: MIN_KEEPS[tried] };
    let batters = averageCard(ofKind(cards, 'batter'), league, options);
    let pitchers = averageCard(ofKind(cards, 'pitcher'), batters.card, options);
    for (let round = 1; round < ROUNDS; round++) {
      batters = averageCard(ofKind(cards, 'batter'), pitchers.card, options);
      pitchers = averageCard(ofKind(cards, 'pitcher'), batters.card, options);
    }
    if (batters.keepRolls + pitchers.keepRolls <= MAX_KEEP_ROLLS || tried === MIN_KEEPS.length - 1) {
      return { ...options, opponents: { batter: pitchers.card, pitcher: batters.card } };
    }
  }
}

/** The mean of these cards when fitted against the opponents, and their keep rolls in a plate appearance. */
function averageCard(cards: readonly CardLine[], opponents: Opponents, options: KeepOptions) {
  const plans = cards.map(({ kind, target }) => planCard(kind, target, opponents, options));
  const pa = sum(cards.map(({ target }) => target.pa));
  const mean = (pick: (plan: (typeof plans)[number]) => number) =>
    sum(plans.map((plan, at) => cards[at]!.target.pa * pick(plan))) / pa;
  const keeps = PLAYS.map((play) => [play, toPlaces(mean(({ keep }) => keep[play] ?? D20))] as const);
  const card: Opponents = {
    line: lineOf(1, (play) => toPlaces(mean(({ given }) => given[play]) / CHANCES, 6)),
    keep: Object.fromEntries(keeps.filter(([, keep]) => keep < D20)),
  };
  return {
    card,
    keepRolls: mean(({ keep }) => sum(PLAYS.map((play) => (keep[play] ? opponents.line[play] / 2 : 0)))),
  };
}
