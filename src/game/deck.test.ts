import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkDeck } from './deck.ts';
import { makeDeckText, numbersByName, parseDeckText } from './deck-text.ts';

describe('checkDeck', () => {
  const rules = { least: 40, most: 100, relicSlots: 3 };
  const codes = (deck, owned = { '00001': 200 }) => checkDeck(deck, owned, rules).map(({ code }) => code);

  test('allows 40 to 100 owned cards, with any number of copies', () => {
    expect([39, 40, 100, 101].map((count) => codes({ '00001': count }))).toEqual([
      ['deck-too-small'],
      [],
      [],
      ['deck-too-large'],
    ]);
  });

  test('names the cards at fault', () => {
    const deck = JSON.parse('{"00001":40,"10001":2,"00002":1,"__proto__":1,"constructor":1}');
    expect(checkDeck(deck, { '00001': 40, 10001: 1 }, rules)).toMatchObject([
      { code: 'cards-not-owned', cards: ['00002', '10001', '__proto__', 'constructor'] },
    ]);
  });

  test.each([-1, 0.5, Number.NaN, '3'])('refuses a count of %s', (count) => {
    expect(codes({ '00001': 50, '00002': count })).toEqual(['bad-count']);
  });
});

describe('deck text', () => {
  const numberOf = (name) => ({ 'Spark Jab': '00001', 'Yes, Sir': '00007' })[name];

  test('comes back as it was written, whatever the names', () => {
    const number = fc.integer({ min: 1, max: 99_999 }).map((value) => String(value).padStart(5, '0'));
    const deck = fc.dictionary(number, fc.integer({ min: 1, max: 100 }), {
      minKeys: 1,
      noNullPrototype: true,
    });
    const name = fc.oneof(fc.string(), fc.constantFrom('Mark x2', 'Area 51', 'Two\nLines', '=1+1'));
    const roundTrip = fc.property(deck, name, (cards, text) => {
      expect(parseDeckText(makeDeckText(cards, () => text))).toEqual(cards);
    });
    fc.assert(roundTrip, { seed: 1 });
  });

  test.each([
    '2 00001 Spark Jab',
    '2x 00001',
    '00001 x2',
    '00001 Spark Jab ×2',
    '00001\n#00001',
    '2 Spark Jab',
    'Spark Jab x2',
    '\ufeff# Mine\r\nDeck\r\n\r\n  - 2\u00a000001  \r\n',
    'Count,Number,Name\n2,1,"Spark Jab"',
    '00001\t2',
    'Name;Number;Copies\nSpark Jab;00001;2.0',
    'Number,Count,Name\n00001,2,Spark Jab',
  ])('reads %j', (text) => {
    expect(parseDeckText(text, numberOf)).toEqual({ '00001': 2 });
  });

  test('reads a name with a comma', () => {
    expect(parseDeckText('3 Yes, Sir\n1,"Yes, Sir"', numberOf)).toEqual({ '00007': 4 });
  });

  test('finds a name however its case, apostrophes and quotes were typed', () => {
    const names = ['Kraken’s Due', "Miller's Thumb", 'The "Old" Way'];
    const find = numbersByName(names.map((name, at) => ({ name, number: `0000${at + 1}` })));
    const text = `1 kraken's due\n2 MILLER’S THUMB\n3 The "Old" Way`;
    expect(parseDeckText(text, find)).toEqual({ '00001': 1, '00002': 2, '00003': 3 });
  });

  test('names each line that it can’t read', () => {
    const text =
      '2 00001\n2 Spork Jab\n12\n5000 00001\n-1 00001\n1.5 00001\nconstructor\n#REF!,00001\n,00001\nn/a,00001';
    expect(() => parseDeckText(text, (name) => (name === 'Spark Jab' ? '00001' : undefined))).toThrow(
      expect.objectContaining({
        problems: [2, 3, 4, 5, 6, 7, 8, 9, 10].map((line) => expect.objectContaining({ line })),
      }),
    );
    expect(() => parseDeckText('# nothing')).toThrow('no cards');
    expect(() => parseDeckText('1 00001\n'.repeat(50_000))).toThrow('too long');
  });
});
