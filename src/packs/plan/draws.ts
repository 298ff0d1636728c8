/** How many cards each source gives to a slot or a pack. */
import { sum } from '../../core/stats.ts';
import type { CardSource, Entry, Plan, PlannedSlot, PlannedUpgrade } from './types.ts';

type Outline = Pick<Plan, 'sources' | 'layouts' | 'rounds'>;

export function variantOf(slot: PlannedSlot, entry: Entry, upgrade: PlannedUpgrade | undefined): string {
  return upgrade?.variant ?? entry.variant ?? slot.variant;
}

/** The share of packs that have each layout, over a whole cycle of rounds. */
export function layoutShares({ layouts, rounds }: Outline): number[] {
  return layouts.map(
    (_, layout) => sum(rounds.map((weights) => weights[layout]! / sum(weights))) / rounds.length,
  );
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

/** For each source, the most cards that it gives to one slot, and to one pack. */
export function maxDraws(plan: Outline): { slot: number; pack: number }[] {
  const result = plan.sources.map(() => ({ slot: 0, pack: 0 }));
  for (const layout of plan.layouts) {
    const inPack = new Map<number, number>();
    for (const { index, most } of layout.slots.flatMap((slot) => drawsOf(plan, slot))) {
      inPack.set(index, (inPack.get(index) ?? 0) + most);
      result[index] = {
        slot: Math.max(result[index]!.slot, most),
        pack: Math.max(result[index]!.pack, inPack.get(index)!),
      };
    }
  }
  return result;
}

/** Expected cards a pack from each source of cards, for every slot and upgrade that leads to it. */
export function* expectedDraws(plan: Outline) {
  const shares = layoutShares(plan);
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
