/** The plays of a game: each throws its dice, reads the cards and the charts, and tells the scorer what happened. */
import type { Random } from '../../../core/random.ts';
import { COLUMNS, D20, type DiceThrow, resultAt, throwDice } from '../../card.ts';
import {
  BUNT_CHART,
  errorTableOf,
  FIELDER_CHART,
  type HitRule,
  lookUp,
  NOT_KEPT,
  type OutRule,
  RESULT_CHART,
  type RedirectRule,
  type ResultRule,
  RULES,
  textOf,
} from '../chart.ts';
import { type Keep, MAX_LOOSE_BALL_RATING } from '../player.ts';
import type { FieldPosition } from '../vocabulary.ts';
import {
  type CardProfile,
  gloveAt,
  outcomeAt,
  type Profile,
  REDIRECT_RULES,
  RESULT_RULES,
} from './profile.ts';
import { HOME, type Scorer } from './scorer.ts';
import { type ChartEvent, fielderAt, otherTeam, type PlayType } from './state.ts';

const D100 = 100;
const HIT_PLAYS = ['single', 'double', 'triple', 'homerun'] as const;

const rollD20 = (random: Random) => random.below(D20) + 1;

function note(
  scorer: Scorer,
  chart: ChartEvent['chart'],
  d20: number | null,
  upTo: number | null,
  result: string,
): void {
  scorer.events?.push({ type: 'chart', chart, d20, upTo, result });
}

const fielderProfile = (scorer: Scorer, position: FieldPosition) =>
  scorer.fielders[fielderAt(scorer.fielding, position)]!;

/** One throw of all the dice: a plate appearance, unless the pitch gets away. */
export function swing(scorer: Scorer, random: Random): void {
  const batter = scorer.batters[scorer.batter.player]!;
  const pitcher = scorer.fielders[scorer.pitcher.player]!;
  const batsLeft = batter.batsLeft === 'switch' ? !pitcher.throwsLeft : batter.batsLeft;
  const batterCard = batter.batting[pitcher.throwsLeft ? 1 : 0]!;
  const pitcherCard = pitcher.pitching[batsLeft ? 1 : 0]!;

  const readsBatter = random.below(2) === 0;
  const thrown = throwDice(random);
  const d100 = random.below(D100) + 1;
  const card = readsBatter ? batterCard : pitcherCard;
  const loose = looseBall(scorer, pitcher, d100);
  if (scorer.events) noteRoll(scorer, readsBatter, card, { ...thrown, d100 }, loose === undefined);
  if (loose) {
    if (loose === 'wild-pitch') scorer.pitcher.wp++;
    else scorer.fielding.passedBalls++;
    scorer.advance(1, loose === 'wild-pitch');
    scorer.report(loose, scorer.batter, loose === 'wild-pitch' ? 'P' : 'C');
    return;
  }

  const outcome = outcomeAt(card, thrown);
  const further = REDIRECT_RULES[outcome];
  let rule = further ? redirect(scorer, random, further, batterCard.power) : RESULT_RULES[outcome]!;
  if (rule.type === 'strikeout' && !readsBatter && scorer.pitcher.tired) rule = RESULT_CHART.walk!;
  else if (!isKept(scorer, random, rule, readsBatter ? pitcherCard.keep : batterCard.keep))
    rule = RESULT_CHART[NOT_KEPT]!;

  if (rule.type === 'walk' || rule.type === 'hbp') {
    walk(scorer, rule.type);
    return;
  }
  const fielder = further?.fielder ?? findFielder(scorer, random, rule);
  const isError = fielder !== undefined && d100 <= gloveAt(fielderProfile(scorer, fielder), fielder).error;
  if (rule.type === 'hit') hit(scorer, rule, fielder, isError);
  else if (isError) error(scorer, random, rule as OutRule, fielder);
  else out(scorer, rule as OutRule, fielder);
}

function noteRoll(
  scorer: Scorer,
  readsBatter: boolean,
  { card, index }: CardProfile,
  thrown: DiceThrow & { d100: number },
  isRead: boolean,
): void {
  const { batting } = scorer.state;
  scorer.events!.push({
    ...{ type: 'roll', card: readsBatter ? 'batter' : 'pitcher', index, ...thrown },
    team: readsBatter ? batting : otherTeam(batting),
    player: readsBatter ? scorer.batter.player : scorer.pitcher.player,
    column: (readsBatter ? 1 : 1 + COLUMNS) + thrown.columnIndex,
    result: isRead ? resultAt(card, thrown) : null,
  });
}

function looseBall(scorer: Scorer, pitcher: Profile, d100: number): 'wild-pitch' | 'passed-ball' | undefined {
  const { bases } = scorer.state;
  if (!bases[0] && !bases[1] && !bases[2]) return undefined;
  if (d100 > D100 - pitcher.wildPitch) return 'wild-pitch';
  if (d100 <= D100 - pitcher.wildPitch - MAX_LOOSE_BALL_RATING) return undefined;
  return d100 > D100 - pitcher.wildPitch - fielderProfile(scorer, 'C').passedBall ? 'passed-ball' : undefined;
}

function redirect(scorer: Scorer, random: Random, rule: RedirectRule, power: number): ResultRule {
  const { fielder } = rule;
  const upTo =
    rule.upTo === 'range'
      ? gloveAt(fielderProfile(scorer, fielder!), fielder!).range
      : rule.upTo === 'power'
        ? power
        : rule.upTo;
  const d20 = rollD20(random);
  const outcome = d20 <= upTo ? rule.hit : lookUp(rule.outs, d20);
  if (scorer.events) note(scorer, 'redirect', d20, upTo, textOf(outcome));
  return RESULT_CHART[outcome]!;
}

function keepFor(rule: ResultRule, keep: Required<Keep>): number {
  const { type } = rule;
  if (type !== 'hit')
    return type === 'strikeout'
      ? keep.strikeouts
      : type === 'walk'
        ? keep.walks
        : type === 'hbp'
          ? keep.hbp
          : D20;
  return rule.bases === 1
    ? keep.singles
    : rule.bases === 2
      ? keep.doubles
      : rule.bases === 3
        ? keep.triples
        : keep.homeruns;
}

function isKept(scorer: Scorer, random: Random, rule: ResultRule, keep: Required<Keep> | undefined): boolean {
  if (!keep) return true;
  const upTo = keepFor(rule, keep);
  if (upTo === D20) return true;
  const d20 = upTo === 0 ? null : rollD20(random);
  const stands = d20 !== null && d20 <= upTo;
  note(scorer, 'keep', d20, upTo, stands ? 'stands' : NOT_KEPT);
  return stands;
}

function findFielder(scorer: Scorer, random: Random, { fielder }: ResultRule): FieldPosition | undefined {
  if (fielder !== 'ground' && fielder !== 'air' && fielder !== 'short' && fielder !== 'deep') return fielder;
  const d20 = rollD20(random);
  const position = lookUp<FieldPosition>(FIELDER_CHART[fielder], d20);
  note(scorer, 'fielder', d20, null, position);
  return position;
}

export function walk(scorer: Scorer, play: 'walk' | 'hbp' | 'intentional-walk'): void {
  const { batter, pitcher, state } = scorer;
  const count = play === 'hbp' ? 'hbp' : 'bb';
  batter[count]++;
  pitcher[count]++;
  let forced = 0;
  while (state.bases[forced]) forced++;
  for (let from = forced; from >= 0; from--) batter.rbi += scorer.move(from, from + 1);
  scorer.endAppearance(play);
}

function hit(
  scorer: Scorer,
  rule: HitRule,
  fielder: FieldPosition | undefined,
  isError: boolean,
  play?: PlayType,
): void {
  const { batter, pitcher, state } = scorer;
  const isHomerun = rule.bases === HOME;
  batter.ab++;
  batter.h++;
  pitcher.h++;
  if (rule.bases === 2) batter.doubles++;
  if (rule.bases === 3) batter.triples++;
  if (isHomerun) {
    batter.hr++;
    pitcher.hr++;
  }
  const extra = Number(isError);
  for (let from = 3; from >= 0; from--) {
    if (from > 0 && !state.bases[from - 1]) continue;
    const to = from === 0 ? rule.bases : from + rule.advance;
    // A run that needed the error is neither earned nor batted in.
    const runs = scorer.move(from, to + extra, to >= HOME || to + extra < HOME, isHomerun);
    if (to >= HOME) batter.rbi += runs;
  }
  const lead = state.bases[2] ? 3 : state.bases[1] ? 2 : 0;
  if (rule.extraBase && !isError && lead > rule.bases) offerExtraBase(scorer, lead, state.outs, false);
  scorer.endAppearance(play ?? HIT_PLAYS[rule.bases - 1]!, fielder, isError);
}

function offerExtraBase(scorer: Scorer, from: number, outsBefore: number, onFly: boolean): void {
  const { running } = scorer.batters[scorer.lineAt(from).player]!;
  const upTo = Math.min(RULES.bestChance, running + (outsBefore === 2 ? RULES.twoOutBonus : 0));
  scorer.state.extraBase = { from, upTo, line: scorer.batting.lineup[scorer.batting.up]!.line, onFly };
}

function out(scorer: Scorer, rule: OutRule, fielder: FieldPosition | undefined): void {
  const { batter, state } = scorer;
  const { bases, outs } = state;
  const runners = outs === 2 ? 'hold' : rule.runners;
  let play: PlayType = rule.type;
  batter.ab++;
  if (rule.type === 'strikeout') {
    batter.so++;
    scorer.pitcher.so++;
  }
  if (runners === 'force' && bases[0]) {
    play = 'force-out';
    forceOut(scorer, 1);
  } else if (runners === 'double-play' && bases[0]) {
    play = 'double-play';
    scorer.putOut(1);
    scorer.putOut(0);
    scorer.fielding.doublePlays++;
    if (state.outs < 3) scorer.advance(1);
  } else {
    scorer.putOut(0);
    const runs =
      runners === 'advance'
        ? scorer.advance(1)
        : runners === 'third-scores' && bases[2]
          ? scorer.move(3, HOME)
          : 0;
    batter.rbi += runs;
    if (runs > 0 && rule.type === 'flyout') creditSacrificeFly(batter);
    if (runners === 'third-tries' && bases[2]) offerExtraBase(scorer, 3, outs, true);
  }
  scorer.endAppearance(play, fielder);
}

function creditSacrificeFly(batter: Scorer['batter']): void {
  batter.ab--;
  batter.sf++;
}

/** One runner is out, the others advance and the batter is safe. The batter takes that runner's place in the pitchers' accounts. */
function forceOut(scorer: Scorer, from: number): void {
  const { bases } = scorer.state;
  const { pitcher, earned } = bases[from - 1]!;
  scorer.putOut(from);
  scorer.batter.rbi += scorer.advance(1);
  scorer.move(0, 1, earned);
  bases[0]!.pitcher = pitcher;
}

function error(scorer: Scorer, random: Random, rule: OutRule, fielder: FieldPosition): void {
  const d20 = rollD20(random);
  const bases = lookUp(errorTableOf(fielder), d20);
  if (bases === 0 && (scorer.state.outs === 2 || !scorer.state.bases.some(Boolean))) {
    note(scorer, 'error', d20, null, 'out, with no runner to advance, and no error');
    out(scorer, rule, fielder);
    return;
  }
  note(
    scorer,
    'error',
    d20,
    null,
    ['out, and a wild throw', 'safe on a one-base error', 'safe on a two-base error'][bases]!,
  );
  scorer.batter.ab++;
  if (bases === 0) scorer.putOut(0);
  else scorer.state.missedOuts++;
  scorer.advance(bases || 1, false);
  if (bases > 0) scorer.move(0, bases, false);
  scorer.endAppearance(bases > 0 ? 'reached-on-error' : rule.type, fielder, true);
}

export function tryForExtraBase(scorer: Scorer, random: Random): void {
  const { from, upTo, line, onFly } = scorer.state.extraBase!;
  const batter = scorer.batting.batting[line]!;
  const d20 = rollD20(random);
  note(scorer, 'extra-base', d20, upTo, d20 <= upTo ? 'safe' : 'out');
  if (d20 <= upTo) {
    batter.rbi += scorer.move(from, from + 1);
    if (onFly) creditSacrificeFly(batter);
  } else {
    scorer.putOut(from);
    if (onFly) scorer.fielding.doublePlays++;
  }
  scorer.report('extra-base', batter);
}

/** The highest d20 on which this runner steals safely against this catcher. */
export const stealNumber = (runner: Profile, catcher: Profile) =>
  Math.max(0, Math.min(RULES.bestChance, runner.stealing + catcher.arm));

export function steal(scorer: Scorer, random: Random, from: number): void {
  const runner = scorer.lineAt(from);
  const upTo = stealNumber(scorer.batters[runner.player]!, fielderProfile(scorer, 'C'));
  const d20 = rollD20(random);
  note(scorer, 'steal', d20, upTo, d20 <= upTo ? 'safe' : 'out');
  runner[d20 <= upTo ? 'sb' : 'cs']++;
  if (d20 <= upTo) scorer.move(from, from + 1);
  else scorer.putOut(from);
  scorer.report('steal', scorer.batter, 'C');
}

export function bunt(scorer: Scorer, random: Random): void {
  const { batter, state } = scorer;
  const lead = state.bases[2] ? 3 : state.bases[1] ? 2 : 1;
  const row = Math.min(
    BUNT_CHART.length,
    scorer.batters[batter.player]!.bunting + (lead === 3 ? RULES.squeezePenalty : 0),
  );
  const d20 = rollD20(random);
  const result = lookUp(BUNT_CHART[row - 1]!, d20);
  note(scorer, 'bunt', d20, null, result);
  if (result === 'single') {
    hit(scorer, RESULT_CHART.single_one as HitRule, undefined, false, 'bunt-single');
    return;
  }
  batter[result === 'sacrifice' ? 'sh' : 'ab']++;
  if (result === 'lead runner out') forceOut(scorer, lead);
  else scorer.putOut(0);
  if (result === 'sacrifice') batter.rbi += scorer.advance(1);
  scorer.endAppearance(result === 'sacrifice' ? result : result === 'popout' ? 'bunt-popout' : 'bunt-force');
}
