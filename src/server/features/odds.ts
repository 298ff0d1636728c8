/** A pack's true odds, as the pack library calculates them from the very plan that deals it. */
import { CardmillError, formatProblem, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { cardNumber } from '../../game/cards.ts';
import { packOdds } from '../../packs/odds/odds.ts';
import type { Plan } from '../../packs/plan/types.ts';
import type { PackTerms } from '../../protocol/state.ts';
import type { OddsSummary, PackOdds } from '../../protocol/world.ts';
import type { Wheel } from '../world/wheel.ts';
import { type PackCatalogue, termsOf } from './catalogue.ts';

export interface Rates {
  summary: OddsSummary;
  /** Expected copies a pack, by card number. */
  perPack: Float64Array;
}

const planRates = new WeakMap<Plan, Rates>();

export function ratesOf(catalogue: PackCatalogue, terms: PackTerms): Rates {
  try {
    const dealer = catalogue.dealerOf(terms);
    if ('weights' in dealer) {
      const { weights, size, total, tail, warnings } = dealer;
      return summed(
        weights.map((weight) => (weight * size) / total),
        size,
        tail,
        warnings,
      );
    }
    if (!planRates.has(dealer)) planRates.set(dealer, ratesOfPlan(dealer, terms));
    return planRates.get(dealer)!;
  } catch (error) {
    if (!(error instanceof CardmillError)) throw error;
    return {
      summary: { size: 0, possible: 0, warnings: [], problem: error.problems[0]!.message },
      perPack: new Float64Array(),
    };
  }
}

function ratesOfPlan(plan: Plan, { near }: PackTerms): Rates {
  const { cards, cardsPerPack, tails } = packOdds(plan);
  const perPack = new Float64Array(Number(cards.at(-1)!.id) + 1);
  for (const card of cards) perPack[Number(card.id)] = card.perPack;
  return summed(
    perPack,
    cardsPerPack,
    tails.find(({ start }) => start === near),
    plan.warnings,
  );
}

function summed(
  perPack: Float64Array,
  size: number,
  tail: Wheel['tail'] | undefined,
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
