/**
 * Lays the commonest kind of boot in half the time: single copies, no card with two covered aspects, and one
 * length of run. It keeps the rules of `lay.ts`, but only one aspect can then be due at a position.
 *
 * The boot is drawn out of a copy of the old one. The cards that spacing still blocks are then simply the
 * last ones of that copy, and one more comes into reach at each position.
 */
import type { Random } from '../../core/random.ts';
import type { BeltRules } from './rules.ts';

const TRIES_A_CARD_OF_RUN = 40;
const UNSEEN = -(2 ** 29);

export class QuickLayer {
  private readonly rules: BeltRules;
  /** For each entry, its covered aspect counted from 1, or 0. */
  private readonly aspectOf: Uint8Array;
  /** For each position, the aspect of the card one run earlier. */
  private readonly echo: Uint8Array;
  /** By aspect: its latest position, and the soonest that its next card may come. */
  private readonly latest: Int32Array;
  private readonly release: Int32Array;

  static suits({ deck, copies, mayCollide }: BeltRules): boolean {
    return deck.length === copies.length && !mayCollide;
  }

  constructor(rules: BeltRules) {
    this.rules = rules;
    this.aspectOf = Uint8Array.from(rules.masks, (mask) => 32 - Math.clz32(mask));
    this.echo = new Uint8Array(rules.deck.length + rules.longestRun);
    this.latest = new Int32Array(rules.every.length + 1);
    this.release = new Int32Array(rules.every.length + 1);
  }

  /** False means that it got stuck, and `boot` is of no use. */
  lay(boot: Int32Array, previous: Int32Array, random: Random): boolean {
    const { aspectOf, echo, latest, release } = this;
    const { widestWindow: window, longestRun: run, supply } = this.rules;
    const length = boot.length;
    boot.set(previous);
    if (run === 0) return shuffleSpaced(boot, window, random);
    if (run > length) return false;

    for (let at = 0; at < run; at++) {
      const aspect = aspectOf[previous[length - run + at]!]!;
      echo[at] = aspect;
      latest[aspect] = at - run;
    }
    for (let aspect = 0; aspect < release.length; aspect++) release[aspect] = UNSEEN;

    for (let at = 0; at < length; at++) {
      // `>> 31` is all ones for a negative difference. Branches here would be mispredicted, and cost more than the draw.
      const echoed = echo[at]!;
      const required = echoed & ~((at - run - latest[echoed]!) >> 31);
      const anyWillDo = (required - 1) >> 31;
      const reach = length - Math.max(at, window);
      let from: number;
      let entry: number;
      let aspect: number;
      let tries = TRIES_A_CARD_OF_RUN * run;
      do {
        if (tries-- === 0) return false;
        from = at + random.below(reach);
        entry = boot[from]!;
        aspect = aspectOf[entry]!;
      } while (((anyWillDo & ((at - release[aspect]!) >> 31)) | (~anyWillDo & (aspect ^ required))) !== 0);

      boot[from] = boot[at]!;
      boot[at] = entry;
      echo[at + run] = aspect;
      latest[aspect] = at;
      if (at < run && aspect > 0 && release[aspect] === UNSEEN)
        release[aspect] = length + at - supply[aspect - 1]! * run;
      release[aspect]! += run;
    }
    return true;
  }
}

function shuffleSpaced(boot: Int32Array, window: number, random: Random): true {
  const length = boot.length;
  for (let at = 0; at < length - 1; at++) {
    const from = at + random.below(length - Math.max(at, window));
    const entry = boot[from]!;
    boot[from] = boot[at]!;
    boot[at] = entry;
  }
  return true;
}
