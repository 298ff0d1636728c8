import fc from 'fast-check';
import { expect, test } from 'vitest';
import { remembersPacks } from '../deal/collator.ts';
import { FixedUrn } from '../deal/sampling.ts';
import { packOdds, planPacks } from '../index.ts';
import { cardRates } from '../odds/odds.ts';
import { cardsOf, countBy, deal, deviations, numbered, oneSlot, range } from '../testing/lists.ts';
import { hasLazyEntries } from './distance.ts';
import { createPlanner } from './plan.ts';

const catalogue = (numbers) => ({ cards: numbers.map((number) => numbered(number)), warnings: [] });
const full = catalogue(range(1, 20_000));
const near = (list, start) => planPacks(list, { near: start });

function chancesByDistance(plan, start) {
  const cards = packOdds(plan).cards.map(({ id, perPack }) => ({
    distance: Math.abs(Number(id) - start),
    chance: perPack / 5,
  }));
  return cards.sort((one, other) => one.distance - other.distance);
}
const within = (cards, distance) =>
  cards.reduce((sum, card) => sum + (card.distance <= distance ? card.chance : 0), 0);
const beyond200 = (cards) => 1 - within(cards, 200) ** 5;

test.each([1, 10_000, 20_000])(
  'around %d of a full catalogue, about half the draws fall within 40',
  (start) => {
    const plan = near(full, start);
    expect(within(chancesByDistance(plan, start), 40)).toBeCloseTo(0.5, 1);
    const dealt = cardsOf(deal(plan, 4000)).filter(({ id }) => Math.abs(Number(id) - start) <= 40);
    expect(dealt.length / 20_000).toBeCloseTo(0.5, 1);
  },
);

test('one card at 199 holds its own against 15,000 far ones', () => {
  const plan = near(catalogue([200, ...range(202, 15_201)]), 1);
  const stated = packOdds(plan).tails[0].chance;
  expect(stated).toBeLessThan(0.001);
  expect(stated).toBeCloseTo(beyond200(chancesByDistance(plan, 1)), 9);
  const far = deal(plan, 100_000).filter(({ cards }) => cards.some(({ id }) => id !== '00200'));
  expect(deviations(far.length, 100_000 * stated)).toBeLessThan(4);
});

test('for any cards available: the tail is small, no chance is zero, and chance never rises with distance', () => {
  const stretch = fc.tuple(fc.integer({ min: 1, max: 19_500 }), fc.integer({ min: 0, max: 500 }));
  const property = fc.property(
    fc.array(stretch, { minLength: 1, maxLength: 5 }),
    fc.integer({ min: -400, max: 900 }),
    (stretches, offset) => {
      const start = Math.max(1, stretches[0][0] + offset);
      const plan = near(
        catalogue([...new Set(stretches.flatMap(([from, more]) => range(from, from + more)))]),
        start,
      );
      const cards = chancesByDistance(plan, start);
      expect(
        cards.every(({ chance }, at) => chance > 0 && (at === 0 || chance <= cards[at - 1].chance)),
      ).toBe(true);
      expect(within(cards, Number.POSITIVE_INFINITY)).toBeCloseTo(1, 9);
      if (cards[0].distance <= 200) expect(beyond200(cards)).toBeLessThan(0.001);
      expect(plan.warnings.map(({ code }) => code)).toEqual(cards[0].distance > 200 ? ['nothing-near'] : []);
    },
  );
  fc.assert(property, { seed: 3, numRuns: 30 });
});

test('the sampler can reach every card, the farthest included', () => {
  const weights = near(full, 1).sources[0].entries.map((entry) => entry.copies);
  const urn = new FixedUrn(weights);
  let firstTicket = 0;
  const reached = weights.map((weight) => {
    const ends = [firstTicket, firstTicket + weight - 1].map((ticket) => urn.pick({ below: () => ticket }));
    firstTicket += weight;
    return ends;
  });
  expect(reached.filter(([first, last], card) => first !== card || last !== card)).toEqual([]);
  expect(Number.isSafeInteger(firstTicket)).toBe(true);
});

test('a pack holds 5 available cards even when only one exists', () => {
  const list = { cards: [numbered(5, { available: false }), numbered(9000)], warnings: [] };
  expect(deal(near(list, 5), 1)[0].cards.map(({ id }) => id)).toEqual(new Array(5).fill('09000'));
  expect(() => near({ cards: [list.cards[0]], warnings: [] }, 5)).toThrow('no card of the list is available');
});

test('with nothing within the radius, the nearest cards are dealt', () => {
  const counts = countBy(
    cardsOf(deal(near(catalogue(range(5000, 9000)), 1), 2000)),
    ({ id }) => Number(id) <= 5200,
  );
  expect(counts.get(true)).toBeGreaterThan(9990);
});

test('spread, radius and tail are settings', () => {
  const plan = oneSlot(full, { kind: 'distance', start: '10000', spread: 300, radius: 1500, tail: 1e-5 }, 5);
  const cards = chancesByDistance(plan, 10_000);
  expect(within(cards, 300)).toBeCloseTo(0.5, 1);
  expect(1 - within(cards, 1500) ** 5).toBeLessThan(1e-5);
});

test('plans of one list share its cards, and deal and state their rates without an entry for each', () => {
  const planner = createPlanner(catalogue(range(1, 3000)));
  const [plan, other] = [planner({ near: 700 }), planner({ near: 900 })];
  const [packs, rates] = [deal(plan, 200), cardRates(plan)];
  expect([plan.cards === other.cards, hasLazyEntries(plan.sources[0]), remembersPacks(plan)]).toEqual([
    true,
    true,
    false,
  ]);

  for (const copy of [structuredClone(plan), JSON.parse(JSON.stringify(plan))]) {
    const odds = packOdds(copy);
    expect(deal(copy, 200)).toEqual(packs);
    expect([[...rates.perPack], rates.tails]).toEqual([odds.cards.map((card) => card.perPack), odds.tails]);
  }
});
