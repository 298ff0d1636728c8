import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import type { BeltSource, FixedSource, MixSource, Plan, RunSource, SheetSource } from '../plan/types.ts';
import type { Watcher } from './positions.ts';
import { type CardReading, label, type PackReader, type ReadPack } from './positions.ts';
import { type Check, Counter, newCheck, recordBreach, type SeenPack, type Tally } from './tally.ts';

/** Sorts the cards of packs back into the streams that belts and cubes dealt, and follows each. */
export function watchStreams(plan: Plan, tally: Tally): Watcher {
  const { checks } = tally;
  const supplies = plan.sources.map((source) =>
    source.kind === 'cube' && !source.refill ? followSupply(plan, source, checks) : undefined,
  );
  const streams = plan.sources.map((source): Follower[] => {
    if (source.kind !== 'belt') return [];
    const { name, entries } = source;
    const copies = entries.map((entry) => entry.copies);
    const fairness = followFairness(name, copies, (at) => label(plan.cards[entries[at]!.card]!), checks);
    return [...followSpacing(plan, source, checks), ...followCoverage(plan, source, checks), fairness];
  });
  const forget = (source: number) => {
    for (const follower of streams[source]!) follower.forget();
  };
  const restart = (newRun: boolean) => {
    for (const source of streams.keys()) forget(source);
    if (newRun) for (const supply of supplies) supply?.forget();
  };
  const see = ({ seen, readings, ordered }: ReadPack) => {
    if (!ordered) restart(false);
    for (const { source, entry, matches } of readings) {
      if (entry >= 0) {
        supplies[source]?.take(entry, seen);
        if (ordered) for (const follower of streams[source]!) follower.take(entry, seen);
      } else if (ordered) {
        for (const { route } of matches) forget(route.source);
        if (source < 0) tally.unknownSources++;
      }
    }
  };
  return { see, restart };
}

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

/** Follows the choices of each mix that promises more than chance. */
export function watchMixes(plan: Plan, places: PackReader, checks: Check[]): Watcher {
  const mixes = plan.sources.map((mix) => {
    if (mix.kind !== 'mix') return undefined;
    const nameOf = (option: number) => plan.sources[mix.options[option]!.source]!.name;
    const whole =
      mix.per === 'slot'
        ? newCheck(checks, 'rotation', mix.name, 'one source fills the whole slot')
        : undefined;
    return { follower: followChoices(mix, plan.box, nameOf, checks), whole, nameOf, slot: -1, option: -1 };
  });
  let slotsSeen = 0;
  const restart = () => {
    for (const mix of mixes) mix?.follower?.forget();
  };
  const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
    if (!ordered) return restart();
    for (const { slot, start } of places.shapes[layouts[0]!]!.slots) {
      slotsSeen++;
      for (let at = start; at < start + slot.count; at++) {
        for (const [index, option] of readings[at]!.choices) {
          const mix = mixes[index]!;
          if (option < 0) mix.follower?.forget();
          else if (!mix.whole || mix.slot !== slotsSeen) {
            [mix.slot, mix.option] = [slotsSeen, option];
            mix.follower?.take(option, seen);
            if (mix.whole) mix.whole.checked++;
          } else if (option !== mix.option) {
            recordBreach(
              mix.whole,
              seen,
              `${slot.name} has cards of both ${mix.nameOf(mix.option)} and ${mix.nameOf(option)}`,
            );
          }
        }
      }
    }
  };
  return { see, restart };
}

function followChoices(
  mix: MixSource,
  box: number,
  nameOf: (option: number) => string,
  checks: Check[],
): Follower | undefined {
  const weights = mix.options.map(({ weight }) => weight);
  if (mix.by === 'belt') return followFairness(mix.name, weights, nameOf, checks);
  if (mix.by === 'turn') return followTurns(mix.name, weights, nameOf, checks);
  return mix.by === 'box' ? followBoxes(mix.name, weights, box, nameOf, checks) : undefined;
}

/** In a rotation, every stretch as long as the weights' sum holds each option as often as its weight. */
function followTurns(
  name: string,
  weights: number[],
  nameOf: (option: number) => string,
  checks: Check[],
): Follower {
  const check = newCheck(checks, 'rotation', name, 'its sources take turns');
  const period = sum(weights);
  const counts = weights.map(() => 0);
  const recent: number[] = [];
  let turns = 0;
  return {
    take(option, pack) {
      if (turns >= period) counts[recent[turns % period]!]!--;
      recent[turns++ % period] = option;
      check.checked++;
      if (++counts[option]! > weights[option]!)
        recordBreach(check, pack, `${nameOf(option)} came out of turn`);
    },
    forget() {
      counts.fill(0);
      turns = 0;
    },
  };
}

/** A box has as many choices as the weights add up to, so no count can be short unless another is over. */
function followBoxes(
  name: string,
  weights: number[],
  box: number,
  nameOf: (option: number) => string,
  checks: Check[],
): Follower {
  const check = newCheck(checks, 'rotation', name, `exact counts in each box of ${box}`);
  const counts = weights.map(() => 0);
  let current = -1;
  return {
    take(option, pack) {
      const number = Math.ceil(pack.pack / box);
      if (number !== current) counts.fill(0);
      current = number;
      check.checked++;
      if (++counts[option]! > weights[option]!) {
        recordBreach(check, pack, `box ${number} has more than ${weights[option]} of ${nameOf(option)}`);
      }
    },
    forget: () => counts.fill(0),
  };
}

/** Where a reader of the printed sheet may be: at an entry, so many rows down a stripe of some height. */
interface Cursor {
  entry: number;
  row: number;
  height: number;
}

/** Checks that print runs and fixed contents come in their printed order, by keeping every place they could be at. */
export function watchPrintRuns(plan: Plan, places: PackReader, checks: Check[]): Watcher[] {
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
      for (const { slot, start } of places.shapes[layouts[0]!]!.slots) {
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

/** Down the stripe's column, then to the top of the next column, and from the last to a new stripe below. */
function after(source: RunSource | FixedSource, { entry, row, height }: Cursor): Cursor[] {
  const { length } = source.entries;
  const wrap = (at: number) => ((at % length) + length) % length;
  const columns = (source.kind === 'run' && source.stripes?.columns) || length;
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
