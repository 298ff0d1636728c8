import { expect, test } from 'vitest';
import { CardmillError } from '../../core/errors.ts';
import { builtInRecipeNames, builtInRecipeText, parseRecipe, planPacks } from '../index.ts';
import { emberList, listOf } from '../testing/lists.ts';

const parse = (text, files = {}) =>
  parseRecipe(text, {
    file: 'mine.yaml',
    readBase: async (file) => {
      if (file in files) return { file, content: files[file] };
      throw new CardmillError({ code: 'file', message: 'missing' });
    },
  });

test.each(builtInRecipeNames)('%s is a valid recipe of that name', async (name) => {
  expect((await parseRecipe(builtInRecipeText(name))).name).toBe(name);
});

test('extends merges maps, replaces filters and removes with null', async () => {
  const base = 'version: 1\nextends: classic\nbox: 10\nsources:\n  common: { cover: { R: 3, G: 3 } }';
  const text =
    'version: 1\nextends: base.yaml\nsources:\n  common: { cover: { G: null }, cards: { type: Unit } }\n  rare: { kind: sheet }';
  const recipe = await parse(text, { 'base.yaml': base });
  expect(recipe).toMatchObject({ name: 'mine', box: 10 });
  expect(recipe.sources.common).toEqual({
    kind: 'belt',
    cards: { type: 'Unit' },
    spacing: 12,
    cover: { R: 3 },
  });
  expect(recipe.sources.rare).toEqual({ kind: 'sheet', unique: true });
});

test('JSON gives what YAML gives, and a card number keeps its zeros', async () => {
  const json = '{"version":1,"sources":{"a":{"kind":"distance","start":"02001"}},"slots":[{"from":"a"}]}';
  expect(
    await parse('version: 1\nsources: { a: { kind: distance, start: 02001 } }\nslots: [{ from: a }]'),
  ).toEqual(await parse(json));
});

test.each([
  ['version: 1\nsources:\n  a:\n    kind: belt\n    spaceing: 3', /^mine\.yaml:5: .*spaceing.*"spacing"/],
  ['version: 2', /^mine\.yaml:1: version/],
  ['version: 1\nextends: swu-blok-a', /^mine\.yaml:2: .*Did you mean "swu-block-a"/],
  ['version: 1\nextends: mine.yaml', /circle/],
  ['version: 1\nextends: swu-block-0\nupgrades:\n  hyperfoil: { chance: 50 }', /^mine\.yaml:4: .*1 in 50/],
])('%j is refused at its line', async (text, message) => {
  await expect(parse(text, { 'mine.yaml': text })).rejects.toThrow(message);
});

test.each([
  [
    'slots:\n  - from: common\n  - from: comon',
    /^mine\.yaml:5: there is no source "comon". Did you mean "common"/,
  ],
  ['sources:\n  common-b:\n    cover: { Heroism: 2 }', /^mine\.yaml:5: belt common-b needs 15 Heroism cards/],
  ['sources:\n  foil:\n    of: { foil: 1 }', /^mine\.yaml:5: mixes lead round in a circle/],
  ['upgrades:\n  hyperspace-common: { position: 10 }', /^mine\.yaml:4: .* card 10 of "common", which has 9/],
])('%j is refused at its line when it meets a list', async (changes, message) => {
  const base = changes.startsWith('slots') ? 'classic' : 'swu-block-0';
  const recipe = await parse(`version: 1\nextends: ${base}\n${changes}`);
  const list = await emberList();
  expect(() => planPacks(list, { recipe })).toThrow(message);
});

test('a list with no recipe of its own is told its choices', () => {
  expect(() => planPacks(listOf([5]))).toThrow(/no set code.*--set.*--recipe.*--near/);
});

test('a set without Special cards deals the other foils, and says so', async () => {
  const list = await emberList();
  const plan = planPacks({ ...list, cards: list.cards.filter((card) => card.rarity !== 'Special') });
  expect(plan.warnings).toMatchObject([
    { code: 'empty-source', message: expect.stringContaining('foil-special') },
  ]);
});
