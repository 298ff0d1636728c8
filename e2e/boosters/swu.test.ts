import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { packagePath } from '../../src/node/paths.ts';
import { hasRealData, realData } from '../../src/node/testing/real-data.ts';
import {
  auditPackFile,
  auditPlan,
  createCollator,
  packOdds,
  parseCardList,
  planPacks,
} from '../../src/packs/index.ts';
import {
  allDifferent,
  cardsOf,
  closestRepeat,
  countBy,
  deal,
  deviations,
  emberList,
  listOf,
  longestWithout,
  numbered,
  range,
  readList,
  widestDrift,
} from '../../src/packs/testing/lists.ts';

const BLOCK_0 = {
  recipe: 'swu-block-0',
  cover: { 'common-a': [6, 'Vigilance', 'Command', 'Aggression'], 'common-b': [3, 'Cunning'] },
  patterns: ['aaaaaabbb'],
  hyperspaceCommon: 6,
  legendary: 1 / 8,
  foils: { Common: 78, Uncommon: 17, Rare: 5, Special: 0, Legendary: 0.3 },
  thirdUncommon: { Uncommon: 64, Rare: 31, Special: 0, Legendary: 5 },
};
const BLOCK_A = {
  recipe: 'swu-block-a',
  cover: { 'common-a': [4, 'Vigilance', 'Command'], 'common-b': [4, 'Aggression', 'Cunning'] },
  patterns: ['aaaaabbbb', 'aaaabbbbb'],
  hyperspaceCommon: 4,
  legendary: 1 / 5,
  foils: { Common: 75, Uncommon: 17, Rare: 4, Special: 4, Legendary: 0.3 },
  thirdUncommon: { Uncommon: 60, Rare: 25, Special: 10, Legendary: 5 },
};

/** As later sets have: commons of two colours, and few enough of each colour to be tight. */
function twoColourSet() {
  const common = (count, ...aspects) => [count, { type: 'Unit', rarity: 'Common', aspects }];
  const colours = ['Vigilance', 'Command', 'Aggression', 'Cunning'];
  const pairs = colours.flatMap((first) =>
    colours.filter((second) => second !== first).map((second) => common(2, first, second)),
  );
  const others = Object.entries({ Uncommon: 60, Rare: 48, Special: 8, Legendary: 16 }).map(
    ([rarity, count]) => [count, { type: 'Unit', rarity }],
  );
  const leaders = ['Common', 'Rare'].map((rarity) => [8, { type: 'Leader', rarity }]);
  const commons = [
    ...colours.map((colour) => common(6, colour)),
    ...pairs,
    common(18, 'Villainy'),
    common(18, 'Heroism'),
    common(16),
  ];
  return {
    ...listOf(...commons, ...others, ...leaders, [8, { type: 'Base', rarity: 'Common' }]),
    set: 'NEW',
  };
}

const real = (code) => async () => planPacks(await readList(realData('swu', `${code}.csv`)));
const SETS = [
  ['the made-up set', BLOCK_0, [60, 30], async () => planPacks(await emberList(), { recipe: 'swu-block-0' })],
  [
    'a later set with two-colour commons',
    { ...BLOCK_A, recipe: 'swu-block-b' },
    [50, 50],
    async () => planPacks(twoColourSet()),
  ],
  ...(hasRealData
    ? [
        ['SOR', BLOCK_0, [60, 30], real('SOR')],
        ['SHD', BLOCK_0, [60, 30], real('SHD')],
        ['JTL', BLOCK_A, [49, 49], real('JTL')],
        ['LOF', BLOCK_A, [50, 50], real('LOF')],
        ['SEC', BLOCK_A, [50, 50], real('SEC')],
      ]
    : []),
];

const expectRate = (cards, fits, rate) => {
  const count = cards.filter(fits).length;
  if (rate === 0) expect(count).toBe(0);
  else expect(deviations(count, cards.length * rate)).toBeLessThan(4);
};
const expectShares = (cards, weights) => {
  const total = Object.values(weights).reduce((one, other) => one + other);
  for (const [rarity, weight] of Object.entries(weights))
    expectRate(cards, ({ card }) => card.rarity === rarity, weight / total);
};

describe.each(SETS)('%s', (_, block, sizes, makePlan) => {
  let plan;
  let runs;
  let packs;
  beforeAll(async () => {
    plan = await makePlan();
    runs = range(1, 40).map((run) => deal(plan, 500, 'swu', run));
    packs = runs.flat();
  });
  const at = (position) => packs.map((pack) => pack.cards[position - 1]);

  test('packs have the 16 slots in order, with no common or Normal uncommon twice', () => {
    expect(plan.name).toBe(block.recipe);
    const shapes = new Set(packs.map(({ cards }) => cards.map((card) => card.slot).join()));
    expect([...shapes]).toEqual([`leader,base,${'common,'.repeat(9)}${'uncommon,'.repeat(3)}rare,foil`]);
    expect(
      packs.every(({ cards }) =>
        allDifferent(
          cards.slice(2, 14).filter((card) => card.slot === 'common' || card.variant === 'Normal'),
        ),
      ),
    ).toBe(true);
    const patterns = runs.map((run) =>
      run.map(({ cards }) =>
        cards
          .slice(2, 11)
          .map((card) => card.source.at(-1))
          .join(''),
      ),
    );
    expect([...new Set(patterns.map((run) => run[0]))].sort()).toEqual(block.patterns);
    const cycle = block.patterns.length;
    expect(
      patterns.every(
        (run) => new Set(run).size === cycle && run.every((pattern, pack) => pattern === run[pack % cycle]),
      ),
    ).toBe(true);
  });

  test('the common belts keep their sizes, coverage, spacing and fairness', () => {
    for (const [belt, [source, [length, ...aspects]]] of Object.entries(block.cover).entries()) {
      for (const run of runs.slice(0, 10)) {
        const cards = cardsOf(run).filter((card) => card.source === source);
        expect(countBy(cards, (card) => card.id).size).toBe(sizes[belt]);
        for (const aspect of aspects) expect(longestWithout(cards, aspect)).toBeLessThan(length);
        expect(closestRepeat(cards)).toBe(12);
        expect(widestDrift(cards, sizes[belt])).toBeLessThanOrEqual(2);
      }
    }
  });

  test('in the first six packs, commons with and without a required aspect come equally often', () => {
    const counts = new Map();
    for (const run of range(1, 2500)) {
      for (const card of cardsOf(deal(plan, 6, 'fresh', run))) {
        if (card.slot === 'common') counts.set(card, (counts.get(card) ?? 0) + 1);
      }
    }
    for (const [source, [, ...aspects]] of Object.entries(block.cover)) {
      const mean = (required) => {
        const rows = [...counts].filter(
          ([dealt]) =>
            dealt.source === source &&
            aspects.some((aspect) => dealt.card.aspects.includes(aspect)) === required,
        );
        return (
          rows.reduce((total, [, count]) => total + count, 0) / new Set(rows.map(([dealt]) => dealt.id)).size
        );
      };
      expect(Math.abs(mean(true) / mean(false) - 1)).toBeLessThan(0.02);
    }
  });

  test('upgrades and rarities come at the rates of the table', () => {
    const is = (variant) => (card) => card.variant === variant;
    expectRate(at(1), is('Showcase'), 1 / 288);
    expectRate(at(1), is('Hyperspace'), 287 / 288 / 6);
    expectShares(at(1).filter(is('Normal')), { Common: 6, Rare: 1, Special: 0 });
    expectRate(at(2), is('Hyperspace'), 1 / 6);
    expectShares(at(2), { Common: 1, Rare: 0 });
    for (const slot of range(1, 9))
      expectRate(at(2 + slot), is('Hyperspace'), slot === block.hyperspaceCommon ? 1 / 3 : 0);
    for (const [slot, in60] of [4, 2, 8].entries()) expectRate(at(12 + slot), is('Hyperspace'), in60 / 60);
    expectShares(at(14).filter(is('Hyperspace')), block.thirdUncommon);
    expectShares(at(15), { Rare: 1 - block.legendary, Legendary: block.legendary, Special: 0 });
    expectRate(at(16), is('Hyperspace Foil'), 1 / 50);
    expectRate(at(16), is('Foil'), 49 / 50);
    expectShares(at(16), block.foils);
    expectRate(
      at(16),
      ({ card }) => card.type === 'Leader' || (card.type === 'Base' && card.rarity === 'Common'),
      0,
    );
  });

  test('every card comes as the odds state, and within its drought', () => {
    const counts = countBy(cardsOf(packs), (card) => card.id);
    const odds = new Map(packOdds(plan).cards.map((card) => [card.id, card]));
    for (const { id, perPack } of odds.values()) {
      if (perPack === 0) expect(counts.has(id)).toBe(false);
      else expect(deviations(counts.get(id), perPack * packs.length)).toBeLessThan(4.5);
    }
    let overrun = Number.NEGATIVE_INFINITY;
    for (const run of runs) {
      const lastIn = new Map();
      for (const { pack, cards } of run) {
        for (const { id } of cards) {
          overrun = Math.max(
            overrun,
            pack - (lastIn.get(id) ?? 0) - 1 - (odds.get(id).drought ?? Number.POSITIVE_INFINITY),
          );
          lastIn.set(id, pack);
        }
      }
    }
    expect(overrun).toBeLessThanOrEqual(0);
    expect(overrun).toBeGreaterThan(-4);
  });
});

test.skipIf(!hasRealData)('the order of the rows changes nothing', async () => {
  const [header, ...rows] = readFileSync(realData('swu/JTL.csv'), 'utf8').trim().split(/\r?\n/);
  const box = async (lines) =>
    createCollator(await parseCardList([header, ...lines].join('\n')), { seed: 'friday' }).take(24);
  expect(await box(Random.fromSeed('rows').shuffle([...rows]))).toEqual(await box(rows));
});

test('a list that lacks variant rows deals them with one warning, and keeps its other columns', async () => {
  const rows = readFileSync(packagePath('content/sets/ember.csv'), 'utf8').split('\n');
  const list = await parseCardList(rows.filter((row) => !/Foil|Hyperspace|Showcase/.test(row)).join('\n'));
  const collator = createCollator(list, { seed: 'friday', recipe: 'swu-block-0' });
  const foil = collator.next().cards[15];
  expect(collator.warnings.map((warning) => warning.code)).toEqual(['missing-variant']);
  expect(foil.variant).toMatch(/Foil/);
  expect(foil.card.extra.cost).toMatch(/^\d+$/);
  expect(Object.keys(foil)).toEqual(['id', 'name', 'slot', 'source', 'variant']);
});

const LATER = {
  LAW: {
    foils: { Common: 65, Uncommon: 20, Rare: 8, Special: 4, Legendary: 3 },
    prestige: 1 / 18,
    file: 'LAW.csv',
  },
  ASH: {
    foils: { Common: 83, Uncommon: 10, Rare: 3, Special: 2, Legendary: 2 },
    prestige: 1 / 22,
    file: 'opened/ASH-list.csv',
  },
};

function laterSet(set) {
  const printings = (variant) => [
    { variant: 'Normal', extra: {} },
    { variant, extra: {} },
  ];
  const list = twoColourSet();
  const more = [
    numbered(901, { type: 'Leader', rarity: 'Special' }),
    numbered(902, { type: 'Unit', rarity: 'Rare', printings: printings('Prestige') }),
    numbered(903, { type: 'Unit', rarity: 'Uncommon', printings: printings('Standard Prestige') }),
  ];
  return { ...list, cards: [...list.cards, ...more], set };
}

describe.each([
  ...Object.keys(LATER).map((set) => [`a made-up ${set}`, set, async () => laterSet(set)]),
  ...Object.entries(hasRealData ? LATER : {}).map(([set, { file }]) => [
    set,
    set,
    () => readList(realData('swu', file)),
  ]),
])('%s', (_, set, makeList) => {
  let plan;
  let boxes;
  let packs;
  beforeAll(async () => {
    plan = planPacks(await makeList());
    boxes = range(1, 500).map((run) => deal(plan, 24, 'later', run));
    packs = boxes.flat();
  });
  const at = (position) => packs.map((pack) => pack.cards[position - 1]);
  const is = (variant) => (card) => card.variant === variant;

  test('packs have the later order, and each half of the commons its two colours', () => {
    const shapes = new Set(packs.map(({ cards }) => cards.map((card) => card.slot).join()));
    expect([...shapes]).toEqual([`leader,base,${'common,'.repeat(9)}foil,${'uncommon,'.repeat(3)}rare`]);
    const variants = new Set(
      packs.map(({ cards }) =>
        cards
          .slice(2, 14)
          .map((card) => card.variant)
          .join(),
      ),
    );
    expect([...variants]).toEqual([
      `${'Normal,'.repeat(4)}Hyperspace,${'Normal,'.repeat(4)}Hyperspace Foil,Normal,Normal`,
    ]);
    for (const [from, aspects] of [
      [2, ['Vigilance', 'Aggression']],
      [7, ['Command', 'Cunning']],
    ]) {
      const streams = boxes.map((box) => box.flatMap(({ cards }) => cards.slice(from, from + 4)));
      for (const aspect of aspects)
        expect(Math.max(...streams.map((cards) => longestWithout(cards, aspect)))).toBe(3);
    }
    const commons = packs.map(({ cards }) => cards.slice(2, 11));
    expect(commons.every((cards) => allDifferent(cards.filter(is('Normal'))))).toBe(true);
    expect(commons.every(allDifferent)).toBe(false);
  });

  test('upgrades and rarities come at the rates of the table', () => {
    expectShares(at(12), LATER[set].foils);
    expectRate(at(15), is('Hyperspace'), 1 / 3);
    expectShares(at(15).filter(is('Hyperspace')), { Uncommon: 24, Rare: 12, Special: 3, Legendary: 1 });
    expectRate(at(15), is('Prestige'), LATER[set].prestige);
    const hasPrestigeRow = ({ card }) => card.printings.some(({ variant }) => variant.endsWith('Prestige'));
    expect(at(15).filter(is('Prestige')).every(hasPrestigeRow)).toBe(true);

    const odds = packOdds(plan);
    const rate = ({ variants }, name) => variants.find(({ variant }) => variant === name)?.perPack;
    expect(rate(odds, 'Prestige')).toBeCloseTo(LATER[set].prestige, 12);
    expect(rate(odds, 'Showcase')).toBeCloseTo(1 / 576, 12);
    expect(
      rate(
        odds.rarities.find(({ rarity }) => rarity === 'Special'),
        'Showcase',
      ),
    ).toBeGreaterThan(0);
  });

  test('Hyperspace leaders in a box vary by about 0.7', () => {
    const counts = boxes.map((box) => box.filter(({ cards }) => cards[0].variant === 'Hyperspace').length);
    const deviation = Math.sqrt(counts.reduce((total, count) => total + (count - 4) ** 2, 0) / counts.length);
    expect(Math.abs(deviation - 0.7)).toBeLessThan(0.15);
  });

  test('an audit passes, and follows every upgrade', () => {
    const { passed, checks } = auditPlan(plan, { packs: 3000, runLength: 1500, seed: 'later' });
    expect(passed).toBe(true);
    expect(
      checks.filter(({ subject, checked }) => subject.startsWith('upgrade') && checked > 0),
    ).toHaveLength(5);
  });
});

test.skipIf(!hasRealData)("nine real ASH packs pass its audit, and fail Block A's", async () => {
  const list = await readList(realData('swu/opened/ASH-list.csv'));
  const opened = readFileSync(realData('swu/opened/ASH-nine-packs.csv'));
  const report = await auditPackFile(planPacks(list), opened);
  expect([report.recipe, report.packs, report.passed]).toEqual(['swu-ash', 9, true]);
  expect(report.checks.find(({ kind }) => kind === 'coverage').checked).toBe(33);
  expect((await auditPackFile(planPacks(list, { recipe: 'swu-block-b' }), opened)).passed).toBe(false);
});
