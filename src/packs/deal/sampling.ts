/**
 * Weighted draws in exact proportion. An urn picks one index by its whole weight. The `sample` functions pick several
 * so that each keeps its rate, count × weight ÷ total: simply redrawing a duplicate would move chance from heavy cards to
 * light ones.
 */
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

/** Weights that never change. A guide table makes a pick take constant time, however many there are. */
export class FixedUrn implements Urn {
  readonly weights: Float64Array;
  readonly total: number;
  readonly heaviest: number;
  private readonly even: boolean;
  /** For every `stride` tickets: the index that holds the first of them, and where that index's tickets end. */
  private readonly guide: Int32Array;
  private readonly guideEnds: Float64Array;
  private readonly stride: number;

  /** A smaller `guideSize` saves memory, and suits weights that lie mostly on a few indexes. */
  constructor(given: Float64Array | number[], guideSize = given.length) {
    const weights = Array.isArray(given) ? Float64Array.from(given) : given;
    let [total, heaviest] = [0, 0];
    for (let index = 0; index < weights.length; index++) {
      total += weights[index]!;
      heaviest = Math.max(heaviest, weights[index]!);
    }
    this.weights = weights;
    this.total = total;
    this.heaviest = heaviest;
    this.even = weights.every((weight) => weight === heaviest);
    // A power of two, so that dividing by it is exact.
    let stride = 1;
    while (stride * 2 * guideSize < total) stride *= 2;
    this.stride = stride;
    this.guide = new Int32Array(Math.ceil(total / stride));
    this.guideEnds = new Float64Array(this.guide.length);
    for (let part = 0, index = 0, end = weights[0]!; part < this.guide.length; part++) {
      while (end <= part * stride) end += weights[++index]!;
      this.guide[part] = index;
      this.guideEnds[part] = end;
    }
  }

  pick(random: Random): number {
    if (this.even) return random.below(this.weights.length);
    const ticket = random.below(this.total);
    const part = Math.floor(ticket / this.stride);
    let index = this.guide[part]!;
    for (let end = this.guideEnds[part]!; end <= ticket; ) end += this.weights[++index]!;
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
    this.heaviest = full.reduce((max, weight) => Math.max(max, weight), 0);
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

const SAMPFORD_ATTEMPTS = 30;

/**
 * Cards so heavy that their rate would be one a slot or more come exactly once. The others share the
 * `count` places and the `total` weight that remain; they are those lighter than `certainFrom`.
 */
export function withoutCertain(weights: Float64Array, wanted: number) {
  let rest = { count: wanted, total: sum(weights), certainFrom: Number.POSITIVE_INFINITY };
  for (;;) {
    const next = { ...rest };
    for (const weight of weights) {
      if (weight === 0 || weight >= rest.certainFrom || weight * rest.count < rest.total) continue;
      next.count--;
      next.total -= weight;
      next.certainFrom = Math.min(next.certainFrom, weight);
    }
    if (next.count === rest.count) return rest;
    rest = next;
  }
}

/**
 * Systematic sampling: lay the cards end to end, group by group, and take those under evenly spaced marks.
 * A group whose rate is one a slot or more is longer than the spacing, so it is always hit. It suits any
 * weights, but reads the whole sheet.
 */
export function sampleSystematically(
  weights: Float64Array,
  { count, unique, groups }: { count: number; unique: boolean; groups?: readonly number[][] | undefined },
  random: Random,
): number[] {
  const rest = unique
    ? withoutCertain(weights, count)
    : { count, total: sum(weights), certainFrom: Number.POSITIVE_INFINITY };
  const chosen: number[] = [];
  let toMark = rest.count > 0 ? random.below(rest.total) : 0;
  for (const group of random.shuffle(groups?.map((members) => [...members]) ?? [[...weights.keys()]])) {
    for (const index of random.shuffle(group)) {
      if (weights[index]! >= rest.certainFrom) chosen.push(index);
      else for (toMark -= weights[index]! * rest.count; toMark < 0; toMark += rest.total) chosen.push(index);
    }
  }
  return random.shuffle(chosen);
}

/**
 * Takes a card from every group but the last, as far as they have any. A group whose rate is under one a slot gets
 * exactly one place, and systematic sampling sees to the others. `count` must be enough for all of them.
 */
export function sampleEveryGroup(
  available: Float64Array,
  { count, unique, groups }: { count: number; unique: boolean; groups: readonly number[][] },
  random: Random,
): number[] {
  const weights = available.slice();
  const weightOf = (group: number[]) => group.reduce((total, index) => total + weights[index]!, 0);
  const placesIn = (group: number[]) =>
    unique ? group.filter((index) => weights[index]! > 0).length : weightOf(group);
  const chosen: number[] = [];
  const waiting = groups.slice(0, -1).filter((group) => weightOf(group) > 0);
  for (;;) {
    const [left, total] = [count - chosen.length, sum(weights)];
    const at = waiting.findIndex((group) => weightOf(group) * left < total);
    if (at < 0) break;
    const [group = []] = waiting.splice(at, 1);
    const pick = group[new FixedUrn(group.map((index) => weights[index]!)).pick(random)]!;
    chosen.push(pick);
    const othersSuffice = sum(groups.map(placesIn)) - placesIn(group) >= left - 1;
    if (othersSuffice) for (const index of group) weights[index] = 0;
    else weights[pick] = unique ? 0 : weights[pick]! - 1;
  }
  const rest = sampleSystematically(weights, { count: count - chosen.length, unique, groups }, random);
  return random.shuffle([...chosen, ...rest]);
}

function isAmong(picks: Int32Array, from: number, to: number, pick: number): boolean {
  for (let at = from; at < to; at++) if (picks[at] === pick) return true;
  return false;
}

/** Writes `count` different picks from position `from` on. */
export function sampleDistinct(
  urn: Urn,
  count: number,
  random: Random,
  picks: Int32Array,
  from: number,
): void {
  const end = from + count;
  if (count <= 1 || urn.heaviest * urn.weights.length === urn.total) {
    for (let at = from; at < end; ) {
      const pick = urn.pick(random);
      if (!isAmong(picks, from, at, pick)) picks[at++] = pick;
    }
    return;
  }
  if (2 * count * urn.heaviest <= urn.total) {
    for (let attempt = 0; attempt < SAMPFORD_ATTEMPTS; attempt++) {
      if (attemptSampford(urn, count, random, picks, from)) return;
    }
  }
  picks.set(sampleSystematically(urn.weights, { count, unique: true }, random), from);
}

/** Sampford's method: one pick by rate p, the others by p ÷ (1 − p), and all thrown back on any duplicate. */
function attemptSampford(urn: Urn, count: number, random: Random, picks: Int32Array, from: number): boolean {
  const { total, weights } = urn;
  const leastRoom = total - count * urn.heaviest;
  picks[from] = urn.pick(random);
  for (let at = from + 1; at < from + count; ) {
    const pick = urn.pick(random);
    if (!random.chance(leastRoom / (total - count * weights[pick]!))) continue;
    if (isAmong(picks, from, at, pick)) return false;
    picks[at++] = pick;
  }
  // The first pick was drawn differently, and that must not show in the pack's order.
  shuffleRange(picks, from, count, random);
  return true;
}

export function shuffleRange(picks: Int32Array, from: number, count: number, random: Random): void {
  for (let last = count - 1; last > 0; last--) {
    const other = from + random.below(last + 1);
    const kept = picks[from + last]!;
    picks[from + last] = picks[other]!;
    picks[other] = kept;
  }
}

/** The weights with the avoided entries at zero. */
export function weightsAvoiding(weights: Float64Array, avoid: (entry: number) => boolean): Float64Array {
  return weights.map((weight, entry) => (avoid(entry) ? 0 : weight));
}
