/** A belt's spacing and coverage as flat arrays, the count of a boot's violations of them, and repair by swapping cards. */
import type { Random } from '../../core/random.ts';
import { sum } from '../../core/stats.ts';
import { type Card, hasAspect } from '../card.ts';
import type { BeltSource } from '../plan/types.ts';

/** A belt's rules as flat arrays. A boot is an array of entry indexes. */
export interface BeltRules {
  /** Each entry as often as it is printed. */
  deck: Int32Array;
  copies: Int32Array;
  windows: Int32Array;
  widestWindow: number;
  /** For each entry, a bit for each covered aspect that it has. */
  masks: Int32Array;
  /** For each covered aspect, the length of run that must hold it. */
  every: Int32Array;
  /** For each covered aspect, the cards in a boot that have it. */
  supply: Int32Array;
  longestRun: number;
  /** The cards in a boot that have more than one covered aspect. */
  multicoloured: number;
  /** Two aspects can fall due at one position only with two-colour cards or runs of different lengths. */
  mayCollide: boolean;
  /** Single copies and no coverage: every card is interchangeable with every other. */
  symmetric: boolean;
}

export function hasSeveral(mask: number): boolean {
  return (mask & (mask - 1)) !== 0;
}

/** Half the card's average gap at most, since a longer window would leave its place nearly forced. */
export function spacingWindow(spacing: number, bootLength: number, copies: number): number {
  const gap = bootLength / copies;
  return gap < 3 ? 0 : Math.min(spacing, Math.floor(gap / 2));
}

export function beltRules(
  { entries, windows, cover }: Pick<BeltSource, 'entries' | 'windows' | 'cover'>,
  cards: readonly Card[],
): BeltRules {
  const deck = Int32Array.from(entries.flatMap(({ copies }, entry) => new Array<number>(copies).fill(entry)));
  const masks = Int32Array.from(entries, ({ card }) =>
    cover.reduce((mask, { aspect }, bit) => (hasAspect(cards[card]!, aspect) ? mask | (1 << bit) : mask), 0),
  );
  const every = Int32Array.from(cover, (rule) => rule.every);
  return {
    deck,
    copies: Int32Array.from(entries, (entry) => entry.copies),
    windows: Int32Array.from(windows),
    widestWindow: windows.reduce((widest, window) => Math.max(widest, window), 0),
    masks,
    every,
    supply: every.map((_, bit) => deck.reduce((count, entry) => count + ((masks[entry]! >> bit) & 1), 0)),
    longestRun: Math.max(0, ...every),
    multicoloured: deck.filter((entry) => hasSeveral(masks[entry]!)).length,
    mayCollide: masks.some(hasSeveral) || every.some((length) => length !== every[0]),
    symmetric: cover.length === 0 && deck.length === entries.length,
  };
}

/** How many neighbours have a say in one position, and so what it costs to check. */
export function checkSpan(windows: Iterable<number>, every: Iterable<number>): number {
  let widest = 0;
  for (const window of windows) widest = Math.max(widest, window);
  return widest + sum(every);
}

const NEARBY = 6;
/** One worsening swap in this many is kept, to get out of an order that no single swap improves. */
const WORSE_SWAP_ODDS = 200;
const SWAPS_PER_CARD = 8;

/** The rules broken at one position, when the boot follows itself and when it follows `previous`. */
function violationsAt(rules: BeltRules, boot: Int32Array, previous: Int32Array, at: number): number {
  const lacking = ~rules.masks[boot[at]!]! & ((1 << rules.every.length) - 1);
  return repeatsAt(rules, boot, previous, at) + gapsAt(rules, boot, previous, at, lacking);
}

/** The copies of this position's card that are too close to it. */
function repeatsAt(rules: BeltRules, boot: Int32Array, previous: Int32Array, at: number): number {
  const length = boot.length;
  const entry = boot[at]!;
  const window = rules.windows[entry]!;
  let violations = 0;
  for (let before = at - window; before < 0; before++) if (previous[before + length] === entry) violations++;
  if (rules.copies[entry] === 1) return violations;
  for (let step = window; step > 0; step--) {
    const before = at - step;
    const after = at + step;
    if (boot[after < length ? after : after - length] === entry) violations++;
    if (boot[before < 0 ? before + length : before] === entry) violations++;
  }
  return violations;
}

/** The runs through this position that lack one of `aspects`, none of which its own card has. */
function gapsAt(
  { masks, every }: BeltRules,
  boot: Int32Array,
  previous: Int32Array,
  at: number,
  aspects: number,
): number {
  const length = boot.length;
  let violations = 0;
  for (let bits = aspects; bits !== 0; bits &= bits - 1) {
    const bit = bits & -bits;
    const reach = every[31 - Math.clz32(bit)]! - 1;
    let after = 0;
    for (; after < reach; after++) {
      const place = at + after + 1;
      if (masks[boot[place < length ? place : place - length]!]! & bit) break;
    }
    for (let earlier = boot; ; earlier = previous) {
      let before = 0;
      for (; before < reach; before++) {
        const place = at - before - 1;
        if (masks[place < 0 ? earlier[place + length]! : boot[place]!]! & bit) break;
      }
      violations += Math.max(0, before + after + 1 - reach);
      if (before < at || earlier === previous) break;
    }
  }
  return violations;
}

function swap(boot: Int32Array, one: number, other: number): void {
  const held = boot[one]!;
  boot[one] = boot[other]!;
  boot[other] = held;
}

function partnerFor(at: number, length: number, random: Random): number {
  if (length <= 2 * NEARBY || random.below(2) === 0) return random.below(length);
  return (at + length - NEARBY + random.below(2 * NEARBY + 1)) % length;
}

/** Swaps cards until no rule is broken. False when `steps` swaps were not enough. */
export function repairBySwaps(
  rules: BeltRules,
  boot: Int32Array,
  previous: Int32Array,
  random: Random,
  steps: number,
): boolean {
  // Every broken rule involves a suspect: a swap can only break rules at its own two positions.
  const suspects: number[] = [];
  for (let at = 0; at < boot.length; at++) if (violationsAt(rules, boot, previous, at) > 0) suspects.push(at);

  for (let step = 0; suspects.length > 0; ) {
    const index = random.below(suspects.length);
    const at = suspects[index]!;
    const here = violationsAt(rules, boot, previous, at);
    if (here === 0) {
      suspects[index] = suspects.at(-1)!;
      suspects.pop();
      continue;
    }
    if (step++ === steps) return false;
    const other = partnerFor(at, boot.length, random);
    const before = here + violationsAt(rules, boot, previous, other);
    swap(boot, at, other);
    const there = violationsAt(rules, boot, previous, other);
    const better = there <= before && there + violationsAt(rules, boot, previous, at) <= before;
    if (!better && random.below(WORSE_SWAP_ODDS) !== 0) swap(boot, at, other);
    else if (there > 0) suspects.push(other);
  }
  return true;
}

/** Makes a new boot from `previous`, which can follow itself, by swaps that break nothing. It can't fail. */
export function shuffleBySwaps(
  rules: BeltRules,
  boot: Int32Array,
  previous: Int32Array,
  random: Random,
): void {
  boot.set(previous);
  for (let step = SWAPS_PER_CARD * boot.length; step > 0; step--) {
    const at = random.below(boot.length);
    const other = partnerFor(at, boot.length, random);
    swap(boot, at, other);
    // The boot was valid, so a position can lack only an aspect that it has just lost.
    const here = rules.masks[boot[at]!]!;
    const there = rules.masks[boot[other]!]!;
    const breaks =
      gapsAt(rules, boot, previous, at, there & ~here) > 0 ||
      gapsAt(rules, boot, previous, other, here & ~there) > 0 ||
      repeatsAt(rules, boot, previous, at) > 0 ||
      repeatsAt(rules, boot, previous, other) > 0;
    if (breaks) swap(boot, at, other);
  }
}

/** Whether this is the belt's whole deck, in an order that can follow itself. */
export function isValidBoot(rules: BeltRules, boot: Int32Array): boolean {
  if (boot.length !== rules.deck.length) return false;
  const whole = boot.toSorted().every((entry, at) => entry === rules.deck[at]);
  return whole && boot.every((_, at) => violationsAt(rules, boot, boot, at) === 0);
}
