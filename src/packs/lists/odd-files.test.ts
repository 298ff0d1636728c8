import { describe, expect, it } from 'vitest';
import ember from '../../../content/sets/ember.csv?raw';
import { refusal } from '../../tables/testing/files.ts';
import { auditPlan, parseCardList, planPacks } from '../index.ts';
import { allDifferent, cardsOf, deal, range } from '../testing/lists.ts';

const planOf = async (text, options = {}) => planPacks(await parseCardList(text, options));
const names = (count, copies = '') =>
  range(1, count)
    .map((at) => `${copies}Moth ${at}\n`)
    .join('');
const codes = ({ warnings }) => warnings.map(({ code }) => code);

it("refuses a file's name in place of its contents", async () => {
  await expect(parseCardList('sets/ember.csv')).rejects.toThrow('is the name of a file');
  expect((await parseCardList('name,image\nMoth,moth.txt')).cards).toHaveLength(1);
});

describe('a table from a card database', () => {
  it('keeps its tokens out of boosters', async () => {
    const tokens = `${ember}EMB,T01,Spark,,Token Upgrade,Common,,,Normal\nEMB,T02,Ash,,Token,Special,,,Normal\n`;
    const later = async (text) => deal(planPacks(await parseCardList(text), { recipe: 'swu-block-a' }), 200);
    expect(await later(tokens)).toEqual(await later(ember));
  });

  it("never picks a recipe by a set's name, and takes the code from --set", async () => {
    const named = ember.replaceAll(/^EMB,/gm, 'Embers of Old,');
    expect((await refusal(() => planOf(named))).cure).toContain('--set');
    expect(deal(await planOf(named, { set: 'emb' }), 3)).toEqual(deal(await planOf(ember), 3));
  });

  it('warns that a quantity changes the odds', async () => {
    expect(codes(await parseCardList('number,name,Qty\n1,Moth,3'))).toEqual(['quantity-column']);
    expect(codes(await parseCardList('number,name,count\n1,Moth,3'))).toEqual([]);
  });

  it.each(['type', 'rarity'])('is told that it lacks a %s column', async (column) => {
    const list = await parseCardList(ember.replace(`,${column},`, ',other,'));
    const { message } = await refusal(() => planPacks(list, { recipe: 'swu-block-0' }));
    expect(message).toContain(`no "${column}" column`);
  });
});

describe('telling formats apart', () => {
  it('reads bare numbers as a catalogue', async () => {
    const { cards } = await parseCardList('00007\n\n19999\n', { file: 'available.csv' });
    expect(cards.map(({ id, number }) => [id, number])).toEqual([
      ['00007', '00007'],
      ['19999', '19999'],
    ]);
  });

  it('does not deal the lines of a recipe', async () => {
    expect((await refusal(() => parseCardList(`version: 1\n${names(20)}`))).code).toBe('not-a-list');
  });

  it('takes a card named like a heading, or like a sheet, for a card', async () => {
    expect((await parseCardList(`${names(20)}Player\nTitle, the Last`)).cards).toHaveLength(22);
    const [pack] = deal(await planOf('[CustomCards]\n[{"name":"[Blank]"}]\n[Main(1)]\n[Blank]'), 1);
    expect(pack.cards[0].name).toBe('[Blank]');
  });

  it('says that a booster type means nothing to a table', async () => {
    expect(codes(await parseCardList('name\nMoth', { booster: 'play' }))).toEqual(['unused-setting']);
  });
});

describe("Draftmancer's duplicate protection", () => {
  it.each([
    ['a sheet that has to repeat', `[A(2)]\n${names(5)}[B(2)]\n${names(5)}[Land(2)]\n40 Island`],
    ['a print run', `[A(2) {"collation":"printRun"}]\n${names(5)}[B(2)]\n${names(5)}`],
    ['a card in foil too', `[A(2)]\n${names(5)}[B(2)]\n${names(5)}[C(2)]\nElk\nElk +F\nYak`],
  ])('holds between other sheets beside %s', async (_, sheets) => {
    const plan = await planOf(`[Settings]\n{"withReplacement":true}\n${sheets}`);
    expect(deal(plan, 200).every(({ cards }) => allDifferent(cards.slice(0, 4)))).toBe(true);
    expect(auditPlan(plan, { packs: 300, seed: 'a' }).checks.filter(({ breaches }) => breaches)).toEqual([]);
  });

  it('warns at the sheet where it cannot hold, and deals all the same', async () => {
    const plan = await planOf(`[A(2)]\n${names(3)}[B(1)]\nMoth 1`);
    expect(plan.warnings).toMatchObject([{ code: 'cannot-be-unique', line: 5 }]);
    expect(deal(plan, 1)[0].cards).toHaveLength(3);
  });
});

describe('an MTGJSON set', () => {
  const setOf = (count, sheet) => ({
    code: 'X',
    cards: ['a', 'b', 'c'].map((uuid) => ({ uuid, name: uuid })),
    booster: { play: { boosters: [{ contents: { only: count }, weight: 1 }], sheets: { only: sheet } } },
  });
  const dealt = async (value, packs) =>
    cardsOf(deal(await planOf(JSON.stringify(value)), packs))
      .map(({ id }) => id)
      .join('');

  it('may hold fixed contents twice, and lack its wrapper', async () => {
    expect(await dealt(setOf(6, { cards: { a: 2, b: 1 }, fixed: true }), 1)).toBe('aabaab');
  });

  it('may have huge weights', async () => {
    const ids = await dealt({ data: setOf(1, { cards: { a: 9e18, b: 3e18 } }) }, 4000);
    expect(ids.replaceAll('b', '').length / 4000).toBeCloseTo(0.75, 1);
  });

  it('is asked for in place of a file of all sets', async () => {
    expect((await refusal(() => dealt({ data: { X: setOf(1, {}) } }, 1))).code).toBe('several-sets');
  });
});
