/**
 * The odds of a plan. They are calculated, and simulated only for sources that have no closed form.
 *
 *     packOdds(plan).cards[0].perPack;
 *     cardRates(plan).perPack[0]; // the same figure alone, far more cheaply
 */
import { CardmillError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { createCollator } from '../deal/collator.ts';
import { withoutCertain } from '../deal/sampling.ts';
import type { Pack } from '../pack.ts';
import { entryAt, weightsOf } from '../plan/distance.ts';
import {
  allDraws,
  asDrawn,
  type Draw,
  expectedDraws,
  layoutShares,
  mergeTwins,
  packsByRound,
  reachedFrom,
  roundOf,
  routesAt,
  type SlotDraw,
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
  /** The share of runs that a cube's last cards end early, where that changes how often layouts and upgrades come. */
  shortRuns?: number;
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
type Variants = Map<string, RateSum>;

export interface OddsOptions {
  /** Hears, from 0 to 1, how far a simulation has come. */
  onProgress?: ((share: number) => void) | undefined;
}

/** The odds of a plan, with every round counted alike. */
export function packOdds(plan: Plan, { onProgress }: OddsOptions = {}): Odds {
  return oddsOverRounds(
    plan,
    plan.rounds.map(() => 1),
    onProgress,
  );
}

export interface CardRates extends Pick<Odds, 'cardsPerPack' | 'tails'> {
  /** Expected copies a pack, for each of the plan's cards. */
  perPack: Float64Array;
}

/** The main figures of `packOdds`, without an object for each card. */
export function cardRates(plan: Plan): CardRates {
  if (sourcesWithoutClosedForm(plan).size > 0) {
    const { cards, cardsPerPack, tails } = packOdds(plan);
    return { perPack: Float64Array.from(cards, (card) => card.perPack), cardsPerPack, tails };
  }
  const perPack = new Float64Array(plan.cards.length);
  for (const draw of expectedDraws(plan)) {
    const shares = sharesOf(plan, draw, draw.byPosition);
    for (let at = 0; at < shares.length; at++)
      perPack[entryAt(draw.source, at).card]! += draw.perPack * shares[at]!;
  }
  return { perPack, cardsPerPack: meanPackSize(plan, layoutShares(plan)), tails: tailsOf(plan) };
}

function meanPackSize({ layouts }: Plan, shares: number[]): number {
  return sum(shares.map((share, at) => share * sum(layouts[at]!.slots.map((slot) => slot.count))));
}

function tailsOf(plan: Plan): Odds['tails'] {
  return plan.sources
    .filter((source) => source.kind === 'distance')
    .map((source) => ({
      source: source.name,
      start: source.start,
      radius: source.radius,
      chance: tailChance(plan, source),
    }));
}

/** The odds of packs that are spread over the plan's rounds in this ratio. */
export function oddsOverRounds(plan: Plan, packs: number[], onProgress?: OddsOptions['onProgress']): Odds {
  const layouts = layoutShares(plan, packs);
  const cardsPerPack = meanPackSize(plan, layouts);
  const count = (sources: Set<string>) => {
    const tallies = calculate(plan, layouts, sources);
    const counted = sources.size > 0 && simulate(plan, tallies, { sources, cardsPerPack, packs, onProgress });
    return { tallies, packsPerBatch: 0, shortRuns: 0, ...counted };
  };
  const first = count(sourcesWithoutClosedForm(plan));
  // The pack that a cube can't fill is never dealt, and it is mostly one that takes many cards. Where chance decides
  // that, every source's rate moves.
  const isSkewed = first.shortRuns > 0 && hasChoices(plan);
  const { tallies, packsPerBatch } = isSkewed ? count(new Set(plan.sources.map(({ name }) => name))) : first;

  const rates = (cards: Variants[]) => {
    const variants: Variants = new Map();
    const total = new RateSum();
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
  return {
    version: 1,
    recipe: plan.name,
    box: plan.box,
    cardsPerPack: isSkewed ? rates(tallies).perPack : cardsPerPack,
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
    tails: tailsOf(plan),
    ...(packsPerBatch > 0 && { simulatedPacks: Math.round(packsPerBatch * BATCHES) }),
    ...(isSkewed && { shortRuns: first.shortRuns }),
  };
}

/** Each card's calculated rates, with room to count those that come from the simulated sources. */
function calculate(plan: Plan, layouts: number[], simulated: Set<string>): Variants[] {
  const tallies = plan.cards.map((): Variants => new Map());
  for (const draw of expectedDraws(plan, layouts)) {
    const shares = simulated.has(draw.source.name) ? undefined : sharesOf(plan, draw, draw.byPosition);
    for (const [at, entry] of draw.source.entries.entries()) {
      const tally = tallyOf(tallies[entry.card]!, variantOf(draw.slot, entry, draw.upgrade));
      if (shares) tally.calculated += draw.perPack * shares[at]!;
      else tally.counts ??= new Float64Array(BATCHES);
    }
  }
  return tallies;
}

/** Whether packs can differ in which sources they draw on. */
function hasChoices({ layouts, sources }: Plan): boolean {
  const changesSource = ({ source, upgrades }: PlannedSlot) =>
    upgrades.flat().some((upgrade) => (upgrade.source ?? source) !== source);
  return (
    layouts.length > 1 || sources.some(({ kind }) => kind === 'mix') || layouts[0]!.slots.some(changesSource)
  );
}

const commonestFirst = (one: { perPack: number }, other: { perPack: number }) => other.perPack - one.perPack;

function tallyOf(variants: Variants, variant: string): RateSum {
  if (!variants.has(variant)) variants.set(variant, new RateSum());
  return variants.get(variant)!;
}

interface Simulation extends OddsOptions {
  /** The sources to count, by name. */
  sources: Set<string>;
  cardsPerPack: number;
  /** How much each round counts. */
  packs: number[];
}

/** Counts what some sources deal, in batches of whole runs. `shortRuns` is the share that ran out early. */
function simulate(
  plan: Plan,
  tallies: Variants[],
  { sources, cardsPerPack, packs, onProgress }: Simulation,
): { packsPerBatch: number; shortRuns: number } {
  const byCard = new Map(plan.cards.map((card, at) => [card, tallies[at]!]));
  // Only a finite list depends on how many seats a round has.
  const dealt = plan.supply === null ? { ...plan, seats: 1 } : plan;
  const cycles = Math.ceil(SIMULATED_RUN_LENGTH / plan.rounds.length);
  const packsPerRun = Math.max(1, plan.supply ?? cycles * plan.rounds.length);
  // A run may end part of the way through the rounds, so each round's packs are weighted to its share.
  const weights = packsByRound(dealt, packsPerRun).map(
    (inRun, round) => (packs[round]! * packsPerRun) / sum(packs) / inRun,
  );
  // These sources read all their cards for each such pack, so a large one gets fewer packs.
  const scanned = plan.sources.filter((source) => source.kind === 'cube' || 'forcesBalance' in source);
  const scannedCards = sum(scanned.map((source) => (source as SheetSource).entries.length));
  const runs =
    BATCHES * Math.ceil(SIMULATED_CARDS / (cardsPerPack + scannedCards / 10) / packsPerRun / BATCHES);
  let [total, whole] = [0, 0];
  for (let run = 0; run < runs; run++) {
    for (const { pack, cards } of simulatedRun(dealt, run + 1, packsPerRun)) {
      const weight = weights[roundOf(dealt, pack)]!;
      total += weight;
      if (pack === packsPerRun) whole++;
      for (const { source, card, variant } of cards) {
        if (sources.has(source)) byCard.get(card)!.get(variant)!.counts![run % BATCHES]! += weight;
      }
    }
    onProgress?.((run + 1) / runs);
  }
  return { packsPerBatch: Math.max(1, total) / BATCHES, shortRuns: 1 - whole / runs };
}

/** A smaller error in a card's rate than any simulation of it would have. */
const NEGLIGIBLE = 0.001;

/**
 * Each entry's share of the cards that a source gives. `byPosition` is how likely each position of the slot is to be
 * one of the cards in question.
 */
function sharesOf(plan: Plan, draw: Draw, byPosition: readonly number[]): Float64Array {
  const { source, most } = draw;
  const weights = weightsOf(source);
  const { length } = weights;
  if (source.kind === 'fixed') return steppedShares(length, length, byPosition);
  if (source.kind === 'run' && source.step > 1) return steppedShares(length, source.step, byPosition);
  if (source.kind === 'sheet' && source.uniqueBy) {
    const merged = mergeTwins(source, plan.cards);
    const ofSets = sharesOf(plan, { ...draw, source: merged }, byPosition);
    const shares = new Float64Array(length);
    for (const [set, { twins, copies }] of merged.entries.entries())
      for (const entry of twins) shares[entry] = (ofSets[set]! * weights[entry]!) / copies;
    return shares;
  }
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
function sourcesWithoutClosedForm(plan: Plan): Set<string> {
  const simulated = new Set<string>();
  for (const [source, own] of groupBy(allDraws(plan), (draw) => draw.source)) {
    if ((source.kind === 'sheet' || source.kind === 'cube') && !keepsRates(asDrawn(source, plan.cards), own))
      simulated.add(source.name);
  }
  return simulated;
}

function keepsRates({ kind, unique, entries, forcesBalance }: SheetSource, draws: SlotDraw[]): boolean {
  if (forcesBalance || draws.some(({ slot }) => slot.avoids)) return false;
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
function tailChance(plan: Plan, source: DistanceSource): number {
  const weights = weightsOf(source);
  const isFar = (at: number) =>
    Math.abs(numberOf(plan.cards[entryAt(source, at).card]!) - source.start) > source.radius;
  const perDraw = weights.reduce((far, weight, at) => (isFar(at) ? far + weight : far), 0) / sum(weights);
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

const BATCHES = 40;
/** Student's t for a 95% interval from that many batches. */
const T_95 = 2.023;

/** The expected copies a pack of one thing: a calculated part, and a part counted in simulated batches. */
class RateSum {
  calculated = 0;
  counts: Float64Array | undefined;

  add(other: RateSum): this {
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
