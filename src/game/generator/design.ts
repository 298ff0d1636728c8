/** Drafts one card's cost and effects, and spends a power budget on them. */
import type { Random } from '../../core/random.ts';
import type { Effect, KeywordId, Op, Trigger } from '../effects.ts';
import type { Cost } from '../model.ts';
import { cardWorth, costBudget, effectWorth, firings, keywordFactor } from '../power.ts';
import type { Template, Theme } from './theme.ts';

export interface Brief {
  colours: string[];
  themes: Theme[];
  /** From 0 to 100. Deeper cards have more coloured costs, conditions and special effects. */
  depth: number;
  /** The budget, in percent. */
  power: number;
}

export interface Design {
  cost: Cost;
  keywords: KeywordId[];
  effects: Effect[];
  trigger: Trigger | undefined;
  /** The theme of its main effect, and that effect or `rite`. */
  theme: Theme;
  subject: string;
  /** How far its worth is from its budget, as a share of the budget. */
  miss: number;
}

const COST_CURVE = [0, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 5];
const PAIR_CURVE = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];

/** Past these, more of an effect is wasted or degenerate. */
// biome-ignore format: a table
const MOST: Partial<Record<Op, number>> = {
  draw: 3, energy: 3, grow: 2, cleanse: 1, shatter: 1, restore: 6, nudge: 3, shift: 2, reroll: 2,
  chill: 3, exposed: 2, veil: 2, ward: 2, hide: 3, fury: 1,
};

/** A rider never adds to one of these, which would take the card past the most allowed. */
const FUEL: readonly Op[] = ['draw', 'energy', 'grow', 'nudge', 'shift', 'reroll'];

function chooseCost(random: Random, { colours, depth }: Brief): Cost {
  const total = random.pick(colours.length > 1 ? PAIR_CURVE : COST_CURVE);
  const pips = total === 0 ? [] : colours.slice();
  while (pips.length < Math.min(total, 4) && random.below(100) < 15 + depth * 0.45)
    pips.push(random.pick(colours));
  return { any: total - pips.length, pips: pips.sort((a, b) => colours.indexOf(a) - colours.indexOf(b)) };
}

/** The template with the amount that comes nearest to this worth. */
function sized({ effect }: Template, worth: number): Effect {
  const base = effectWorth(effect, 0);
  const amount = Math.round((worth - base) / (effectWorth(effect, 1) - base));
  const most = effect.per && MOST[effect.op] ? 1 : (MOST[effect.op] ?? 99);
  return { ...effect, amount: Math.max(effect.amount, Math.min(most, amount)) };
}

export function draftDesign(random: Random, brief: Brief): Design {
  const { themes, depth } = brief;
  const chance = (percent: number) => random.below(100) < percent;
  const cost = chooseCost(random, brief);
  const budget = (costBudget(cost) * brief.power) / 100;
  const first = random.below(themes.length);
  const theme = themes[first]!;
  const lead = random.pick(
    theme.specials.length > 0 && chance(12 + depth * 0.38) ? theme.specials : theme.leads,
  );
  const { op } = lead.effect;

  const keyword =
    theme.keywords.length > 0 && chance(18 + depth * 0.12) ? random.pick(theme.keywords) : undefined;
  const needsHit = keyword === 'pierce' || keyword === 'leech';
  const suits = lead.when ? keyword === 'opener' : op === 'damage' || !needsHit;
  const keywords = keyword && suits ? [keyword] : [];
  let left = budget / keywordFactor(keywords);

  // A two-colour card always has a rider, and takes it from its other colour.
  const isPair = themes.length > 1;
  const extras = lead.when
    ? Number(isPair || chance(60))
    : Number(isPair || chance(90)) + Number(chance(30 + depth * 0.2));
  const riders: Effect[] = [];
  let drawback: Effect | undefined;
  for (let extra = 0; extra < extras; extra++) {
    const from = themes[(first + 1 + extra) % themes.length]!;
    const isLast = extra === extras - 1 && !(isPair && extra === 0);
    if (isLast && from.drawbacks.length > 0 && chance(18)) {
      drawback = random.pick(from.drawbacks).effect;
      left -= effectWorth(drawback);
    } else if (from.riders.length > 0) {
      let { effect } = random.pick(from.riders);
      const isPlain = !effect.if && !effect.per && !lead.effect.if && !riders.some((rider) => rider.if);
      if (isPlain && from.conditions.length > 0 && chance(42 + depth * 0.33)) {
        effect = { ...effect, if: random.pick(from.conditions) };
      }
      const repeats = (other: Effect) => other.op === effect.op && !effect.if === !other.if;
      if (riders.some(repeats) || (!lead.when && repeats(lead.effect))) continue;
      if (effect.op === op && FUEL.includes(op)) continue;
      const rider = sized({ effect }, (left * (18 + random.below(30))) / 100);
      left -= effectWorth(rider);
      riders.push(rider);
    }
  }

  const main = sized(lead, lead.when ? left / firings(lead.when) : left);
  const trigger = lead.when && { when: lead.when, effects: [main] };
  const effects = [...(trigger ? [] : [main]), ...riders, ...(drawback ? [drawback] : [])];
  effects.sort((a, b) => rank(a) - rank(b));
  const miss = Math.abs(cardWorth({ effects, trigger, keywords }) / budget - 1);
  return { cost, keywords, effects, trigger, theme, subject: trigger ? 'rite' : op, miss };
}

/** What helps a hit goes before it, and a condition goes last, where it reads best. */
function rank(effect: Effect): number {
  return effect.if ? 2 : effect.op === 'shatter' ? 0 : 1;
}
