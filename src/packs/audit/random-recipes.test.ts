import { expect, test } from 'vitest';
import { createCollator } from '../deal/collator.ts';
import { droughtsOf } from '../odds/drought.ts';
import { simulatedRun } from '../odds/odds.ts';
import { range } from '../testing/lists.ts';
import { randomPlan } from '../testing/random-recipes.ts';
import { tallyPacks } from './checker.ts';
import { broken } from './testing/packs.ts';

const plans = range(200, 260).flatMap((seed) => randomPlan(seed) ?? []);

test('whatever features a recipe combines, its packs keep every promise', () => {
  expect(plans.length).toBeGreaterThan(40);
  for (const plan of plans) {
    const droughts = droughtsOf(plan);
    const odds = { cards: plan.cards.map(({ id }, card) => ({ id, drought: droughts[card] })) };
    const packs = range(1, 3).flatMap((run) => [...simulatedRun(plan, run, 40)]);
    expect(broken(tallyPacks(plan, odds, packs))).toEqual([]);
  }
});

test('and a saved run goes on as it would have', () => {
  for (const plan of plans.filter(({ supply }) => supply === null)) {
    const collator = createCollator(plan, { seed: 'saved' });
    collator.take(7);
    const state = JSON.parse(JSON.stringify(collator.save()));
    expect(createCollator(plan, { state }).take(10)).toEqual(collator.take(10));
  }
});
