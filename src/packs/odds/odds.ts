import { CardmillError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { createCollator } from '../deal/collator.ts';
import { withoutCertain } from '../deal/sampling.ts';
import type { Pack } from '../pack.ts';
import {
  type Draw,
  drawsOf,
  expectedDraws,
  layoutShares,
  reachedFrom,
  routesAt,
  variantOf,
} from '../plan/draws.ts';
import type { DistanceSource, Plan, PlannedSlot, SheetSource } from '../plan/types.ts';
import { numberOf } from '../recipe/filter.ts';
import { droughtsOf } from './drought.ts';

export interface Rate {
  /** Expected copies a pack. */
  perPack: number;
  /** Packs opened for each copy, on average; null for what never comes. */
  oneIn: number | null;
  /** Expected copies a box. */
  perBox: number;
  /** Present only on a simulated figure: the 95% interval of `perPack`. */
  interval?: [low: number, high: number];
}

export interface VariantOdds extends Rate {
  variant: string;
}

export interface RarityOdds extends Rate {
  rarity: string;
  /** How many cards of this rarity can come. */
  cards: number;
  variants: VariantOdds[];
}

export interface CardOdds extends Rate {
  id: string;
  name: string;
  subtitle?: string;
  set?: string;
  number?: string;
  rarity?: string;
  variants: VariantOdds[];
  /** A run never goes more packs than this without the card; null where nothing bounds it. */
  drought: number | null;
}

export interface Odds {
  version: 1;
  recipe: string;
  box: number;
  cardsPerPack: number;
  /** Every available card of the list, with those that never come at 0. */
  cards: CardOdds[];
  rarities: RarityOdds[];
  variants: VariantOdds[];
  /** For each distance source: the chance that a pack holds a card beyond its radius. */
  tails: { source: string; start: number; radius: number; chance: number }[];
  /** How many packs the figures with an interval rest on; absent when all are calculated. */
  simulatedPacks?: number;
}

/** The packs needed to own each card that can come, in any variant. */
export interface Completion {
  cards: number;
  /** Null where a finite list runs out first. */
  median: number | null;
  ninetyPercent: number | null;
  /** `estimated` treats cards as independent; it serves where a run would be too long to deal. */
  method: 'simulated' | 'estimated';
  runs?: number;
  /** The 95% intervals of simulated figures. */
  intervals?: { median: [number, number]; ninetyPercent: [number, number] };
}

const SIMULATED_CARDS = 3_000_000;
const SIMULATED_RUN_LENGTH = 250;

/** For one card: variant → tally. */
type Variants = Map<string, Tally>;

/** The odds of a plan: calculated, and simulated only for sources that have no closed form. */
export function packOdds(plan: Plan): Odds {
  const tallies = plan.cards.map((): Variants => new Map());
  const open = sourcesWithoutClosedForm(plan);
  for (const draw of expectedDraws(plan)) {
    const shares = open.has(draw.source.name) ? undefined : sharesOf(draw, draw.byPosition);
    for (const [at, entry] of draw.source.entries.entries()) {
      const tally = tallyOf(tallies[entry.card]!, variantOf(draw.slot, entry, draw.upgrade));
      if (shares) tally.calculated += draw.perPack * shares[at]!;
      else tally.counts ??= new Float64Array(BATCHES);
    }
  }
  const cardsPerPack = sum(
    layoutShares(plan).map((share, at) => share * sum(plan.layouts[at]!.slots.map((slot) => slot.count))),
  );
  const packsPerBatch = open.size > 0 ? simulate(plan, open, tallies, cardsPerPack) : 0;

  const rates = (cards: Variants[]) => {
    const variants: Variants = new Map();
    const total = new Tally();
    for (const card of cards) {
      for (const [variant, tally] of card) {
        tallyOf(variants, variant).add(tally);
        total.add(tally);
      }
    }
    const each = [...variants].map(([variant, tally]) => ({
      variant,
      ...tally.rate(plan.box, packsPerBatch),
    }));
    return { ...total.rate(plan.box, packsPerBatch), variants: each.sort(commonestFirst) };
  };

  const droughts = droughtsOf(plan);
  const dealt = [...plan.cards.keys()].filter((card) => tallies[card]!.size > 0);
  const rarities = groupBy(dealt, (card) => plan.cards[card]!.rarity ?? 'No rarity');
  const distances = plan.sources.filter((source): source is DistanceSource => source.kind === 'distance');
  return {
    version: 1,
    recipe: plan.name,
    box: plan.box,
    cardsPerPack,
    cards: plan.cards.map(({ id, name, subtitle, set, number, rarity }, card) => ({
      id,
      name,
      ...(subtitle && { subtitle }),
      ...(set && { set }),
      ...(number && { number }),
      ...(rarity && { rarity }),
      ...rates([tallies[card]!]),
      drought: droughts[card]!,
    })),
    rarities: [...rarities]
      .map(([rarity, cards]) => ({
        rarity,
        cards: cards.length,
        ...rates(cards.map((card) => tallies[card]!)),
      }))
      .sort(commonestFirst),
    variants: rates(tallies).variants,
    tails: distances.map((source) => ({
      source: source.name,
      start: source.start,
      radius: source.radius,
      chance: tailChance(plan, source),
    })),
    ...(open.size > 0 && { simulatedPacks: Math.round(packsPerBatch * BATCHES) }),
  };
}

const commonestFirst = (one: { perPack: number }, other: { perPack: number }) => other.perPack - one.perPack;

function tallyOf(variants: Variants, variant: string): Tally {
  if (!variants.has(variant)) variants.set(variant, new Tally());
  return variants.get(variant)!;
}

/** Counts what the named sources deal, in batches of whole runs. Returns the mean packs in a batch. */
function simulate(plan: Plan, sources: Set<string>, tallies: Variants[], cardsPerPack: number): number {
  const byCard = new Map(plan.cards.map((card, at) => [card, tallies[at]!]));
  const cycles = Math.ceil(SIMULATED_RUN_LENGTH / plan.rounds.length);
  const packsPerRun = Math.max(1, plan.supply ?? cycles * plan.rounds.length);
  // A cube reads all its cards for each such pack, so a large one gets fewer packs.
  const cubeCards = sum(plan.sources.map((source) => (source.kind === 'cube' ? source.entries.length : 0)));
  const runsPerBatch = Math.ceil(SIMULATED_CARDS / (cardsPerPack + cubeCards / 10) / packsPerRun / BATCHES);
  let packs = 0;
  for (let run = 0; run < BATCHES * runsPerBatch; run++) {
    for (const pack of simulatedRun(plan, run + 1, packsPerRun)) {
      packs++;
      for (const { source, card, variant } of pack.cards) {
        if (sources.has(source)) byCard.get(card)!.get(variant)!.counts![run % BATCHES]!++;
      }
    }
  }
  return Math.max(1, packs) / BATCHES;
}

/** Each entry's share of the cards that a source gives, and which sources have no closed form for it. */

/** A smaller error in a card's rate than any simulation of it would have. */
const NEGLIGIBLE = 0.001;

type SlotDraw = Draw & { slot: PlannedSlot };

/** `byPosition` is how likely each position of the slot is to be one of the cards in question. */
export function sharesOf({ source, most }: Draw, byPosition: readonly number[]): Float64Array {
  const { length } = source.entries;
  if (source.kind === 'fixed') return steppedShares(length, length, byPosition);
  if (source.kind === 'run' && source.step > 1) return steppedShares(length, source.step, byPosition);
  const weights = Float64Array.from(source.entries, (entry) => entry.copies);
  const total = sum(weights);
  if (source.kind !== 'sheet' || !source.unique || weights.every((weight) => weight * most <= total)) {
    return weights.map((weight) => weight / total);
  }
  const rest = withoutCertain(weights, most);
  return weights.map(
    (weight) => (weight >= rest.certainFrom ? 1 : (weight * rest.count) / rest.total) / most,
  );
}

/** A slot that starts only at every so many cards has different cards at each of its positions. */
function steppedShares(length: number, step: number, byPosition: readonly number[]): Float64Array {
  const hits = new Float64Array(length);
  for (const [position, chance] of byPosition.entries()) {
    for (let start = 0; start < length && chance > 0; start += step)
      hits[(start + position) % length]! += chance;
  }
  const total = Math.ceil(length / step) * sum(byPosition);
  return hits.map((share) => share / total);
}

/** By name. Their rates have to be simulated. */
export function sourcesWithoutClosedForm(plan: Plan): Set<string> {
  const slots = plan.layouts.flatMap((layout) => layout.slots);
  const draws = slots.flatMap((slot) => drawsOf(plan, slot).map((draw) => ({ ...draw, slot })));
  const open = new Set<string>();
  for (const [source, own] of groupBy(draws, (draw) => draw.source)) {
    if ((source.kind === 'sheet' || source.kind === 'cube') && !keepsRates(source, own))
      open.add(source.name);
  }
  return open;
}

function keepsRates({ kind, unique, entries }: SheetSource, draws: SlotDraw[]): boolean {
  if (draws.some(({ slot }) => slot.avoids)) return false;
  if (!unique) return true;
  const total = sum(entries.map((entry) => entry.copies));
  const heaviest = entries.reduce((most, entry) => Math.max(most, entry.copies), 0);
  if (kind === 'sheet') return draws.every(({ most, fillsSlot }) => fillsSlot || heaviest * most <= total);

  const size = draws.reduce((largest, { most }) => Math.max(largest, most), 0);
  if (heaviest * size > total) return false;
  // Unless the pile comes out even, its last cards may hold more copies of one card than the last slots can take.
  const comesOutEven = draws.every(
    ({ most, fillsSlot, slot }) =>
      fillsSlot && most === size && (total % size === 0 || slot.balance.length > 0),
  );
  const allAlike = heaviest * entries.length === total;
  return size === 1 || comesOutEven || allAlike || (heaviest - 1) * (size / total) ** 2 < NEGLIGIBLE;
}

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

export const BATCHES = 40;
/** Student's t for a 95% interval from that many batches. */
const T_95 = 2.023;

/** The expected copies a pack of one thing: a calculated part, and a part counted in simulated batches. */
export class Tally {
  calculated = 0;
  counts: Float64Array | undefined;

  add(other: Tally): this {
    this.calculated += other.calculated;
    if (other.counts) this.counts = other.counts.map((count, batch) => count + (this.counts?.[batch] ?? 0));
    return this;
  }

  rate(box: number, packsPerBatch: number): Rate {
    if (!this.counts) return rateOf(this.calculated, box);
    const rates = this.counts.map((count) => count / packsPerBatch);
    const mean = sum(rates) / BATCHES;
    const variance = sum(rates.map((rate) => (rate - mean) * (rate - mean))) / (BATCHES - 1);
    // What never came up has no variance to go by; the rule of three bounds it.
    const margin = mean === 0 ? 3 / (packsPerBatch * BATCHES) : T_95 * Math.sqrt(variance / BATCHES);
    const interval: [number, number] = [
      this.calculated + Math.max(0, mean - margin),
      this.calculated + mean + margin,
    ];
    return { ...rateOf(this.calculated + mean, box), interval };
  }
}

function rateOf(perPack: number, box: number): Rate {
  return { perPack, oneIn: perPack > 0 ? 1 / perPack : null, perBox: perPack * box };
}

/** The packs of one simulated run, until it has dealt `most` or a cube runs out. */
export function* simulatedRun(plan: Plan, run: number, most: number): Generator<Pack> {
  const collator = createCollator(plan, { seed: 'odds', run });
  try {
    for (let pack = 0; pack < Math.min(most, plan.supply ?? most); pack++) yield collator.next();
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'ran-out')) throw error;
  }
}
