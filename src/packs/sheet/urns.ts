import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';

/** Picks an index in exact proportion to its whole weight. */
export interface Urn {
  readonly weights: Float64Array;
  readonly total: number;
  /** No weight is above this. */
  readonly heaviest: number;
  pick(random: Random): number;
}

const heaviestOf = (weights: Float64Array) => weights.reduce((most, weight) => Math.max(most, weight), 0);

/** Weights that never change. A guide table makes a pick take constant time, however many there are. */
export class FixedUrn implements Urn {
  readonly weights: Float64Array;
  readonly total: number;
  readonly heaviest: number;
  private readonly even: boolean;
  private readonly ends: Float64Array;
  private readonly guide: Int32Array;
  private readonly stride: number;

  constructor(weights: Iterable<number>) {
    this.weights = Float64Array.from(weights);
    let total = 0;
    this.ends = this.weights.map((weight) => {
      total += weight;
      return total;
    });
    this.total = total;
    this.heaviest = heaviestOf(this.weights);
    this.even = this.weights.every((weight) => weight === this.heaviest);
    // A power of two, so that dividing by it is exact.
    let stride = 1;
    while (stride * 2 * this.weights.length < total) stride *= 2;
    this.stride = stride;
    this.guide = new Int32Array(Math.ceil(total / stride));
    for (let part = 0, index = 0; part < this.guide.length; part++) {
      while (this.ends[index]! <= part * stride) index++;
      this.guide[part] = index;
    }
  }

  pick(random: Random): number {
    if (this.even) return random.below(this.weights.length);
    const ticket = random.below(this.total);
    let index = this.guide[Math.floor(ticket / this.stride)]!;
    while (this.ends[index]! <= ticket) index++;
    return index;
  }
}

/** Copies that are taken out one by one, kept in a Fenwick tree. */
export class ShrinkingUrn implements Urn {
  readonly weights: Float64Array;
  readonly heaviest: number;
  total = 0;
  private readonly full: Float64Array;
  private readonly tree: Float64Array;
  private readonly topStep: number;

  constructor(full: Float64Array) {
    this.full = full;
    this.weights = new Float64Array(full.length);
    this.heaviest = heaviestOf(full);
    this.tree = new Float64Array(full.length + 1);
    this.topStep = 1 << (31 - Math.clz32(full.length));
    this.refill();
  }

  /** Sets the copies left; by default, all of them. False when they aren't a part of the full urn. */
  refill(weights: ArrayLike<number> = this.full): boolean {
    const { tree, full } = this;
    if (weights.length !== full.length) return false;
    this.weights.set(weights);
    this.total = sum(this.weights);
    tree.set(weights, 1);
    for (let node = 1; node < tree.length; node++) {
      const parent = node + (node & -node);
      if (parent < tree.length) tree[parent]! += tree[node]!;
    }
    return this.weights.every((weight, index) => weight <= full[index]!);
  }

  pick(random: Random): number {
    const tree = this.tree;
    let ticket = random.below(this.total);
    let index = 0;
    for (let step = this.topStep; step > 0; step >>= 1) {
      if (index + step >= tree.length || tree[index + step]! > ticket) continue;
      index += step;
      ticket -= tree[index]!;
    }
    return index;
  }

  remove(index: number): number {
    this.weights[index]!--;
    this.total--;
    for (let node = index + 1; node < this.tree.length; node += node & -node) this.tree[node]!--;
    return index;
  }
}
