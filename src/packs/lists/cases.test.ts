/** Small files in the shapes of real exports, each of a kind that was once misread. */
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { refusal } from '../../tables/testing/files.ts';
import { picturesOf } from '../card.ts';
import { createCollator, packOdds, parseCardList, parseRecipe, planPacks } from '../index.ts';

const bytesOf = (file) => readFileSync(new URL(`fixtures/${file}`, import.meta.url));
const read = (file, options = {}) => parseCardList(bytesOf(file), { file, ...options });
const deal = async (file, count, options = {}) =>
  createCollator(planPacks(await read(file, options)), { seed: 'a' }).take(count);
const names = ({ cards }) => cards.map(({ name }) => name);

/** Each name's chance in a pack of one card, times `total`. */
async function shares(file, total) {
  const plan = planPacks(await read(file), { recipe: await parseRecipe(bytesOf('one-card.yaml')) });
  const found = {};
  for (const { id, perPack } of packOdds(plan).cards) {
    const { name } = plan.cards.find((card) => card.id === id);
    found[name] = (found[name] ?? 0) + Number((perPack * total).toFixed(9));
  }
  return found;
}

describe('the odds of one card', () => {
  it.each([
    ['maybeboard.txt', 'cube-cobra-text', { 'Ash Newt': 1, 'Bog Wren': 1 }],
    ['cubecobra.csv', 'cube-cobra-csv', { 'Ash Newt': 3, 'Bog Wren': 1, 'Dune Eel': 1, 'Gale Ox': 1 }],
    ['arena.txt', 'arena', { 'Ash Newt': 2, 'Bog Wren': 1, 'Dune Eel': 1 }],
    [
      'moxfield.txt',
      'moxfield',
      { 'Ash Newt': 1, 'Bog Wren': 1, 'Gale Ox': 1, 'Fen Owl': 1, 'Elk Scout': 4, 'Dune Eel': 1 },
    ],
    ['forge.dck', 'forge', { 'Ash Newt': 1, 'Bog Wren': 2 }],
    ['cockatrice.xml', 'cockatrice-set', { 'Ash Newt': 1, 'Bog Wren': 1 }],
    ['namesakes.json', 'pokemon', { Sparklet: 2, Puddlet: 1 }],
    ['scryfall.json', 'scryfall', { 'Ash Newt': 1, 'Bog Wren // Bog Hag': 1, Forest: 1 }],
    ['two-pictures.csv', 'cube-cobra-csv', { 'Ash Newt': 2, 'Bog Wren': 1 }],
    ['two-lines.json', 'json', { 'Ash Newt': 1, 'Bog Wren': 1 }],
    ['prefixed-numbers.csv', 'cube-cobra-csv', { 'Dune Eel': 1, 'Fen Owl': 1 }],
    ['counts.txt', 'deck-text', { 'Ash Newt': 9, 'Bog Wren': 1 }],
    ['long-set-codes.txt', 'draftmancer', { Moth: 1, Kiln: 1 }],
  ])('in %s', async (file, format, copies) => {
    const total = Object.values(copies).reduce((a, b) => a + b);
    expect(await shares(file, total)).toEqual(copies);
    expect((await read(file)).summary).toMatchObject({ format, copies: total });
  });
});

describe('what the cards say', () => {
  it('names what was left out, and what became of a sideboard', async () => {
    const { summary, warnings } = await read('cubecobra.csv');
    expect(summary.leftOut).toEqual([{ reason: 'on the maybeboard', rows: [{ name: 'Cut Card', line: 8 }] }]);
    expect(warnings).toMatchObject([{ code: 'left-out', line: 8 }]);
    expect((await read('arena.txt')).warnings).toMatchObject([{ code: 'sideboard', line: 6 }]);
  });

  it.each([
    ['cockatrice.xml', ['Common', 'Rare']],
    ['long-set-codes.txt', ['Rare', 'Rare']],
  ])('%s has rarities', async (file, rarities) => {
    expect((await read(file)).cards.map(({ rarity }) => rarity)).toEqual(rarities);
  });

  it('keeps namesakes, prefixed numbers and copies with their own pictures apart', async () => {
    expect((await read('namesakes.json')).cards).toHaveLength(3);
    expect((await read('prefixed-numbers.csv')).cards.map(({ id }) => id)).toEqual([
      'PLST_CCC-49',
      'PLST_DDD-49',
    ]);
    const pictures = (await read('two-pictures.csv')).cards.map((card) => picturesOf(card).front);
    expect(pictures).toEqual(['https://example.org/first.png', 'https://example.org/second.png', undefined]);
  });

  it('gives a card with two faces its colour and picture', async () => {
    const wren = (await read('scryfall.json')).cards[1];
    expect([wren.aspects, picturesOf(wren)]).toEqual([['B'], { front: 'https://example.org/2.jpg' }]);
  });
});

describe('workbooks', () => {
  it.each(['chart-tab.xlsx', 'empty-last-row.xlsx'])('%s has 5 cards', async (file) => {
    expect((await read(file)).cards).toHaveLength(5);
  });

  it('pays no heed to a wide sheet beside the cards', async () => {
    expect((await read('wide-other-sheet.xlsx')).summary.sheet).toBe('Cards');
  });

  it('reads either of two sheets', async () => {
    const { choices, cure } = await refusal(() => read('two-sheets.xlsx'));
    expect([choices.length, cure]).toEqual([2, expect.stringContaining('--sheet')]);
    const [first, second] = await Promise.all(choices.map((sheet) => read('two-sheets.xlsx', { sheet })));
    expect([first.summary.sheet, second.summary.sheet]).toEqual(choices);
  });
});

describe("packs by the file's own recipe", () => {
  it("gives all of a pod's packs in one round the same layout", async () => {
    const firsts = (await deal('rounds.txt', 24)).map((pack) => names(pack)[0]);
    expect(firsts).toEqual(
      ['First', 'Second', 'Third'].flatMap((round) => Array(8).fill(`${round} Round Card`)),
    );
  });

  it.each([
    ['layouts-section.txt', 1, 1],
    ['round-weights.txt', 1, 1],
    ['refill.txt', 5, 3],
    ['ragged-stripes.txt', 20, 2],
  ])('deals %s', async (file, count, size) => {
    expect((await deal(file, count)).map(({ cards }) => cards.length)).toEqual(Array(count).fill(size));
  });

  it('draws layouts without replacement', async () => {
    const layouts = (await deal('layouts-without-replacement.txt', 24)).map(({ layout }) => layout);
    expect(layouts.sort().join('')).toBe('a'.repeat(8) + 'b'.repeat(8) + 'c'.repeat(8));
  });

  it('never repeats a name in a slot', async () => {
    const repeats = (await deal('showcase-names.json', 1000)).filter(
      (pack) => new Set(names(pack)).size < pack.cards.length,
    );
    expect(repeats).toEqual([]);
  });

  it("names a bonus sheet's cards once their set is given", async () => {
    expect((await read('bonus-sheet.json')).warnings[0].cure).toContain('(YYY) with --cards');
    const content = JSON.stringify({
      data: { code: 'YYY', cards: [{ uuid: 'y1', name: 'Yew Elk', number: '7', colors: ['G'] }] },
    });
    const options = { cards: [{ content }] };
    const [{ cards }] = await deal('bonus-sheet.json', 1, options);
    expect(cards[1].card).toMatchObject({
      id: 'y1',
      name: 'Yew Elk',
      set: 'YYY',
      number: '7',
      aspects: ['G'],
    });
    expect([cards[1].card.subtitle, (await read('bonus-sheet.json', options)).warnings]).toEqual([
      undefined,
      [],
    ]);
  });
});
