/** One batter against one pitcher, or either against the league: rolled, or as an exact expectation. */
import type { Random } from '../../core/random.ts';
import { type CardResult, D20, type DiceThrow, rollCard } from '../card.ts';
import { detailsOf, type PlayerCard, type StatLine } from './player.ts';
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

/** A missing side is the league: an average opponent, at the rates that the other's card was made against. */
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
  /** `out` is any out but a strikeout. */
  play: Play | 'out';
}

const ratingsOf = ({ batter, fielding }: Matchup): Ratings => ({
  power: batter && detailsOf(batter).power,
  fielding,
});

/** The value as a line, if it is one: a stored card may hold anything. */
export function asStatLine(value: unknown): StatLine | undefined {
  const line = value as StatLine | undefined;
  return line && line.pa > 0 && PLAYS.every((play) => Number.isFinite(line[play])) ? line : undefined;
}

const leagueOf = ({ batter, pitcher }: Matchup) => asStatLine((batter ?? pitcher)?.league) ?? DEFAULT_LEAGUE;

/** Exactly what one plate appearance gives on average. */
export function expectedLine(matchup: Matchup): StatLine {
  const [first, second] = [matchup.batter, matchup.pitcher].map((card) =>
    card ? expectedStats(card.fitted, ratingsOf(matchup)) : leagueOf(matchup),
  ) as [StatLine, StatLine];
  return lineOf(1, (play) => (first[play] / first.pa + second[play] / second.pa) / 2);
}

function readCard(card: PlayerCard, ratings: Ratings, random: Random): Omit<PlateAppearance, 'card'> {
  const rolled = rollCard(card, random);
  const column = card.columns[rolled.columnIndex]!.column;
  const { play = 'out' as const, upTo } = resolveRedirect(rolled.result.outcome, ratings);
  if (upTo === D20) return Object.assign(rolled, { column, play });
  const redirectD20 = random.below(D20) + 1;
  return Object.assign(rolled, { column, redirectD20, play: redirectD20 <= upTo ? play : ('out' as const) });
}

/** One plate appearance, as it is rolled at the table. */
export function rollPlateAppearance(
  matchup: Matchup & { batter: PlayerCard; pitcher: PlayerCard },
  random: Random,
): PlateAppearance {
  const card = random.below(2) === 0 ? 'batter' : 'pitcher';
  return { card, ...readCard(matchup[card], ratingsOf(matchup), random) };
}

/** Rolls the dice for so many plate appearances, and counts what happened. */
export function simulateLine(matchup: Matchup, plateAppearances: number, random: Random): StatLine {
  const [ratings, league] = [ratingsOf(matchup), leagueOf(matchup)];
  const drawFromLeague = () => {
    let left = random.float() * league.pa;
    return PLAYS.find((play) => {
      left -= league[play];
      return left < 0;
    });
  };
  const line = lineOf(plateAppearances, () => 0);
  for (let rolled = 0; rolled < plateAppearances; rolled++) {
    const card = random.below(2) === 0 ? matchup.batter : matchup.pitcher;
    const play = card ? readCard(card, ratings, random).play : drawFromLeague();
    if (play && play !== 'out') line[play]++;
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
