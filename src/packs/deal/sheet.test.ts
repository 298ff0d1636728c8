import { describe, expect, test } from 'vitest';
import { packOdds, planPacks } from '../index.ts';
import {
  allDifferent,
  cardsOf,
  countBy,
  deal,
  dealRuns,
  deviations,
  listOf,
  oneSlot,
  range,
} from '../testing/lists.ts';

const FIVE = ['W', 'U', 'B', 'R', 'G'];
const hasAllColours = ({ cards }) =>
  FIVE.every((colour) => cards.some(({ card }) => card.aspects.includes(colour)));

/** Rates are worked out here from the weights alone, and held against both the packs and the odds. */
function expectStatedRates(list, plan, packs) {
  const total = list.cards.reduce((sum, card) => sum + (card.count ?? 1), 0);
  const stated = (card) => (packs[0].cards.length * (card.count ?? 1)) / total;
  const kindOf = (card) => `${card.aspects} ${card.count}`;
  const dealt = countBy(cardsOf(packs), ({ card }) => kindOf(card));
  for (const [kind, cards] of countBy(list.cards, kindOf)) {
    const rate = stated(list.cards.find((card) => kindOf(card) === kind));
    expect(deviations(dealt.get(kind), rate * cards * packs.length)).toBeLessThan(4);
  }
  for (const [at, { perPack }] of packOdds(plan).cards.entries())
    expect(perPack).toBeCloseTo(stated(list.cards[at]), 12);
}

describe('sheets', () => {
  test('7 cards fill 7 slots with no duplicate', () => {
    for (const list of [listOf([7]), listOf([1, { count: 90 }], [6])]) {
      expect(deal(oneSlot(list, { kind: 'sheet' }, 7), 300).every(({ cards }) => allDifferent(cards))).toBe(
        true,
      );
    }
  });

  test.each([
    ['light weights', listOf([10, { count: 5 }], [40, { count: 1 }]), 5],
    ['heavy weights', listOf([2, { count: 9 }], [12, { count: 2 }]), 4],
  ])('without replacement, %s keep their rates in every position', (_, list, count) => {
    const plan = oneSlot(list, { kind: 'sheet' }, count);
    const packs = deal(plan, 12_000);
    expect(packs.every(({ cards }) => allDifferent(cards))).toBe(true);
    expectStatedRates(list, plan, packs);
    const heavyAt = (position) => packs.filter(({ cards }) => cards[position].card.count > 2).length;
    expect(deviations(heavyAt(0), heavyAt(count - 1))).toBeLessThan(4);
  });

  test('with replacement, duplicates come as often as chance says', () => {
    const packs = deal(oneSlot(listOf([4]), { kind: 'sheet', unique: false }, 2), 8000);
    expect(deviations(packs.filter(({ cards }) => !allDifferent(cards)).length, 2000)).toBeLessThan(4);
  });

  test('a card too heavy for its slot comes exactly once, and the odds say so', () => {
    const plan = oneSlot(listOf([1, { count: 100 }], [8]), { kind: 'sheet' }, 3);
    expect(packOdds(plan).cards.map((card) => card.perPack)).toEqual([1, ...new Array(8).fill(0.25)]);
    expect(countBy(cardsOf(deal(plan, 500)), (card) => card.id).get('00001')).toBe(500);
  });

  test('an empty or short sheet is an error, not a smaller pack', () => {
    expect(() =>
      oneSlot(listOf([5, { rarity: 'Common' }]), { kind: 'sheet', cards: { rarity: 'Rare' } }, 1),
    ).toThrow('sheet "only" is empty');
    expect(() => oneSlot(listOf([6]), { kind: 'sheet' }, 7)).toThrow(
      'takes 7 different cards from "only", which has 6',
    );
  });
});

describe('colour balance', () => {
  const colours = (count, weight) => FIVE.map((colour) => [count, { aspects: [colour], count: weight }]);
  test.each([
    ['an even sheet', listOf(...colours(16, 1), [5, { aspects: ['W', 'U'] }], [16]), true],
    [
      'a weighted sheet',
      listOf(
        ...colours(10, 3),
        ...colours(10, 1),
        [12, { aspects: ['B', 'G'], count: 2 }],
        [20, { count: 1 }],
      ),
      true,
    ],
    ['a small sheet', listOf(...colours(2, 2), ...colours(1, 1), [2, { count: 2 }]), true],
    ['a sheet with replacement', listOf(...colours(2, 2), [3, { count: 1 }]), false],
    [
      'a sheet whose green is nearly all multicolour',
      listOf(...colours(12, 1).slice(0, 4), [2, { aspects: ['G'] }], [12, { aspects: ['R', 'G'] }]),
      true,
    ],
  ])('%s holds every colour and starves no card', (_, list, unique) => {
    const plan = oneSlot(list, { kind: 'sheet', balance: FIVE, unique }, 10);
    const packs = deal(plan, 6000);
    expect(packs.every((pack) => hasAllColours(pack) && (!unique || allDifferent(pack.cards)))).toBe(true);
    expectStatedRates(list, plan, packs);
  });

  test('five colours in three slots is explained', () => {
    expect(() => oneSlot(listOf(...colours(10, 1)), { kind: 'sheet', balance: FIVE }, 3)).toThrow(
      "5 colours don't fit into 3 cards",
    );
  });

  test('a colour too scarce to promise is counted, or with bestEffort keeps its rate', () => {
    const list = listOf(...colours(12, 1).slice(0, 4), [2, { aspects: ['G'] }]);
    expect(() => oneSlot(list, { kind: 'sheet', balance: FIVE }, 10)).toThrow(
      'G has 2 of its weight of 50, and one in every 10 cards takes 5',
    );
    const plan = oneSlot(list, { kind: 'sheet', balance: FIVE, bestEffort: true }, 10);
    expect(plan.layouts[0].slots[0].balance).toEqual(['W', 'U', 'B', 'R']);
    expect(plan.warnings).toMatchObject([{ code: 'cannot-balance' }]);
    expectStatedRates(list, plan, deal(plan, 10_000));
  });
});

describe('cubes', () => {
  const list = listOf([10, { count: 4 }], [20, { count: 1 }]);

  test('the first and the last pack have the same rates, and neither a duplicate', () => {
    const plan = oneSlot(list, { kind: 'cube' }, 6);
    const packs = dealRuns(plan, 2000, 10);
    expect(packs.every(({ cards }) => allDifferent(cards))).toBe(true);
    for (const pack of [1, 10])
      expectStatedRates(
        list,
        plan,
        packs.filter((each) => each.pack === pack),
      );
  });

  test('a colour with no card to spare lasts to the last pack, at its own rate', () => {
    const tight = listOf([11, { aspects: ['R'] }], [94]);
    for (const refill of [false, true]) {
      const plan = oneSlot(tight, { kind: 'cube', balance: ['R'], refill }, 10);
      const packs = dealRuns(plan, refill ? 500 : 1500, refill ? 30 : 10);
      expect(packs.every(({ cards }) => cards.some(({ card }) => card.aspects.length > 0))).toBe(true);
      const red = cardsOf(packs).filter(({ card }) => card.aspects.length > 0).length;
      expect(red / packs.length).toBeCloseTo((10 * 11) / 105, 2);
    }
  });

  test('balance is refused where slots of different sizes share a cube', () => {
    const slots = [
      { from: 'only', count: 10 },
      { from: 'only', count: 3 },
    ];
    expect(() =>
      oneSlot(listOf([40, { aspects: ['R'] }], [60]), { kind: 'cube', balance: ['R'] }, 1, { slots }),
    ).toThrow('different sizes');
  });

  test('a large one keeps calculated odds, though its cards do not come out even', () => {
    const plan = oneSlot(listOf([100, { count: 2 }], [341]), { kind: 'cube' }, 15);
    expect(packOdds(plan).simulatedPacks).toBeUndefined();
  });

  test('one too small for all its slots together is refused', () => {
    const slots = [3, 5].map((count) => ({ from: 'only', count }));
    expect(() => oneSlot(listOf([6]), { kind: 'cube' }, 1, { slots })).toThrow(
      'one pack takes 8 cards from "only", which has 6',
    );
  });

  test('it stops with the count, and stays stopped', () => {
    const plan = oneSlot(listOf([20]), { kind: 'cube' }, 6);
    expect(plan.supply).toBe(3);
    expect(() => deal(plan, 4)).toThrow(
      'pack 4 can\'t be dealt: "only" has run out: its cards left are 2 of the 6',
    );
  });

  test('one that refills deals every card before any comes back', () => {
    for (const run of range(1, 20)) {
      const packs = deal(oneSlot(listOf([20]), { kind: 'cube', refill: true }, 6), 10, 'refill', run);
      expect(packs.every(({ cards }) => allDifferent(cards))).toBe(true);
      expect(new Set(countBy(cardsOf(packs), (card) => card.id).values())).toEqual(new Set([3]));
    }
  });
});

describe('no duplicates in a pack', () => {
  const recipe = (kind, count = 2) => ({
    version: 1,
    unique: true,
    sources: { low: { kind: 'sheet', cards: { number: { to: 4 } } }, all: { kind } },
    slots: [
      { from: 'low', count: 3 },
      { from: 'all', count },
    ],
  });

  test('overlapping sheets never repeat', () => {
    const plan = planPacks(listOf([8]), { recipe: recipe('sheet') });
    expect(deal(plan, 1000).every(({ cards }) => allDifferent(cards))).toBe(true);
  });

  test('what could not be kept is refused', () => {
    expect(() => planPacks(listOf([8]), { recipe: recipe('belt') })).toThrow('belt "all" deals in order');
    expect(() => planPacks(listOf([8]), { recipe: recipe('sheet', 6) })).toThrow(
      'must give 6 different cards, and may have only 5',
    );
    expect(() => oneSlot(listOf([10]), { kind: 'belt' }, 7, { unique: true })).toThrow(
      'keeps only 6 in a row different',
    );
  });
});

describe('twins', () => {
  const names = (pack) => new Set(pack.cards.map((card) => card.name)).size;
  const showcases = listOf(
    ...range(1, 10).flatMap((at) => [2, 1].map((count) => [1, { name: `Card ${at}`, count }])),
  );

  test.each(['sheet', 'cube'])('a %s repeats no name in a slot, and each printing keeps its rate', (kind) => {
    const plan = oneSlot(showcases, { kind, uniqueBy: 'name' }, 3);
    const packs = dealRuns(plan, 1000, 10);
    expect(packs.every((pack) => names(pack) === 3)).toBe(true);
    expectStatedRates(showcases, plan, packs);
    expect(deal(oneSlot(showcases, { kind: 'sheet' }, 3), 100).every((pack) => names(pack) === 3)).toBe(
      false,
    );
  });

  test('a name too heavy for its slot comes once, shared among its printings', () => {
    const list = listOf([1, { name: 'Twin', count: 30 }], [1, { name: 'Twin', count: 10 }], [4]);
    const odds = packOdds(oneSlot(list, { kind: 'sheet', uniqueBy: 'name' }, 2));
    expect(odds.cards.map((card) => card.perPack)).toEqual([0.75, 0.25, 0.25, 0.25, 0.25, 0.25]);
  });

  test('a card and its foil can count as one, in a whole pack', () => {
    const cards = range(1, 6).flatMap((card) => [card, { card, variant: 'Foil' }]);
    const plan = oneSlot(listOf([6]), { kind: 'cube', cards, uniqueBy: 'card' }, 4, { unique: true });
    for (const run of range(1, 50)) {
      const packs = deal(plan, 3, 'twins', run);
      expect(packs.every((pack) => allDifferent(pack.cards))).toBe(true);
      expect(countBy(cardsOf(packs), (card) => card.id + card.variant).size).toBe(12);
    }
  });

  test('too few names for the slot are refused, or with bestEffort repeated', () => {
    const lands = listOf([3, { name: 'Plains' }], [3, { name: 'Island' }]);
    expect(() => oneSlot(lands, { kind: 'sheet', uniqueBy: 'name' }, 3)).toThrow('has 2 different names');
    const plan = oneSlot(lands, { kind: 'sheet', uniqueBy: 'name', bestEffort: true }, 3);
    expect(plan.warnings).toMatchObject([{ code: 'too-few-cards' }]);
  });
});

describe('forced balance', () => {
  const forced = { balance: FIVE, forceBalance: true };
  const even = FIVE.map((colour) => [12, { aspects: [colour] }]);
  const littleGreen = listOf(...even.slice(0, 4), [2, { aspects: ['G'] }], [10]);

  test('keeps calculated odds where balance can keep every rate', () => {
    const plan = oneSlot(listOf(...even, [10]), { kind: 'cube', ...forced }, 10);
    expect([plan.warnings, packOdds(plan).simulatedPacks]).toEqual([[], undefined]);
    expect(dealRuns(plan, 50, 7).every(hasAllColours)).toBe(true);
  });

  test.each([{ kind: 'sheet' }, { kind: 'cube', refill: true }])(
    '%o gives a scarce colour one place',
    (source) => {
      const plan = oneSlot(littleGreen, { ...source, ...forced }, 8);
      const packs = deal(plan, 500);
      expect(plan.warnings).toMatchObject([{ code: 'forced-balance' }]);
      expect(packs.every((pack) => hasAllColours(pack) && allDifferent(pack.cards))).toBe(true);
      expect(cardsOf(packs).filter(({ card }) => card.aspects[0] === 'G')).toHaveLength(500);
    },
  );

  test('a finite cube gives each colour while it lasts, and then deals on', () => {
    const packs = deal(oneSlot(littleGreen, { kind: 'cube', ...forced }, 10), 6);
    expect(packs.map(hasAllColours)).toEqual([true, true, false, false, false, false]);
  });

  test('a slot without room for the colours, or a list without any, is dealt as it comes', () => {
    expect(oneSlot(littleGreen, { kind: 'sheet', ...forced }, 4).warnings).toEqual([]);
    const bare = oneSlot(listOf([30]), { kind: 'cube', ...forced }, 10);
    expect([bare.warnings[0].code, deal(bare, 3).length]).toEqual(['cannot-balance', 3]);
  });
});

test('a cube smaller than its slot refills within the pack', () => {
  const plan = oneSlot(listOf([2]), { kind: 'cube', refill: true, unique: false }, 3);
  for (const run of range(1, 20))
    expect([...countBy(cardsOf(deal(plan, 2, 'small', run)), (card) => card.id).values()]).toEqual([3, 3]);
  expect(packOdds(plan).cards.map((card) => card.perPack)).toEqual([1.5, 1.5]);
});
