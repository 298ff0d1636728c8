import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import { hasAspect } from '../card.ts';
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
export function reachOf(windows: Iterable<number>, every: Iterable<number>): number {
  let widest = 0;
  for (const window of windows) widest = Math.max(widest, window);
  return widest + sum(every);
}
