import { expect, it } from 'vitest';
import { parseCardList } from '../packs/lists/parse.ts';
import { chooseCards, listCards } from './playtest-cards.ts';

const { cards } =
  await parseCardList(`set,number,name,type,colour,Mana Cost,Rules Text,Power,Party,Image,count
TST,1,Iron Ward,Guard,Blue,{1}{U},Block 5.\\nDraw.,3,Rebel|Scout,ward.png,2
TST,2,"Vex, the Last",Hero,Ash|Tide,7,,,,,1
TST,10,Spark,Attack,Tide,,Deal 2.,,,,3
`);

it("makes a face of a list's columns", () => {
  expect(listCards(cards).next().value).toMatchObject({
    name: 'Iron Ward',
    cost: [{ text: '1' }, { text: 'U', colour: '#2c6fb7' }],
    typeLine: ['Guard', 'Blue'],
    text: 'Block 5.\nDraw.\nparty: Rebel, Scout',
    stats: [{ label: 'power', value: '3' }],
  });
});

it('gives each aspect one colour, and no two the same', () => {
  const [, vex, spark] = listCards(cards, { copies: 1 });
  expect(vex.colours[1]).toBe(spark.colours[0]);
  expect(vex.colours[0]).not.toBe(vex.colours[1]);
});

it('prints as many copies as the list counts, unless told', () => {
  expect([...listCards(cards)]).toHaveLength(6);
  expect([...listCards(cards, { copies: 4 })]).toHaveLength(12);
});

it('chooses cards by id, number, range or name', () => {
  const chosen = (which) =>
    chooseCards(cards, which)
      .map(({ name }) => name[0])
      .join('');
  expect(['10, 1-2', 'tst_002,spark,SPARK', 'Vex, the Last'].map(chosen)).toEqual(['SIV', 'VSS', 'V']);
  expect(() => chosen('1,Sprak')).toThrow('Did you mean "Spark"?');
  expect(() => chosen('3-9')).toThrow('no card is "3-9"');
});

it('chooses a card by its name and subtitle, among others and however it is punctuated', () => {
  const heroes = [
    { id: 'a', name: 'Ana Peña', subtitle: 'Pilot', number: '1' },
    { id: 'b', name: 'Ana Peña', subtitle: 'Knight, Retired', number: '2' },
    { id: 'c', name: 'Pilot', number: '3' },
  ];
  const chosen = (which) =>
    chooseCards(heroes, which)
      .map(({ id }) => id)
      .join('');
  const asked = [
    'Ana Peña, Pilot',
    '3, Ana Peña, Knight, Retired, 1',
    'ana pena - pilot',
    'Ana Peña',
    'Pilot',
  ];
  expect(asked.map(chosen)).toEqual(['a', 'cba', 'a', 'ab', 'c']);
});

it('shows an aspect that a card has twice as two pips', async () => {
  const [face] = listCards((await parseCardList('name,aspects\nWall,Vigilance|Vigilance')).cards);
  expect([face.typeLine[1], face.colours.length]).toEqual(['Vigilance, Vigilance', 2]);
});
