/**
 * What effects are worth and what a cost should buy, in points of plain damage. The generator spends by these
 * prices, so changing one changes the catalogue.
 */
import { totalCost } from './cards.ts';
import type { Condition, Count, Effect, KeywordId, Moment, Op, Trigger } from './effects.ts';
import type { Cost, GameCard } from './model.ts';

// biome-ignore format: a table
const PRICES: Record<Op, number> = {
  damage: 1, block: 1, heal: 1.3, draw: 2.8, energy: 3.6, grow: 7, lose: -1.3, cleanse: 4, shatter: 2,
  mill: -0.3, discard: -2, restore: 0.9, nudge: 4.4, shift: 3.4, reroll: 5,
  burn: 1.45, poison: 2.9, bleed: 3.5, doom: 0.8, chill: 3.6, exposed: 4.8, sap: 3.8, jinx: 2,
  might: 7, fury: 16, thorns: 2.9, regrowth: 3.4, plating: 3.8, hide: 6.5, veil: 9, ward: 3,
};

/** The share of its price that a conditional effect costs: above its blind odds, as a player picks the moment. */
// biome-ignore format: a table
const SHARES: Record<Condition, number> = {
  high: 0.55, low: 0.55, seven: 0.28, even: 0.6, odd: 0.6, bent: 0.5, attacking: 0.75, calm: 0.5, first: 0.78,
  combo: 0.52, devoted: 0.8, guarded: 0.8, wounded: 0.4, finishing: 0.48, deep: 0.52, burning: 0.74,
  poisoned: 0.82, bleeding: 0.82,
};

/** What a count comes to in a deck that is built for it. */
// biome-ignore format: a table
const TYPICAL: Record<Count, number> = {
  roll: 7.3, round: 5.2, played: 1.9, hand: 4.5, discard: 15, bends: 3.2, devotion: 4.6, colours: 2.4, block: 10,
  wounds: 14, thorns: 4, burn: 6.3, poison: 7.5, bleed: 3.8, doom: 26,
};

/** How often a rite goes off in the rest of a battle. */
const FIRINGS: Record<Moment, number> = {
  battle: 0,
  round: 4,
  attack: 4.6,
  spell: 5.5,
  bend: 3.3,
  hurt: 2.5,
  half: 0.6,
};

const KEYWORD_FACTORS: Record<KeywordId, number> = {
  opener: 1.03,
  fleeting: 0.82,
  rebound: 1.12,
  pierce: 1.18,
  leech: 1.45,
};

const EXTRA_HIT = 0.7;

export function effectWorth(effect: Effect, amount = effect.amount): number {
  const { op, times = 1, per, every = 1, if: condition, reversed } = effect;
  // Rounding a count down loses about half a step.
  const count = per ? Math.max(0.3, (TYPICAL[per] - (every - 1) / 2) / every) : 1;
  const worth = PRICES[op] * amount * count * times + EXTRA_HIT * (times - 1);
  return worth * (condition ? SHARES[condition] : 1) * (reversed ? -1 : 1);
}

function effectsWorth(effects: readonly Effect[]): number {
  return effects.reduce((total, effect) => total + effectWorth(effect), 0);
}

export function firings(when: Moment): number {
  return FIRINGS[when];
}

export function triggerWorth({ when, effects }: Trigger): number {
  return FIRINGS[when] * effectsWorth(effects);
}

export function cardWorth({
  effects,
  trigger,
  keywords,
}: Pick<GameCard, 'effects' | 'trigger' | 'keywords'>): number {
  return (effectsWorth(effects) + (trigger ? triggerWorth(trigger) : 0)) * keywordFactor(keywords);
}

export function keywordFactor(keywords: readonly KeywordId[]): number {
  return keywords.reduce((factor, keyword) => factor * KEYWORD_FACTORS[keyword], 1);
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
