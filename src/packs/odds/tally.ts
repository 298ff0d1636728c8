import { sum } from '../../core/stats.ts';
import type { Rate } from './types.ts';

export const BATCHES = 40;
/** Student's t for a 95% interval from that many batches. */
const T_95 = 2.023;

/** The expected copies a pack of one thing: a calculated part, and a part counted in simulated batches. */
export class Tally {
  calculated = 0;
  counts: Float64Array | undefined;

  add(other: Tally): this {
    this.calculated += other.calculated;
    if (other.counts) this.counts = other.counts.map((count, batch) => count + (this.counts?.[batch] ?? 0));
    return this;
  }

  rate(box: number, packsABatch: number): Rate {
    if (!this.counts) return rateOf(this.calculated, box);
    const rates = this.counts.map((count) => count / packsABatch);
    const mean = sum(rates) / BATCHES;
    const variance = sum(rates.map((rate) => (rate - mean) * (rate - mean))) / (BATCHES - 1);
    // What never came up has no variance to go by; the rule of three bounds it.
    const margin = mean === 0 ? 3 / (packsABatch * BATCHES) : T_95 * Math.sqrt(variance / BATCHES);
    const interval: [number, number] = [
      this.calculated + Math.max(0, mean - margin),
      this.calculated + mean + margin,
    ];
    return { ...rateOf(this.calculated + mean, box), interval };
  }
}

function rateOf(perPack: number, box: number): Rate {
  return { perPack, oneIn: perPack > 0 ? 1 / perPack : null, perBox: perPack * box };
}
