/**
 * The checker passes each pack to a watcher for every promise of a plan. The promises about a single pack are here; those
 * about a run are in `sequences.ts` and `choices.ts`.
 */
import type { Odds } from '../odds/odds.ts';
import type { CardSource, Plan, SheetSource } from '../plan/types.ts';
import { watchBags, watchMixes, watchOccurrences, watchUpgradeBelts } from './choices.ts';
import { cellsOf, newCounts, watchCounts } from './frequencies.ts';
import {
  type CardReading,
  explainMisfit,
  hasAspect,
  type LayoutPositions,
  label,
  type PackReader,
  type Position,
  type ReadPack,
  readerOf,
  readPack,
  roundOf,
  type Watcher,
} from './positions.ts';
import {
  watchDroughts,
  watchLastingColours,
  watchPrintRuns,
  watchRefills,
  watchStreams,
} from './sequences.ts';
import { type Check, Counter, newCheck, recordBreach, type SeenPack, type Tally } from './tally.ts';

interface Checker {
  add(pack: SeenPack): void;
  finish(): Tally;
}

/**
 * Checks packs against every promise of a plan. It reads only the plan's data and the packs, and shares no code
 * with what dealt them. The packs of a run must come together. Without `ordered`, neither the cards of a pack
 * nor the packs of a run are taken to be in the order dealt.
 */
export function createChecker(plan: Plan, odds: Odds, ordered = true): Checker {
  const reader = readerOf(plan);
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
    ...watchRepeats(plan, reader, checks),
    ...watchTwins(plan, reader, checks),
    ...watchColours(plan, reader, checks),
    ...watchDroughts(
      plan,
      plan.cards.map(({ id }) => droughts.get(id) ?? null),
      checks,
    ),
    watchStreams(plan, tally),
    ...watchRefills(plan, checks),
    ...watchLastingColours(plan, reader, checks),
    watchMixes(plan, reader, checks),
    ...watchUpgradeBelts(reader, checks),
    ...watchBags(plan, ordered, checks),
    ...watchPrintRuns(plan, reader, checks),
    ...watchOccurrences(plan, reader, tally.occurrences),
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
    const pack = readPack(reader, seen, allowed, ordered);
    tally.packs++;
    tally.rounds[round]!++;
    contents.checked++;
    if (pack.layouts.length === 0)
      recordBreach(contents, seen, explainMisfit(plan, reader, pack, allowed, ordered));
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
function watchRepeats(plan: Plan, reader: PackReader, checks: Check[]): Watcher[] {
  const isUnique = (source: Plan['sources'][number]) => 'unique' in source && source.unique;
  const forbids = (source: Plan['sources'][number]) => source.kind === 'belt' || isUnique(source);
  if (!plan.unique && plan.uniqueSlots.length === 0 && !plan.sources.some(forbids)) return [];
  const check = newCheck(
    checks,
    'repeats',
    'pack',
    plan.unique ? 'no card twice' : 'no card twice from one belt or sheet',
  );
  const reach = reader.layouts.map((layout) => plan.sources.map((_, source) => reachOf(layout, source)));
  /** By card, the count of packs checked when it last came. */
  const lastIn = new Float64Array(plan.cards.length);

  const maxCopies = (layout: number, index: number, entry: number): number => {
    const source = plan.sources[index] as CardSource;
    const { draws, slots } = reach[layout]![index]!;
    if (source.kind === 'belt') return Math.ceil(draws / (source.windows[entry]! + 1));
    return isUnique(source) ? slots : draws;
  };
  const isAllowed = (same: CardReading[], layout: number): boolean => {
    const origins = new Map<number, number>();
    for (const { matches } of same) {
      for (const { route, entry } of matches)
        origins.set(entry * plan.sources.length + route.source, maxCopies(layout, route.source, entry));
    }
    let max = 0;
    for (const allowed of origins.values()) max += allowed;
    return same.length <= max;
  };
  const repeatInSlot = ({ readings, layouts }: ReadPack, card: number): boolean =>
    reader.layouts[layouts[0]!]!.slots.some(({ slot, start }) => {
      const same = readings
        .slice(start, start + slot.count)
        .filter((one) => one.card === card && one.entry >= 0);
      return same.some(
        ({ source, entry }, at) =>
          isUnique(plan.sources[source]!) &&
          same.findIndex((one) => one.source === source && one.entry === entry) < at,
      );
    });
  const isBreach = (pack: ReadPack, card: number): boolean => {
    if (plan.unique) return true;
    const same = pack.readings.filter((one) => one.card === card);
    const inSlots = (name: string) =>
      same.filter(({ matches }) => matches.every(({ route }) => route.slot.name === name));
    if (plan.uniqueSlots.some((name) => inSlots(name).length > 1)) return true;
    if (same.every(({ source }, at) => source >= 0 && same.findIndex((one) => one.source === source) === at))
      return false;
    return (
      !pack.layouts.some((layout) => isAllowed(same, layout)) || (pack.ordered && repeatInSlot(pack, card))
    );
  };

  const see = (pack: ReadPack) => {
    if (pack.layouts.length === 0) return;
    const now = ++check.checked;
    for (const { card } of pack.readings) {
      if (lastIn[card] === now && isBreach(pack, card))
        return recordBreach(check, pack.seen, `${label(plan.cards[card]!)} is repeated`);
      lastIn[card] = now;
    }
  };
  return [{ see }];
}

/** The most cards that a source can give a pack, and in how many slots. */
function reachOf({ positions, slots }: LayoutPositions, source: number): { draws: number; slots: number } {
  const reaches = ({ routes }: Position) => routes.some((route) => route.source === source);
  return {
    draws: positions.filter(reaches).length,
    slots: slots.filter(({ slot, start }) => positions.slice(start, start + slot.count).some(reaches)).length,
  };
}

/** Checks that a source with `uniqueBy` gives a slot no two printings of a card, or no two cards of a name. */
function watchTwins(plan: Plan, reader: PackReader, checks: Check[]): Watcher[] {
  return plan.sources.flatMap((source, index) => {
    const { name, uniqueBy } = source as Partial<SheetSource>;
    if (!uniqueBy) return [];
    const check = newCheck(checks, 'repeats', name!, `no ${uniqueBy} twice in a slot`);
    const titles = plan.cards.map((card) =>
      uniqueBy === 'card' ? card.id : `${card.name}\n${card.subtitle ?? ''}`,
    );
    const firstWithTitle = new Map(titles.map((title, card) => [title, card] as const).reverse());
    const kindOf = titles.map((title) => firstWithTitle.get(title)!);
    const slotCounts = reader.layouts.map((layout) => reachOf(layout, index).slots);
    const counts = new Counter(plan.cards.length);

    const checkRange = ({ seen, readings }: ReadPack, from: number, to: number, max: number) => {
      counts.clear();
      for (let at = from; at < to; at++) {
        const { source: dealtBy, card } = readings[at]!;
        if (dealtBy === index && counts.add(kindOf[card]!) > max)
          recordBreach(check, seen, `${label(plan.cards[card]!)} repeats a ${uniqueBy}`);
      }
    };
    const see = (pack: ReadPack) => {
      const slots = pack.layouts.reduce((max, layout) => Math.max(max, slotCounts[layout]!), 0);
      if (slots === 0) return;
      check.checked++;
      if (!pack.ordered) return checkRange(pack, 0, pack.readings.length, slots);
      for (const { slot, start } of reader.layouts[pack.layouts[0]!]!.slots)
        checkRange(pack, start, start + slot.count, 1);
    };
    return [{ see }];
  });
}

interface ColourPromise {
  aspect: string;
  /** By card. */
  holds: boolean[];
  /** The slot or belt that must hold it, and where its cards stand. */
  owner: string;
  positions: number[];
}

/** Checks the colours that each pack is sure of, through a belt's coverage or a sheet's balance. */
function watchColours(plan: Plan, reader: PackReader, checks: Check[]): Watcher[] {
  const holders = new Map<string, boolean[]>();
  const promise = (aspect: string, owner: string, positions: number[]): ColourPromise => {
    if (!holders.has(aspect))
      holders.set(
        aspect,
        plan.cards.map((card) => hasAspect(card, aspect)),
      );
    return { aspect, holds: holders.get(aspect)!, owner, positions };
  };
  const promises = reader.layouts.map((layout) => [
    ...layout.slots.flatMap(({ slot, start }) => {
      const positions = Array.from({ length: slot.count }, (_, at) => start + at);
      return slot.balance.map((aspect) => promise(aspect, slot.name, positions));
    }),
    ...plan.sources.flatMap((belt, index) => {
      if (belt.kind !== 'belt') return [];
      const sure = layout.positions.filter(({ routes }) =>
        routes.every(({ source }) => source === index),
      ).length;
      const positions = layout.positions.flatMap(({ routes }, at) =>
        routes.some(({ source }) => source === index) ? [at] : [],
      );
      return belt.cover
        .filter(({ every }) => every <= sure)
        .map(({ aspect }) => promise(aspect, belt.name, positions));
    }),
  ]);
  if (holders.size === 0) return [];
  const check = newCheck(checks, 'colours', 'pack', `holds ${[...holders.keys()].join(', ')}`);

  const isKept = (
    { seen, readings, ordered }: ReadPack,
    layout: number,
    { holds, positions }: ColourPromise,
  ) => {
    if (ordered) {
      for (const at of positions) if (holds[readings[at]!.card]) return true;
      return false;
    }
    const couldStand = (card: number, at: number) =>
      reader.read(reader.layouts[layout]!.positions[at]!, seen.cards[card]!).matches.length > 0;
    return readings.some(({ card }, index) => holds[card] && positions.some((at) => couldStand(index, at)));
  };
  const see = (pack: ReadPack) => {
    if (pack.layouts.length === 0) return;
    check.checked++;
    let broken: ColourPromise | undefined;
    for (const layout of pack.layouts) {
      const unmet = promises[layout]!.find((each) => !isKept(pack, layout, each));
      if (!unmet) return;
      broken ??= unmet;
    }
    recordBreach(check, pack.seen, `no card of ${broken!.owner} is ${broken!.aspect}`);
  };
  return [{ see }];
}
