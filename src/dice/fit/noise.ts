import { Random } from '../../core/random.ts';

const LENGTH = 4096;
const random = Random.fromSeed('dice search');
const TABLE = Float64Array.from({ length: LENGTH }, () => random.float());

/**
 * The searches want many cheap, repeatable numbers and no statistical quality, so they read a fixed table.
 * The stride changes with each lap, or a long search would come round to where it had been.
 */
export class Noise {
  private at = 0;
  private stride = 1;

  /** From 0 up to but not including 1. */
  float(): number {
    this.at = (this.at + this.stride) & (LENGTH - 1);
    if (this.at === 0) this.stride += 2;
    return TABLE[this.at]!;
  }

  below(bound: number): number {
    return (this.float() * bound) | 0;
  }
}
