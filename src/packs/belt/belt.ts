import type { Random } from '../../core/random.ts';
import type { Dealer } from '../deal/dealer.ts';
import type { BeltSource } from '../plan/types.ts';
import type { BootMaker } from './boots.ts';
import { isSoundBoot } from './swaps.ts';

/** An endless queue of cards, which refills with a new boot when no more than one draw is left. */
export class Belt implements Dealer {
  private readonly source: BeltSource;
  private readonly maker: BootMaker;
  private readonly random: Random;
  /** The newest boot, whole, dealt or not; empty until the first draw. */
  private boot: Int32Array = new Int32Array(0);
  private spare: Int32Array;
  private readonly queue: Int32Array;
  private head = 0;
  private end = 0;

  constructor(source: BeltSource, maker: BootMaker, random: Random) {
    this.source = source;
    this.maker = maker;
    this.random = random;
    this.spare = new Int32Array(source.proof.length);
    this.queue = new Int32Array(source.proof.length + source.draw);
  }

  deal(count: number, picks: Int32Array): void {
    if (this.end === 0) this.start();
    const { queue, head } = this;
    for (let index = 0; index < count; index++) picks[index] = queue[head + index]!;
    this.head = head + count;
    if (this.end - this.head <= this.source.draw) this.refill();
  }

  save(): number[][] {
    return [Array.from(this.boot), Array.from(this.queue.subarray(this.head, this.end))];
  }

  restore([boot = [], queue = []]: number[][]): boolean {
    this.boot = Int32Array.from(boot);
    if (queue.length <= this.source.draw || queue.length > this.queue.length) return false;
    this.queue.set(queue);
    this.end = queue.length;
    return isSoundBoot(this.maker.rules, this.boot) && queue.every((entry) => entry in this.source.entries);
  }

  private start(): void {
    const { boot, offset } = this.maker.start(this.source.proof, this.random);
    this.boot = boot;
    this.queue.set(boot);
    this.head = offset;
    this.end = boot.length;
    this.refill();
  }

  private refill(): void {
    while (this.end - this.head <= this.source.draw) {
      const { queue, spare: boot } = this;
      this.maker.next(boot, this.boot, this.random);
      this.spare = this.boot;
      this.boot = boot;
      let end = 0;
      for (let at = this.head; at < this.end; at++) queue[end++] = queue[at]!;
      queue.set(boot, end);
      this.head = 0;
      this.end = end + boot.length;
    }
  }
}
