import type { Random } from '../../core/random.ts';
import type { RunSource } from '../plan/types.ts';
import { FixedUrn } from '../sheet/urns.ts';
import type { Dealer } from './dealer.ts';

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
    const rows = this.source.entries.length / columns;
    if (this.height === 0 || this.source.start === 'each-pack') {
      const { step } = this.source;
      this.top = random.below(rows);
      this.height = this.heights[this.firstStripe.pick(random)]!;
      this.read = step * random.below(Math.ceil((this.height * columns) / step));
    }
    for (let at = 0; at < count; at++) {
      const row = (this.top + (this.read % this.height)) % rows;
      picks[at] = row * columns + Math.floor(this.read / this.height);
      if (++this.read < this.height * columns) continue;
      this.top = (this.top + this.height) % rows;
      this.height = this.heights[this.nextStripe.pick(random)]!;
      this.read = 0;
    }
  }

  save(): number[][] {
    return [[this.top, this.height, this.read]];
  }

  restore([[top = 0, height = 0, read = 0] = []]: number[][]): boolean {
    [this.top, this.height, this.read] = [top, height, read];
    return this.heights.includes(height) && read < height * this.columns;
  }
}
