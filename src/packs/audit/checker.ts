import type { Odds } from '../odds/odds.ts';
import type { CardSource, Plan } from '../plan/types.ts';
import { cellsOf, newCounts, roundOf, watchCounts, watchOccurrences } from './frequencies.ts';
import type { Watcher } from './positions.ts';
import {
  type CardReading,
  explainMisfit,
  type LayoutPositions,
  label,
  PackReader,
  type Position,
  type ReadPack,
  readPack,
} from './positions.ts';
import { hasAspect, watchMixes, watchPrintRuns, watchStreams } from './sequences.ts';
import { type Check, Counter, newCheck, recordBreach, type SeenPack, type Tally } from './tally.ts';

export interface Checker {
  add(pack: SeenPack): void;
  finish(): Tally;
}

/**
 * Checks packs against every promise of a plan. It reads only the plan's data and the packs, and shares no code
 * with what dealt them. The packs of a run must come together. Without `ordered`, neither the cards of a pack
 * nor the packs of a run are taken to be in the order dealt.
 */
export function createChecker(plan: Plan, odds: Odds, ordered = true): Checker {
  const places = new PackReader(plan);
  const cells = cellsOf(plan);
  const tally: Tally = {
    packs: 0,
    runs: 0,
    runLengthSquares: 0,
    rounds: plan.rounds.map(() => 0),
    unknownVariants: 0,
    unknownSources: 0,
    gaps: 0,
    ordered,
    checks: [],
    occurrences: [],
    counts: newCounts(cells),
  };
  const { checks } = tally;
  const contents = newCheck(checks, 'contents', 'pack', 'the right cards in the right slots');
  const droughts = new Map(odds.cards.map(({ id, drought }) => [id, drought]));
  const watchers = [
    ...watchRepeats(plan, places, checks),
    ...watchColours(plan, places, checks),
    ...watchDroughts(
      plan,
      plan.cards.map(({ id }) => droughts.get(id) ?? null),
      checks,
    ),
    watchStreams(plan, tally),
    watchMixes(plan, places, checks),
    ...watchPrintRuns(plan, places, checks),
    ...watchOccurrences(plan, places, tally.occurrences),
    watchCounts(cells, tally),
  ];
  const restart = (newRun: boolean) => {
    for (const watcher of watchers) watcher.restart?.(newRun);
  };
  const allowedByRound = plan.rounds.map((weights) =>
    weights.flatMap((weight, layout) => (weight > 0 ? [layout] : [])),
  );

  let last: SeenPack | undefined;
  const add = (seen: SeenPack) => {
    if (seen.run !== last?.run || seen.pack <= last.pack) restart(true);
    else if (!ordered || seen.pack !== last.pack + 1) {
      if (ordered) tally.gaps++;
      restart(false);
    }
    last = seen;
    const round = roundOf(plan, seen.pack);
    const allowed = allowedByRound[round]!;
    const pack = readPack(places, seen, allowed, ordered);
    tally.packs++;
    tally.rounds[round]!++;
    contents.checked++;
    if (pack.layouts.length === 0)
      recordBreach(contents, seen, explainMisfit(plan, places, pack, allowed, ordered));
    for (const watcher of watchers) watcher.see(pack);
  };
  const finish = () => {
    restart(true);
    return tally;
  };
  return { add, finish };
}

export function tallyPacks(plan: Plan, odds: Odds, packs: Iterable<SeenPack>): Tally {
  const checker = createChecker(plan, odds);
  for (const pack of packs) checker.add(pack);
  return checker.finish();
}

/** Checks that no card comes more often in one pack than the sources that could have dealt it allow. */
export function watchRepeats(plan: Plan, places: PackReader, checks: Check[]): Watcher[] {
  const forbids = (source: Plan['sources'][number]) =>
    source.kind === 'belt' || ('unique' in source && source.unique);
  if (!plan.unique && plan.uniqueSlots.length === 0 && !plan.sources.some(forbids)) return [];
  const check = newCheck(
    checks,
    'repeats',
    'pack',
    plan.unique ? 'no card twice' : 'no card twice from one belt or sheet',
  );
  const reach = places.shapes.map((shape) => plan.sources.map((_, source) => reachOf(shape, source)));
  const copies = new Counter(plan.cards.length);

  const mostCopies = (layout: number, index: number, entry: number): number => {
    const source = plan.sources[index] as CardSource;
    const { draws, slots } = reach[layout]![index]!;
    if (source.kind === 'belt') return Math.ceil(draws / (source.windows[entry]! + 1));
    return 'unique' in source && source.unique ? slots : draws;
  };
  const isAllowed = (twins: CardReading[], layout: number): boolean => {
    const origins = new Map<number, number>();
    for (const { matches } of twins) {
      for (const { route, entry } of matches)
        origins.set(entry * plan.sources.length + route.source, mostCopies(layout, route.source, entry));
    }
    let most = 0;
    for (const allowed of origins.values()) most += allowed;
    return twins.length <= most;
  };
  const repeatInSlot = ({ readings, layouts }: ReadPack, card: number): boolean =>
    places.shapes[layouts[0]!]!.slots.some(({ slot, start }) => {
      const twins = readings
        .slice(start, start + slot.count)
        .filter((one) => one.card === card && one.entry >= 0);
      return twins.some(({ source, entry }, at) => {
        const planned = plan.sources[source]!;
        return (
          'unique' in planned &&
          planned.unique &&
          twins.findIndex((one) => one.source === source && one.entry === entry) < at
        );
      });
    });
  const isBreach = (pack: ReadPack, card: number): boolean => {
    const twins = pack.readings.filter((one) => one.card === card);
    const inUniqueSlots = twins.filter(({ matches }) =>
      matches.every(({ route }) => plan.uniqueSlots.includes(route.slot.name)),
    );
    return (
      plan.unique ||
      inUniqueSlots.length > 1 ||
      !pack.layouts.some((layout) => isAllowed(twins, layout)) ||
      (pack.ordered && repeatInSlot(pack, card))
    );
  };

  const see = (pack: ReadPack) => {
    if (pack.layouts.length === 0) return;
    check.checked++;
    copies.clear();
    for (const { card } of pack.readings) {
      if (copies.add(card) !== 2 || !isBreach(pack, card)) continue;
      return recordBreach(check, pack.seen, `${label(plan.cards[card]!)} is repeated`);
    }
  };
  return [{ see }];
}

/** The most cards that a source can give a pack, and in how many slots. */
function reachOf({ places, slots }: LayoutPositions, source: number): { draws: number; slots: number } {
  const reaches = ({ routes }: Position) => routes.some((route) => route.source === source);
  return {
    draws: places.filter(reaches).length,
    slots: slots.filter(({ slot, start }) => places.slice(start, start + slot.count).some(reaches)).length,
  };
}

interface Demand {
  aspect: string;
  /** By card. */
  holds: boolean[];
  /** The slot or belt that must hold it, and where its cards stand. */
  owner: string;
  positions: number[];
}

/** Checks the colours that each pack is sure of, through a belt's coverage or a sheet's balance. */
export function watchColours(plan: Plan, places: PackReader, checks: Check[]): Watcher[] {
  const holders = new Map<string, boolean[]>();
  const demand = (aspect: string, owner: string, positions: number[]): Demand => {
    if (!holders.has(aspect))
      holders.set(
        aspect,
        plan.cards.map((card) => hasAspect(card, aspect)),
      );
    return { aspect, holds: holders.get(aspect)!, owner, positions };
  };
  const demands = places.shapes.map((shape) => [
    ...shape.slots.flatMap(({ slot, start }) => {
      const positions = Array.from({ length: slot.count }, (_, at) => start + at);
      return slot.balance.map((aspect) => demand(aspect, slot.name, positions));
    }),
    ...plan.sources.flatMap((belt, index) => {
      if (belt.kind !== 'belt') return [];
      const sure = shape.places.filter(({ routes }) => routes.every(({ source }) => source === index)).length;
      const positions = shape.places.flatMap(({ routes }, at) =>
        routes.some(({ source }) => source === index) ? [at] : [],
      );
      return belt.cover
        .filter(({ every }) => every <= sure)
        .map(({ aspect }) => demand(aspect, belt.name, positions));
    }),
  ]);
  if (holders.size === 0) return [];
  const check = newCheck(checks, 'colours', 'pack', `holds ${[...holders.keys()].join(', ')}`);

  const unmet = ({ seen, readings, ordered }: ReadPack, layout: number): Demand | undefined =>
    demands[layout]!.find(({ holds, positions }) => {
      if (ordered) return !positions.some((at) => holds[readings[at]!.card]);
      const couldStand = (card: number, at: number) =>
        places.read(places.shapes[layout]!.places[at]!, seen.cards[card]!).matches.length > 0;
      return !readings.some(
        ({ card }, index) => holds[card] && positions.some((at) => couldStand(index, at)),
      );
    });
  const see = (pack: ReadPack) => {
    const [first] = pack.layouts;
    if (first === undefined) return;
    check.checked++;
    if (pack.layouts.some((layout) => !unmet(pack, layout))) return;
    const { aspect, owner } = unmet(pack, first)!;
    recordBreach(check, pack.seen, `no card of ${owner} is ${aspect}`);
  };
  return [{ see }];
}

/** Checks the longest waits that the odds state, by card. */
export function watchDroughts(plan: Plan, droughts: (number | null)[], checks: Check[]): Watcher[] {
  const bounded = droughts.flatMap((drought, card) => (drought === null ? [] : [card]));
  if (bounded.length === 0) return [];
  const check = newCheck(checks, 'drought', 'pack', 'no card stays away longer than the odds state');
  const lastSeen = new Float64Array(plan.cards.length);
  const shortest = bounded.reduce((least, card) => Math.min(least, droughts[card]!), Infinity);
  let [clock, start] = [0, 0];
  let latest: ReadPack | undefined;
  const judge = (card: number, until: number) => {
    const wait = until - Math.max(start, lastSeen[card]!);
    if (wait > (droughts[card] ?? Infinity)) {
      recordBreach(
        check,
        latest!.seen,
        `${label(plan.cards[card]!)} stayed away for ${wait} packs, not at most ${droughts[card]}`,
      );
    }
  };
  const see = (pack: ReadPack) => {
    latest = pack;
    if (++clock - start > shortest) check.checked++;
    for (const { card } of pack.readings) {
      if (card < 0) continue;
      judge(card, clock - 1);
      lastSeen[card] = clock;
    }
  };
  const restart = () => {
    if (clock - start > shortest) for (const card of bounded) judge(card, clock);
    start = clock;
  };
  return [{ see, restart }];
}
