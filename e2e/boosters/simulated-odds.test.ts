import { expect, test } from 'vitest';
import { auditPlan, packOdds, planPacks } from '../../dist/packs.js';
import { cardsOf, dealRuns, listOf, oneSlot } from '../../src/packs/testing/lists.ts';

test('where the last slots cannot take every copy of a card, the odds say what really comes', () => {
  // By its weight alone, the card with 3 copies would be in 6 packs of 7.
  const plan = oneSlot(listOf([1, { count: 3 }], [4]), { kind: 'cube' }, 2);
  const heavy = cardsOf(dealRuns(plan, 10_000, 3)).filter(({ id }) => id === '00001').length / 30_000;
  expect(heavy).toBeLessThan(6 / 7 - 0.03);
  expect(Math.abs(packOdds(plan).cards[0].perPack - heavy)).toBeLessThan(0.01);
});

test('the odds of overlapping sheets have an honest interval', () => {
  const plan = planPacks(listOf([8]), {
    recipe: {
      version: 1,
      unique: true,
      sources: { low: { kind: 'sheet', cards: { number: { to: 4 } } }, all: { kind: 'sheet' } },
      slots: [
        { from: 'low', count: 3 },
        { from: 'all', count: 2 },
      ],
    },
  });
  // The second slot takes 2 of the 5 cards that the first left.
  const truth = [...new Array(4).fill(3 / 4 + (1 / 4) * (2 / 5)), ...new Array(4).fill(2 / 5)];
  for (const [at, { perPack, interval }] of packOdds(plan).cards.entries()) {
    const margin = interval[1] - perPack;
    expect(margin).toBeLessThan(0.003);
    expect(Math.abs(perPack - truth[at])).toBeLessThan(2 * margin);
  }
});

test('forced colours have true odds, though the list runs out part of the way through the rounds', () => {
  const list = listOf([1, { aspects: ['G'] }], [19, { aspects: ['R'] }], [30]);
  const recipe = {
    version: 1,
    seats: 4,
    sources: {
      forced: { kind: 'sheet', cards: { number: { to: 20 } }, balance: ['R', 'G'], forceBalance: true },
      pile: { kind: 'cube', cards: { number: { from: 21 } } },
    },
    layouts: {
      first: {
        slots: [
          { from: 'forced', count: 10 },
          { from: 'pile', count: 6 },
        ],
      },
      second: { slots: [{ from: 'pile', count: 6 }] },
    },
    rounds: ['first', 'second'],
  };
  const plan = planPacks(list, { recipe });
  const shares = [];
  const { cards } = packOdds(plan, { onProgress: (share) => shares.push(share) });
  // Four of a run's five packs are of the first round, but the odds count both rounds alike.
  expect([plan.supply, shares.at(-1)]).toEqual([5, 1]);
  expect(cards[0].perPack).toBeCloseTo(1 / 2, 6);
  expect(cards[1].perPack).toBeCloseTo(9 / 19 / 2, 2);
  expect(auditPlan(plan, { packs: 5000, seed: 'forced' }).passed).toBe(true);
});
