import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '../../../node/testing/real-data.ts';
import { refusal, resultOrRefusal } from '../../../tables/testing/files.ts';
import { planPacks } from '../../plan/plan.ts';
import { deal } from '../../testing/lists.ts';
import { parseCardList } from '../parse.ts';

const FULL = `# A made-up list
[settings]
{
  "withReplacement": true, "cardBack": "x]",
  "layouts": {
    "Plain": { "weight": 3, "slots": { "Common": 2, }, },
    "Lucky": { "slots": [{ "name": "Hit", "count": 1, "foil": true, "sheets": [{ "name": "Common", "weight": 2 }, { "name": "run" }] }] }
  },
  "predeterminedLayouts": ["Plain", ["Plain", "Lucky"], [{ "name": "Plain", "weight": 1 }, { "name": "Lucky", "weight": 9 }]],
}
[CustomCards]
[
  { "name": "7 Lamps", "mana_cost": "{1}{R/W}", "rarity": "rare", "oracle_text": "Glow." }
]
[Common]
2 Moth (EMB) 12a
Moth (EMB) 13 +F
7 Lamps
[Run {"collation": "printRun", "groupSize": 2}]
2 Heron
Drake`;

describe('a Draftmancer list', () => {
  it('becomes an ordinary recipe', async () => {
    const { cards, recipe, warnings } = await parseCardList(FULL);
    expect(cards[0]).toMatchObject({
      name: '7 Lamps',
      aspects: ['R', 'W'],
      rarity: 'Rare',
      extra: { oracle_text: 'Glow.' },
    });
    expect(warnings).toMatchObject([{ line: 4, message: expect.stringContaining('"cardBack"') }]);
    expect(recipe.sources).toEqual({
      Common: {
        kind: 'sheet',
        unique: true,
        cards: [
          { card: '7-lamps', copies: 1 },
          { card: 'moth-emb-12a', copies: 2 },
          { card: 'moth-emb-13', copies: 1, variant: 'Foil' },
        ],
      },
      Run: {
        kind: 'run',
        bestEffort: true,
        step: 2,
        cards: [{ card: 'heron' }, { card: 'heron' }, { card: 'drake' }],
      },
      'Hit sheets': { kind: 'mix', per: 'slot', of: { Common: 2, Run: 1 } },
    });
    expect(recipe.layouts.Lucky).toEqual({
      weight: 1,
      slots: [{ name: 'Hit', from: 'Hit sheets', count: 1, variant: 'Foil' }],
    });
    expect(recipe.rounds).toEqual(['Plain', { Plain: 3, Lucky: 1 }, { Plain: 1, Lucky: 9 }]);
  });

  it('is one finite sheet without a header, whatever its names hold', async () => {
    const names = [
      'B.F.M. (Big Furry Monster)',
      'Fire // Ice',
      'Hazmat Suit (Used)',
      'Jace, the Bold',
      '[Redacted] File [2]',
    ];
    const { cards, recipe } = await parseCardList(names.toReversed().join('\n'));
    expect(cards.map(({ name }) => name).sort()).toEqual(names);
    expect(recipe).toMatchObject({
      sources: { default: { kind: 'cube', refill: false } },
      layouts: { default: { slots: [{ count: 15 }] } },
    });
  });

  it('takes counts and stripes from headers', async () => {
    const { recipe } = await parseCardList(
      '[A(2) {"collation":"striped","length":2,"weights":[0,1,3]}]\na\nb\nc\nd\n[B (1)]\ne',
    );
    expect(recipe.sources.A.stripes).toEqual({ columns: 2, heights: { 2: 1, 3: 3 } });
    expect(recipe.layouts.default.slots.map(({ from, count }) => [from, count])).toEqual([
      ['A', 2],
      ['B', 1],
    ]);
  });

  it('protects the whole pack from duplicates where sheets share cards', async () => {
    const sheets = '[A(1)]\na\nb\n[B(1)]\na\nc';
    expect(planPacks(await parseCardList(sheets)).unique).toBe(true);
    expect((await parseCardList(`[Settings]\n{"duplicateProtection": false}\n${sheets}`)).recipe.unique).toBe(
      false,
    );
  });

  it('lets a further printing inherit from the first, and knows every foil mark', async () => {
    const { cards, recipe } = await parseCardList(`[CustomCards]
[{"name":"Moth","mana_cost":"{R}","rarity":"rare","image":"https://example.org/1.png","back":{"image":"https://example.org/b.png"}},
 {"name":"Moth","set":"Alt_Art","collector_number":"S1","foil":true,"image_uris":{"en":"https://example.org/2.png"}}]
[CustomCards]
[{"name":"Spark Token"}]
[Main(1)]
Moth F
Moth (Alt_Art) S1
Elk (ABC) 3 F
Yak +F`);
    expect(cards.find(({ set }) => set === 'ALT_ART')).toMatchObject({
      rarity: 'Rare',
      aspects: ['R'],
      extra: { image: 'https://example.org/2.png', 'back image': 'https://example.org/b.png' },
    });
    expect(recipe.sources.Main.cards.map(({ card, variant }) => `${card} ${variant}`)).toEqual([
      'elk-abc-3 Foil',
      'moth Foil',
      'moth-alt-art-s1 Foil',
      'yak Foil',
    ]);
    expect(cards.find(({ name }) => name === 'Spark Token').available).toBe(false);
  });

  it('passes the settings of picking on to drafts', async () => {
    const { recipe, warnings } = await parseCardList(
      '[Settings]\n{"boostersPerPlayer":4,"boosterSettings":[{"picks":[2,1]},{"burns":1}]}\n[A(1)]\na',
    );
    expect([recipe.draft, warnings]).toEqual([
      {
        extends: 'magic',
        packs: 4,
        rounds: [
          { take: [2, 1], burn: 0 },
          { take: 1, burn: 1 },
        ],
      },
      [],
    ]);
  });

  it('balances colours once the cards have any', async () => {
    const names = [...'WWWWWWWWWWUUBBRRGG'].map((colour, at) => [`Moth ${at}`, colour]);
    const text = `[Settings]\n{"colorBalance":true,"withReplacement":true}\n[A(6)]\n${names.map(([name]) => name).join('\n')}`;
    expect((await parseCardList(text)).warnings).toMatchObject([{ code: 'no-colours', line: 2 }]);
    const list = await parseCardList(text, { cards: [{ content: `name,colour\n${names.join('\n')}` }] });
    const colours = deal(planPacks(list), 100).map(
      ({ cards }) => new Set(cards.flatMap(({ card }) => card.aspects)).size,
    );
    expect(colours).toEqual(Array(100).fill(5));
  });

  it.each([
    ['[Layouts]\n- A (1)\n2 Comon\n[Common]\na', { line: 3, cure: 'Did you mean "Common"?' }],
    ['[A(1)]\na\n[B(1)]\n# none', { code: 'empty-sheet', line: 3 }],
    [`a\n${'b '.repeat(1000)}`, { line: 2 }],
    ['[A]\na\n[B]\nb', { code: 'no-layout' }],
    ['[A(1)]\na\n[A(1)]\nb', { line: 3 }],
    ['[A(1)]\n1000000000 a', { code: 'too-large', line: 2 }],
    ['[Settings]\n{\n"withReplacement": true\n[A]\na', { code: 'bad-json' }],
    ['[Settings]\n{\n"withReplacement": "often"}\n[A]\na', { line: 3 }],
    [FULL.replace('"Common": 2', '"Comon": 2'), { line: 6, cure: 'Did you mean "Common"?' }],
  ])('is refused with the place and cause (%#)', async (text, problem) => {
    expect(await refusal(() => parseCardList(text))).toMatchObject(problem);
  });

  it('gives a list or a refusal, however it is damaged', () => {
    const edit = fc.tuple(
      fc.nat(FULL.length),
      fc.nat(12),
      fc.constantFrom('', '\n', '0', '__proto__', ...'[]{}()",#'),
    );
    const damaged = fc
      .array(edit, { maxLength: 3 })
      .map((edits) =>
        edits.reduce((text, [at, cut, put]) => text.slice(0, at) + put + text.slice(at + cut), FULL),
      );
    return fc.assert(
      fc.asyncProperty(damaged, (text) => resultOrRefusal(() => parseCardList(text))),
      { seed: 6, numRuns: 500 },
    );
  });

  it.skipIf(!hasRealData).each([
    ['ZRWK_draftmancer_showslots', 305, 'sheet'],
    ['SWR_MTGA_Draft_Experiment_2', 336, 'cube'],
  ])('%s is read', async (name, count, kind) => {
    const { cards, recipe } = await parseCardList(readFileSync(realData('draftmancer', `${name}.txt`)));
    expect([cards.length, ...Object.values(recipe.sources).map((source) => source.kind)]).toEqual([
      count,
      ...Array(5).fill(kind),
    ]);
  });
});
