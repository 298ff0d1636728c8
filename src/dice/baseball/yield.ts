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
export function settle(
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
export function yieldOf(chances: Chances, ratings: Ratings = {}): StatLine {
  const line = lineOf(CHANCES, () => 0);
  for (const outcome of PLAY_OF_OUTCOME.keys()) {
    const { play, upTo } = settle(outcome, ratings);
    if (play) line[play] += (chanceOf(chances, outcome) * upTo) / D20;
  }
  return line;
}

export const hitsOf = (line: StatLine) => line.singles + line.doubles + line.triples + line.homeruns;
export const timesOnBaseOf = (line: StatLine) => hitsOf(line) + line.walks + line.hbp;
export const totalBasesOf = (line: StatLine) =>
  hitsOf(line) + line.doubles + 2 * line.triples + 3 * line.homeruns;
