import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { hasRealData, realData } from '../../../node/testing/real-data.ts';
import { refusal } from '../../../tables/testing/files.ts';
import { parseCardList } from '../parse.ts';

const setFile = (sheets, contents = { main: 1 }) => {
  const cards = ['a', 'b'].map((uuid, at) => ({
    uuid,
    name: 'Marsh',
    number: `${at + 1}`,
    rarity: 'mythic',
    colors: ['B'],
  }));
  const other = {
    boosters: [{ contents: { promo: 2 }, weight: 1 }],
    sheets: { promo: { cards: { a: 2 }, fixed: true } },
  };
  const booster = { arena: other, draft: { boosters: [{ contents, weight: 3 }], sheets } };
  return JSON.stringify(
    { data: { code: 'tst', booster, cards: [...cards, { uuid: 'back', name: 'Marsh', side: 'b' }] } },
    null,
    1,
  );
};
const main = { cards: { b: 1, a: 2 }, foil: true, allowDuplicates: true, balanceColors: true };

it('turns the usual booster into a recipe, and keeps namesakes apart', async () => {
  const { cards, recipe, warnings } = await parseCardList(setFile({ main }));
  expect(cards).toMatchObject([{ id: 'a', rarity: 'Mythic', aspects: ['B'] }, { id: 'b' }]);
  expect(warnings).toEqual([]);
  expect(recipe).toMatchObject({
    sources: {
      main: {
        kind: 'sheet',
        variant: 'Foil',
        unique: false,
        balance: [...'WUBRG'],
        cards: [
          { card: 'a', copies: 2 },
          { card: 'b', copies: 1 },
        ],
      },
    },
    layouts: { 'layout-1': { weight: 3, slots: [{ from: 'main', count: 1 }] } },
  });
});

it('deals the booster that is asked for', async () => {
  expect((await parseCardList(setFile({ main }), { booster: 'Arena' })).recipe.sources.promo.kind).toBe(
    'fixed',
  );
  expect((await refusal(() => parseCardList(setFile({ main }), { booster: 'drat' }))).cure).toBe(
    'Did you mean "draft"?',
  );
});

it('reports a missing card at its line, and a missing sheet', async () => {
  const text = setFile({ main: { cards: { a: 1, lost: 1 } } });
  const [warning] = (await parseCardList(text)).warnings;
  expect(warning.message).toContain('"lost"');
  expect(text.split('\n')[warning.line - 1]).toContain('lost');
  expect((await refusal(() => parseCardList(setFile({ main }, { toString: 1 })))).code).toBe('unknown-sheet');
});

it.skipIf(!hasRealData)('reads real set files', async () => {
  const ktk = await parseCardList(readFileSync(realData('mtg/KTK.json')));
  expect([ktk.cards.length, ktk.recipe.sources.common.cards.length, ktk.warnings]).toEqual([269, 101, []]);
  const arena = await parseCardList(readFileSync(realData('mtg/THB.json')), { booster: 'arena' });
  expect(Object.keys(arena.recipe.sources)).toEqual(['common', 'rareMythic', 'uncommon']);
});
