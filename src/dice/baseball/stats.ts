/** Statistical lines: the plays that they count, the line that a card gives, and a league's line. */

import { sum } from '../../core/stats.ts';
import { CHANCES, type Chances, chanceOf, D20 } from '../card.ts';
import { DEFAULT_FIELDING, DEFAULT_POWER, type StatLine } from './player.ts';
import { baseball, type Fielder } from './vocabulary.ts';

export type Play = Exclude<keyof StatLine, 'pa'>;
export const PLAYS: readonly Play[] = [
  'singles',
  'doubles',
  'triples',
  'homeruns',
  'walks',
  'hbp',
  'strikeouts',
];

/** What settles the redirects: the batter's power, and the ratings of the fielders behind the pitcher. */
export interface Ratings {
  power?: number | undefined;
  fielding?: number | Partial<Record<Fielder, number>> | undefined;
}

const PLAY_OF_CATEGORY: Record<string, Play> = {
  single: 'singles',
  double: 'doubles',
  triple: 'triples',
  homerun: 'homeruns',
  walk: 'walks',
  hbp: 'hbp',
  strikeout: 'strikeouts',
  xcheck: 'singles',
};

const PLAY_OF_OUTCOME = new Map(
  baseball.kinds.flatMap(({ outcomes }) =>
    outcomes.map(({ id, category }) => [id, PLAY_OF_CATEGORY[category]]),
  ),
);

/** What an outcome goes down as, if not an out in play, and on how many of the d20's numbers. */
export function resolveRedirect(
  outcome: string,
  { power, fielding }: Ratings,
): { play: Play | undefined; upTo: number } {
  const play = PLAY_OF_OUTCOME.get(outcome);
  if (outcome === 'bp_homerun') return { play, upTo: power ?? DEFAULT_POWER };
  if (outcome === 'bp_single') return { play, upTo: D20 / 2 };
  if (!outcome.startsWith('xcheck_')) return { play, upTo: D20 };
  const rating =
    typeof fielding === 'object' ? fielding[outcome.slice('xcheck_'.length) as Fielder] : fielding;
  return { play, upTo: rating ?? DEFAULT_FIELDING };
}

export function lineOf(pa: number, count: (play: Play) => number): StatLine {
  return { pa, ...Object.fromEntries(PLAYS.map((play) => [play, count(play)])) } as StatLine;
}

/** The line that 108 readings of a card give, with its redirects settled. */
export function expectedStats(chances: Chances, ratings: Ratings = {}): StatLine {
  const line = lineOf(CHANCES, () => 0);
  for (const outcome of PLAY_OF_OUTCOME.keys()) {
    const { play, upTo } = resolveRedirect(outcome, ratings);
    if (play) line[play] += (chanceOf(chances, outcome) * upTo) / D20;
  }
  return line;
}

export const hitsOf = (line: StatLine) => line.singles + line.doubles + line.triples + line.homeruns;
export const timesOnBaseOf = (line: StatLine) => hitsOf(line) + line.walks + line.hbp;
export const totalBasesOf = (line: StatLine) =>
  hitsOf(line) + line.doubles + 2 * line.triples + 3 * line.homeruns;

/** The major leagues of 2019, summed from the Lahman Baseball Database (SABR, CC BY-SA 3.0). */
const TOTALS_2019: StatLine = {
  pa: 184_927,
  singles: 25_947,
  doubles: 8531,
  triples: 785,
  homeruns: 6776,
  walks: 15_142,
  hbp: 1984,
  strikeouts: 42_823,
};

/** The same line for one plate appearance. */
export function perAppearance(line: StatLine): StatLine {
  return lineOf(1, (play) => line[play] / line.pa);
}

/** The same rates over so many plate appearances. */
export function scaleLine(line: StatLine, pa: number): StatLine {
  return lineOf(pa, (play) => (line[play] * pa) / line.pa);
}

export function sumLines(lines: readonly StatLine[]): StatLine {
  const total = (field: keyof StatLine) => sum(lines.map((line) => line[field]));
  return lineOf(total('pa'), total);
}

/** The rates of players who seldom play, as multiples of the league's. */
export const BENCH = {
  batter: { singles: 0.85, doubles: 0.75, triples: 0.7, homeruns: 0.5, walks: 0.85, hbp: 1, strikeouts: 1.3 },
  pitcherBatting: {
    singles: 0.7,
    doubles: 0.4,
    triples: 0.25,
    homeruns: 0.2,
    walks: 0.45,
    hbp: 0.3,
    strikeouts: 2,
  },
  pitcher: {
    singles: 1.1,
    doubles: 1.2,
    triples: 1.2,
    homeruns: 1.3,
    walks: 1.4,
    hbp: 1.3,
    strikeouts: 0.75,
  },
} satisfies Record<string, Record<Play, number>>;

/** Stands in where nothing says what the league was like. */
export const DEFAULT_LEAGUE = perAppearance(TOTALS_2019);
export const DEFAULT_LEAGUE_NAME = 'the major leagues of 2019 (.252/.323/.435)';

/** Of the default league's plate appearances as they are officially counted. */
const SACRIFICE_FLIES = 0.0062;
const INTENTIONAL_WALKS = 0.004;

/** A league known only by AVG, OBP and SLG. Its walks and its extra bases are shared out as the default's are. */
export function leagueOfSlashLine(avg: number, obp: number, slg: number): StatLine | undefined {
  const free = (obp - avg * (1 - SACRIFICE_FLIES)) / (1 - avg);
  const atBats = 1 - free - SACRIFICE_FLIES;
  const { doubles, triples, homeruns, walks, hbp, strikeouts } = DEFAULT_LEAGUE;
  const power = ((slg - avg) * atBats) / (doubles + 2 * triples + 3 * homeruns);
  const patience = (free - INTENTIONAL_WALKS) / (walks + hbp);
  const singles = avg * atBats - power * (doubles + triples + homeruns);
  if (!(singles > 0 && power >= 0 && patience >= 0 && obp < 1)) return undefined;
  return perAppearance({
    pa: 1 - INTENTIONAL_WALKS,
    singles,
    doubles: doubles * power,
    triples: triples * power,
    homeruns: homeruns * power,
    walks: walks * patience,
    hbp: hbp * patience,
    strikeouts: Math.min(strikeouts, (1 - obp) / 2),
  });
}
