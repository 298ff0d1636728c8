import { describe, expect, it } from 'vitest';
import ember from '../../../content/sets/ember.csv?raw';
import { createCollator } from '../deal/collator.ts';
import { parseCardList } from '../lists/parse.ts';
import { checkDeck, costOf, missingAspects, partsOf } from './deck.ts';
import { makeDeckCsv, makeDeckText, makeSwudbDeck, suitsSwudb } from './formats.ts';
import { suggestDeck } from './suggest.ts';

const card = (number, name, type, aspects = [], extra = {}) => ({
  id: `TST_${number}`,
  set: 'TST',
  number,
  name,
  type,
  aspects,
  available: true,
  extra,
  printings: [],
});
const [leader, rival] = [card('001', 'Ada', 'Leader', ['Red']), card('002', 'Bo', 'Leader', ['Blue'])];
const base = card('020', 'Mill', 'Base', ['Green']);
const [ant, bee] = [card('050', 'Ant', 'Unit', ['Red']), card('051', 'Bee', 'Unit', ['Blue', 'Green'])];
const pool = [bee, leader, rival, base, ...Array(31).fill(ant), bee];
const deck = {
  name: 'Ants',
  author: 'Kim',
  leader: leader.id,
  base: base.id,
  cards: [bee.id, ...Array(29).fill(ant.id)],
};
const faultsOf = (changes) => checkDeck({ ...deck, ...changes }, pool).map(({ code }) => code);

describe('the rules', () => {
  it('takes one leader, one base and 30 cards or more', () => {
    expect(faultsOf({})).toEqual([]);
    expect(faultsOf({ cards: [...deck.cards, ant.id] })).toEqual([]);
    expect(faultsOf({ name: 'x'.repeat(80) })).toEqual([]);
  });

  it.each([
    ['no-leader', { leader: undefined }],
    ['no-leader', { leader: base.id }],
    ['no-base', { base: 'TST_999' }],
    ['deck-too-small', { cards: deck.cards.slice(1) }],
    ['not-in-pool', { cards: [...deck.cards, bee.id, bee.id] }],
    ['not-in-pool', { cards: [...deck.cards, '__proto__'] }],
    ['misplaced-card', { cards: [...deck.cards, rival.id] }],
    ['name-too-long', { name: 'x'.repeat(81) }],
  ])('names the fault %s', (code, changes) => {
    expect(faultsOf(changes)).toEqual([code]);
    expect(() => makeSwudbDeck({ ...deck, ...changes }, pool)).toThrow(expect.objectContaining({ code }));
  });

  it('asks for no leader in a game without them', () => {
    const plain = [ant, bee, bee];
    const small = { name: '', author: '', cards: [ant.id, bee.id] };
    expect(checkDeck(small, plain, 2)).toEqual([]);
    expect(partsOf(small, plain).sideboard).toEqual([{ card: bee, count: 1 }]);
    expect(suitsSwudb(plain)).toBe(false);
  });

  it('finds the aspects that neither the leader nor the base gives', () => {
    expect(missingAspects(bee, [leader, base])).toEqual(['Blue']);
    expect(missingAspects(bee, [rival, base])).toEqual([]);
  });

  it.each([
    [{ cost: '3' }, 3],
    [{ cost: '0' }, 0],
    [{ 'mana cost': '{X}{10}{W}{U/B}' }, 12],
    [{ cost: 'lots' }, undefined],
    [{}, undefined],
  ])('reads the cost of %j', (extra, cost) => {
    expect(costOf(card('1', 'A', 'Unit', [], extra))).toBe(cost);
  });
});

describe('the exports', () => {
  it('writes what SWUDB imports, with spare leaders kept out of the sideboard', () => {
    expect(JSON.parse(makeSwudbDeck(deck, pool))).toEqual({
      metadata: { name: 'Ants', author: 'Kim' },
      leader: { id: 'TST_001', count: 1 },
      base: { id: 'TST_020', count: 1 },
      deck: [
        { id: 'TST_050', count: 29 },
        { id: 'TST_051', count: 1 },
      ],
      sideboard: [
        { id: 'TST_050', count: 2 },
        { id: 'TST_051', count: 1 },
      ],
    });
  });

  it('writes text in which a name cannot start a line of its own', () => {
    expect(makeDeckText({ ...deck, name: 'Ants\n9 Wasp' }, pool).split('\n\n')).toEqual([
      '# Ants 9 Wasp, by Kim',
      'Leader\n1 Ada (TST) 001',
      'Base\n1 Mill (TST) 020',
      'Deck\n29 Ant (TST) 050\n1 Bee (TST) 051',
      'Sideboard\n2 Ant (TST) 050\n1 Bee (TST) 051\n',
    ]);
  });

  it('writes CSV that is safe in a spreadsheet and reads back as a card list', async () => {
    const formula = card('052', '=1+1', 'Unit');
    const csv = makeDeckCsv(deck, [...pool, formula]);
    expect(csv).not.toMatch(/(^|,)"?=/m);
    const { cards } = await parseCardList(csv);
    expect(cards.map(({ id, name, count, extra }) => [id, name, count, extra.sideboard])).toEqual([
      ['TST_001', 'Ada', 1, '0'],
      ['TST_020', 'Mill', 1, '0'],
      ['TST_050', 'Ant', 29, '2'],
      ['TST_051', 'Bee', 1, '1'],
      ['TST_052', '=1+1', 0, '1'],
    ]);
  });
});

describe('a suggestion', () => {
  it('takes the leader whose aspects the pool can fill', () => {
    expect(suggestDeck(pool)).toEqual({ leader: leader.id, base: base.id, cards: Array(30).fill(ant.id) });
  });

  it('is legal for real pools, and exports the Normal numbers of cards opened in other variants', async () => {
    const collator = createCollator(await parseCardList(ember), { seed: 'sealed' });
    const normal = new Set(ember.match(/^EMB,\d+(?=,.*,Normal$)/gm).map((row) => row.replace(',', '_')));
    for (let round = 0; round < 20; round++) {
      const opened = collator.take(6).flatMap(({ cards }) => cards.map((dealt) => dealt.card));
      const file = JSON.parse(makeSwudbDeck({ name: '', author: '', ...suggestDeck(opened) }, opened));
      const total = (entries) => entries.reduce((sum, { count }) => sum + count, 0);
      expect(total(file.deck)).toBe(30);
      expect(total(file.sideboard)).toBe(opened.filter(({ type }) => !/Leader|Base/.test(type)).length - 30);
      expect(
        [file.leader, file.base, ...file.deck, ...file.sideboard].filter(({ id }) => !normal.has(id)),
      ).toEqual([]);
    }
  });
});
