/**
 * What a run asks of its sources: a `Dealer` gives cards, and a `Chooser` picks among options. The simple ones are here:
 * mixes and print runs. Belts, sheets and cubes have files of their own.
 */
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import type { MixSource, RunSource } from '../plan/types.ts';
import { FixedUrn } from './sampling.ts';

/** What a source carries from one pack to the next; sheets carry nothing. */
export interface Resumable {
  save?(): number[][];
  /** False when the numbers can't have come from `save`. */
  restore?(saved: number[][]): boolean;
}

/** One source of cards during one run. */
export interface Dealer extends Resumable {
  /** Writes `count` indexes of its entries. Only sheets and cubes are ever asked to avoid some. */
  deal(count: number, picks: Int32Array, avoid?: (entry: number) => boolean): void;
}

export type DealerFactory = (random: Random) => Dealer;

/** One mix, upgrade or bag of layouts during one run. */
export interface Chooser extends Resumable {
  /** An index into its options. */
  choose(): number;
}

export function createChooser(mix: MixSource, random: Random): Chooser {
  const weights = mix.options.map((option) => option.weight);
  if (mix.by === 'turn') return new Rotation(weights, random);
  if (mix.by !== 'chance') return new ShuffledChooser(weights, mix.by === 'belt', random);
  const urn = new FixedUrn(weights);
  return { choose: () => urn.pick(random) };
}

/** Each option for as many turns as its weight, round and round. */
class Rotation implements Chooser {
  private readonly weights: number[];
  private readonly length: number;
  private turn: number;

  constructor(weights: number[], random: Random) {
    this.weights = weights;
    this.length = sum(weights);
    this.turn = random.below(this.length);
  }

  choose(): number {
    const option = optionAt(this.weights, this.turn);
    if (++this.turn === this.length) this.turn = 0;
    return option;
  }

  save(): number[][] {
    return [[this.turn]];
  }

  restore([[turn = 0] = []]: number[][]): boolean {
    this.turn = turn;
    return turn < this.length;
  }
}

/** Shuffled boots of the weights. Drawing from what is left is such a shuffle, and needs only the counts. */
export class ShuffledChooser implements Chooser {
  private readonly weights: number[];
  private readonly random: Random;
  private readonly bootLength: number;
  private left: number[];
  private total: number;

  constructor(weights: number[], startsAnywhere: boolean, random: Random) {
    this.weights = weights;
    this.random = random;
    this.left = [...weights];
    this.bootLength = sum(weights);
    this.total = this.bootLength;
    for (let skipped = startsAnywhere ? random.below(this.total) : 0; skipped > 0; skipped--) this.choose();
  }

  choose(): number {
    if (this.total === 0) {
      for (let option = 0; option < this.left.length; option++) this.left[option] = this.weights[option]!;
      this.total = this.bootLength;
    }
    const option = optionAt(this.left, this.random.below(this.total--));
    this.left[option]!--;
    return option;
  }

  save(): number[][] {
    return [[...this.left]];
  }

  restore([left = []]: number[][]): boolean {
    this.left = [...left];
    this.total = sum(left);
    return (
      left.length === this.weights.length && left.every((count, option) => count <= this.weights[option]!)
    );
  }
}

function optionAt(weights: readonly number[], ticket: number): number {
  let option = 0;
  for (let rest = ticket; rest >= weights[option]!; option++) rest -= weights[option]!;
  return option;
}

/** Cards in their printed order. A plain sequence is read as one endless stripe, a single row high. */
export class PrintRun implements Dealer {
  private readonly source: RunSource;
  private readonly random: Random;
  private readonly columns: number;
  private readonly heights: number[];
  private readonly nextStripe: FixedUrn;
  /** A random card is more likely to lie in a tall stripe; starting so keeps every card's rate equal. */
  private readonly firstStripe: FixedUrn;
  private top = 0;
  private height = 0;
  /** Cards already read from this stripe. */
  private read = 0;

  constructor(source: RunSource, random: Random) {
    const heights = source.stripes?.heights ?? [{ rows: 1, weight: 1 }];
    this.source = source;
    this.random = random;
    this.columns = source.stripes?.columns ?? source.entries.length;
    this.heights = heights.map(({ rows }) => rows);
    this.nextStripe = new FixedUrn(heights.map(({ weight }) => weight));
    this.firstStripe = new FixedUrn(heights.map(({ rows, weight }) => rows * weight));
  }

  deal(count: number, picks: Int32Array): void {
    const { columns, random } = this;
    const { entries, start, step } = this.source;
    const rows = Math.ceil(entries.length / columns);
    if (this.height === 0 || start === 'each-pack') {
      // A start in the gap of a short last row is drawn again, as moving on would favour the card after the gap.
      do {
        this.top = random.below(rows);
        this.height = this.heights[this.firstStripe.pick(random)]!;
        this.read = step * random.below(Math.ceil((this.height * columns) / step));
      } while (this.entry(rows) >= entries.length);
    }
    for (let at = 0; at < count; ) {
      const entry = this.entry(rows);
      if (entry < entries.length) picks[at++] = entry;
      if (++this.read < this.height * columns) continue;
      this.top = (this.top + this.height) % rows;
      this.height = this.heights[this.nextStripe.pick(random)]!;
      this.read = 0;
    }
  }

  private entry(rows: number): number {
    const row = (this.top + (this.read % this.height)) % rows;
    return row * this.columns + Math.floor(this.read / this.height);
  }

  save(): number[][] {
    return [[this.top, this.height, this.read]];
  }

  restore([[top = 0, height = 0, read = 0] = []]: number[][]): boolean {
    [this.top, this.height, this.read] = [top, height, read];
    return this.heights.includes(height) && read < height * this.columns;
  }
}
