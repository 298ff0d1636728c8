/** Checks the order in which cards come over a run: belts, cubes, droughts and print runs. */
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import type { BeltSource, FixedSource, Plan, RunSource, SheetSource } from '../plan/types.ts';
import {
  type CardReading,
  hasAspect,
  label,
  type PackReader,
  type ReadPack,
  type Watcher,
} from './positions.ts';
import { type Check, Counter, newCheck, recordBreach, type SeenPack, type Tally } from './tally.ts';

/** Watches what one source deals or chooses, in order. */
export interface Follower {
  take(item: number, pack: SeenPack): void;
  /** A new run starts, or some of the source's cards went unseen. */
  forget(): void;
}

/** Sorts the cards of packs back into the streams that belts and cubes dealt, and follows each. */
export function watchStreams(plan: Plan, tally: Tally): Watcher {
  const { checks } = tally;
  const cubes = plan.sources.map((source) =>
    source.kind === 'cube' && !source.refill ? followSupply(plan, source, checks) : undefined,
  );
  const belts = plan.sources.map((source) =>
    source.kind === 'belt' ? new BeltFollower(plan, source, checks) : undefined,
  );
  const restart = (newRun: boolean) => {
    for (const belt of belts) belt?.forget();
    if (newRun) for (const cube of cubes) cube?.forget();
  };
  const see = ({ seen, readings, ordered }: ReadPack) => {
    if (!ordered) restart(false);
    for (const { source, entry, matches } of readings) {
      if (entry >= 0) {
        cubes[source]?.take(entry, seen);
        if (ordered) belts[source]?.take(entry, seen);
      } else if (ordered) {
        for (const { route } of matches) belts[route.source]?.forget();
        if (source < 0) tally.unknownSources++;
      }
    }
  };
  return { see, restart };
}

/** Follows a belt's fairness, spacing and coverage. */
class BeltFollower implements Follower {
  private readonly nameOf: (entry: number) => string;
  private readonly fairness: Fairness;
  private readonly spacing: Check | undefined;
  private readonly windows: number[];
  private readonly widestWindow: number;
  /** By entry, the value of `clock` when it last came. */
  private readonly lastSeen: Float64Array;
  private readonly coverage: {
    check: Check;
    aspect: string;
    every: number;
    holds: Uint8Array;
    without: number;
  }[];
  private clock = 0;
  private inARow = 0;

  constructor({ cards }: Plan, { name, entries, windows, cover }: BeltSource, checks: Check[]) {
    this.nameOf = (entry) => label(cards[entries[entry]!.card]!);
    this.fairness = new Fairness(
      name,
      entries.map((entry) => entry.copies),
      this.nameOf,
      checks,
    );
    const widest = windows.reduce((max, window) => Math.max(max, window), 0);
    const narrowest = windows.reduce((min, window) => Math.min(min, window));
    const span = narrowest === widest ? widest : `${narrowest} to ${widest}`;
    this.spacing =
      widest > 0 ? newCheck(checks, 'spacing', name, `no card recurs within ${span}`) : undefined;
    this.windows = windows;
    this.widestWindow = widest;
    this.lastSeen = new Float64Array(entries.length).fill(-Infinity);
    this.coverage = cover.map(({ aspect, every }) => ({
      check: newCheck(checks, 'coverage', name, `${aspect} in every ${every}`),
      aspect,
      every,
      holds: Uint8Array.from(entries, ({ card }) => Number(hasAspect(cards[card]!, aspect))),
      without: 0,
    }));
  }

  take(entry: number, pack: SeenPack): void {
    const { spacing } = this;
    if (spacing) {
      const gap = ++this.clock - this.lastSeen[entry]!;
      this.lastSeen[entry] = this.clock;
      spacing.checked++;
      if (gap <= this.windows[entry]!)
        recordBreach(spacing, pack, `${this.nameOf(entry)} came again ${gap} cards on`);
    }
    this.inARow++;
    for (const rule of this.coverage) {
      rule.without = (rule.without + 1) * (1 - rule.holds[entry]!);
      if (this.inARow >= rule.every) rule.check.checked++;
      if (rule.without >= rule.every)
        recordBreach(rule.check, pack, `${rule.without} cards in a row had no ${rule.aspect}`);
    }
    this.fairness.take(entry, pack);
  }

  forget(): void {
    this.clock += this.widestWindow;
    this.inARow = 0;
    for (const rule of this.coverage) rule.without = 0;
    this.fairness.forget();
  }
}

/**
 * Any stretch of a belt is the end of one boot, some whole boots and the start of another. So nothing has come
 * more than two boots' worth ahead of what has come least.
 */
export class Fairness implements Follower {
  private readonly check: Check;
  private readonly copies: number[];
  private readonly nameOf: (item: number) => string;
  private readonly counts: Counter;
  /** The boots' worth that every item has reached, and how many items have yet to reach one more. */
  private boots = 0;
  private behind: number;

  constructor(subject: string, copies: number[], nameOf: (item: number) => string, checks: Check[]) {
    const promise = copies.every((count) => count === 1)
      ? 'counts differ by at most 2'
      : 'counts stay within 2 boots of each other';
    this.check = newCheck(checks, 'fairness', subject, promise);
    this.copies = copies;
    this.nameOf = nameOf;
    this.counts = new Counter(copies.length);
    this.behind = copies.length;
  }

  take(item: number, pack: SeenPack): void {
    const { copies, counts } = this;
    const count = counts.add(item);
    this.check.checked++;
    this.behind -= Number(count === (this.boots + 1) * copies[item]!);
    while (this.behind === 0) {
      this.boots++;
      for (let other = 0; other < copies.length; other++) this.behind += Number(this.isBehind(other));
    }
    if (count > (this.boots + 2) * copies[item]!) this.report(item, pack);
  }

  forget(): void {
    this.counts.clear();
    this.boots = 0;
    this.behind = this.copies.length;
  }

  private isBehind(item: number): boolean {
    return this.counts.of[item]! < (this.boots + 1) * this.copies[item]!;
  }

  private report(item: number, pack: SeenPack): void {
    const { counts, nameOf } = this;
    const least = this.copies.findIndex((_, other) => this.isBehind(other));
    const message = `${nameOf(item)} had come ${counts.of[item]} times, and ${nameOf(least)} only ${counts.of[least]}`;
    recordBreach(this.check, pack, message);
    // One lost card is one breach, not one for every card after it.
    this.forget();
  }
}

function followSupply({ cards }: Plan, { name, entries }: SheetSource, checks: Check[]): Follower {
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

/** Checks that a cube refills only when it is empty, where none of its rules can make it set cards aside. */
export function watchRefills(plan: Plan, checks: Check[]): Watcher[] {
  const anyAvoids = plan.layouts.some(({ slots }) => slots.some((slot) => slot.avoids));
  return plan.sources.flatMap((cube, index) => {
    if (cube.kind !== 'cube' || !cube.refill || anyAvoids || cube.balance.length > 0 || cube.uniqueBy)
      return [];
    const { entries } = cube;
    const size = sum(entries.map((entry) => entry.copies));
    if (cube.unique && size > entries.length) return [];
    const check = newCheck(checks, 'supply', cube.name, 'every copy is dealt before any comes back');
    const counts = new Counter(entries.length);
    let dealt = 0;
    /** Counting that begins after the first pack may begin part of the way through a pile. */
    let sparePiles = 0;
    let isCounting = false;
    const restart = () => {
      counts.clear();
      dealt = 0;
      isCounting = false;
    };
    const see = ({ seen, readings, layouts }: ReadPack) => {
      if (!isCounting) sparePiles = seen.pack === 1 ? 0 : 1;
      isCounting = true;
      if (layouts.length === 0) return restart();
      for (const { source, entry, matches } of readings) {
        if (entry < 0 && matches.some(({ route }) => route.source === index)) return restart();
        if (source !== index) continue;
        counts.add(entry);
        dealt++;
      }
      // The cards of a slot are shuffled, so only whole packs can be judged.
      const piles = Math.ceil(dealt / size) + sparePiles;
      for (const { source, entry, card } of readings) {
        if (source !== index) continue;
        check.checked++;
        if (counts.of[entry]! <= piles * entries[entry]!.copies) continue;
        recordBreach(
          check,
          seen,
          `${label(plan.cards[card]!)} came ${counts.of[entry]} times in ${dealt} cards`,
        );
        return restart();
      }
    };
    return [{ see, restart }];
  });
}

/** A finite cube whose colours come first may leave one out of a slot only once it has none of it left to give. */
export function watchLastingColours(plan: Plan, reader: PackReader, checks: Check[]): Watcher[] {
  return plan.sources.flatMap((cube, index) => {
    if (cube.kind !== 'cube' || cube.refill || !cube.forcesBalance) return [];
    const { balance } = cube;
    const check = newCheck(checks, 'colours', cube.name, `gives ${balance.join(', ')} while it has them`);
    const coloursOf = plan.cards.map((card) => balance.filter((aspect) => hasAspect(card, aspect)));
    // Namesakes are drawn as one card, so one of them can't be called on for a colour that another lacks.
    const namesakes = groupBy(cube.entries, ({ card }) =>
      cube.uniqueBy === 'name' ? plan.cards[card]!.name : card,
    );
    const onlyColour = new Map<number, string>();
    for (const same of namesakes.values()) {
      const [aspect, ...others] = new Set(same.map(({ card }) => coloursOf[card]!.join()));
      if (others.length === 0) for (const { card } of same) onlyColour.set(card, aspect!);
    }
    /** For each colour that a slot has lacked: its pack, and the names in it, which the slot may have had to avoid. */
    const lacked = new Map<string, { pack: number; names: Set<string> }>();
    const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
      if (!ordered) return;
      for (const { slot, start } of reader.layouts[layouts[0]!]!.slots) {
        const inSlot = readings.slice(start, start + slot.count);
        const given = inSlot.filter(({ source }) => source === index);
        for (const { card } of given) {
          const aspect = onlyColour.get(card) ?? '';
          const earlier = lacked.get(aspect);
          if (!earlier || earlier.names.has(plan.cards[card]!.name)) continue;
          recordBreach(
            check,
            seen,
            `pack ${earlier.pack} had no ${aspect} card, though ${label(plan.cards[card]!)} was left`,
          );
          lacked.delete(aspect);
        }
        if (given.length < balance.length) continue;
        check.checked++;
        for (const aspect of balance) {
          if (lacked.has(aspect) || inSlot.some(({ card }) => coloursOf[card]!.includes(aspect))) continue;
          lacked.set(aspect, {
            pack: seen.pack,
            names: new Set(readings.map(({ card }) => plan.cards[card]!.name)),
          });
        }
      }
    };
    return [{ see, restart: (newRun: boolean) => newRun && lacked.clear() }];
  });
}

/** Checks the longest waits that the odds state, by card. */
export function watchDroughts(plan: Plan, droughts: (number | null)[], checks: Check[]): Watcher[] {
  const bounded = droughts.flatMap((drought, card) => (drought === null ? [] : [card]));
  if (bounded.length === 0) return [];
  const check = newCheck(checks, 'drought', 'pack', 'no card stays away longer than the odds state');
  const limits = Float64Array.from(droughts, (drought) => drought ?? Infinity);
  const lastSeen = new Float64Array(plan.cards.length);
  const shortest = bounded.reduce((min, card) => Math.min(min, limits[card]!), Infinity);
  let [clock, start] = [0, 0];
  let latest: SeenPack | undefined;
  const report = (card: number, wait: number) =>
    recordBreach(
      check,
      latest!,
      `${label(plan.cards[card]!)} stayed away for ${wait} packs, not at most ${limits[card]}`,
    );
  const judge = (card: number, until: number) => {
    const wait = until - Math.max(start, lastSeen[card]!);
    if (wait > limits[card]!) report(card, wait);
  };
  const see = ({ seen, readings }: ReadPack) => {
    latest = seen;
    if (++clock - start > shortest) check.checked++;
    const now = clock;
    for (const { card } of readings) {
      if (card < 0) continue;
      if (now - lastSeen[card]! > limits[card]!) judge(card, now - 1);
      lastSeen[card] = now;
    }
  };
  const restart = () => {
    if (clock - start > shortest) for (const card of bounded) judge(card, clock);
    start = clock;
  };
  return [{ see, restart }];
}

/** Where a reader of the printed sheet may be: at an entry, so many rows down a stripe of some height. */
interface Cursor {
  entry: number;
  row: number;
  height: number;
}

/** Checks that print runs and fixed contents come in their printed order, by keeping every place they could be at. */
export function watchPrintRuns(plan: Plan, reader: PackReader, checks: Check[]): Watcher[] {
  return plan.sources.flatMap((source, index) => {
    if (source.kind !== 'run' && source.kind !== 'fixed') return [];
    const check = newCheck(
      checks,
      'order',
      source.name,
      source.kind === 'run' ? 'cards follow the printed order' : 'the same cards every time',
    );
    const carriesOn = source.kind === 'run' && source.start === 'once';
    /** Undefined where the next card starts afresh; null where some cards went unseen. */
    let cursors: Cursor[] | undefined | null = null;
    const restart = () => {
      cursors = null;
    };
    const advance = (reading: CardReading): Cursor[] => {
      const entries = new Set(reading.matches.map(({ entry }) => entry));
      if (cursors)
        return distinct(
          cursors.flatMap((cursor) => after(source, cursor)).filter(({ entry }) => entries.has(entry)),
        );
      const starts = [...entries].filter((entry) => cursors === null || mayStartAt(source, entry));
      return starts.flatMap((entry) => cursorsAt(source, entry));
    };
    const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
      if (!ordered) return restart();
      for (const { slot, start } of reader.layouts[layouts[0]!]!.slots) {
        if (!carriesOn) cursors = undefined;
        for (const reading of readings.slice(start, start + slot.count)) {
          if (reading.source !== index) {
            if (reading.matches.some(({ route }) => route.source === index)) restart();
            continue;
          }
          check.checked++;
          cursors = advance(reading);
          if (cursors.length > 0) continue;
          recordBreach(check, seen, `${label(plan.cards[reading.card]!)} is out of order in ${slot.name}`);
          restart();
        }
      }
    };
    return [{ see, restart }];
  });
}

function mayStartAt(source: RunSource | FixedSource, entry: number): boolean {
  return source.kind === 'fixed' ? entry === 0 : source.stripes !== undefined || entry % source.step === 0;
}

function heightsOf(source: RunSource | FixedSource): number[] {
  return (source.kind === 'run' && source.stripes?.heights.map(({ rows }) => rows)) || [1];
}

function cursorsAt(source: RunSource | FixedSource, entry: number): Cursor[] {
  return heightsOf(source).flatMap((height) =>
    Array.from({ length: height }, (_, row) => ({ entry, row, height })),
  );
}

/** Where the next card may be. The gap in a short last row is passed over. */
function after(source: RunSource | FixedSource, cursor: Cursor): Cursor[] {
  const found: Cursor[] = [];
  for (const ahead = step(source, cursor); ahead.length > 0; ) {
    const next = ahead.pop()!;
    if (next.entry < source.entries.length) found.push(next);
    else ahead.push(...step(source, next));
  }
  return found;
}

/** Down the stripe's column, then to the top of the next column, and from the last to a new stripe below. */
function step(source: RunSource | FixedSource, { entry, row, height }: Cursor): Cursor[] {
  const columns = (source.kind === 'run' && source.stripes?.columns) || source.entries.length;
  const length = Math.ceil(source.entries.length / columns) * columns;
  const wrap = (at: number) => ((at % length) + length) % length;
  if (row + 1 < height) return [{ entry: wrap(entry + columns), row: row + 1, height }];
  if ((entry + 1) % columns > 0) return [{ entry: wrap(entry + 1 - row * columns), row: 0, height }];
  return heightsOf(source).map((next) => ({ entry: wrap(entry + 1), row: 0, height: next }));
}

function distinct(cursors: Cursor[]): Cursor[] {
  if (cursors.length < 2) return cursors;
  return [
    ...new Map(cursors.map((cursor) => [`${cursor.entry} ${cursor.row} ${cursor.height}`, cursor])).values(),
  ];
}
