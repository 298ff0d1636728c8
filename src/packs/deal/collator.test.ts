import { describe, expect, test } from 'vitest';
import { createCollator, packOdds, packsToComplete, planPacks, pullRatesPage } from '../index.ts';
import {
  cardsOf,
  countBy,
  deal,
  dealRuns,
  deviations,
  emberList,
  listOf,
  oneSlot,
  range,
} from '../testing/lists.ts';

const ids = (pack) => pack.cards.map((card) => Number(card.id));
const throughJson = (value) => JSON.parse(JSON.stringify(value));

const EVERY_KIND = {
  version: 1,
  box: 4,
  sources: {
    belt: { kind: 'belt', cover: { R: 3 } },
    cube: { kind: 'cube', copies: 2, refill: true },
    run: { kind: 'run', start: 'once', stripes: { columns: 5, heights: { 2: 1, 3: 2 } } },
    sheet: { kind: 'sheet' },
    promo: { kind: 'fixed', cards: [{ card: 1, copies: 2 }, 'Card 7'] },
    near: { kind: 'distance', start: 3 },
    turns: { kind: 'mix', by: 'turn', of: { belt: 2, run: 1 } },
    tokens: { kind: 'mix', by: 'belt', of: { turns: 3, near: 1.5 } },
    either: { kind: 'mix', per: 'slot', of: { sheet: 1, cube: 3 } },
  },
  layouts: {
    plain: {
      weight: 3,
      slots: [
        { from: 'belt', count: 3 },
        { from: 'tokens', count: 2 },
      ],
    },
    rich: { slots: [{ from: 'either', count: 3 }, { from: 'promo' }, { from: 'run' }] },
  },
  upgrades: {
    shiny: { slot: 'belt', chance: '1 in 5', variant: 'Foil' },
    swap: { slot: 'belt', position: 2, chance: '10%', from: 'sheet', priority: 1 },
  },
};
const thirty = listOf([12, { aspects: ['R'] }], [18]);

describe('saving', () => {
  test.each([
    ['every kind of source', async () => planPacks(thirty, { recipe: EVERY_KIND })],
    ['the later boosters', async () => planPacks(await emberList(), { recipe: 'swu-law' })],
    [
      'bags by round',
      async () =>
        planPacks(thirty, {
          recipe: { ...EVERY_KIND, layoutsBy: 'bag', seats: 3, rounds: ['rich', { plain: 2, rich: 3 }] },
        }),
    ],
    [
      'a cube of twins',
      async () =>
        oneSlot(listOf([4, { name: 'Twin' }], [7]), { kind: 'cube', uniqueBy: 'name', refill: true }, 2),
    ],
    ['the made-up set', async () => planPacks(await emberList(), { recipe: 'swu-block-a' })],
  ])('%s resumes from JSON after every pack', async (_, makePlan) => {
    const plan = await makePlan();
    let state = createCollator(plan, { seed: 'test' }).save();
    for (const expected of deal(plan, 60)) {
      const resumed = createCollator(plan, { state: throughJson(state) });
      expect(resumed.next()).toEqual(expected);
      state = resumed.save();
    }
  });

  test('any run that can be started can be resumed', () => {
    const plan = oneSlot(listOf([30]), { kind: 'belt' }, 3);
    const collator = createCollator(plan, { run: 0 });
    expect(createCollator(plan, { state: collator.save() }).next()).toEqual(collator.next());
    for (const run of [-1, 1.5, Number.NaN]) expect(() => createCollator(plan, { run })).toThrow('no run');
  });

  test('a state from other cards, a newer version or an edited file is refused', () => {
    const plan = oneSlot(listOf([30]), { kind: 'belt' }, 3);
    const collator = createCollator(plan);
    collator.next();
    const state = collator.save();
    expect(() => createCollator(oneSlot(listOf([31]), { kind: 'belt' }, 3), { state })).toThrow(
      'other cards',
    );
    expect(() => createCollator(plan, { state: { ...state, version: 2 } })).toThrow('version');
    state.sources[0].state[0].fill(0);
    expect(() => createCollator(plan, { state })).toThrow('damaged');
  });
});

test('a second recipe for a plan is refused, not passed over', () => {
  const plan = oneSlot(listOf([30]), { kind: 'belt' }, 3);
  for (const options of [{ recipe: 'cube' }, { near: 7 }])
    expect(() => createCollator(plan, options)).toThrow('already has its recipe');
});

test('two runs in one process share no belt', () => {
  const plan = planPacks(thirty, { recipe: EVERY_KIND });
  const alone = deal(plan, 60);
  const [one, other] = [1, 2].map((run) => createCollator(plan, { seed: 'test', run }));
  const interleaved = range(1, 60).map(() => [one.next(), other.next()]);
  expect(interleaved.map(([pack]) => pack)).toEqual(alone);
  expect(interleaved.map(([, pack]) => ids(pack))).not.toEqual(alone.map(ids));
});

test('the order of cards, and of keys in a recipe, changes nothing', () => {
  const reversed = (value) =>
    value?.constructor === Object
      ? Object.fromEntries(
          Object.entries(value)
            .reverse()
            .map(([key, part]) => [key, reversed(part)]),
        )
      : value;
  const turned = planPacks({ ...thirty, cards: thirty.cards.toReversed() }, { recipe: reversed(EVERY_KIND) });
  expect(deal(turned, 50)).toEqual(deal(planPacks(thirty, { recipe: EVERY_KIND }), 50));
});

test('layouts, mixes and upgrades together come at their calculated rates', () => {
  const plan = structuredClone(planPacks(thirty, { recipe: EVERY_KIND }));
  const packs = dealRuns(plan, 2000, 15);
  const counts = countBy(cardsOf(packs), (card) => `${card.id} ${card.variant}`);
  const odds = packOdds(plan);
  expect(odds.cardsPerPack).toBe(0.75 * 5 + 0.25 * 7);
  expect(odds.variants[1]).toMatchObject({
    variant: 'Foil',
    perPack: expect.closeTo(0.75 * (0.2 + 0.9 * 0.2 + 0.2), 12),
  });
  for (const { id, variants } of odds.cards) {
    for (const { variant, perPack } of variants) {
      expect(deviations(counts.get(`${id} ${variant}`), perPack * packs.length)).toBeLessThan(4);
    }
  }
  const rich = packs.filter((pack) => pack.layout === 'rich');
  expect(rich.every(({ cards }) => new Set(cards.slice(0, 3).map((card) => card.source)).size === 1)).toBe(
    true,
  );
  expect(rich.every((pack) => ids(pack).slice(3, 6).join() === '1,1,7')).toBe(true);
});

test('rounds fix the layout of each pack in turn', () => {
  const plan = planPacks(thirty, { recipe: { ...EVERY_KIND, rounds: ['rich', 'plain', { plain: 1 }] } });
  expect(deal(plan, 6).map((pack) => pack.layout)).toEqual([
    'rich',
    'plain',
    'plain',
    'rich',
    'plain',
    'plain',
  ]);
});

describe('rounds of a pod', () => {
  const sources = Object.fromEntries(
    ['a', 'b', 'c'].map((name, at) => [name, { kind: 'sheet', cards: [at + 1] }]),
  );
  const layouts = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, { slots: [{ from: name }] }]));
  const planOf = (changes, options = {}) =>
    planPacks(thirty, { recipe: { version: 1, sources, layouts, ...changes }, ...options });
  const names = (packs) => packs.map((pack) => pack.layout).join('');

  test('every seat gets the layout of the round, at a table of any size', () => {
    const recipe = { rounds: ['a', 'b', 'c'], seats: 4 };
    const packs = deal(planOf(recipe), 14);
    expect(names(packs)).toBe('aaaabbbbccccaa');
    expect(packs.map((pack) => pack.round).join('')).toBe('11112222333311');
    expect(names(deal(planOf(recipe, { seats: 2 }), 7))).toBe('aabbcca');
    expect(() => planOf(recipe, { seats: 0 })).toThrow('0 seats');
  });

  test("a program can ask for any round's pack", () => {
    const collator = createCollator(planOf({ rounds: ['a', 'b', 'c'], seats: 8 }));
    expect(names([3, 1, 1, 5].map((round) => collator.nextInRound(round)))).toBe('caab');
    expect(() => collator.nextInRound(0)).toThrow('no round 0');
  });

  test('a bag gives each layout as often as its weight, in no fixed order', () => {
    const plan = planOf({ layoutsBy: 'bag' });
    const bags = names(deal(plan, 300)).match(/.../g);
    expect(bags.every((bag) => [...bag].sort().join('') === 'abc')).toBe(true);
    expect(new Set(bags).size).toBe(6);
  });

  test('each round has a bag of its own, which lasts from one pod to the next', () => {
    const plan = planOf({
      layoutsBy: 'bag',
      seats: 2,
      rounds: [
        { a: 3, b: 1 },
        { b: 1, c: 1 },
      ],
    });
    for (const run of range(1, 30)) {
      const packs = deal(plan, 8, 'bags', run);
      const inRound = (round) => [...names(packs.filter((pack) => pack.round === round))].sort().join('');
      expect([inRound(1), inRound(2)]).toEqual(['aaab', 'bbcc']);
    }
    expect(
      packOdds(plan)
        .cards.slice(0, 3)
        .map((card) => card.perPack),
    ).toEqual([3 / 8, 3 / 8, 1 / 4]);
  });

  test('a cube that only one round draws from lasts for the other rounds too', () => {
    const cube = { ...sources, a: { kind: 'cube', cards: { number: { to: 8 } } } };
    const plan = planOf({ sources: cube, rounds: ['a', 'b', 'c'], seats: 8 });
    expect([plan.supply, deal(plan, 24).length]).toEqual([24, 24]);
    expect(() => deal(plan, 25)).toThrow('pack 25');
    expect(planOf({ sources: cube, layoutsBy: 'bag' }).supply).toBe(24);
  });
});

describe('an upgrade on a belt', () => {
  const planOf = (chance, more = {}) =>
    oneSlot(listOf([20]), { kind: 'sheet' }, 1, {
      upgrades: { foil: { slot: 'only', chance, by: 'belt', variant: 'Foil' }, ...more },
    });
  const isFoil = (pack) => pack.cards[0].variant === 'Foil';

  test.each([
    ['2/12', 2, 12],
    ['1 in 6', 1, 6],
    ['15%', 3, 20],
    [1 / 3, 1, 3],
    ['1/2.5', 2, 5],
  ])('%s comes %d times in each boot of %d', (chance, hits, length) => {
    const packs = deal(planOf(chance), 30 * length);
    const foilsFrom = (start) => packs.slice(start, start + length).filter(isFoil).length;
    const isCutAt = (offset) => range(0, 28).every((boot) => foilsFrom(offset + boot * length) === hits);
    expect(range(0, length - 1).some(isCutAt)).toBe(true);
  });

  test('has its calculated rate from the first pack on, also behind another upgrade', () => {
    const plan = planOf('1/4', {
      gold: { slot: 'only', chance: '1/3', by: 'belt', variant: 'Gold', priority: 1 },
    });
    expect(packOdds(plan).variants.find(({ variant }) => variant === 'Foil').perPack).toBeCloseTo(1 / 6, 12);
    const foils = countBy(dealRuns(plan, 3000, 3).filter(isFoil), (pack) => pack.pack);
    for (const pack of [1, 2, 3]) expect(deviations(foils.get(pack), 500)).toBeLessThan(4);
  });

  test('is refused if no boot of a sensible length gives its chance', () => {
    expect(() => planOf(Math.PI / 1e7)).toThrow('Write its chance like 1/50');
  });
});

describe('print runs', () => {
  test('a short last row is passed over, and favours no card', () => {
    const ragged = (heights, bestEffort = true) =>
      oneSlot(listOf([7]), { kind: 'run', stripes: { columns: 3, heights }, bestEffort }, 4);
    expect(new Set(deal(ragged({ 3: 1 }), 300).map((pack) => ids(pack).join('')))).toContain('7253');
    const packs = deal(ragged({ 1: 3, 2: 1, 5: 1 }), 7000);
    for (const position of [0, 3]) {
      for (const count of countBy(packs, (pack) => ids(pack)[position]).values())
        expect(deviations(count, 1000)).toBeLessThan(4);
    }
    expect(() => ragged({ 1: 1 }, false)).toThrow("don't fill rows of 3");
  });

  test('a sequence wraps round, and omits no card', () => {
    const packs = deal(oneSlot(listOf([10]), { kind: 'run' }, 4), 5000);
    expect(
      packs.every((pack) => ids(pack).every((id, at) => id === ((ids(pack)[0] + at - 1) % 10) + 1)),
    ).toBe(true);
    const counts = countBy(cardsOf(packs), (card) => card.id);
    expect(counts.size).toBe(10);
    for (const count of counts.values()) expect(deviations(count, 2000)).toBeLessThan(4);
  });

  test('stripes run down the columns, and favour no card', () => {
    const grid = (heights) => oneSlot(listOf([12]), { kind: 'run', stripes: { columns: 3, heights } }, 7);
    expect(deal(grid({ 2: 1 }), 200).map((pack) => ids(pack).join())).toContain('1,4,2,5,3,6,7');
    const counts = countBy(cardsOf(deal(grid({ 1: 3, 4: 1 }), 12_000)), (card) => card.id);
    for (const count of counts.values()) expect(deviations(count, 7000)).toBeLessThan(4);
  });

  test('a step keeps groups together, and the odds follow', () => {
    const plan = oneSlot(listOf([6]), { kind: 'run', step: 3 }, 4);
    expect(new Set(deal(plan, 50).map((pack) => ids(pack).join('')))).toEqual(new Set(['1234', '4561']));
    expect(packOdds(plan).cards.map((card) => card.perPack)).toEqual([1, 0.5, 0.5, 1, 0.5, 0.5]);
  });

  test('a run that would omit a card is refused', () => {
    expect(() => oneSlot(listOf([4]), { kind: 'run', cards: [1, 2, 4], complete: {} }, 2)).toThrow(
      'omits 1 card: 00003 Card 3',
    );
    expect(() => oneSlot(listOf([6]), { kind: 'run', step: 3 }, 2)).toThrow('some would never come');
  });
});

test.each([
  ['fixed contents', { kind: 'fixed', cards: [1, 2, 3] }, [0, 0.5, 0, 0, 0, 0]],
  ['a print run with a step', { kind: 'run', step: 3 }, [0, 0.25, 0, 0, 0.25, 0]],
])('in %s, an upgrade of one position has the odds of the cards that stand there', (_, source, foils) => {
  const upgrades = { foil: { slot: 'only', position: 2, chance: 0.5, variant: 'Foil' } };
  const odds = packOdds(oneSlot(listOf([6]), source, 3, { upgrades }));
  const foilRate = ({ variants }) => variants.find(({ variant }) => variant === 'Foil')?.perPack ?? 0;
  expect(odds.cards.map(foilRate)).toEqual(foils);
  expect(odds.simulatedPacks).toBeUndefined();
});

test('two cards with one name stay apart, and naming them is ambiguous', () => {
  const list = listOf([2, { name: 'Twin' }]);
  expect(ids(deal(oneSlot(list, { kind: 'sheet' }, 2), 1)[0]).sort()).toEqual([1, 2]);
  expect(() => oneSlot(list, { kind: 'sheet', cards: ['Twin'] }, 1)).toThrow('Use its id: 00001 or 00002');
});

describe('collecting', () => {
  const completion = (plan) => packsToComplete(plan, packOdds(plan));

  test('a belt bounds the drought and completes the set in one boot; a sheet does neither', () => {
    const [belt, sheet] = ['belt', 'sheet'].map((kind) => oneSlot(listOf([50]), { kind }, 1));
    expect([belt, sheet].map((plan) => packOdds(plan).cards[0].drought)).toEqual([98, null]);
    expect(completion(belt)).toMatchObject({ median: 50, ninetyPercent: 50 });
    // The coupon collector's exact quantiles for 50 kinds are 214 and 306.
    const { median, ninetyPercent } = completion(sheet);
    expect(Math.abs(median - 214)).toBeLessThan(8);
    expect(Math.abs(ninetyPercent - 306)).toBeLessThan(20);
  });

  test('a set too rare to deal out is estimated, and a cube may end first', () => {
    const rare = completion(oneSlot(listOf([1, { count: 1e9 }], [1]), { kind: 'sheet' }, 1));
    expect(rare).toMatchObject({ method: 'estimated', median: 693_000_000 });
    expect(completion(oneSlot(listOf([10]), { kind: 'cube' }, 3)).median).toBeNull();
  });
});

test('names stay text on the pull rates page', () => {
  const page = pullRatesPage(
    packOdds(oneSlot(listOf([1, { name: '<script>x</script>' }]), { kind: 'sheet' }, 1)),
    { title: '<b>' },
  );
  expect(page).toContain('&#60;script&#62;x');
  expect(page).not.toMatch(/<script|<b>/);
});
