import { sum } from '../../../../core/stats.ts';
import { layoutShares } from '../../../../packs/plan/draws.ts';
import type { Plan, PlannedSlot } from '../../../../packs/plan/types.ts';

export type Outline = ReturnType<typeof outlineOf>;

/** What the page shows of a plan, without its long lists of cards. */
export function outlineOf(plan: Plan) {
  const shares = layoutShares(plan);
  return {
    box: plan.box,
    supply: plan.supply,
    layouts: plan.layouts.map(({ name, slots }, at) => ({
      name,
      share: shares[at]!,
      slots: slots.map((slot) => outlineOfSlot(plan, slot)),
    })),
  };
}

function outlineOfSlot({ sources }: Plan, slot: PlannedSlot) {
  const source = sources[slot.source]!;
  const total = source.kind === 'mix' ? sum(source.options.map(({ weight }) => weight)) : 0;
  return {
    name: slot.name,
    count: slot.count,
    variant: slot.variant,
    source: source.name,
    kind: source.kind,
    cards: source.kind === 'mix' ? undefined : source.entries.length,
    options:
      source.kind === 'mix'
        ? source.options.map((option) => ({
            name: sources[option.source]!.name,
            share: option.weight / total,
          }))
        : [],
    promises: source.kind === 'belt' ? source.cover.map(({ aspect }) => aspect) : slot.balance,
    upgrades: [...new Map(slot.upgrades.flat().map(({ name, chance }) => [name, { name, chance }])).values()],
  };
}
