import { readFileSync } from 'node:fs';
import { packagePath } from '../../node/paths.ts';
import { createCollator } from '../deal/collator.ts';
import { parseCardList } from '../lists/parse.ts';
import { planPacks } from '../plan/plan.ts';

/** A made-up list, from groups of alike cards: `listOf([10, { aspects: ['Red'] }], [5])`. */
export function listOf(...groups) {
  const cards = groups
    .flatMap(([count, fields = {}]) => new Array(count).fill(fields))
    .map((fields, at) => numbered(at + 1, fields));
  return { cards, warnings: [] };
}

export function numbered(number, fields = {}) {
  const id = String(number).padStart(5, '0');
  return {
    id,
    number: id,
    name: `Card ${number}`,
    aspects: [],
    available: true,
    extra: {},
    printings: [],
    ...fields,
  };
}

export const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);

export const readList = (path, options = {}) => parseCardList(readFileSync(path), options);

export const emberList = () => readList(packagePath('content/sets/ember.csv'));

/** A plan whose pack is one slot from one source. */
export function oneSlot(list, source, count, rest = {}) {
  return planPacks(list, {
    recipe: { version: 1, sources: { only: source }, slots: [{ from: 'only', count }], ...rest },
  });
}

export const deal = (plan, count, seed = 'test', run = 1) => createCollator(plan, { seed, run }).take(count);

/** The packs of many fresh runs. */
export const dealRuns = (plan, runs, count) =>
  range(1, runs).flatMap((run) => deal(plan, count, 'test', run));

export const cardsOf = (packs) => packs.flatMap((pack) => pack.cards);

export function countBy(items, keyOf) {
  const counts = new Map();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return counts;
}

/** How far a count is from what is expected, in standard deviations of a count of independent events. */
export const deviations = (count, expected) => Math.abs((count ?? 0) - expected) / Math.sqrt(expected);

/** The longest stretch of cards that lacks an aspect. */
export function longestWithout(cards, aspect) {
  let [longest, current] = [0, 0];
  for (const { card } of cards) {
    current = card.aspects.includes(aspect) ? 0 : current + 1;
    longest = Math.max(longest, current);
  }
  return longest;
}

/** The fewest cards between two copies of one card. */
export function closestRepeat(cards) {
  const lastAt = new Map();
  let closest = Number.POSITIVE_INFINITY;
  for (const [at, { id }] of cards.entries()) {
    if (lastAt.has(id)) closest = Math.min(closest, at - lastAt.get(id) - 1);
    lastAt.set(id, at);
  }
  return closest;
}

/** The widest that the counts of the commonest and the scarcest of so many cards ever drift apart. */
export function widestDrift(cards, kinds) {
  const counts = new Map();
  let widest = 0;
  for (const { id } of cards) {
    counts.set(id, (counts.get(id) ?? 0) + 1);
    widest = Math.max(widest, counts.get(id) - (counts.size < kinds ? 0 : Math.min(...counts.values())));
  }
  return widest;
}

export const allDifferent = (cards) => new Set(cards.map((card) => card.id)).size === cards.length;
