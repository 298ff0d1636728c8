import type { StatLine } from './player.ts';
import { lineOf } from './yield.ts';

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
