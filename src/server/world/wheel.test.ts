import { expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { cardNumber } from '../../game/cards.ts';
import { packOdds } from '../../packs/odds/odds.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import { distanceRecipe } from '../../packs/recipe/built-in.ts';
import { resolveRecipe } from '../../packs/recipe/parse.ts';
import { spin, wheelOf } from './wheel.ts';

const listOf = (numbers) => ({
  cards: numbers.map(cardNumber).map((id) => ({
    id,
    number: id,
    name: id,
    aspects: [],
    available: true,
    extra: {},
    printings: [{ extra: {} }],
  })),
  warnings: [],
});

test.each([
  ['a full run', Array.from({ length: 900 }, (_, at) => at + 1)],
  ['one near card among far ones', [299, ...Array.from({ length: 500 }, (_, at) => at + 400)]],
  ['no near card', [700, 701, 950]],
  ['one card', [100]],
])('a wheel has the odds that the pack library states: %s', (_, numbers) => {
  const plan = planPacks(listOf(numbers), { near: 100 });
  const { weights, total, size, tail, warnings } = wheelOf(
    resolveRecipe(distanceRecipe(100)),
    Int32Array.from(numbers),
  );
  expect(warnings.map(({ code }) => code)).toEqual(plan.warnings.map(({ code }) => code));
  const odds = packOdds(plan);
  for (const { id, perPack } of odds.cards)
    expect((weights[Number(id)] * size) / total / perPack).toBeCloseTo(1, 9);
  expect(tail.chance).toBeCloseTo(odds.tails[0].chance, 12);
});

test('each ticket lands on its own card', () => {
  const wheel = { weights: Float64Array.of(0, 2, 0, 1, 3), total: 6, size: 6 };
  let ticket = 0;
  expect(spin(wheel, { below: () => ticket++ })).toEqual([
    '00001',
    '00001',
    '00003',
    '00004',
    '00004',
    '00004',
  ]);
  expect(spin({ ...wheel, size: 5 }, Random.fromSeed('any'))).toHaveLength(5);
});

test.each([
  { slots: [{ from: 'near' }, { from: 'near' }] },
  { sources: { near: { kind: 'sheet' } } },
  { sources: { near: { kind: 'distance', start: 1, cards: { type: 'attack' } } } },
  { unique: true },
  { upgrades: { lucky: { slot: 'card', chance: 0.5, from: 'near' } } },
])('a pack with %j is left to a collator', (change) => {
  expect(wheelOf(resolveRecipe({ ...distanceRecipe(1), ...change }), Int32Array.of(1, 2, 3))).toBeUndefined();
});
