/**
 * The one random source: sfc32, which uses only 32-bit integer arithmetic and so runs alike on every machine.
 *
 *     const random = Random.fromSeed('friday');
 *     random.below(6);
 *     new Random(random.save()); // goes on identically
 */

export type RandomState = [number, number, number, number];

const TWO_32 = 2 ** 32;
const TWO_53 = 2 ** 53;

export class Random {
  private a = 0;
  private b = 0;
  private c = 0;
  private counter = 0;

  constructor(state: Readonly<RandomState>) {
    this.restore(state);
  }

  /** Any text is a seed. Further parts name independent streams of it: `fromSeed(seed, 'run', 3)`. */
  static fromSeed(...parts: (string | number)[]): Random {
    const random = new Random([0x243f6a88, 0x13198a2e, 0x299f31d0, 1]);
    const text = JSON.stringify(parts.map(String));
    for (let at = 0; at < text.length; at++) {
      random.a ^= Math.imul(text.charCodeAt(at), 0x9e3779b1);
      for (let round = 0; round < 3; round++) random.uint32();
    }
    // Without these extra rounds, seeds that differ in their last letter would start alike.
    for (let round = 0; round < 16; round++) random.uint32();
    return random;
  }

  save(): RandomState {
    return [this.a, this.b, this.c, this.counter];
  }

  restore(state: Readonly<RandomState>): void {
    this.a = state[0] | 0;
    this.b = state[1] | 0;
    this.c = state[2] | 0;
    this.counter = state[3] | 0;
  }

  uint32(): number {
    return this.int32() >>> 0;
  }

  /** A whole number from 0 to `bound - 1`, each exactly as likely. `bound` may be up to 2^53. */
  below(bound: number): number {
    return bound < 0x8000 ? this.belowSmall(bound | 0) : this.belowLarge(bound);
  }

  /** From 0 up to but not including 1, with 53 random bits. */
  float(): number {
    return this.uint53() / TWO_53;
  }

  /** True with this chance, however small: further words are drawn only while the comparison is a tie. */
  chance(chance: number): boolean {
    for (let rest = chance * TWO_32; ; ) {
      const word = this.int32() >>> 0;
      if (word + 1 <= rest) return true;
      if (!(word < rest)) return false;
      rest = (rest - word) * TWO_32;
    }
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)]!;
  }

  /** Shuffles in place. */
  shuffle<T extends { length: number; [index: number]: unknown }>(items: T): T {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const swapped = items[last];
      items[last] = items[other];
      items[other] = swapped;
    }
    return items;
  }

  /** Signed, because an unsigned word that leaves a function may be boxed. */
  private int32(): number {
    const { b, c } = this;
    const result = (((this.a + b) | 0) + this.counter) | 0;
    this.counter = (this.counter + 1) | 0;
    this.a = b ^ (b >>> 9);
    this.b = (c + (c << 3)) | 0;
    this.c = (((c << 21) | (c >>> 11)) + result) | 0;
    return result;
  }

  private uint53(): number {
    return (this.uint32() >>> 11) * TWO_32 + this.uint32();
  }

  /** The high word of a random word times the bound, in halves, so that it is all integer arithmetic. */
  private belowSmall(bound: number): number {
    let word = this.int32();
    // A few low words would bias the result, and are drawn again.
    if (Math.imul(word, bound) >>> 0 < bound) word = this.unbiased(word, bound);
    return (Math.imul(word >>> 16, bound) + (Math.imul(word & 0xffff, bound) >>> 16)) >>> 16;
  }

  private unbiased(first: number, bound: number): number {
    let word = first;
    while (Math.imul(word, bound) >>> 0 < TWO_32 % bound) word = this.int32();
    return word;
  }

  private belowLarge(bound: number): number {
    if (bound > 2 ** 21) {
      const limit = TWO_53 - (TWO_53 % bound);
      for (;;) {
        const value = this.uint53();
        if (value < limit) return value % bound;
      }
    }
    return (((this.unbiased(this.int32(), bound) >>> 0) * bound) / TWO_32) | 0;
  }
}

/** Each call to the system is slow, and a server needs a seed for every battle and pack. */
const SEEDS_PER_FETCH = 256;
let spareBytes = new Uint8Array(0);

/** An unguessable seed in hexadecimal. The default is short enough to type; secret seeds want 16 bytes. */
export function freshSeed(bytes = 4): string {
  if (spareBytes.length < bytes) spareBytes = crypto.getRandomValues(new Uint8Array(SEEDS_PER_FETCH * bytes));
  const values = spareBytes.subarray(0, bytes);
  spareBytes = spareBytes.subarray(bytes);
  return Array.from(values, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
