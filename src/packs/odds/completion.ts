/** How many packs it takes to own every card: simulated where runs are short enough to deal, and otherwise estimated. */

import { quantile, sum } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import { shuffledChoicesOf } from '../plan/draws.ts';
import type { Plan } from '../plan/types.ts';
import type { Completion, Odds, OddsOptions } from './odds.ts';
import { simulatedRun } from './odds.ts';

const SIMULATED_CARDS = 6_000_000;
const [MIN_RUNS, MAX_RUNS] = [100, 1000];
const Z_95 = 1.96;

/** How many packs it takes to own every card that can come, in any variant, opening one run in order. */
export function packsToComplete(plan: Plan, odds: Odds, { onProgress }: OddsOptions = {}): Completion {
  const rates = odds.cards.map((card) => card.perPack).filter((rate) => rate > 0);
  const cards = rates.length;
  const estimate = { median: independentPacks(rates, 0.5), ninetyPercent: independentPacks(rates, 0.9) };

  // Belts finish far sooner than independent draws would, so the estimate can't say whether to simulate.
  const longest = Math.ceil((4 * SIMULATED_CARDS) / MIN_RUNS / odds.cardsPerPack);
  const rarest = rates.reduce((least, rate) => Math.min(least, rate));
  const maxRuns = Math.min(MAX_RUNS, (4 * SIMULATED_CARDS) / bootCards(plan));
  if (maxRuns < MIN_RUNS) return { cards, ...estimate, method: 'estimated' };
  const lengths: number[] = [];
  for (let dealt = 0; lengths.length < maxRuns && (lengths.length < MIN_RUNS || dealt < SIMULATED_CARDS); ) {
    const { packs, complete } =
      1 / rarest > longest
        ? { packs: longest, complete: false }
        : openUntilComplete(plan, cards, lengths.length + 1, longest);
    dealt += packs * odds.cardsPerPack;
    if (!complete && packs === longest && (plan.supply ?? longest) >= longest)
      return { cards, ...estimate, method: 'estimated' };
    lengths.push(complete ? packs : Number.POSITIVE_INFINITY);
    onProgress?.(
      Math.min(
        1,
        Math.max(lengths.length / maxRuns, Math.min(lengths.length / MIN_RUNS, dealt / SIMULATED_CARDS)),
      ),
    );
  }

  const [median, ninetyPercent] = [quantile(lengths, 0.5), quantile(lengths, 0.9)];
  const intervals = { median: quantileInterval(lengths, 0.5), ninetyPercent: quantileInterval(lengths, 0.9) };
  return {
    cards,
    median: Number.isFinite(median) ? median : null,
    ninetyPercent: Number.isFinite(ninetyPercent) ? ninetyPercent : null,
    method: 'simulated',
    runs: lengths.length,
    ...(Number.isFinite(intervals.ninetyPercent[1]) && { intervals }),
  };
}

/** Every fresh run builds a boot for each of its belts, however few packs it then deals. */
function bootCards(plan: Plan): number {
  const { sources } = plan;
  const upgrades = shuffledChoicesOf(plan).filter((choice) => choice.startsAnywhere);
  const mixed = sources.flatMap((source) =>
    source.kind === 'mix' && source.by !== 'chance' ? source.options : [],
  );
  return (
    sum(sources.map((source) => (source.kind === 'belt' ? source.proof.length : 0))) +
    sum(upgrades.flatMap((choice) => choice.weights)) +
    sum(mixed.map(({ weight }) => weight))
  );
}

function openUntilComplete(plan: Plan, cards: number, run: number, longest: number) {
  const owned = new Set<Card>();
  let packs = 0;
  for (const pack of simulatedRun(plan, run, longest)) {
    packs++;
    for (const { card } of pack.cards) owned.add(card);
    if (owned.size >= cards) break;
  }
  return { packs, complete: owned.size >= cards };
}

/** From the order statistics, which assume nothing of the distribution. */
function quantileInterval(values: number[], share: number): [number, number] {
  const margin = Z_95 * Math.sqrt((share * (1 - share)) / values.length);
  return [quantile(values, share - margin), quantile(values, Math.min(1, share + margin))];
}

/** The packs after which all cards have come with this chance, if each came independently at its rate. */
function independentPacks(rates: number[], chance: number): number {
  const logChance = (packs: number) => sum(rates.map((rate) => Math.log1p(-Math.exp(-rate * packs))));
  let [low, high] = [1, 1e20];
  while (high / low > 1.001) {
    const middle = Math.sqrt(low * high);
    if (logChance(middle) < Math.log(chance)) low = middle;
    else high = middle;
  }
  return Math.ceil(Number(high.toPrecision(3)));
}
