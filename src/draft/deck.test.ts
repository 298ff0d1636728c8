import { describe, expect, it } from 'vitest';
import ember from '../../content/sets/ember.csv?raw';
import { createCollator, parseCardList } from '../packs/index.ts';
import { deckParts, missingAspects, roleChoices } from './deck.ts';
import { suitsSwudb } from './deck-files.ts';
import { checkDeck, makeArenaDeck, makeDeckCsv, makeDeckText, makeSwudbDeck, suggestDeck } from './index.ts';
import { costOf } from './ratings.ts';
import { draftFormat } from './rules.ts';
import { cube, emberList, ids, magicCube } from './testing/drafts.ts';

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
const formula = card('052', '=1+1', 'Unit');
const format = draftFormat([leader, rival, base, ant, bee, formula]);
const deck = {
  name: 'Ants',
  author: 'Kim',
  leader: leader.id,
  base: base.id,
  cards: [bee.id, ...Array(29).fill(ant.id)],
};
const faultsOf = (changes) => checkDeck(format, { ...deck, ...changes }, pool).map(({ code }) => code);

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
    ['unknown-land', { lands: { Plains: 3 } }],
    ['name-too-long', { name: 'x'.repeat(81) }],
  ])('names the fault %s', (code, changes) => {
    expect(faultsOf(changes)).toEqual([code]);
    expect(() => makeSwudbDeck(format, { ...deck, ...changes }, pool)).toThrow(
      expect.objectContaining({ code }),
    );
  });

  it('asks for no leader in a game without them', () => {
    const plain = [ant, bee, bee];
    const small = { name: '', author: '', cards: [ant.id, bee.id] };
    expect(checkDeck(draftFormat([ant, bee], 'plain', 2), small, plain)).toEqual([]);
    expect(deckParts(draftFormat([ant, bee]), small, plain).sideboard).toEqual([{ card: bee, count: 1 }]);
    expect(suitsSwudb(draftFormat([ant, bee]), plain)).toBe(false);
  });

  it('finds the aspects that neither the leader nor the base gives', () => {
    expect(missingAspects(bee, [leader, base])).toEqual(['Blue']);
    expect(missingAspects(bee, [rival, base])).toEqual([]);
    expect(missingAspects({ ...ant, pips: ['Red', 'Red'] }, [leader, base])).toEqual(['Red']);
  });

  it.each([
    [{ cost: '3' }, 3],
    [{ cost: '0' }, 0],
    [{ 'mana cost': '{X}{10}{W}{U/B}' }, 12],
    [{ mana_cost: '3WW' }, 5],
    [{ cost: 'lots' }, undefined],
    [{}, undefined],
  ])('reads the cost of %j', (extra, cost) => {
    expect(costOf(card('1', 'A', 'Unit', [], extra))).toBe(cost);
  });
});

describe('the exports', () => {
  it('writes what SWUDB imports, with spare leaders kept out of the sideboard', () => {
    expect(JSON.parse(makeSwudbDeck(format, deck, pool))).toEqual({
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
    expect(makeDeckText(format, { ...deck, name: 'Ants\n9 Wasp' }, pool).split('\n\n')).toEqual([
      '# Ants 9 Wasp, by Kim',
      'Leader\n1 Ada (TST) 001',
      'Base\n1 Mill (TST) 020',
      'Deck\n29 Ant (TST) 050\n1 Bee (TST) 051',
      'Sideboard\n2 Ant (TST) 050\n1 Bee (TST) 051\n',
    ]);
  });

  it('writes CSV that is safe in a spreadsheet and reads back as a card list', async () => {
    const csv = makeDeckCsv(format, deck, [...pool, formula]);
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
    expect(suggestDeck(format, pool)).toEqual({
      leader: leader.id,
      base: base.id,
      cards: Array(30).fill(ant.id),
      lands: {},
    });
  });

  it('is legal for real pools, and exports the Normal numbers of cards opened in other variants', () => {
    const collator = createCollator(emberList, { seed: 'sealed' });
    const whole = draftFormat(emberList.cards);
    const normal = new Set(ember.match(/^EMB,\d+(?=,.*,Normal$)/gm).map((row) => row.replace(',', '_')));
    for (let round = 0; round < 20; round++) {
      const opened = collator.take(6).flatMap(({ cards }) => cards.map((dealt) => dealt.card));
      const file = JSON.parse(makeSwudbDeck(whole, suggestDeck(whole, opened), opened));
      const total = (entries) => entries.reduce((sum, { count }) => sum + count, 0);
      expect(total(file.deck)).toBe(30);
      expect(total(file.sideboard)).toBe(opened.filter(({ type }) => !/Leader|Base/.test(type)).length - 30);
      expect(
        [file.leader, file.base, ...file.deck, ...file.sideboard].filter(({ id }) => !normal.has(id)),
      ).toEqual([]);
    }
  });
});

describe('what is free', () => {
  const whole = draftFormat(emberList.cards);
  const ofKind = (type, rarity) =>
    emberList.cards.filter((each) => each.type === type && each.rarity === rarity);

  it('is any common base, but a rare one only from the pool', () => {
    const [rare] = ofKind('Base', 'Rare');
    expect(roleChoices(whole, [], 'base')).toEqual(ofKind('Base', 'Common'));
    expect(roleChoices(whole, [rare], 'base')).toEqual([rare, ...ofKind('Base', 'Common')]);
  });

  it('is a common leader only for a pool that has none', () => {
    const [rare] = ofKind('Leader', 'Rare');
    expect(roleChoices(whole, [rare], 'leader')).toEqual([rare]);
    expect(roleChoices(whole, [], 'leader')).toEqual(ofKind('Leader', 'Common'));
  });
});

describe('a Magic deck', () => {
  const spell = (at, colour) => card(`1${at}`, `Spell ${at}`, 'Creature', [colour]);
  const spells = [...'W'.repeat(15), ...'U'.repeat(8), ...'RRR'].map((colour, at) => spell(at, colour));
  const [plains, dual] = [
    card('900', 'Plains', 'Basic Land — Plains'),
    card('901', 'Cove', 'Land', [], { text: 'Add {W} or {U}.' }),
  ];
  const opened = [...spells, plains, dual];
  const magic = draftFormat(opened);

  it('has 23 spells in two colours and 17 lands to match', () => {
    const suggested = suggestDeck(magic, opened);
    expect(suggested.cards.toSorted()).toEqual(ids([...spells.slice(0, 23), dual]).sort());
    expect(suggested.lands).toEqual({ Plains: 10, Island: 6 });
    expect(checkDeck(magic, suggested, opened)).toEqual([]);
    expect(checkDeck(magic, { ...suggested, lands: {} }, opened)).toMatchObject([{ code: 'deck-too-small' }]);
  });

  it('is written for Arena by name, with opened and free lands together', () => {
    const flip = card('902', 'Day // Night', 'Creature // Creature');
    const room = card('903', 'Hall // Attic', 'Enchantment — Room // Enchantment — Room');
    const held = [spells[0], spells[1], plains, flip, room];
    const chosen = { cards: ids([spells[0], plains, flip]), lands: { Plains: 2, Island: 0 } };
    expect(makeArenaDeck(draftFormat(held), chosen, held)).toBe(
      'Deck\n1 Spell 0\n3 Plains\n1 Day\n\nSideboard\n1 Spell 1\n1 Hall // Attic\n',
    );
  });

  it('is what a list in its colours, or of bare names, gets', () => {
    const titles = [magicCube.cards, cube(9).cards, [ant, bee], emberList.cards].map(
      (cards) => draftFormat(cards).rules.title,
    );
    expect(titles).toEqual([
      'Magic: The Gathering',
      'Magic: The Gathering',
      'Any game',
      'Star Wars: Unlimited',
    ]);
  });
});
