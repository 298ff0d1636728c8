import { expect, it } from 'vitest';
import { refusal } from '../../tables/testing/files.ts';
import { packOdds, packsToComplete, planPacks } from '../index.ts';
import { listOf, range } from '../testing/lists.ts';

const list = listOf([250, { aspects: ['Red'] }]);
const named = (count, value) => Object.fromEntries(range(1, count).map((at) => [`n${at}`, value]));
const planOf = (changes) =>
  planPacks(list, { recipe: { version: 1, sources: { a: { kind: 'sheet' } }, ...changes } });
const slots = [{ from: 'a' }];

it.each([
  ['100 upgrades', { slots, upgrades: named(101, { slot: 'a', chance: 0.1, variant: 'Foil' }) }],
  ['1,000,000 weights', { layouts: named(101, { slots }), rounds: new Array(10_000).fill('n1') }],
  ['200,000 cards', { layouts: named(1001, { slots: [{ from: 'a', count: 200 }] }) }],
  ['20,000,000 steps', { slots, sources: { a: { kind: 'belt', copies: 3900, spacing: 100 } } }],
  [
    '5,000,000 cards',
    { slots, sources: { ...named(9, { kind: 'belt', copies: 4000 }), a: { kind: 'mix', of: named(9, 1) } } },
  ],
])('refuses a recipe past the limit of %s', async (limit, changes) => {
  expect((await refusal(() => planOf(changes))).message).toContain(`limit of ${limit}`);
});

it('estimates completion where every simulated run would have to lay a huge boot', () => {
  const sheet = { kind: 'sheet' };
  const plan = planOf({
    slots,
    sources: { a: { kind: 'mix', by: 'belt', of: { b: 999_999, c: 1 } }, b: sheet, c: sheet },
  });
  expect(packsToComplete(plan, packOdds(plan)).method).toBe('estimated');
});
