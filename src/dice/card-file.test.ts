import { expect, test } from 'vitest';
import { Random } from '../core/random.ts';
import { buildPlayerCard } from './baseball/build.ts';
import { baseball } from './baseball/vocabulary.ts';
import { resultAt, rollCard } from './card.ts';
import { checkBuiltCard, parseBuiltCards } from './card-file.ts';
import stored from './fixtures/card-v1.json?raw';
import { enumerate, problemsOf } from './testing/dice.ts';
import { sinker, slugger } from './testing/examples.ts';

const card = buildPlayerCard(slugger);
const splitOf = (each) => each.columns[0].rows.find(({ results }) => results.length > 1).results;

test('a stored card of version 1 opens unchanged, with or without its version', () => {
  const { version, ...bare } = JSON.parse(stored);
  expect(version).toBe(1);
  expect(parseBuiltCards(stored, { vocabulary: baseball })).toEqual([JSON.parse(stored)]);
  expect(parseBuiltCards(JSON.stringify({ ...bare, note: 'kept' }))).toEqual([{ ...bare, note: 'kept' }]);
});

test.each([
  [
    'fitted is off by a twentieth',
    (each) => (each.fitted.homerun = 4.75),
    /gives "homerun" 4.75, but the cells roll 4.8/,
  ],
  ['fitted lacks an outcome', (each) => delete each.fitted.walk, /"walk" 0/],
  ['ranges overlap', (each) => splitOf(each)[1].from--, /cover 1 to 20/],
  ['ranges stop short', (each) => splitOf(each).pop(), /cover 1 to 20/],
  ['a row is missing', (each) => each.columns[1].rows.pop(), /column 2 must have rows/],
  ['a column is missing', (each) => each.columns.pop(), /3 columns/],
  ['a result is null', (each) => (splitOf(each)[0] = null), /each result needs/],
  ['a redirect is split', (each) => (splitOf(each)[0].outcome = 'bp_single'), /whole cells/],
  ["it is a pitcher's in a batter's columns", (each) => (each.kind = 'pitcher'), /start at 4/],
  ['raw is negative', (each) => (each.raw.walk = -1), /"raw"/],
  ['it is from a later release', (each) => (each.version = 2), /version 2/],
])('a card is refused when %s', (_, spoil, message) => {
  const spoilt = structuredClone(card);
  spoil(spoilt);
  expect(checkBuiltCard(spoilt, baseball)[0].message).toMatch(message);
});

test('junk in any place is named, and never thrown', () => {
  const random = Random.fromSeed('junk');
  for (let round = 0; round < 300; round++) {
    const spoilt = structuredClone(card);
    let [holder, key] = [spoilt, 'columns'];
    while (typeof holder[key] === 'object' && random.below(7) > 0) {
      [holder, key] = [holder[key], random.pick(Object.keys(holder[key]))];
    }
    holder[key] = random.pick([null, undefined, [], {}, -1.5, '']);
    expect(checkBuiltCard(spoilt, baseball)).not.toEqual([]);
  }
});

test('a fault in a file of cards is placed at its line', () => {
  const lines = [card, buildPlayerCard(sinker), slugger].map((each) => JSON.stringify(each));
  expect(parseBuiltCards(lines.slice(0, 2).join('\r\n'))).toHaveLength(2);
  expect(problemsOf(() => parseBuiltCards(lines.join('\n'), { file: 'a.jsonl' }))).toMatchObject([
    { file: 'a.jsonl', line: 3, message: expect.stringMatching(/not been built/) },
  ]);
});

test('rolling every combination of dice once gives `fitted`', () => {
  const counts = {};
  for (let at = 0; at < 2160; at++) {
    const faces = [at % 3, Math.floor(at / 3) % 6, Math.floor(at / 18) % 6, Math.floor(at / 108)];
    const { outcome } = rollCard(card, { below: () => faces.shift() }).result;
    counts[outcome] = (counts[outcome] ?? 0) + 1;
  }
  expect(Object.fromEntries(Object.entries(counts).map(([id, count]) => [id, count / 20]))).toEqual(
    enumerate(card),
  );
  expect(() => resultAt(card, { columnIndex: 0, roll: 13, d20: 1 })).toThrow(RangeError);
});
