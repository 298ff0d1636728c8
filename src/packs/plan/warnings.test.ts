import { describe, expect, test } from 'vitest';
import { builtInRecipeText, parseRecipe, planPacks } from '../index.ts';
import { emberList, listOf } from '../testing/lists.ts';

const list = listOf(
  [20, { rarity: 'Common', type: 'Unit', aspects: ['Red'], extra: { cost: '2', artist: 'Moss' } }],
  [8, { rarity: 'Uncommon', type: 'Leader' }],
  [4, { rarity: 'Rare', type: 'Unit', set: 'EMB' }],
);

async function warningsOf(cards, code = 'unmatched-value') {
  const text = `version: 1\nslots: [{ from: main }]\nsources:\n  main:\n    kind: sheet\n    ${cards}`;
  const { warnings } = planPacks(list, { recipe: await parseRecipe(text, { file: 'mine.yaml' }) });
  return warnings.filter((warning) => warning.code === code);
}

describe('a misspelt value', () => {
  test.each([
    ['cards: { rarity: [Common, Rar] }', 6, 'Rare'],
    ['cards:\n      rarity:\n        - Rare\n        - Comon', 9, 'Common'],
    ['cards: { not: { type: Leadr } }', 6, 'Leader'],
    ['cards: { any: [{ set: EMB }, { aspect: Rde }] }', 6, 'Red'],
    ['copies:\n      - { where: { rarity: Comon }, copies: 3 }', 7, 'Common'],
    ['cards: { not: { columns: { artist: Mos } } }', 6, 'Moss'],
    ['cards: { not: { columns: { cots: 2 } } }', 6, 'cost'],
    ['cards: { not: [{ name: Crad 30 }] }', 6, 'Card 30'],
  ])('in %j is warned of at its line', async (cards, line, meant) => {
    expect(await warningsOf(cards)).toMatchObject([
      { file: 'mine.yaml', line, cure: `Did you mean "${meant}"?` },
    ]);
  });

  test('is not seen in letter case, in neutral or in a range of numbers', async () => {
    const cards = 'cards: { any: [{ rarity: COMMON }, { aspect: neutral }, { columns: { cost: [2, 9] } }] }';
    expect(await warningsOf(cards)).toEqual([]);
  });

  test('is not seen in a copy of a built-in recipe, which names types that this list lacks', async () => {
    const recipe = await parseRecipe(builtInRecipeText('swu-block-0'), { file: 'mine.yaml' });
    expect(planPacks(await emberList(), { recipe }).warnings).toEqual([]);
  });
});

describe('a rarity that never comes', () => {
  test('is named with its cards', () => {
    const withHolos = listOf(
      ...['Common', 'Uncommon', 'Rare', 'Rare Holo'].map((rarity) => [30, { rarity }]),
    );
    const { message } = planPacks(withHolos, { recipe: 'classic' }).warnings.find(
      ({ code }) => code === 'rarity-left-out',
    );
    expect(message).toBe('recipe classic never deals this rarity of the list: Rare Holo (30 cards)');
  });

  test('is not where the recipe leaves it out by name, or some of it comes', async () => {
    expect(await warningsOf('cards: { not: { rarity: Rare } }', 'rarity-left-out')).toEqual([]);
    expect(await warningsOf('cards: [1, 21, 29]', 'rarity-left-out')).toEqual([]);
    expect(await warningsOf('cards: { type: Unit }', 'rarity-left-out')).toHaveLength(1);
  });
});
