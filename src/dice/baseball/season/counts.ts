/** Turns the counts or rates that a table gives into a full line, estimating what it leaves out. */

import { sum } from '../../../core/stats.ts';
import type { StatLine } from '../player.ts';
import { lineOf, PLAYS, type Play, sumLines } from '../stats.ts';
import type { CountField, RateField, RecordField } from './columns.ts';

/** Batters retired for each out: double plays and runners thrown out make the rest. */
const BATTERS_AN_OUT = 0.97;

/** AB + BB − IBB + HBP + SF, or as near as the counts allow. */
function appearancesOf(counts: Counts): { pa: number; estimated: boolean } {
  const { pa, ab, outs, hits = 0, walks = 0, ibb = 0, hbp = 0, sf = 0, sh = 0, strikeouts = 0 } = counts;
  if (ab !== undefined) return { pa: ab + walks - ibb + hbp + sf, estimated: false };
  const reached = hits + walks - ibb + hbp;
  const byInnings = reached + Math.max(strikeouts, (outs ?? 0) * BATTERS_AN_OUT - sh);
  const counted = pa === undefined ? -1 : pa - ibb - sh;
  // Some old records count batters faced in only a part of a pitcher's games.
  const trusted = counted >= reached && counted >= 0.8 * byInnings - 5;
  return trusted ? { pa: counted, estimated: false } : { pa: byInnings, estimated: true };
}

/** The plays that the counts give outright. */
function recorded(counts: Counts): Partial<Record<Play, number | undefined>> {
  const { doubles, triples, homeruns, walks, ibb = 0, hbp, strikeouts } = counts;
  return {
    doubles,
    triples,
    homeruns,
    walks: walks === undefined ? undefined : walks - ibb,
    hbp,
    strikeouts,
  };
}

/** The rates of many rows together. Each play is measured over the rows that record it, and is absent if none does. */
export function pooledRates(rows: readonly Counts[]): Partial<Record<Play | 'hits', number>> {
  const seen = rows.map((counts) => ({ ...recorded(counts), hits: counts.hits, ...appearancesOf(counts) }));
  const rates: Partial<Record<Play | 'hits', number>> = {};
  for (const play of [...PLAYS, 'hits'] as const) {
    const known = seen.filter((row) => row[play] !== undefined);
    const pa = sum(known.map((row) => row.pa));
    if (pa > 0) rates[play] = sum(known.map((row) => row[play]!)) / pa;
  }
  return rates;
}

/** A line for the counts, in which what wasn't recorded comes at the rates of `usual`, a line for one appearance. */
export function completeLine(counts: Counts, usual: StatLine): { line: StatLine; estimated: string[] } {
  const known = recorded(counts);
  const appearances = appearancesOf(counts);
  const { hits = 0, extraBases } = counts;
  // At bats leave out walks and hit batsmen, so those that weren't recorded come on top.
  const unseen = (known.walks === undefined ? usual.walks : 0) + (known.hbp === undefined ? usual.hbp : 0);
  const pa = appearances.pa / (counts.ab === undefined ? 1 : 1 - unseen);
  const outs = () => Math.max(0, pa - hits - (known.walks ?? 0));

  const types = (['doubles', 'triples', 'homeruns'] as const).map((play, at) => ({ play, bases: at + 1 }));
  const missing = types.filter(({ play }) => known[play] === undefined);
  const hitsLeft = hits - sum(types.map(({ play }) => known[play] ?? 0));
  const usualHits = sum(missing.map(({ play }) => usual[play]));
  const usualBases = sum(missing.map(({ play, bases }) => usual[play] * bases));
  const basesLeft = (extraBases ?? 0) - sum(types.map(({ play, bases }) => (known[play] ?? 0) * bases));
  const scale =
    extraBases === undefined
      ? hitsLeft / (usual.singles + usualHits)
      : Math.max(0, Math.min(basesLeft / usualBases, hitsLeft / usualHits));
  const line = lineOf(pa, (play) => known[play] ?? 0);
  for (const { play } of missing) line[play] = usual[play] * scale || 0;
  line.singles = Math.max(0, hits - line.doubles - line.triples - line.homeruns);
  line.walks = known.walks ?? Math.min(usual.walks * pa, outs());
  line.hbp = known.hbp ?? Math.min(usual.hbp * pa, Math.max(0, pa - hits - line.walks));
  line.strikeouts = Math.min(
    known.strikeouts ?? usual.strikeouts * pa,
    Math.max(0, pa - hits - line.walks - line.hbp),
  );

  const estimated: string[] = PLAYS.filter(
    (play) => play !== 'singles' && known[play] === undefined && usual[play] > 0,
  );
  return { line, estimated: appearances.estimated ? ['pa', ...estimated] : estimated };
}

/** Each count summed over the rows that record it. */
export function sumCounts(rows: readonly Counts[]): Counts {
  const total: Record<string, number> = {};
  for (const counts of rows) {
    for (const [field, count] of Object.entries(counts))
      if (count !== undefined) total[field] = (total[field] ?? 0) + count;
  }
  return total;
}

/** A player's stints summed. What one stint didn't record comes at the rate of the others, or else the league's. */
export function sumStints(
  rows: readonly Counts[],
  league: StatLine,
): { line: StatLine; estimated: string[] } {
  const { walks = league.walks, hbp = league.hbp, strikeouts = league.strikeouts } = pooledRates(rows);
  const usual = walks + hbp < 0.5 ? { ...league, walks, hbp, strikeouts } : league;
  const parts = rows.map((counts) => completeLine(counts, usual));
  return {
    line: sumLines(parts.map(({ line }) => line)),
    estimated: [...new Set(parts.flatMap((part) => part.estimated))],
  };
}

export type Counts = Partial<Record<CountField | RecordField | 'extraBases', number | undefined>>;
export type Rates = Partial<Record<RateField, number | undefined>>;

/** Of all plate appearances: what is usual for the counts that rates show only indirectly. */
const USUAL = { hbp: 0.0105, sf: 0.0065, sh: 0.003 };
const MAX_TRIED = { notAtBats: 70, sf: 20, sh: 25 };

/**
 * Recovers counts from plate appearances and rates. Since counts are whole numbers, it tries each number of
 * at bats, hit batsmen and sacrifices and keeps what best explains the rates; unrounded rates give the true ones.
 */
export function countsFromRates(known: Counts, rates: Rates): Counts | undefined {
  const { pa } = known;
  const { avg, obp, babip, walkRate, strikeoutRate } = rates;
  const slg = rates.slg ?? (rates.iso === undefined || avg === undefined ? undefined : avg + rates.iso);
  if (!pa || avg === undefined || slg === undefined) return undefined;
  const fromOnBase = obp === undefined ? undefined : Math.max(0, (obp - avg) / (1 - avg || 1) - USUAL.hbp);
  const walkShare = walkRate ?? fromOnBase;
  const walks = known.walks ?? (walkShare === undefined ? undefined : Math.round(walkShare * pa));
  if (walks === undefined) return undefined;
  const strikeouts =
    known.strikeouts ?? (strikeoutRate === undefined ? undefined : Math.round(strikeoutRate * pa));

  const unrounded = [avg, slg, obp ?? 0].some((rate) => Math.abs(rate * 1e4 - Math.round(rate * 1e4)) > 1e-6);
  const grain = unrounded ? 1e-6 : 3e-4;
  const miss = (rate: number | undefined, count: number, outOf: number) =>
    rate === undefined || outOf <= 0 ? 0 : square((count / outOf - rate) / grain);
  const oddness = (count: number, usual: number) => square(count - usual * pa) / (1 + 4 * usual * pa);

  let best: Counts | undefined;
  let least = Infinity;
  for (let others = 0; others <= Math.min(pa - walks, MAX_TRIED.notAtBats); others++) {
    const ab = pa - walks - others;
    const [hits, bases] = [Math.round(avg * ab), Math.round(slg * ab)];
    const atBatMiss = miss(avg, hits, ab) + miss(slg, bases, ab) + (ab === 0 && avg > 0 ? Infinity : 0);
    if (atBatMiss >= least || ab !== (known.ab ?? ab) || hits + (strikeouts ?? 0) > ab) continue;
    for (let sf = 0; sf <= Math.min(others, MAX_TRIED.sf); sf++) {
      const inPlay = ab - (strikeouts ?? 0) + sf;
      const tellsHomeruns = babip !== undefined && babip < 1 && strikeouts !== undefined;
      const implied = tellsHomeruns ? Math.round((hits - babip * inPlay) / (1 - babip)) : undefined;
      const homeruns =
        known.homeruns ?? (implied && Math.max(0, Math.min(implied, Math.floor((bases - hits) / 3))));
      const inPlayMiss = tellsHomeruns ? miss(babip, hits - homeruns!, inPlay - homeruns!) : 0;
      for (let sh = 0; sh <= Math.min(others - sf, MAX_TRIED.sh); sh++) {
        const hbp = others - sf - sh;
        const odd = oddness(hbp, USUAL.hbp) + oddness(sf, USUAL.sf) + oddness(sh, USUAL.sh);
        const total = atBatMiss + inPlayMiss + miss(obp, hits + walks + hbp, pa - sh) + odd;
        if (total >= least) continue;
        least = total;
        best = { ...known, ab, hits, walks, strikeouts, hbp, sf, sh, homeruns, extraBases: bases - hits };
      }
    }
  }
  return best;
}

/** For a table that counts hits and home runs but gives walks and strikeouts as percentages, as Baseball Savant's do. */
export function completeFromRates(
  known: Counts,
  { walkRate, strikeoutRate, obp }: Rates,
): Counts | undefined {
  const { pa, ab, hits, homeruns } = known;
  if (!pa || hits === undefined || homeruns === undefined || walkRate === undefined) return undefined;
  const walks = Math.round(walkRate * pa);
  const strikeouts = known.strikeouts ?? (strikeoutRate && Math.round(strikeoutRate * pa));
  if (ab === undefined || obp === undefined || known.hbp !== undefined)
    return { ...known, walks, strikeouts };
  const others = Math.max(0, pa - ab - walks);
  const hbp = Math.max(0, Math.min(others, Math.round(obp * pa) - hits - walks));
  return { ...known, walks, strikeouts, hbp, sf: known.sf ?? others - hbp };
}

const square = (value: number) => value * value;
