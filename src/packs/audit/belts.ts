import type { Card } from '../card.ts';
import type { BeltSource, Plan, SheetSource } from '../plan/types.ts';
import { Counter } from './counter.ts';
import { label } from './places.ts';
import { type Check, newCheck, recordBreach, type SeenPack } from './tally.ts';

/** Watches what one source deals, in order. */
export interface Follower {
  take(entry: number, pack: SeenPack): void;
  /** A new run starts, or some of the source's cards went unseen. */
  forget(): void;
}

export function hasAspect({ aspects }: Card, aspect: string): boolean {
  const wanted = aspect.toLowerCase();
  return aspects.length === 0 ? wanted === 'neutral' : aspects.some((own) => own.toLowerCase() === wanted);
}

export function followSpacing(
  { cards }: Plan,
  { name, entries, windows }: BeltSource,
  checks: Check[],
): Follower[] {
  const widest = windows.reduce((most, window) => Math.max(most, window), 0);
  if (widest === 0) return [];
  const narrowest = windows.reduce((least, window) => Math.min(least, window));
  const span = narrowest === widest ? widest : `${narrowest} to ${widest}`;
  const check = newCheck(checks, 'spacing', name, `no card recurs within ${span}`);
  const lastSeen = new Float64Array(entries.length).fill(-Infinity);
  let clock = 0;
  const take = (entry: number, pack: SeenPack) => {
    const gap = ++clock - lastSeen[entry]!;
    lastSeen[entry] = clock;
    check.checked++;
    if (gap <= windows[entry]!)
      recordBreach(check, pack, `${label(cards[entries[entry]!.card]!)} came again ${gap} cards on`);
  };
  return [
    {
      take,
      forget: () => {
        clock += widest;
      },
    },
  ];
}

export function followCoverage(
  { cards }: Plan,
  { name, entries, cover }: BeltSource,
  checks: Check[],
): Follower[] {
  return cover.map(({ aspect, every }) => {
    const check = newCheck(checks, 'coverage', name, `${aspect} in every ${every}`);
    const holds = entries.map(({ card }) => hasAspect(cards[card]!, aspect));
    let [seen, without] = [0, 0];
    return {
      take(entry, pack) {
        without = holds[entry] ? 0 : without + 1;
        if (++seen >= every) check.checked++;
        if (without >= every) recordBreach(check, pack, `${without} cards in a row had no ${aspect}`);
      },
      forget() {
        [seen, without] = [0, 0];
      },
    };
  });
}

/**
 * Any stretch of a belt is the end of one boot, some whole boots and the start of another. So nothing has come
 * more than two boots' worth ahead of what has come least.
 */
export function followFairness(
  subject: string,
  copies: number[],
  nameOf: (item: number) => string,
  checks: Check[],
): Follower {
  const promise = copies.every((count) => count === 1)
    ? 'counts differ by at most 2'
    : 'counts stay within 2 boots of each other';
  const check = newCheck(checks, 'fairness', subject, promise);
  const counts = new Counter(copies.length);
  let [boots, behind] = [0, copies.length];
  const isBehind = (item: number) => counts.of[item]! < (boots + 1) * copies[item]!;
  const forget = () => {
    counts.clear();
    [boots, behind] = [0, copies.length];
  };
  const take = (item: number, pack: SeenPack) => {
    const count = counts.add(item);
    check.checked++;
    if (count === (boots + 1) * copies[item]!) behind--;
    while (behind === 0) {
      boots++;
      for (let other = 0; other < copies.length; other++) if (isBehind(other)) behind++;
    }
    if (count <= (boots + 2) * copies[item]!) return;
    const least = copies.findIndex((_, other) => isBehind(other));
    recordBreach(
      check,
      pack,
      `${nameOf(item)} had come ${count} times, and ${nameOf(least)} only ${counts.of[least]}`,
    );
    // One lost card is one breach, not one for every card after it.
    forget();
  };
  return { take, forget };
}

export function followSupply({ cards }: Plan, { name, entries }: SheetSource, checks: Check[]): Follower {
  const check = newCheck(checks, 'supply', name, 'no more copies than the cube holds');
  const counts = new Counter(entries.length);
  const take = (at: number, pack: SeenPack) => {
    const { card, copies } = entries[at]!;
    const count = counts.add(at);
    check.checked++;
    if (count > copies) recordBreach(check, pack, `${label(cards[card]!)} came ${count} times, of ${copies}`);
  };
  return { take, forget: () => counts.clear() };
}
