/** One batter against one pitcher, or either against the league: rolled, or as an exact expectation. */
import type { Random } from '../../core/random.ts';
import { type CardResult, D20, type DiceThrow, rollCard } from '../card.ts';
import {
  DETAIL_RULES,
  detailsOf,
  isStatLine,
  type Keep,
  type Opponents,
  type PlayerCard,
  type StatLine,
  seasonFactsOf,
} from './player.ts';
import {
  DEFAULT_LEAGUE,
  expectedStats,
  hitsOf,
  lineOf,
  PLAYS,
  type Play,
  type Ratings,
  resolveRedirect,
  timesOnBaseOf,
  totalBasesOf,
} from './stats.ts';

/** A missing side is the league: the average opponent that the other's card was fitted against. */
export interface Matchup {
  batter?: PlayerCard | undefined;
  pitcher?: PlayerCard | undefined;
  /** The fielders' ratings; 3 if absent. */
  fielding?: Ratings['fielding'];
}

export interface PlateAppearance extends DiceThrow {
  card: 'batter' | 'pitcher';
  /** The d6: the number over the column. */
  column: number;
  result: CardResult;
  /** The further d20 that settled a redirect. */
  redirectD20?: number;
  /** The further d20 that the other player's keep number asked for. */
  keepD20?: number;
  /** `out` is any out but a strikeout. */
  play: Play | 'out';
}

const ratingsOf = ({ batter, fielding }: Matchup): Ratings => ({
  power: DETAIL_RULES.power[0](batter?.power) ? batter!.power : undefined,
  fielding,
});

/** The value as a line, if it is one: a stored card may hold anything. */
export function asStatLine(value: unknown): StatLine | undefined {
  return isStatLine(value) ? value : undefined;
}

function opponentsOf({ batter, pitcher }: Matchup): Opponents {
  const { opponents, league = DEFAULT_LEAGUE } = seasonFactsOf(batter ?? pitcher ?? {});
  return opponents ?? { line: league, keep: {} };
}

/** The batter's side and the pitcher's: what one reading of each card gives, and each player's keep numbers. */
function sidesOf(matchup: Matchup): [Opponents, Opponents] {
  const sideOf = (card: PlayerCard | undefined) =>
    card
      ? { line: expectedStats(card.fitted, ratingsOf(matchup)), keep: keepOf(card) }
      : opponentsOf(matchup);
  return [sideOf(matchup.batter), sideOf(matchup.pitcher)];
}

const keepOf = (card: PlayerCard): Keep => (card.keep && detailsOf(card).keep) ?? {};

/** Exactly what one plate appearance gives on average. */
export function expectedLine(matchup: Matchup): StatLine {
  const [batter, pitcher] = sidesOf(matchup);
  const share = (play: Play, { line }: Opponents, { keep }: Opponents) =>
    ((line[play] / line.pa) * (keep[play] ?? D20)) / D20;
  return lineOf(1, (play) => (share(play, batter, pitcher) + share(play, pitcher, batter)) / 2);
}

function readCard(
  card: PlayerCard,
  kind: PlateAppearance['card'],
  ratings: Ratings,
  random: Random,
): PlateAppearance {
  const { columnIndex, dice, roll, d20, result } = rollCard(card, random);
  const { column } = card.columns[columnIndex]!;
  const { play = 'out' as const, upTo } = resolveRedirect(result.outcome, ratings);
  const rolled: PlateAppearance = { card: kind, columnIndex, dice, roll, d20, result, column, play };
  if (upTo < D20) rolled.redirectD20 = random.below(D20) + 1;
  if ((rolled.redirectD20 ?? 0) > upTo) rolled.play = 'out';
  return rolled;
}

/** One plate appearance, as it is rolled at the table. */
export function rollPlateAppearance(
  matchup: Matchup & { batter: PlayerCard; pitcher: PlayerCard },
  random: Random,
): PlateAppearance {
  const card = random.below(2) === 0 ? 'batter' : 'pitcher';
  const rolled = readCard(matchup[card], card, ratingsOf(matchup), random);
  const upTo =
    rolled.play === 'out'
      ? D20
      : (matchup[card === 'batter' ? 'pitcher' : 'batter'].keep?.[rolled.play] ?? D20);
  if (upTo > 0 && upTo < D20) rolled.keepD20 = random.below(D20) + 1;
  if ((rolled.keepD20 ?? 1) > upTo) rolled.play = 'out';
  return rolled;
}

/** Rolls the dice for so many plate appearances, and counts what happened. */
export function simulateLine(matchup: Matchup, plateAppearances: number, random: Random): StatLine {
  const [ratings, league] = [ratingsOf(matchup), opponentsOf(matchup).line];
  const [batterSide, pitcherSide] = sidesOf(matchup);
  const drawFromLeague = () => {
    let left = random.float() * league.pa;
    return PLAYS.find((play) => {
      left -= league[play];
      return left < 0;
    });
  };
  const line = lineOf(plateAppearances, () => 0);
  for (let rolled = 0; rolled < plateAppearances; rolled++) {
    const readsBatter = random.below(2) === 0;
    const card = readsBatter ? matchup.batter : matchup.pitcher;
    const play = card
      ? readCard(card, readsBatter ? 'batter' : 'pitcher', ratings, random).play
      : drawFromLeague();
    if (!play || play === 'out') continue;
    // The league's keep numbers are means, and need not be whole.
    const upTo = (readsBatter ? pitcherSide : batterSide).keep[play] ?? D20;
    if (upTo >= D20 || random.chance(upTo / D20)) line[play]++;
  }
  return line;
}

/** Cards don't tell sacrifice flies from other outs, so here they count as at bats. */
export function slashLine(line: StatLine): { avg: number; obp: number; slg: number } {
  const atBats = line.pa - line.walks - line.hbp;
  const perAtBat = (count: number) => (atBats > 0 ? count / atBats : 0);
  return {
    avg: perAtBat(hitsOf(line)),
    obp: timesOnBaseOf(line) / line.pa,
    slg: perAtBat(totalBasesOf(line)),
  };
}

/** Each pairing of a batter's and a pitcher's cards that can meet: a side faces only the hand that it is for. */
export function matchupsOf(batters: readonly PlayerCard[], pitchers: readonly PlayerCard[]): Matchup[] {
  if (pitchers.length === 0) return batters.map((batter) => ({ batter }));
  if (batters.length === 0) return pitchers.map((pitcher) => ({ pitcher }));
  const faces = ({ side = 'all' }: PlayerCard, hand: string | undefined) =>
    side === 'all' || !hand || side === `v${hand}`;
  const all = batters.flatMap((batter) => pitchers.map((pitcher) => ({ batter, pitcher })));
  const proper = all.filter(({ batter, pitcher }) => {
    const opposite = pitcher.hand && (pitcher.hand === 'L' ? 'R' : 'L');
    return faces(batter, pitcher.hand) && faces(pitcher, batter.hand === 'S' ? opposite : batter.hand);
  });
  return proper.length > 0 ? proper : all;
}
