import type { CountField, RateField } from './headings.ts';

export type Counts = Partial<Record<CountField | 'extraBases', number | undefined>>;
export type Rates = Partial<Record<RateField, number | undefined>>;

/** Of all plate appearances: what is usual for the counts that rates show only indirectly. */
const USUAL = { hbp: 0.0105, sf: 0.0065, sh: 0.003 };
const MOST = { notAtBats: 70, sf: 20, sh: 25 };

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
  for (let others = 0; others <= Math.min(pa - walks, MOST.notAtBats); others++) {
    const ab = pa - walks - others;
    const [hits, bases] = [Math.round(avg * ab), Math.round(slg * ab)];
    const atBatMiss = miss(avg, hits, ab) + miss(slg, bases, ab) + (ab === 0 && avg > 0 ? Infinity : 0);
    if (atBatMiss >= least || ab !== (known.ab ?? ab) || hits + (strikeouts ?? 0) > ab) continue;
    for (let sf = 0; sf <= Math.min(others, MOST.sf); sf++) {
      const inPlay = ab - (strikeouts ?? 0) + sf;
      const tellsHomeruns = babip !== undefined && babip < 1 && strikeouts !== undefined;
      const implied = tellsHomeruns ? Math.round((hits - babip * inPlay) / (1 - babip)) : undefined;
      const homeruns =
        known.homeruns ?? (implied && Math.max(0, Math.min(implied, Math.floor((bases - hits) / 3))));
      const inPlayMiss = tellsHomeruns ? miss(babip, hits - homeruns!, inPlay - homeruns!) : 0;
      for (let sh = 0; sh <= Math.min(others - sf, MOST.sh); sh++) {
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

const square = (value: number) => value * value;
