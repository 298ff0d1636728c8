/** Chooses one card's cost and effects, and spends a power budget on them. */
import type { Random } from '../../core/random.ts';
import { totalCost } from '../cost.ts';
import { type Effect, KEYWORD_IDS, type KeywordId, type Op, type Trigger } from '../effects.ts';
import type { Cost } from '../model.ts';
import { costBudget, keywordFactor } from '../power.ts';
import type { Part, Template } from './template.ts';
import type { Theme } from './theme.ts';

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
}

interface Draft {
  cost: Cost;
  keywords: KeywordId[];
  theme: Theme;
  lead: Template;
  main: Part;
  extras: Part[];
  /** How far its worth is from its budget, as a share of the budget. */
  miss: number;
}

const COST_CURVE = [0, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 5];
const PAIR_CURVE = [2, 2, 2, 2, 3, 3, 3, 4, 4, 5];
const TOLERANCE = 0.06;
/** Cheap cards have few designs to choose from, so a cost is given up only after this many drafts. */
const DRAFTS_A_COST = 16;
const MOST_DRAFTS = 64;
/** After this many drafts within budget that are all taken, a card may repeat another's rules. */
const MOST_REPEATS = 5;

/** A rider never adds to one of these, which would take the card past the most allowed. */
const FUEL: readonly Op[] = ['draw', 'energy', 'grow', 'nudge', 'shift', 'reroll'];

/** `taken` holds a hash of each design so far; this one is new if that can be managed. */
export function chooseDesign(random: Random, brief: Brief, taken: Set<number>): Design {
  let best: Draft | undefined;
  let cost: Cost | undefined;
  for (let drafts = 0, repeats = 0; drafts < MOST_DRAFTS && repeats < MOST_REPEATS; drafts++) {
    if (drafts % DRAFTS_A_COST === 0) cost = chooseCost(random, brief);
    const next = draft(random, brief, cost!);
    if (!best || next.miss < best.miss) best = next;
    if (next.miss > TOLERANCE) continue;
    const before = taken.size;
    if (taken.add(signature(next)).size > before) return finished(next);
    repeats++;
  }
  return finished(best!);
}

function chooseCost(random: Random, { colours, depth }: Brief): Cost {
  const total = random.pick(colours.length > 1 ? PAIR_CURVE : COST_CURVE);
  const pips = total === 0 ? [] : colours.slice();
  while (pips.length < Math.min(total, 4) && random.below(100) < 15 + depth * 0.45) {
    const colour = random.pick(colours);
    pips.splice(pips.indexOf(colour), 0, colour);
  }
  return { any: total - pips.length, pips };
}

function draft(random: Random, { themes, depth, power }: Brief, cost: Cost): Draft {
  const chance = (percent: number) => random.below(100) < percent;
  const first = random.below(themes.length);
  const theme = themes[first]!;
  const lead = random.pick(
    theme.specials.length > 0 && chance(12 + depth * 0.38) ? theme.specials : theme.leads,
  );

  const keyword =
    theme.keywords.length > 0 && chance(18 + depth * 0.12) ? random.pick(theme.keywords) : undefined;
  const needsHit = keyword === 'pierce' || keyword === 'leech';
  const suits = lead.when ? keyword === 'opener' : lead.op === 'damage' || !needsHit;
  const keywords = keyword && suits ? [keyword] : [];
  const budget = (costBudget(cost) * power) / 100 / keywordFactor(keywords);

  // A two-colour card always has a rider, and takes it from its other colour.
  const isPair = themes.length > 1;
  const count =
    Number(isPair || chance(lead.when ? 60 : 90)) + Number(!lead.when && chance(30 + depth * 0.2));
  const extras: Part[] = [];
  let left = budget;
  let other = lead;
  let spoilt = false;
  for (let extra = 0; extra < count; extra++) {
    const from = themes[(first + 1 + extra) % themes.length]!;
    const mayHurt = extra === count - 1 && !(isPair && extra === 0) && from.drawbacks.length > 0;
    let part: Part;
    if (mayHurt && chance(18)) part = random.pick(from.drawbacks).at();
    else if (from.riders.length > 0) {
      let rider = random.pick(from.riders);
      const isPlain = !rider.if && !rider.scales && !lead.if && !other.if;
      if (isPlain && from.conditions.length > 0 && chance(42 + depth * 0.33)) {
        rider = rider.under(random.pick(from.conditions));
      }
      if (clashes(rider, lead) || clashes(rider, other)) {
        spoilt = true;
        break;
      }
      other = rider;
      part = rider.sized((left * (18 + random.below(30))) / 100);
    } else continue;
    left -= part.worth;
    extras.push(part);
  }
  const main = lead.sized(left);
  return {
    cost,
    keywords,
    theme,
    lead,
    main,
    extras,
    miss: Math.abs(left - main.worth) / budget + Number(spoilt),
  };
}

function clashes(rider: Template, other: Template): boolean {
  if (ensures(other, rider) || ensures(rider, other)) return true;
  return rider.op === other.op && !other.when && (FUEL.includes(rider.op) || !rider.if === !other.if);
}

const ENSURED_BY: Record<string, Op> = {
  guarded: 'block',
  burning: 'burn',
  poisoned: 'poison',
  bleeding: 'bleed',
};

/** "Gain 5 Block. If you have Block: …" would get the discount of a condition for nothing. */
function ensures(cause: Template, conditional: Template): boolean {
  return conditional.if !== undefined && ENSURED_BY[conditional.if] === cause.op;
}

function signature({ cost, keywords, main, extras }: Draft): number {
  let key = main.key + totalCost(cost) + 10 * (KEYWORD_IDS.indexOf(keywords[0]!) + 1);
  for (const extra of extras) key += extra.key;
  return key;
}

function finished({ cost, keywords, theme, lead, main, extras }: Draft): Design {
  const trigger = lead.when && { when: lead.when, effects: [main.effect] };
  const effects = (trigger ? extras : [main, ...extras]).map(({ effect }) => effect);
  effects.sort((a, b) => rank(a) - rank(b));
  return { cost, keywords, effects, trigger, theme, subject: trigger ? 'rite' : lead.op };
}

/** What helps a hit goes before it, and a condition goes last, where it reads best. */
function rank(effect: Effect): number {
  return effect.if ? 2 : effect.op === 'shatter' ? 0 : 1;
}
