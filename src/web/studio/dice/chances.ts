/** A player's chances: bringing typed ones to 108, and comparing how contracts place them. */
import { sum } from '../../../core/stats.ts';
import type { PlayerRecord } from '../../../dice/baseball/player.ts';
import { baseball, ON_BASE_CATEGORIES } from '../../../dice/baseball/vocabulary.ts';
import { type BuiltCard, CHANCES, type Chances, chanceOf, countChances } from '../../../dice/card.ts';
import type { Outcome } from '../../../dice/vocabulary.ts';

/** The builder itself scales away a miss of this much. */
const ROUNDING = 0.5;

export const outcomesOf = (kind: string): readonly Outcome[] =>
  baseball.kinds.find(({ name }) => name === kind)?.outcomes ?? [];

export const totalOf = (chances: Chances) => sum(Object.values(chances));

export const isBalanced = (chances: Chances) => Math.abs(totalOf(chances) - CHANCES) <= ROUNDING;

/** Brings the total to 108 by scaling the chosen outcomes alike. Undefined where they can't do it. */
function scaled(
  { kind, chances }: PlayerRecord,
  isChosen: (outcome: Outcome) => boolean,
): Chances | undefined {
  const ids = outcomesOf(kind)
    .filter(isChosen)
    .map(({ id }) => id);
  const chosen = sum(ids.map((id) => chances[id] ?? 0));
  const wanted = CHANCES - (totalOf(chances) - chosen);
  if (chosen === 0 || wanted < 0) return undefined;
  return Object.fromEntries(
    Object.entries(chances).map(([id, chance]) => [
      id,
      ids.includes(id) ? Number(((chance * wanted) / chosen).toFixed(2)) : chance,
    ]),
  );
}

export const withOutsAdjusted = (record: PlayerRecord) =>
  scaled(record, ({ absorbsError }) => !!absorbsError);

/** Redirects take whole cells, so they stay as they are. */
export const withAllScaled = (record: PlayerRecord) => scaled(record, ({ redirect }) => !redirect);

/** A record that can be previewed while its chances are still being typed. */
export function previewOf(record: PlayerRecord): PlayerRecord {
  if (isBalanced(record.chances)) return record;
  return { ...record, chances: withOutsAdjusted(record) ?? withAllScaled(record) ?? record.chances };
}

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
