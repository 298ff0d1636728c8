import { groupBy } from '../../core/groups.ts';
import { sum } from '../../core/stats.ts';
import { expectedDraws, layoutShares, variantOf } from '../plan/draws.ts';
import type { DistanceSource, Plan } from '../plan/types.ts';
import { droughtsOf } from './drought.ts';
import { simulatedRun } from './runs.ts';
import { sharesOf, sourcesWithoutClosedForm } from './shares.ts';
import { tailChance } from './tail.ts';
import { BATCHES, Tally } from './tally.ts';
import type { Odds } from './types.ts';

const SIMULATED_CARDS = 3_000_000;
const PACKS_A_SIMULATED_RUN = 250;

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
  const packsABatch = open.size > 0 ? simulate(plan, open, tallies, cardsPerPack) : 0;

  const rates = (cards: Variants[]) => {
    const variants: Variants = new Map();
    const total = new Tally();
    for (const card of cards) {
      for (const [variant, tally] of card) {
        tallyOf(variants, variant).add(tally);
        total.add(tally);
      }
    }
    const each = [...variants].map(([variant, tally]) => ({ variant, ...tally.rate(plan.box, packsABatch) }));
    return { ...total.rate(plan.box, packsABatch), variants: each.sort(commonestFirst) };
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
    ...(open.size > 0 && { simulatedPacks: Math.round(packsABatch * BATCHES) }),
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
  const cycles = Math.ceil(PACKS_A_SIMULATED_RUN / plan.rounds.length);
  const packsARun = Math.max(1, plan.supply ?? cycles * plan.rounds.length);
  // A cube reads all its cards for each such pack, so a large one gets fewer packs.
  const cubeCards = sum(plan.sources.map((source) => (source.kind === 'cube' ? source.entries.length : 0)));
  const runsABatch = Math.ceil(SIMULATED_CARDS / (cardsPerPack + cubeCards / 10) / packsARun / BATCHES);
  let packs = 0;
  for (let run = 0; run < BATCHES * runsABatch; run++) {
    for (const pack of simulatedRun(plan, run + 1, packsARun)) {
      packs++;
      for (const { source, card, variant } of pack.cards) {
        if (sources.has(source)) byCard.get(card)!.get(variant)!.counts![run % BATCHES]!++;
      }
    }
  }
  return Math.max(1, packs) / BATCHES;
}
