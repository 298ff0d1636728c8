/** A pack's true odds, as the pack library calculates them from the very plan that deals it. */
import { CardmillError, formatProblem, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { cardNumber } from '../../game/cards.ts';
import { remembersPacks } from '../../packs/deal/collator.ts';
import { type CardRates, cardRates } from '../../packs/odds/odds.ts';
import type { Plan } from '../../packs/plan/types.ts';
import type { PackTerms } from '../../protocol/state.ts';
import type { OddsSummary, PackOdds } from '../../protocol/world.ts';
import { type PackCatalogue, termsOf } from './catalogue.ts';

export interface Rates {
  summary: OddsSummary;
  /** Expected copies a pack, by card number. */
  perPack: Float64Array;
}

/** Warnings about a recipe's own faults, which are for the host and not for players. */
const FOR_HOSTS = ['rarity-left-out', 'unmatched-value'];

/** Only for plans with belts, whose odds are slow to calculate. */
const planRates = new WeakMap<Plan, Rates>();

export function ratesOf(catalogue: PackCatalogue, terms: PackTerms): Rates {
  try {
    const plan = catalogue.planOf(terms);
    const rates = planRates.get(plan) ?? ratesOfPlan(plan, terms);
    if (remembersPacks(plan)) planRates.set(plan, rates);
    return rates;
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    return {
      summary: { size: 0, possible: 0, warnings: [], problem: error.problems[0]!.message },
      perPack: new Float64Array(),
    };
  }
}

function ratesOfPlan(plan: Plan, { near }: PackTerms): Rates {
  const { perPack: byIndex, cardsPerPack, tails } = cardRates(plan);
  const perPack = new Float64Array(Number(plan.cards.at(-1)!.id) + 1);
  for (const [at, { id }] of plan.cards.entries()) perPack[Number(id)] = byIndex[at]!;
  return summarise(
    perPack,
    cardsPerPack,
    tails.find(({ start }) => start === near),
    plan.warnings.filter(({ code }) => !FOR_HOSTS.includes(code)),
  );
}

function summarise(
  perPack: Float64Array,
  size: number,
  tail: CardRates['tails'][number] | undefined,
  warnings: Problem[],
): Rates {
  const summary: OddsSummary = {
    size,
    possible: perPack.reduce((count, rate) => count + Math.sign(rate), 0),
    ...(tail && {
      distance: { ...spread(perPack, tail.start, tail.radius), radius: tail.radius, farPack: tail.chance },
    }),
    // Without the content's file and line, which are no player's business.
    warnings: warnings.map(({ code, message, cure }) => formatProblem({ code, message, cure })),
  };
  return { summary, perPack };
}

function spread(perPack: Float64Array, start: number, radius: number) {
  const half = sum(perPack) / 2;
  const found = { within: 0, nearest: -1, median: -1 };
  for (let distance = 0, total = 0; distance <= radius || found.median < 0; distance++) {
    for (const number of distance === 0 ? [start] : [start - distance, start + distance]) {
      const rate = perPack[number] ?? 0;
      if (rate === 0) continue;
      total += rate;
      if (distance <= radius) found.within++;
      if (found.nearest < 0) found.nearest = distance;
    }
    if (found.median < 0 && total >= half) found.median = distance;
    if (distance > start + perPack.length) break;
  }
  return found;
}

export function describeOdds(catalogue: PackCatalogue, terms: PackTerms, all = false): PackOdds {
  const { summary, perPack } = ratesOf(catalogue, terms);
  const { distance } = summary;
  // With no card within the radius, the radius is counted from the nearest one.
  const reach = all || !distance ? Infinity : distance.radius + (distance.within > 0 ? 0 : distance.nearest);
  const cards: PackOdds['cards'] = [];
  const rest = { cards: 0, perPack: 0 };
  for (const [number, rate] of perPack.entries()) {
    if (rate === 0) continue;
    if (Math.abs(number - (terms.near ?? 0)) <= reach) {
      cards.push({ number: cardNumber(number), perPack: rate });
    } else {
      rest.cards++;
      rest.perPack += rate;
    }
  }
  return { pack: termsOf(terms), ...summary, cards, rest };
}
