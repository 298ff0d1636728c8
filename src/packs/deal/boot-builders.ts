/** Two ways to fill a boot with a belt's cards in a random order that keeps its rules: a general one, and a faster one. */
import type { Random } from '../../core/random.ts';
import { type BeltRules, hasSeveral } from './belt-rules.ts';

const RANDOM_TRIES = 24;
/** For these first tries a blocked card gives way only to one printed as often, so rare cards aren't used up early. */
const SAME_COUNT_TRIES = 16;
const MAX_SCAN = 4096;
/** A boot with this many misplaced cards will be repaired anyway, so further scans are not worth their cost. */
const MAX_FAILED_SCANS = 1000;
const NEVER = 2 ** 29;

/**
 * Builds a boot card by card. Each covered aspect has a span in which its next card must come: no later than
 * it falls due, and no sooner than its remaining cards could still reach round to its first one. That second
 * bound is the look-ahead: a boot that can follow itself always has some boot that can follow it.
 */
export class BootBuilder {
  private readonly rules: BeltRules;
  /** For each entry, the first and last positions where its next copy may go. */
  private readonly freeFrom: Int32Array;
  private readonly freeUntil: Int32Array;
  /** For each aspect, the span of its next card, its cards left, and its first position a boot later. */
  private readonly release: Int32Array;
  private readonly due: Int32Array;
  private readonly left: Int32Array;
  private readonly wrap: Int32Array;

  constructor(rules: BeltRules) {
    this.rules = rules;
    this.freeFrom = new Int32Array(rules.copies.length);
    this.freeUntil = new Int32Array(rules.copies.length);
    this.release = new Int32Array(rules.every.length);
    this.due = new Int32Array(rules.every.length);
    this.left = new Int32Array(rules.every.length);
    this.wrap = new Int32Array(rules.every.length);
  }

  /**
   * Fills `boot` with the whole deck. False means that some card had to be put where it breaks a rule.
   * Cards of several covered aspects are the hardest to place late; `eager` places them first.
   */
  build(boot: Int32Array, previous: Int32Array | undefined, random: Random, eager = false): boolean {
    const { copies, masks, windows, widestWindow } = this.rules;
    const { freeFrom, freeUntil, release, due } = this;
    const length = boot.length;
    const aspects = due.length;
    const mayCollide = this.rules.mayCollide || !previous;
    const prefersSameCount = eager || copies.length < length;
    let misplaced = 0;
    let multicolourLeft = eager ? this.rules.multicoloured : 0;
    boot.set(this.rules.deck);
    this.startAfter(previous);

    for (let at = 0; at < length; at++) {
      // `>>> 31` is 1 for a negative difference. Branches here would be mispredicted, and cost more than the draw.
      let required = 0;
      let ruled = 0;
      for (let aspect = 0; aspect < aspects; aspect++) {
        required |= ((due[aspect]! - at - 1) >>> 31) << aspect;
        ruled |= ((at - release[aspect]!) >>> 31) << aspect;
      }
      ruled |= required;
      const urgent = mayCollide && required === 0 ? this.urgentAspects(at) : 0;

      // Unplaced cards lie from `at` on. Try some at random, then go through them in order.
      const unplaced = length - at;
      let from = at;
      let entry = 0;
      let firstCopies = 0;
      for (let tries = 0; ; tries++) {
        from = tries < RANDOM_TRIES ? at + random.below(unplaced) : from + 1 < length ? from + 1 : at;
        entry = boot[from]!;
        if (prefersSameCount && tries === 0) firstCopies = copies[entry]!;
        const mask = masks[entry]!;
        const tooClose = ((at - freeFrom[entry]!) | (freeUntil[entry]! - at)) >>> 31;
        if ((((mask & ruled) ^ required) | tooClose) === 0 && (urgent === 0 || (mask & urgent) !== 0)) {
          if (!prefersSameCount || tries > SAME_COUNT_TRIES) break;
          if (
            multicolourLeft === 0
              ? copies[entry] === firstCopies
              : this.suitsEagerOrder(mask, at, required | urgent)
          )
            break;
        }
        if (
          tries >= RANDOM_TRIES + unplaced ||
          tries === (misplaced < MAX_FAILED_SCANS ? MAX_SCAN : RANDOM_TRIES)
        ) {
          misplaced++;
          break;
        }
      }

      boot[from] = boot[at]!;
      boot[at] = entry;
      const window = windows[entry]!;
      freeFrom[entry] = at + window + 1;
      if (at < widestWindow && freeUntil[entry] === NEVER) freeUntil[entry] = length + at - window - 1;
      this.noteAspects(masks[entry]!, at);
      if (multicolourLeft > 0 && hasSeveral(masks[entry]!)) multicolourLeft--;
    }
    return misplaced === 0;
  }

  /** Until the multicolour cards are placed, a colour is spent only when it is due, and on one of them. */
  private suitsEagerOrder(mask: number, at: number, due: number): boolean {
    if (due === 0) return mask === 0;
    // Aspects that open a boot together must close it together too, which cards of one colour can't do.
    return hasSeveral(mask) === at >= this.rules.longestRun;
  }

  private startAfter(previous: Int32Array | undefined): void {
    const { masks, windows, every, supply, widestWindow } = this.rules;
    const { freeFrom, freeUntil } = this;
    for (let entry = 0; entry < freeFrom.length; entry++) {
      freeFrom[entry] = 0;
      freeUntil[entry] = NEVER;
    }
    for (let back = previous ? widestWindow : 0; back > 0; back--) {
      const entry = previous![previous!.length - back]!;
      this.freeFrom[entry] = windows[entry]! + 1 - back;
    }
    for (let aspect = 0; aspect < every.length; aspect++) {
      let back = 1;
      if (previous) while (!((masks[previous[previous.length - back]!]! >> aspect) & 1)) back++;
      this.due[aspect] = every[aspect]! - back;
      this.release[aspect] = 0;
      this.left[aspect] = supply[aspect]!;
      this.wrap[aspect] = NEVER;
    }
  }

  private noteAspects(mask: number, at: number): void {
    const { every, deck } = this.rules;
    for (let bits = mask; bits !== 0; bits &= bits - 1) {
      const aspect = 31 - Math.clz32(bits & -bits);
      const left = --this.left[aspect]!;
      if (this.wrap[aspect] === NEVER) this.wrap[aspect] = deck.length + at;
      this.due[aspect] = left === 0 ? NEVER : at + every[aspect]!;
      this.release[aspect] = this.wrap[aspect]! - left * every[aspect]!;
    }
  }

  /** The soonest aspects that outnumber the positions left to them: one of them has to come now. */
  private urgentAspects(at: number): number {
    const due = this.due;
    for (let ahead = 1; ahead < due.length; ahead++) {
      let aspects = 0;
      let count = 0;
      for (let aspect = 0; aspect < due.length; aspect++) {
        if (due[aspect]! > at + ahead) continue;
        aspects |= 1 << aspect;
        count++;
      }
      if (count > ahead) return aspects;
    }
    return 0;
  }
}

const TRIES_PER_RUN_CARD = 40;
const UNSEEN = -(2 ** 29);

/**
 * Builds the commonest kind of boot in half the time: single copies, no card with two covered aspects, and one
 * length of run. It keeps the rules of `BootBuilder`, but only one aspect can then be due at a position.
 *
 * The boot is drawn out of a copy of the old one. The cards that spacing still blocks are then simply the
 * last ones of that copy, and one more comes into reach at each position.
 */
export class FastBootBuilder {
  private readonly rules: BeltRules;
  /** For each entry, its covered aspect counted from 1, or 0. */
  private readonly aspectOf: Uint8Array;
  /** For each position, the aspect of the card one run earlier. */
  private readonly runEarlier: Uint8Array;
  /** By aspect: its latest position, and the soonest that its next card may come. */
  private readonly latest: Int32Array;
  private readonly release: Int32Array;

  static suits({ deck, copies, mayCollide }: BeltRules): boolean {
    return deck.length === copies.length && !mayCollide;
  }

  constructor(rules: BeltRules) {
    this.rules = rules;
    this.aspectOf = Uint8Array.from(rules.masks, (mask) => 32 - Math.clz32(mask));
    this.runEarlier = new Uint8Array(rules.deck.length + rules.longestRun);
    this.latest = new Int32Array(rules.every.length + 1);
    this.release = new Int32Array(rules.every.length + 1);
  }

  /** False means that it got stuck, and `boot` is of no use. */
  build(boot: Int32Array, previous: Int32Array, random: Random): boolean {
    const { aspectOf, runEarlier, latest, release } = this;
    const { widestWindow: window, longestRun: run, supply } = this.rules;
    const length = boot.length;
    boot.set(previous);
    if (run === 0) return shuffleSpaced(boot, window, random);
    if (run > length) return false;

    for (let at = 0; at < run; at++) {
      const aspect = aspectOf[previous[length - run + at]!]!;
      runEarlier[at] = aspect;
      latest[aspect] = at - run;
    }
    for (let aspect = 0; aspect < release.length; aspect++) release[aspect] = UNSEEN;

    for (let at = 0; at < length; at++) {
      // `>> 31` is all ones for a negative difference. Branches here would be mispredicted, and cost more than the draw.
      const earlier = runEarlier[at]!;
      const required = earlier & ~((at - run - latest[earlier]!) >> 31);
      const anyWillDo = (required - 1) >> 31;
      const reach = length - Math.max(at, window);
      let from: number;
      let entry: number;
      let aspect: number;
      let tries = TRIES_PER_RUN_CARD * run;
      do {
        if (tries-- === 0) return false;
        from = at + random.below(reach);
        entry = boot[from]!;
        aspect = aspectOf[entry]!;
      } while (((anyWillDo & ((at - release[aspect]!) >> 31)) | (~anyWillDo & (aspect ^ required))) !== 0);

      boot[from] = boot[at]!;
      boot[at] = entry;
      runEarlier[at + run] = aspect;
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
