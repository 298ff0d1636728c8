import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Random } from '../core/random.ts';
import { builtInContract, contractNames } from './baseball/build.ts';
import { baseball } from './baseball/vocabulary.ts';
import { CardBuilder } from './builder.ts';
import {
  bestPossible,
  enumerate,
  expectValid,
  problemsOf,
  sumOf,
  total,
  worstError,
} from './testing/dice.ts';
import { leadoff, sinker, slugger } from './testing/examples.ts';

const builder = new CardBuilder(baseball);
const standard = builtInContract('standard');
const batter = (chances) => ({ name: 'A. Batter', kind: 'batter', chances });
const looseIds = baseball.kinds[0].outcomes.flatMap(({ id, redirect }) => (redirect ? [] : id));

/** The chances of a card that was filled in at random, and so can be held exactly. */
function plantedRecord(random, maxSplits) {
  const { name, outcomes } = random.pick(baseball.kinds);
  const loose = outcomes.filter(({ redirect }) => !redirect);
  const columns = [0, 1, 2].map(() => {
    const rolls = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
    const split = random.shuffle([...rolls]).slice(0, maxSplits);
    const rows = rolls.map((roll) => {
      const to = split.includes(roll) ? 1 + random.below(19) : 20;
      const first = { outcome: random.pick(to === 20 ? outcomes : loose).id, from: 1, to };
      return { roll, results: [first, { outcome: random.pick(loose).id, from: to + 1, to: 20 }] };
    });
    return { rows };
  });
  return { name: 'Planted', kind: name, chances: enumerate({ columns }) };
}

function randomChances(random, ids, skew) {
  const weights = ids.map(() => random.float() ** skew);
  return Object.fromEntries(ids.map((id, at) => [id, (108 * weights[at]) / total(weights)]));
}

describe('accuracy', () => {
  test('4.78 becomes 4.8, with raw kept beside it, and 4.75 stays 4.75', () => {
    const card = builder.build(slugger, standard);
    expect([card.raw.homerun, card.fitted.homerun]).toEqual([4.78, 4.8]);
    expect(card.raw).toEqual(slugger.chances);
    expect(builder.build(batter({ homerun: 4.75, strikeout: 103.25 })).fitted).toEqual({
      homerun: 4.75,
      strikeout: 103.25,
    });
  });

  test.each([0, 1, 2, 3, 4, 6, 11])(
    'chances that a card of %i splits a column holds come back unchanged',
    (maxSplits) => {
      const random = Random.fromSeed('planted', maxSplits);
      for (let round = 0; round < 40; round++) {
        const record = plantedRecord(random, maxSplits);
        const card = builder.build(record, round % 4 ? undefined : standard, { maxSplits });
        expectValid(card, maxSplits);
        expect(card.fitted).toEqual(record.chances);
      }
    },
  );

  test('any chances are fitted as well as largest-remainder rounding', () => {
    const random = Random.fromSeed('any');
    for (let round = 0; round < 100; round++) {
      const card = builder.build(batter(randomChances(random, looseIds, 1 + (round % 2))));
      expectValid(card);
      expect(worstError(card)).toBeLessThan(bestPossible(card.raw) + 1e-9);
    }
  });

  test('seven outcomes of 0.05 lack a seventh weight-1 cell, and miss by one twentieth', () => {
    const tiny = Object.fromEntries(looseIds.slice(0, 7).map((id) => [id, 0.05]));
    const card = builder.build(batter({ ...tiny, groundout_c: 107.65 }), standard);
    expectValid(card);
    expect(worstError(card)).toBeCloseTo(0.05, 9);
  });

  test('outs take the error first', () => {
    const card = builder.build(
      batter({ homerun: 10.3, triple: 10.3, walk: 10.1, lineout: 20.3, popout: 20.5, strikeout: 36.5 }),
      undefined,
      { maxSplits: 0 },
    );
    expect([card.fitted.homerun, card.fitted.triple, card.fitted.walk]).toEqual([10, 10, 10]);
  });

  test('whatever the chances, vocabulary and cap, the card is valid', () => {
    const random = Random.fromSeed('hard');
    for (let round = 0; round < 36; round++) {
      const ids = Array.from({ length: random.pick([1, 2, 5, 20, 70]) }, (_, at) => `move${at}`);
      const redirects = random.pick([0, 0.3, 1]);
      const outcomes = ids.map((id) => ({
        id,
        category: id,
        text: id,
        redirect: random.float() < redirects,
      }));
      const chances = randomChances(random, ids, random.pick([1, 12]));
      const contract = { name: 'odd', maxSplits: round % 12, plays: [{ category: 'move0', rows: [12, 7] }] };
      const card = new CardBuilder({ kinds: [{ name: 'beast', outcomes }] }).build(
        { name: 'B', kind: 'beast', chances },
        contract,
      );
      expectValid(card, contract.maxSplits);
      for (const { id, redirect } of outcomes) if (redirect) expect((card.fitted[id] ?? 0) % 1).toBe(0);
    }
  });
});

describe('input', () => {
  test('a total that misses by rounding is scaled, and redirects stay as they are', () => {
    const warnings = [];
    const record = batter({ bp_single: 5, walk: 41, strikeout: 61.5 });
    const card = builder.build(record, standard, { onWarning: (warning) => warnings.push(warning) });
    expect(card.fitted).toEqual({ bp_single: 5, walk: 41.2, strikeout: 61.8 });
    expect([card.raw, warnings]).toEqual([record.chances, []]);
  });

  test('a fraction of a redirect is rounded with a warning, and outs make it up', () => {
    const warnings = [];
    const card = builder.build(batter({ bp_homerun: 2.6, walk: 10, strikeout: 95.4 }), standard, {
      onWarning: ({ message }) => warnings.push(message),
    });
    expect(card.fitted).toEqual({ bp_homerun: 3, walk: 10, strikeout: 95 });
    expect(warnings).toEqual(['A. Batter: "bp_homerun" takes whole cells, so 2.6 was rounded to 3']);
  });

  test.each([
    [{ walk: 107.4 }, 'bad-total'],
    [{ walk: 108.6 }, 'bad-total'],
    [{}, 'bad-total'],
    [{ walk: 109, hbp: -1 }, 'bad-chance'],
    [{ walk: Number.NaN }, 'bad-chance'],
    [{ walk: 100, xcheck_ss: 8 }, 'unknown-outcome'],
    [JSON.parse('{"walk":100,"__proto__":8}'), 'unknown-outcome'],
  ])('%j is refused by name', (chances, code) => {
    expect(problemsOf(() => builder.build(batter(chances)))).toMatchObject([
      { code, message: expect.stringMatching(/^A\. Batter: /) },
    ]);
  });

  test('outcomes may have any name', () => {
    const outcomes = ['__proto__', 'constructor', 'toString'].map((id) => ({ id, category: id, text: id }));
    const chances = JSON.parse('{"__proto__":7.5,"constructor":100.5}');
    const card = new CardBuilder({ kinds: [{ name: 'x', outcomes }] }).build({
      name: 'x',
      kind: 'x',
      chances,
    });
    expect(JSON.stringify(card.fitted)).toBe('{"__proto__":7.5,"constructor":100.5}');
  });

  test('the order of the keys changes nothing', () => {
    const reversed = { ...slugger, chances: Object.fromEntries(Object.entries(slugger.chances).reverse()) };
    expect(JSON.stringify(builder.build(reversed, standard))).toBe(
      JSON.stringify(builder.build(slugger, standard)),
    );
  });

  test('cards are the same on every machine and in every release: stored battles are replayed on them', () => {
    const cards = [slugger, leadoff, sinker].flatMap((record) =>
      [6, 2].map((maxSplits) => builder.build(record, standard, { maxSplits }).columns),
    );
    expect(
      createHash('sha256').update(JSON.stringify(cards)).digest('hex').slice(0, 16),
    ).toMatchInlineSnapshot(`"325353d639eff551"`);
  });
});

describe('contracts', () => {
  const inRow = (card, roll) => Object.keys(enumerate(card, [roll])).join(' ');

  test.each([6, 3])('with %i splits, the six give the same totals on different cards', (maxSplits) => {
    for (const record of [slugger, leadoff, sinker]) {
      const cards = contractNames.map((name) => builder.build(record, builtInContract(name), { maxSplits }));
      for (const card of cards) expectValid(card, maxSplits);
      expect(new Set(cards.map((card) => JSON.stringify(card.fitted))).size).toBe(1);
      expect(new Set(cards.map((card) => JSON.stringify(card.columns))).size).toBe(6);
    }
  });

  test.each([
    ['power-heavy', 7, 12],
    ['contact-first', 12, 7],
  ])('%s has HOMERUN on %i and SINGLE on %i', (name, homerun, single) => {
    const card = builder.build(slugger, builtInContract(name));
    expect(inRow(card, homerun)).toMatch(/\bhomerun/);
    expect(inRow(card, single)).toMatch(/\bsingle/);
  });

  test.each([
    ['groundball-pitcher', /groundout/],
    ['flyball-pitcher', /strikeout|flyout/],
  ])('%s keeps its outs in the middle', (name, pattern) => {
    const card = builder.build(sinker, builtInContract(name));
    expect(sumOf(enumerate(card, [6, 7, 8]), pattern) / sumOf(card.fitted, pattern)).toBeGreaterThan(0.8);
  });

  test('of two plays that want a row, the earlier has it', () => {
    const record = batter({ homerun: 18, walk: 18, strikeout: 72 });
    for (const order of [
      ['homerun', 'walk'],
      ['walk', 'homerun'],
    ]) {
      const card = builder.build(record, {
        name: 'sevens',
        plays: order.map((category) => ({ category, rows: [7] })),
      });
      expect(inRow(card, 7)).toBe(order[0]);
    }
  });

  test('rows may be lopsided, and a play may be kept whole', () => {
    const plays = [{ category: 'walk', rows: [12, 11, 10], split: false }];
    const card = builder.build(batter({ walk: 18.2, strikeout: 89.8 }), { name: 'high', plays });
    expect(enumerate(card, [10, 11, 12])).toEqual({ walk: 18 });
  });

  test('with rows equal, splits are natural pairs, and few', () => {
    const card = builder.build(
      batter({ homerun: 5.5, double_two: 7.5, single_one: 20.5, lineout: 9.5, strikeout: 65 }),
      { name: 'any', plays: [] },
    );
    const splits = card.columns.flatMap(({ rows }) => rows).filter(({ results }) => results.length > 1);
    expect(splits.map(({ results }) => results.map(({ outcome }) => outcome).join()).sort()).toEqual([
      'homerun,double_two',
      'single_one,lineout',
    ]);
  });

  test('an unknown category is refused', () => {
    const contract = { name: 'typo', plays: [{ category: 'homerum' }] };
    expect(problemsOf(() => builder.build(slugger, contract))[0].cure).toBe('Did you mean "homerun"?');
  });
});

test("a batter's card is columns 1-3 with on-base results bold; a pitcher's is 4-6 with strikeouts bold", () => {
  for (const [record, numbers, bold] of [
    [slugger, [1, 2, 3], /homerun|triple|double|single|walk|hbp/],
    [sinker, [4, 5, 6], /strikeout/],
  ]) {
    const { columns } = builder.build(record, standard);
    expect(columns.map(({ column }) => column)).toEqual(numbers);
    const results = columns.flatMap(({ rows }) => rows).flatMap((row) => row.results);
    expect(results.filter((result) => result.bold !== bold.test(result.outcome))).toEqual([]);
  }
});

test('says why a redirect of whole chances could not be kept', () => {
  const positions = ['p', 'c', '1b', '2b', '3b', 'ss', 'lf'];
  const chances = { strikeout: 101, ...Object.fromEntries(positions.map((at) => [`xcheck_${at}`, 1])) };
  const warnings = [];
  new CardBuilder(baseball).build({ name: 'P', kind: 'pitcher', chances }, undefined, {
    onWarning: (each) => warnings.push(each),
  });
  expect(warnings[0].message).toContain('none that fit are left');
});
