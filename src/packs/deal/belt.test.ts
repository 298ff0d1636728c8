import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import {
  cardsOf,
  closestRepeat,
  countBy,
  deal,
  dealRuns,
  deviations,
  listOf,
  longestWithout,
  oneSlot,
  range,
  widestDrift,
} from '../testing/lists.ts';
import { previewBelt } from './belt.ts';
import { beltRules, shuffleBySwaps } from './belt-rules.ts';
import { createCollator } from './collator.ts';

const coloured = (count, ...aspects) => [count, { aspects }];
const FIVE = ['W', 'U', 'B', 'R', 'G'];
const every = (length, aspects) => Object.fromEntries(aspects.map((aspect) => [aspect, length]));

const BELTS = {
  'three colours with room': [
    [coloured(18, 'R'), coloured(18, 'G'), coloured(18, 'B'), [6]],
    every(6, ['R', 'G', 'B']),
  ],
  'one colour with none to spare': [[coloured(10, 'Y'), [20]], { Y: 3 }],
  'a length that the run does not divide': [
    [coloured(13, 'R'), coloured(13, 'G'), [23]],
    every(4, ['R', 'G']),
  ],
  'five colours in ten': [[...FIVE.map((colour) => coloured(16, colour)), [21]], every(10, FIVE)],
  'five colours in five': [FIVE.map((colour) => coloured(8, colour)), every(5, FIVE)],
  'runs of different lengths': [
    [coloured(21, 'R'), coloured(9, 'G'), coloured(7, 'B'), [3]],
    { R: 2, G: 6, B: 8 },
  ],
  'two-colour cards with room': [
    [coloured(12, 'R'), coloured(12, 'G'), coloured(6, 'R', 'G'), [20]],
    every(4, ['R', 'G']),
  ],
  'two-colour cards with none to spare': [
    [coloured(6, 'R'), coloured(6, 'G'), coloured(7, 'R', 'G'), [31]],
    every(4, ['R', 'G']),
  ],
  'three colours in two cards': [
    [coloured(14, 'R', 'G'), coloured(10, 'B'), coloured(10, 'G', 'B'), coloured(10, 'R', 'B')],
    every(2, ['R', 'G', 'B']),
  ],
};

describe.each(Object.entries(BELTS))('%s', (_, [groups, cover]) => {
  const list = listOf(...groups);
  const plan = oneSlot(list, { kind: 'belt', cover }, 4);

  test('coverage, spacing and fairness hold at every offset and seam', () => {
    for (const run of range(1, 8)) {
      const cards = cardsOf(deal(plan, 500, 'seams', run));
      for (const [aspect, length] of Object.entries(cover))
        expect(longestWithout(cards, aspect)).toBeLessThan(length);
      expect(closestRepeat(cards)).toBeGreaterThanOrEqual(12);
      expect(widestDrift(cards, list.cards.length)).toBeLessThanOrEqual(2);
    }
  });

  test('the first pack of a fresh run favours no kind of card', () => {
    const kindOf = (card) => card.aspects.join();
    const dealt = countBy(cardsOf(dealRuns(plan, 2000, 1)), ({ card }) => kindOf(card));
    for (const [kind, cards] of countBy(list.cards, kindOf)) {
      expect(deviations(dealt.get(kind), (8000 * cards) / list.cards.length)).toBeLessThan(3.5);
    }
  });

  test('no boot repeats the one before it', () => {
    const boots = previewBelt(plan, 'only', { seed: 'boots', boots: 40 });
    for (const [at, boot] of boots.slice(1).entries()) {
      expect(new Set(boot).size).toBe(list.cards.length);
      expect(boot.filter((card, place) => card === boots[at][place]).length).toBeLessThan(boot.length * 0.6);
    }
  });
});

test('any belt is either refused up front or keeps its rules', () => {
  const group = fc.record({
    count: fc.integer({ min: 1, max: 14 }),
    aspects: fc.subarray(['R', 'G', 'B'], { maxLength: 2 }),
    copies: fc.constantFrom(1, 1, 1, 2, 6),
  });
  const cover = fc.dictionary(fc.constantFrom('R', 'G', 'B'), fc.integer({ min: 3, max: 9 }), {
    noNullPrototype: true,
  });
  let accepted = 0;
  const property = fc.property(
    fc.array(group, { minLength: 1, maxLength: 6 }),
    cover,
    fc.integer({ min: 1, max: 9 }),
    (groups, rules, draw) => {
      const list = listOf(...groups.map(({ count, aspects, copies }) => [count, { aspects, count: copies }]));
      let plan;
      try {
        plan = oneSlot(list, { kind: 'belt', cover: rules }, draw);
      } catch (error) {
        expect(error.code).toBe('cannot-cover');
        return;
      }
      accepted++;
      const length = list.cards.reduce((total, card) => total + card.count, 0);
      const cards = cardsOf(deal(plan, Math.ceil((12 * length) / draw)));
      for (const [aspect, run] of Object.entries(rules))
        expect(longestWithout(cards, aspect)).toBeLessThan(run);
      for (const { id, count } of list.cards) {
        const places = [...cards.keys()].filter((at) => cards[at].id === id);
        const window = length / count < 3 ? 0 : Math.min(12, Math.floor(length / count / 2));
        expect(
          Math.min(...places.slice(1).map((at, before) => at - places[before] - 1)),
        ).toBeGreaterThanOrEqual(window);
        expect(Math.abs(places.length - (cards.length * count) / length)).toBeLessThanOrEqual(2 * count);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
  expect(accepted).toBeGreaterThan(80);
});

/** Whether colours R, G, both or neither can stand in a ring that is covered, by trying every order. */
function ringExists(counts, run) {
  const deadEnds = new Set();
  const extend = (left, gaps, opening, placed) => {
    if (left.every((count) => count === 0)) return gaps.every((gap, colour) => gap + opening[colour] < run);
    const key = `${left} ${gaps} ${opening}`;
    if (deadEnds.has(key)) return false;
    deadEnds.add(key);
    return left.some((count, kind) => {
      const next = gaps.map((gap, colour) => ((kind >> colour) & 1 ? 0 : gap + 1));
      const opened = opening.map((at, colour) => at ?? (next[colour] === 0 ? placed : undefined));
      return (
        count > 0 &&
        next.every((gap) => gap < run) &&
        extend(left.with(kind, count - 1), next, opened, placed + 1)
      );
    });
  };
  return extend(counts, [0, 0], [undefined, undefined], 0);
}

test('with two-colour cards and none to spare, a belt is accepted exactly when an order exists', () => {
  const verdicts = [
    [24, 4, 6],
    [24, 4, 2],
    [25, 4, 2],
    [26, 4, 4],
    [27, 4, 1],
    [18, 3, 3],
    [19, 3, 1],
  ].map(([length, run, both]) => {
    const single = Math.ceil(length / run) - both;
    const counts = [length - 2 * single - both, single, single, both];
    const list = listOf([counts[0]], coloured(single, 'R'), coloured(single, 'G'), coloured(both, 'R', 'G'));
    const plan = () => oneSlot(list, { kind: 'belt', cover: every(run, ['R', 'G']) }, run);
    const exists = ringExists(counts, run);
    if (exists) expect(plan).not.toThrow();
    else expect(plan).toThrow('belt only');
    return exists;
  });
  expect(new Set(verdicts)).toEqual(new Set([true, false]));
});

test('a card printed many times keeps half its average gap, and no fixed rhythm', () => {
  const plan = oneSlot(listOf([8, { count: 6 }], [8]), { kind: 'belt' }, 1);
  const cards = cardsOf(deal(plan, 56 * 200));
  const gapsOf = (id) => {
    const places = [...cards.keys()].filter((at) => cards[at].id === id);
    return places.slice(1).map((at, before) => at - places[before] - 1);
  };
  expect(Math.min(...gapsOf('00001'))).toBe(4);
  expect(Math.max(...countBy(gapsOf('00001'), String).values())).toBeLessThan(0.3 * 1200);
  expect(Math.min(...gapsOf('00016'))).toBeGreaterThanOrEqual(12);
});

test('a belt refills when no more than one draw is left', () => {
  const collator = createCollator(oneSlot(listOf([60]), { kind: 'belt' }, 6), { seed: 'refill' });
  const queued = range(1, 10).map(() => collator.next() && collator.save().sources[0].state[1].length);
  expect(queued).toEqual([54, 48, 42, 36, 30, 24, 18, 12, 66, 60]);
});

test('a slot larger than its belt is filled from several boots', () => {
  const counts = countBy(cardsOf(deal(oneSlot(listOf([3]), { kind: 'belt' }, 9), 10)), (card) => card.id);
  expect([...counts.values()]).toEqual([30, 30, 30]);
});

test('the last resort, stirring the old boot, keeps every rule', () => {
  const [groups, cover] = BELTS['two-colour cards with none to spare'];
  const plan = oneSlot(listOf(...groups), { kind: 'belt', cover }, 4);
  const [belt] = plan.sources;
  const random = Random.fromSeed('stir');
  const boots = [Int32Array.from(belt.proof)];
  while (boots.length < 50) {
    boots.push(new Int32Array(50));
    shuffleBySwaps(beltRules(belt, plan.cards), boots.at(-1), boots.at(-2), random);
  }
  const cards = boots.flatMap((boot) => Array.from(boot, (at) => ({ id: at, card: plan.cards[at] })));
  expect([longestWithout(cards, 'R'), longestWithout(cards, 'G')]).toEqual([3, 3]);
  expect(closestRepeat(cards)).toBe(12);
});

describe('refusals', () => {
  test('too few cards of a colour are counted', () => {
    expect(() =>
      oneSlot(listOf(coloured(9, 'Cunning'), [21]), { kind: 'belt', cover: { Cunning: 3 } }, 3),
    ).toThrow('belt only needs 10 Cunning cards to cover every 3 of its 30, and has 9');
  });

  test('five colours are not demanded of three cards', () => {
    const list = listOf(...FIVE.map((colour) => coloured(10, colour)));
    expect(() => oneSlot(list, { kind: 'belt', cover: every(3, FIVE) }, 3)).toThrow(
      "can't fit 5 aspects (B, G, R, U, W) into every 3 cards",
    );
  });

  test('rules that pass every count but have no order end in an error', () => {
    // With R in every other place, G every 3 needs all the places between.
    const list = listOf(coloured(15, 'R'), coloured(10, 'G'), [5]);
    expect(() => oneSlot(list, { kind: 'belt', cover: { R: 2, G: 3 } }, 3)).toThrow('found no order');
  });

  test('a print count of a billion is past the limit', () => {
    expect(() => oneSlot(listOf([3]), { kind: 'belt', copies: 1e9 }, 1)).toThrow(
      'past the limit of 1,000,000 cards',
    );
  });
});
