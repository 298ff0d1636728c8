import { sum } from '../../core/stats.ts';
import { layoutShares, reachedFrom, routesAt } from '../plan/draws.ts';
import type { DistanceSource, Plan } from '../plan/types.ts';
import { numberOf } from '../recipe/filter.ts';

/**
 * The chance that a pack holds a card from beyond the radius. It takes positions as independent, which they
 * are unless a mix with a memory leads to the source; the figure is then a close estimate.
 */
export function tailChance(plan: Plan, source: DistanceSource): number {
  const isFar = (card: number) => Math.abs(numberOf(plan.cards[card]!) - source.start) > source.radius;
  const far = sum(source.entries.map(({ card, copies }) => (isFar(card) ? copies : 0)));
  const perDraw = far / sum(source.entries.map((entry) => entry.copies));
  const index = plan.sources.indexOf(source);

  const chances = plan.layouts.map(({ slots }) => {
    let chance = 0;
    for (const slot of slots) {
      for (let position = 0; position < slot.count; position++) {
        const routes = routesAt(slot, position);
        const drawn = sum(
          routes.map((route) => route.chance * (reachedFrom(plan, route.source).get(index) ?? 0)),
        );
        chance += (1 - chance) * drawn * perDraw;
      }
    }
    return chance;
  });
  return sum(layoutShares(plan).map((share, layout) => share * chances[layout]!));
}
