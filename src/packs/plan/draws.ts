/** What follows from a plan by arithmetic: how often each layout comes, and how many cards each source gives to a slot or a pack. */
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import { fullName } from '../finder.ts';
import type { CardSource, Entry, Plan, PlannedSlot, PlannedUpgrade, SheetSource } from './types.ts';

type Outline = Pick<Plan, 'sources' | 'layouts' | 'rounds'>;

export function variantOf(slot: PlannedSlot, entry: Entry, upgrade: PlannedUpgrade | undefined): string {
  return upgrade?.variant ?? entry.variant ?? slot.variant;
}

/** The round of a run's pack. Packs count from 1, and rounds from 0. */
export function roundOf({ rounds, seats }: Plan, pack: number): number {
  return Math.floor((pack - 1) / seats) % rounds.length;
}

/** How many of a run's first packs are in each round. */
export function packsByRound({ rounds, seats }: Plan, packs: number): number[] {
  const cycle = rounds.length * seats;
  const inWholeCycles = Math.floor(packs / cycle) * seats;
  return rounds.map(
    (_, round) => inWholeCycles + Math.max(0, Math.min(seats, (packs % cycle) - round * seats)),
  );
}

/** The share of packs that have each layout, given the packs in each round; by default, equally many. */
export function layoutShares({ layouts, rounds }: Outline, packs = rounds.map(() => 1)): number[] {
  const totals = rounds.map(sum);
  return layouts.map(
    (_, layout) =>
      sum(rounds.map((weights, at) => (packs[at]! * weights[layout]!) / totals[at]!)) / sum(packs),
  );
}

/** A choice other than a mix's that is dealt from shuffled boots: whether an upgrade comes up, or a round's layout. */
export interface ShuffledChoice {
  name: string;
  weights: number[];
  /** A belt is already running when a run starts, whereas a bag starts full. */
  startsAnywhere: boolean;
}

/** The bags of the rounds, if there are any, then the belts of upgrades. */
export function shuffledChoicesOf({ layouts, rounds, layoutsBy }: Plan): ShuffledChoice[] {
  const bags = layoutsBy === 'bag' ? rounds : [];
  const upgrades = layouts.flatMap(({ slots }) => slots.flatMap((slot) => slot.upgrades.flat()));
  const boots = new Map(upgrades.flatMap(({ name, boot }) => (boot ? [[name, boot]] : [])));
  return [
    ...bags.map((weights, round) => ({ name: `round ${round + 1}`, weights, startsAnywhere: false })),
    ...[...boots].map(([name, { hits, length }]) => ({
      name: `upgrade ${name}`,
      weights: [hits, length - hits],
      startsAnywhere: true,
    })),
  ];
}

/** A sheet or cube in which each set of twins, entries that `uniqueBy` counts as the same, is one entry. */
interface MergedSheet extends SheetSource {
  entries: (Entry & { twins: number[] })[];
}

/** `twins` are indexes of the source's own entries. */
export function mergeTwins(source: SheetSource, cards: readonly Card[]): MergedSheet {
  const { uniqueBy, entries, ...rules } = source;
  const keyOf = (at: number) => {
    const { card } = entries[at]!;
    return uniqueBy === 'name' ? fullName(cards[card]!) : uniqueBy === 'card' ? card : at;
  };
  const merged = [...groupBy(entries.keys(), keyOf).values()].map((twins) => ({
    card: entries[twins[0]!]!.card,
    copies: sum(twins.map((at) => entries[at]!.copies)),
    twins,
  }));
  return { ...rules, entries: merged };
}

/** The source as its draws see it. */
export function asDrawn(source: SheetSource, cards: readonly Card[]): SheetSource {
  return source.uniqueBy ? mergeTwins(source, cards) : source;
}

/** The ways that one position can be filled, with their chances; none is zero. */
export function routesAt(slot: PlannedSlot, position: number) {
  const routes: { upgrade: PlannedUpgrade | undefined; source: number; chance: number }[] = [];
  let rest = 1;
  for (const upgrade of slot.upgrades[position]!) {
    routes.push({ upgrade, source: upgrade.source ?? slot.source, chance: rest * upgrade.chance });
    rest *= 1 - upgrade.chance;
  }
  routes.push({ upgrade: undefined, source: slot.source, chance: rest });
  return routes.filter((route) => route.chance > 0);
}

/** The chance that a draw from `first` passes through each source, itself included. */
export function reachedFrom({ sources }: Outline, first: number): Map<number, number> {
  const chances = new Map([[first, 1]]);
  // A mix comes after its options, so going backwards finishes each source before passing its chance on.
  for (let index = first; index >= 0 && sources[first]!.kind === 'mix'; index--) {
    const source = sources[index]!;
    if (source.kind !== 'mix' || !chances.has(index)) continue;
    const total = sum(source.options.map((option) => option.weight));
    for (const option of source.options) {
      chances.set(
        option.source,
        (chances.get(option.source) ?? 0) + (chances.get(index)! * option.weight) / total,
      );
    }
  }
  return chances;
}

export interface Draw {
  index: number;
  source: CardSource;
  /** The most cards that it can give to the slot. */
  most: number;
  /** Whenever it gives the slot a card, it gives all of them. */
  fillsSlot: boolean;
}

export type SlotDraw = Draw & { slot: PlannedSlot };

/** The draws of every slot of every layout. */
export function allDraws(plan: Outline): SlotDraw[] {
  return plan.layouts.flatMap(({ slots }) =>
    slots.flatMap((slot) => drawsOf(plan, slot).map((draw) => ({ ...draw, slot }))),
  );
}

/** The sources of cards that can fill positions of a slot. */
export function drawsOf(plan: Outline, slot: PlannedSlot): Draw[] {
  const most = new Map<number, number>();
  const starts = new Set<number>();
  for (let position = 0; position < slot.count; position++) {
    const firsts = routesAt(slot, position).map((route) => route.source);
    for (const first of firsts) starts.add(first);
    for (const index of new Set(firsts.flatMap((first) => [...reachedFrom(plan, first).keys()]))) {
      most.set(index, (most.get(index) ?? 0) + 1);
    }
  }
  const reached = [...most].map(([index, count]) => ({ index, source: plan.sources[index]!, most: count }));
  const splitsSlot = reached.some(
    ({ source }) => source.kind === 'mix' && source.per === 'card' && source.options.length > 1,
  );
  const fillsSlot = slot.count === 1 || (starts.size === 1 && !splitsSlot);
  return reached.flatMap(({ source, ...draw }) =>
    source.kind === 'mix' ? [] : [{ ...draw, source, fillsSlot }],
  );
}

export interface MaxDraws {
  slot: number;
  pack: number;
  /** For each layout that draws from the source. */
  byLayout: Map<number, number>;
}

/** For each source, the most cards that it gives to one slot, and to one pack. */
export function maxDraws(plan: Outline): MaxDraws[] {
  const result = plan.sources.map((): MaxDraws => ({ slot: 0, pack: 0, byLayout: new Map() }));
  for (const [layout, { slots }] of plan.layouts.entries()) {
    for (const { index, most } of slots.flatMap((slot) => drawsOf(plan, slot))) {
      const max = result[index]!;
      max.byLayout.set(layout, (max.byLayout.get(layout) ?? 0) + most);
      max.slot = Math.max(max.slot, most);
      max.pack = Math.max(max.pack, max.byLayout.get(layout)!);
    }
  }
  return result;
}

/** Expected cards a pack from each source of cards, for every slot and upgrade that leads to it. */
export function* expectedDraws(plan: Outline, shares = layoutShares(plan)) {
  for (const [at, layout] of plan.layouts.entries()) {
    for (const slot of layout.slots) {
      const routes = new Map<PlannedUpgrade | undefined, number[]>();
      for (const position of slot.upgrades.keys()) {
        for (const { upgrade, chance } of routesAt(slot, position)) {
          if (!routes.has(upgrade)) routes.set(upgrade, new Array<number>(slot.count).fill(0));
          routes.get(upgrade)![position]! += chance;
        }
      }
      const draws = drawsOf(plan, slot);
      for (const [upgrade, byPosition] of routes) {
        const cards = shares[at]! * sum(byPosition);
        const reached = reachedFrom(plan, upgrade?.source ?? slot.source);
        for (const draw of draws.filter(({ index }) => reached.has(index))) {
          yield { ...draw, slot, upgrade, byPosition, perPack: cards * reached.get(draw.index)! };
        }
      }
    }
  }
}
