/**
 * What effects are worth and what a cost should buy, in points of plain damage. The generator spends by the
 * tables' prices, so changing one changes the catalogue.
 */
import { sum } from '../core/stats.ts';
import { totalCost } from './cards.ts';
import { CONDITIONS, COUNTS, MOMENTS } from './conditions.ts';
import { EFFECTS, type Effect, KEYWORDS, type KeywordId, type Trigger } from './effects.ts';
import type { Cost, GameCard, Relic } from './model.ts';

const EXTRA_HIT = 0.7;

export function effectWorth(effect: Effect, amount = effect.amount): number {
  const { op, times = 1, per, every = 1, if: condition, reversed } = effect;
  // Rounding a count down loses about half a step.
  const count = per ? Math.max(0.3, (COUNTS[per].typical - (every - 1) / 2) / every) : 1;
  const worth = EFFECTS[op].price * amount * count * times + EXTRA_HIT * (times - 1);
  return worth * (condition ? CONDITIONS[condition].share : 1) * (reversed ? -1 : 1);
}

function effectsWorth(effects: readonly Effect[]): number {
  return effects.reduce((total, effect) => total + effectWorth(effect), 0);
}

export function triggerWorth({ when, effects }: Trigger): number {
  return MOMENTS[when].firings * effectsWorth(effects);
}

export function cardWorth({
  effects,
  trigger,
  keywords,
}: Pick<GameCard, 'effects' | 'trigger' | 'keywords'>): number {
  return (effectsWorth(effects) + (trigger ? triggerWorth(trigger) : 0)) * keywordFactor(keywords);
}

export function keywordFactor(keywords: readonly KeywordId[]): number {
  return keywords.reduce((factor, keyword) => factor * KEYWORDS[keyword].factor, 1);
}

/** Each coloured energy past the first buys more than one of any colour, so that a narrow deck pays. */
export function costBudget(cost: Cost): number {
  const total = totalCost(cost);
  return 2.5 + 3.5 * total + 0.24 * total * total + 1.4 * (cost.pips.length - Math.min(1, total));
}

/** A card's worth against that of a plain card of the same total cost: about 1. */
export function cardRating(card: Pick<GameCard, 'cost' | 'effects' | 'trigger' | 'keywords'>): number {
  const total = totalCost(card.cost);
  return cardWorth(card) / costBudget(total === 0 ? card.cost : { any: total - 1, pips: [''] });
}

/** What a card does from a column: free, as the turn ends, and so too late for what would pay for more plays. */
export function etchingWorth({ effects, keywords }: Pick<GameCard, 'effects' | 'keywords'>): number {
  const worth = sum(
    effects.map(({ if: condition, ...effect }) => {
      const share = condition && condition !== 'etched' ? CONDITIONS[condition].share : 1;
      return effectWorth(effect) * share * (EFFECTS[effect.op].fuel ? 0.6 : 1);
    }),
  );
  return worth * keywordFactor(keywords.filter((id) => KEYWORDS[id].pierces || KEYWORDS[id].afterHit));
}

/** Over a whole battle, for comparing one relic with another. */
export function relicWorth({ triggers }: Pick<Relic, 'triggers'>): number {
  return sum(
    triggers.flatMap(({ when, effects }) =>
      effects.map((effect) => (when === 'battle' ? 1.8 : 2 * MOMENTS[when].firings) * effectWorth(effect)),
    ),
  );
}
