import { expect, test } from 'vitest';
import { filterCards, sortCards } from './search.ts';

const card = (number, name, colours, any, text = '') => ({
  number,
  name,
  colours,
  type: 'attack',
  cost: { any, pips: colours },
  text,
  rating: any,
});
const CARDS = [
  card('00001', 'Miller’s Toll', ['red'], 0, 'Deal 3.'),
  card('00002', 'Épée', ['blue'], 7, 'Deal 9. Burn 2.'),
  card('10001', 'Steam', ['red', 'blue'], 1, 'Burn 4.'),
];
const found = (filters) =>
  filterCards(CARDS, { words: '', colours: [], type: '', cost: '', ...filters }).map(({ number }) => number);

test('search takes words in any order and case, as a plain keyboard types them', () => {
  expect(found({ words: "miller's" })).toEqual(['00001']);
  expect(found({ words: ' BURN  epee' })).toEqual(['00002']);
  expect(found({ words: '.*' })).toEqual([]);
});

test('colours keep the cards that those colours can pay for; the top cost takes in all above it', () => {
  expect(found({ colours: ['red'] })).toEqual(['00001']);
  expect(found({ colours: ['red', 'blue'] })).toHaveLength(3);
  expect(found({ cost: '6' })).toEqual(['00002']);
});

test('sorting', () => {
  const sorted = (order) =>
    sortCards(CARDS, order, { 10001: 3 }, ['10001', '00002'])
      .map(({ name }) => name[0])
      .join('');
  expect(['name', 'cost', 'rating', 'copies', 'newest'].map(sorted)).toEqual([
    'ÉMS',
    'MSÉ',
    'ÉSM',
    'SMÉ',
    'ÉSM',
  ]);
});
