import { expect, test } from 'vitest';
import { loadPlan } from '../../src/node/pack-plan.ts';
import { packagePath } from '../../src/node/paths.ts';
import { packOdds } from '../../src/packs/index.ts';
import {
  allDifferent,
  cardsOf,
  countBy,
  deal,
  dealRuns,
  deviations,
  longestWithout,
  range,
} from '../../src/packs/testing/lists.ts';

const COLOURS = ['White', 'Blue', 'Black', 'Red', 'Green'];
const EXAMPLES = {
  pocket: 'examples/packs/critters.csv',
  cube: 'examples/packs/prism.csv',
  'five-colours': 'examples/packs/prism.csv',
  'swu-later': 'content/sets/ember.csv',
  near: 'examples/packs/prism.csv',
};
const example = (name) =>
  loadPlan(packagePath(EXAMPLES[name]), { recipe: packagePath(`examples/packs/${name}.yaml`) });
const holds = (cards, aspect) => cards.some(({ card }) => card.aspects.includes(aspect));

test.each(Object.keys(EXAMPLES))('%s deals each card at its calculated rate', async (name) => {
  const plan = await example(name);
  const packs = dealRuns(plan, 1000, 12);
  const counts = countBy(cardsOf(packs), (card) => card.id);
  const odds = packOdds(plan);
  expect(odds.simulatedPacks).toBeUndefined();
  for (const { id, perPack } of odds.cards.filter((card) => card.perPack * packs.length > 30)) {
    expect(deviations(counts.get(id), perPack * packs.length)).toBeLessThan(4.5);
  }
});

test('pocket: every box has the stated hits', async () => {
  const packs = deal(await example('pocket'), 36 * 5);
  for (const box of range(0, 4)) {
    const hits = countBy(packs.slice(36 * box, 36 * box + 36), (pack) => pack.cards[10].card.rarity);
    expect(Object.fromEntries(hits)).toEqual({ Rare: 22, 'Holo Rare': 9, 'Ultra Rare': 4, 'Secret Rare': 1 });
  }
  expect(
    packs.every(({ cards }) => cards[0].card.type === 'Energy' && cards[9].variant === 'Reverse Holo'),
  ).toBe(true);
});

test('cube: every copy comes once, in balanced packs, and then it says that it is empty', async () => {
  const plan = await example('cube');
  for (const run of range(1, 50)) {
    const packs = deal(plan, 18, 'cube', run);
    expect(
      packs.every(({ cards }) => allDifferent(cards) && COLOURS.every((colour) => holds(cards, colour))),
    ).toBe(true);
    const counts = countBy(cardsOf(packs), ({ card }) => card);
    expect([...counts].every(([card, count]) => count === (card.rarity === 'Common' ? 2 : 1))).toBe(true);
  }
  expect(() => deal(plan, 19)).toThrow('pack 19 can\'t be dealt: "cube" has run out');
});

test('five-colours: all five in every ten commons', async () => {
  const commons = cardsOf(deal(await example('five-colours'), 3000)).filter((card) => card.slot === 'common');
  for (const colour of COLOURS) expect(longestWithout(commons, colour)).toBeLessThan(10);
});

test('swu-later: its colours, its Hyperspace slot and its hyperfoil', async () => {
  for (const { cards } of deal(await example('swu-later'), 1000)) {
    const commons = cards.slice(2, 11);
    expect(['Vigilance', 'Aggression'].every((aspect) => holds(commons.slice(0, 4), aspect))).toBe(true);
    expect(['Command', 'Cunning'].every((aspect) => holds(commons.slice(5), aspect))).toBe(true);
    expect(commons.map((card) => card.variant[0]).join('')).toBe('NNNNHNNNN');
    expect(cards[15].variant).toBe('Hyperspace Foil');
  }
});
