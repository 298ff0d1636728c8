import { sum } from '../../core/stats.ts';
import type { Draw } from '../plan/draws.ts';
import type { PlannedSlot, RunSource } from '../plan/types.ts';
import { withoutCertain } from '../sheet/sampling.ts';

/** Each entry's share of the cards that a source gives to a slot; undefined where there is no closed form. */
export function sharesOf(slot: PlannedSlot, { source, most, fillsSlot }: Draw): Float64Array | undefined {
  if (source.kind === 'run' && source.step > 1) {
    return slot.upgrades.some((tried) => tried.length > 0) ? undefined : steppedShares(source, most);
  }
  const weights = Float64Array.from(source.entries, (entry) => entry.copies);
  const total = sum(weights);
  if (source.kind === 'sheet' || source.kind === 'cube') {
    if (slot.avoids) return undefined;
    if (source.unique && weights.some((weight) => weight * most > total)) {
      if (source.kind === 'cube' || !fillsSlot) return undefined;
      const rest = withoutCertain(weights, most);
      return weights.map(
        (weight) => (weight >= rest.certainFrom ? 1 : (weight * rest.count) / rest.total) / most,
      );
    }
  }
  return weights.map((weight) => weight / total);
}

function steppedShares({ entries, step }: RunSource, count: number): Float64Array {
  const starts = Math.ceil(entries.length / step);
  const hits = new Float64Array(entries.length);
  for (let start = 0; start < starts; start++) {
    for (let at = 0; at < count; at++) hits[(start * step + at) % entries.length]!++;
  }
  return hits.map((times) => times / (starts * count));
}
