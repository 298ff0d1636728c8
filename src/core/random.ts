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
  // A typed array keeps the words unboxed; as fields, values past 31 bits would be heap numbers on some engines.
  private readonly words = new Int32Array(4);

  constructor(state: Readonly<RandomState>) {
    this.restore(state);
  }

  /** Any text is a seed. Further parts name independent streams of it: `fromSeed(seed, 'run', 3)`. */
  static fromSeed(...parts: (string | number)[]): Random {
    const random = new Random([0x243f6a88, 0x13198a2e, 0x299f31d0, 1]);
    const text = JSON.stringify(parts.map(String));
    for (let at = 0; at < text.length; at++) {
      random.words[0]! ^= Math.imul(text.charCodeAt(at), 0x9e3779b1);
      for (let round = 0; round < 3; round++) random.uint32();
    }
    // Without this run-off, seeds that differ in their last letter would start alike.
    for (let round = 0; round < 16; round++) random.uint32();
    return random;
  }

  save(): RandomState {
    const words = this.words;
    return [words[0]!, words[1]!, words[2]!, words[3]!];
  }

  restore(state: Readonly<RandomState>): void {
    this.words.set(state);
  }

  uint32(): number {
    const words = this.words;
    const b = words[1]!;
    const c = words[2]!;
    const result = (((words[0]! + b) | 0) + words[3]!) | 0;
    words[3] = words[3]! + 1;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + result;
    return result >>> 0;
  }

  /** A whole number from 0 to `bound - 1`, each exactly as likely. `bound` may be up to 2^53. */
  below(bound: number): number {
    if (bound > 2 ** 21) return this.belowLarge(bound);
    // Multiply and keep the high word, rejecting the few low words that would tilt it.
    for (;;) {
      const word = this.uint32();
      const low = Math.imul(word, bound) >>> 0;
      if (low >= bound || low >= TWO_32 % bound) return ((word * bound) / TWO_32) | 0;
    }
  }

  /** From 0 up to but not including 1, with 53 random bits. */
  float(): number {
    return this.uint53() / TWO_53;
  }

  /** True with this chance, however small: further words are drawn only while the comparison is a tie. */
  chance(chance: number): boolean {
    for (let rest = chance * TWO_32; ; ) {
      const word = this.uint32();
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
      const kept = items[last];
      items[last] = items[other];
      items[other] = kept;
    }
    return items;
  }

  private uint53(): number {
    return (this.uint32() >>> 11) * TWO_32 + this.uint32();
  }

  private belowLarge(bound: number): number {
    const limit = TWO_53 - (TWO_53 % bound);
    for (;;) {
      const value = this.uint53();
      if (value < limit) return value % bound;
    }
  }
}

/** An unguessable seed in hexadecimal. The default is short enough to type; secret seeds want 16 bytes. */
export function freshSeed(bytes = 4): string {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
