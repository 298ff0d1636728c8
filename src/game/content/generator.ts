/**
 * Fills the ranges with generated cards: for each number it chooses a cost, spends that cost's budget on effects
 * from its colours' themes, and picks a name. Players keep these cards for good, so the result must never change:
 * it rests on integers and the four exact operations alone, and on no wording.
 */

import { Random } from '../../core/random.ts';
import { cardText, cardTypeOf } from '../card-text.ts';
import { cardNumber, totalCost } from '../cards.ts';
import { CONDITIONS, type Condition, MOMENTS, type Moment } from '../conditions.ts';
import {
  EFFECTS,
  type Effect,
  KEYWORD_IDS,
  KEYWORDS,
  type KeywordId,
  type Op,
  type Trigger,
} from '../effects.ts';
import type { Colour, ColourRange, Cost, GameCard } from '../model.ts';
import { costBudget, effectWorth, keywordFactor } from '../power.ts';

const LONGEST_NAME = 23;
const PEAK = 0.85;

/** Depth climbs through a range and falls away at its end, as those numbers share packs with the next range's first. */
function depthOf(number: number, { from, to }: DepthRange): number {
  const along = (number - from) / Math.max(1, to - from);
  return Math.round(100 * Math.min(along / PEAK, (1 - along) / (1 - PEAK)));
}

/** The designs and names that are in use. */
interface Taken {
  rules: Set<number>;
  names: Set<string>;
}

export function hasThemes({ colours }: ColourRange, themes: ReadonlyMap<string, Theme>): boolean {
  return colours.every((colour) => themes.has(colour));
}

/**
 * The cards at their numbers' places. A range is filled only if each of its colours has a theme. The first ranges
 * are filled together. Any other is filled on its own after them, so adding or removing it changes no other card.
 */
export function generateCards(
  ranges: readonly DepthRange[],
  isFirst: (range: DepthRange) => boolean,
  themes: ReadonlyMap<string, Theme>,
  colours: readonly Colour[],
): (GameCard | undefined)[] {
  const cards = Array<GameCard | undefined>((ranges.at(-1)?.to ?? 0) + 1).fill(undefined);
  const themed = ranges.filter((range) => hasThemes(range, themes));
  const taken: Taken = { rules: new Set(), names: new Set() };
  fillRanges(cards, themed.filter(isFirst), themes, colours, taken);
  for (const range of themed.filter((range) => !isFirst(range))) {
    fillRanges(cards, [range], themes, colours, { rules: new Set(taken.rules), names: new Set(taken.names) });
  }
  return cards;
}

function fillRanges(
  cards: (GameCard | undefined)[],
  ranges: readonly DepthRange[],
  themes: ReadonlyMap<string, Theme>,
  colours: readonly Colour[],
  taken: Taken,
): void {
  let open = ranges.map((range) => ({
    range,
    themes: range.colours.map((colour) => themes.get(colour)!),
    random: Random.fromSeed('cards', range.from),
  }));
  // The ranges take turns, so that the simplest designs and names go to the shallow cards of every colour.
  for (let offset = 0; open.length > 0; offset++) {
    for (const { range, themes, random } of open) {
      const number = range.from + offset;
      const depth = depthOf(number, range);
      const power = range.power[0] + ((range.power[1] - range.power[0]) * depth) / 100;
      const design = chooseDesign(random, { colours: range.colours, themes, depth, power }, taken.rules);
      const { name, icon } = chooseName(random, design, themes, taken.names);
      const { cost, keywords, effects, trigger } = design;
      const card: GameCard = {
        number: cardNumber(number),
        name,
        type: cardTypeOf(design),
        cost,
        colours: range.colours,
        keywords,
        effects,
        text: '',
        icon,
        available: true,
      };
      if (trigger) card.trigger = trigger;
      card.text = cardText(card, colours);
      cards[number] = card;
    }
    if (open.some(({ range }) => range.from + offset === range.to)) {
      open = open.filter(({ range }) => range.from + offset < range.to);
    }
  }
}

/** `Ashen Blade` or `Blade of Embers`; both halves for a two-colour card, or once the short names run out. */
function chooseName(
  random: Random,
  design: Design,
  themes: Theme[],
  taken: Set<string>,
): { name: string } & Motif {
  const nouns = design.theme.nouns.get(design.subject)!;
  const other = themes.find((theme) => theme !== design.theme);
  for (let tries = 0; ; tries++) {
    const { noun, icon } = random.pick(nouns);
    const adjective = random.pick(design.theme.adjectives);
    const realm = random.pick((other ?? design.theme).realms);
    let name = `${adjective} ${noun} of ${realm}`;
    if (!other && tries < 12) name = random.below(3) > 0 ? `${adjective} ${noun}` : `${noun} of ${realm}`;
    // A theme with few words runs out of names altogether.
    if (tries >= 60) name = `${adjective} ${noun} ${taken.size + tries}`;
    else if (name.length > LONGEST_NAME && tries < 40) continue;
    if (taken.has(name)) continue;
    taken.add(name);
    return { name, noun, icon };
  }
}

export interface DepthRange extends ColourRange {
  /** The budget of its shallowest and deepest cards, in percent. */
  power: [number, number];
}

export interface Motif {
  noun: string;
  icon: string;
}

/** What a colour's generated cards are made from. A template is listed as often as its weight. */
export interface Theme {
  leads: Template[];
  specials: Template[];
  riders: Template[];
  drawbacks: Template[];
  conditions: Condition[];
  keywords: KeywordId[];
  adjectives: string[];
  realms: string[];
  /** By the main effect that they suit, or `rite`. */
  nouns: Map<string, Motif[]>;
}

interface DesignRequest {
  colours: string[];
  themes: Theme[];
  /** From 0 to 100. Deeper cards have more coloured costs, conditions and special effects. */
  depth: number;
  /** The budget, in percent. */
  power: number;
}

interface Design {
  cost: Cost;
  keywords: KeywordId[];
  effects: Effect[];
  trigger: Trigger | undefined;
  /** The theme of its main effect, and that effect or `rite`. */
  theme: Theme;
  subject: string;
}

interface Attempt {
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
/** Cheap cards have few designs to choose from, so a cost is given up only after this many attempts. */
const ATTEMPTS_A_COST = 16;
const MAX_ATTEMPTS = 64;
/** After this many attempts within budget that are all taken, a card may repeat another's rules. */
const MAX_REPEATS = 5;

/** `taken` holds a hash of each design so far; this one is new if that can be managed. */
function chooseDesign(random: Random, request: DesignRequest, taken: Set<number>): Design {
  let best: Attempt | undefined;
  let cost: Cost | undefined;
  for (let attempts = 0, repeats = 0; attempts < MAX_ATTEMPTS && repeats < MAX_REPEATS; attempts++) {
    if (attempts % ATTEMPTS_A_COST === 0) cost = chooseCost(random, request);
    const next = attempt(random, request, cost!);
    if (!best || next.miss < best.miss) best = next;
    if (next.miss > TOLERANCE) continue;
    const before = taken.size;
    if (taken.add(signature(next)).size > before) return finished(next);
    repeats++;
  }
  return finished(best!);
}

function chooseCost(random: Random, { colours, depth }: DesignRequest): Cost {
  const total = random.pick(colours.length > 1 ? PAIR_CURVE : COST_CURVE);
  const pips = total === 0 ? [] : colours.slice();
  while (pips.length < Math.min(total, 4) && random.below(100) < 15 + depth * 0.45) {
    const colour = random.pick(colours);
    pips.splice(pips.indexOf(colour), 0, colour);
  }
  return { any: total - pips.length, pips };
}

function attempt(random: Random, { themes, depth, power }: DesignRequest, cost: Cost): Attempt {
  const chance = (percent: number) => random.below(100) < percent;
  const first = random.below(themes.length);
  const theme = themes[first]!;
  const lead = random.pick(
    theme.specials.length > 0 && chance(12 + depth * 0.38) ? theme.specials : theme.leads,
  );

  const keyword =
    theme.keywords.length > 0 && chance(18 + depth * 0.12) ? random.pick(theme.keywords) : undefined;
  const needsHit = keyword && (KEYWORDS[keyword].pierces || KEYWORDS[keyword].afterHit);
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
  return rider.op === other.op && !other.when && (EFFECTS[rider.op].fuel || !rider.if === !other.if);
}

/** "Gain 5 Block. If you have Block: …" would get the discount of a condition for nothing. */
function ensures(cause: Template, conditional: Template): boolean {
  const rule = conditional.if && CONDITIONS[conditional.if];
  return rule?.ensured === true && rule.needs === cause.op;
}

function signature({ cost, keywords, main, extras }: Attempt): number {
  let key = main.key + totalCost(cost) + 10 * (KEYWORD_IDS.indexOf(keywords[0]!) + 1);
  for (const extra of extras) key += extra.key;
  return key;
}

function finished({ cost, keywords, theme, lead, main, extras }: Attempt): Design {
  const trigger = lead.when && { when: lead.when, effects: [main.effect] };
  const effects = (trigger ? extras : [main, ...extras]).map(({ effect }) => effect);
  effects.sort((a, b) => rank(a) - rank(b));
  return { cost, keywords, effects, trigger, theme, subject: trigger ? 'rite' : lead.op };
}

/** What helps a hit goes before it, and a condition goes last, where it reads best. */
function rank(effect: Effect): number {
  return effect.if ? 2 : EFFECTS[effect.op].comesFirst ? 0 : 1;
}

/** A template at one amount. Cards share these, which makes a catalogue quick to build and small to hold. */
interface Part {
  effect: Effect;
  worth: number;
  /** A hash: parts that do the same have the same key. */
  key: number;
}

/** An effect whose amount is yet to be chosen; with `when`, the trigger of a rite. */
export class Template {
  readonly op: Op;
  readonly if: Condition | undefined;
  readonly scales: boolean;
  readonly when: Moment | undefined;
  private readonly effect: Effect;
  private readonly least: number;
  private readonly most: number;
  private readonly base: number;
  private readonly step: number;
  private readonly parts: (Part | undefined)[] = [];
  private readonly conditional = new Map<Condition, Template>();

  /** The effect's own amount is the least that it may have. */
  constructor(effect: Effect, when?: Moment) {
    const times = when ? MOMENTS[when].firings : 1;
    const most = EFFECTS[effect.op].max;
    this.op = effect.op;
    this.if = effect.if;
    this.scales = Boolean(effect.per);
    this.when = when;
    this.effect = effect;
    this.least = effect.amount;
    this.most = most && effect.per ? 1 : (most ?? 99);
    this.base = effectWorth(effect, 0) * times;
    this.step = effectWorth(effect, 1) * times - this.base;
  }

  under(condition: Condition): Template {
    if (!this.conditional.has(condition)) {
      this.conditional.set(condition, new Template({ ...this.effect, if: condition }, this.when));
    }
    return this.conditional.get(condition)!;
  }

  /** At the amount that comes nearest to this worth. */
  sized(worth: number): Part {
    return this.at(Math.max(this.least, Math.min(this.most, Math.round((worth - this.base) / this.step))));
  }

  at(amount = this.least): Part {
    this.parts[amount] ??= this.makePart(amount);
    return this.parts[amount];
  }

  private makePart(amount: number): Part {
    const { op, times = 1, per = '', every = 1, reversed } = this.effect;
    const fields = [op, amount, times, per, every, this.if ?? '', reversed ? 1 : 0, this.when ?? ''];
    const key = Random.fromSeed(fields.join()).below(2 ** 40);
    return { effect: { ...this.effect, amount }, worth: this.base + this.step * amount, key };
  }
}
