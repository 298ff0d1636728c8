/** How cards of one player differ under different contracts. */
import { sum } from '../../../core/stats.ts';
import { ON_BASE_CATEGORIES } from '../../../dice/baseball/vocabulary.ts';
import { type BuiltCard, chanceOf, countChances } from '../../../dice/card.ts';
import { outcomesOf } from './balance.ts';

/** `On base: 80% in rows 6–8, 12% in 2–4 and 10–12`. */
export function describePlacing(card: BuiltCard): string {
  const onBase = outcomesOf(card.kind).filter(({ category }) => ON_BASE_CATEGORIES.includes(category));
  const within = (fits: (fromSeven: number) => boolean) => {
    const counts = countChances(
      card.columns.map(({ column, rows }) => ({
        column,
        rows: rows.filter(({ roll }) => fits(Math.abs(roll - 7))),
      })),
    );
    return sum(onBase.map(({ id }) => counts.get(id) ?? 0));
  };
  const share = (chances: number) => `${Math.round((100 * chances) / (within(() => true) || 1))}%`;
  return `On base: ${share(within((away) => away <= 1))} in rows 6–8, ${share(within((away) => away >= 3))} in 2–4 and 10–12`;
}

/** The most that any outcome's fitted chances differ between these cards. */
export function widestGap(cards: readonly BuiltCard[]): number {
  const gaps = cards
    .flatMap(({ fitted }) => Object.keys(fitted))
    .map((id) => {
      const chances = cards.map(({ fitted }) => chanceOf(fitted, id));
      return Math.max(...chances) - Math.min(...chances);
    });
  return Math.max(0, ...gaps);
}
