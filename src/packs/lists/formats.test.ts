import { describe, expect, it } from 'vitest';
import { refusal } from '../../tables/testing/files.ts';
import { picturesOf, pipsOf } from '../card.ts';
import { planPacks } from '../plan/plan.ts';
import { deal, range } from '../testing/lists.ts';
import { parseCardList } from './parse.ts';
import { summaryLines } from './summary.ts';

/** Each card that can be dealt, as `2 Ash Newt (AAA) 1 Foil`. */
async function lines(text, options?) {
  const { cards } = await parseCardList(text, options);
  const describeCard = ({ count = 1, name, set, number, printings }) =>
    [count, name, set && `(${set})`, number, ...printings.slice(1).map(({ variant }) => variant)]
      .filter(Boolean)
      .join(' ');
  return cards.filter(({ available }) => available).map(describeCard);
}
const codes = async (text, options?) => (await parseCardList(text, options)).warnings.map(({ code }) => code);
const moths = (count, line = (at) => `Moth ${at}`) => range(1, count).map(line).join('\n');

describe('deck and cube exports', () => {
  it.each(
    Object.entries({
      'Arena with a name': 'About\nName My Deck\n\nCommander\n1 Bog Wren\n\nDeck\n2 Ash Newt',
      'MTGO text': '2 Ash Newt\r\n\r\n1 Bog Wren\r\n',
      'tabs after the counts': '2\tAsh Newt\n1\tBog Wren',
      'counts after the names': 'Ash Newt x2\nBog Wren',
      'headings by type': 'Creatures (2)\n2 Ash Newt\n\nLands:\n1 Bog Wren\n\nTotal cards: 3',
      "headings of the owner's own": 'My Deck\n2x Ash Newt\n\nRamp\n1x Bog Wren',
      'bare names under headings': 'Red\nAsh Newt\nAsh Newt\n\nBlack\nBog Wren\n-----\nMaybeboard\nCut Card',
      'bullets in Markdown': '## Red\n- Ash Newt\n- Ash Newt\n- Bog Wren',
      'tags and labels':
        '2 Ash Newt #ramp #!draw\n1x Bog Wren [Ramp,Draw] ^Have,#37d67a^\n1x Cut Card [Maybeboard{noDeck}{noPrice},Ramp]',
      'comments as headings': '//Main\n2 Ash Newt\nSB: 1 Bog Wren\n//Maybeboard\n1 Cut Card',
      'a link above the names': 'https://example.org/cube/1\nAsh Newt\nAsh Newt\nBog Wren',
      'a JSON array of names': '["Ash Newt", "Bog Wren", "Ash Newt"]',
      'sections in brackets': '[Main]\n2 Ash Newt\n[Sideboard]\n1 Bog Wren\n[Maybeboard]\n1 Cut Card',
      'an MTGO .dek':
        '<?xml version="1.0"?>\n<Deck>\n<NetDeckID>0</NetDeckID>\n<Cards CatID="1" Quantity="2" Sideboard="false" Name="Ash Newt" />\n<Cards CatID="2" Quantity="1" Sideboard="true" Name="Bog Wren"/></Deck>',
      'a Cockatrice deck':
        '<cockatrice_deck version="1"><zone name="main"><card number="2" name="Ash Newt"/></zone><zone name="side"><card number="1" name="Bog Wren"/></zone><zone name="tokens"><card number="1" name="Spark"/></zone></cockatrice_deck>',
      'a board column': 'name,board\nAsh Newt,main\nAsh Newt,main\nBog Wren,side\nCut Card,maybe',
    }),
  )('reads %s', async (_, text) => expect(await lines(text)).toEqual(['2 Ash Newt', '1 Bog Wren']));

  it.each([
    [
      '1 Ash Newt (aaa) 1 *F*\n1 Bog Wren (BBB) 7 *E* #tag',
      ['1 Ash Newt (AAA) 1 Foil', '1 Bog Wren (BBB) 7 Etched'],
    ],
    ['1 Ash Newt [AAA]\n1 [BBB#7] Bog Wren', ['1 Ash Newt (AAA)', '1 Bog Wren (BBB) 7']],
    [
      '[metadata]\nName=Cube\n[Main]\n1 Ash Newt+|AAA|2\n2 Bog Wren|BBB|[7]',
      ['1 Ash Newt (AAA) Foil', '2 Bog Wren (BBB) 7'],
    ],
    [
      'NAME:Cube\n1 [AAA:1] Ash Newt\nSB: 2 [BBB:7a] Bog Wren\nLAYOUT MAIN:(1,1)(NONE,false,50)|([AAA:1])',
      ['1 Ash Newt (AAA) 1', '2 Bog Wren (BBB) 7a'],
    ],
    [
      '"Count","Tradelist Count","Name","Edition","Foil","Collector Number"\n"2","0","Ash Newt","aaa","","1"\n"1","0","Ash Newt","aaa","foil","1"',
      ['3 Ash Newt (AAA) 001 Foil'],
    ],
    [
      'Card Name,Quantity,ID #,Rarity,Set,Collector #,Premium,Sideboarded\n"Ash Newt",4,5,Common,AAA,1/264,No,No\n"Bog Wren",1,6,Rare,BBB,7/99,Yes,Yes',
      ['4 Ash Newt (AAA) 001', '1 Bog Wren (BBB) 007 Foil'],
    ],
    ['Pokémon: 1\n4 Sparklet ex ZZA 86\n\nTotal Cards: 4', ['4 Sparklet ex (ZZA) 86']],
    [
      '[Main(1)]\nMoth (X_1) 2\n[CustomCards]\n[\n{\n"name": "Moth",\n"set": "x_1",\n"collector_number": 2\n}\n]',
      ['1 Moth (X_1) 2'],
    ],
    ['Board,Qty,Name,Printing,Foil\nmain,2,Elk,AAA,\nmaybe,1,Yak,AAA,', ['2 Elk (AAA)']],
    ['Lending 100,000 Darts\nreturn to mud', ['1 Lending 100,000 Darts', '1 return to mud']],
    [
      '1x Ash Newt (AAA:12) *f* #Ramp\n1x Bog Wren (BBB) *f-etch* *CMDR*\n1x Elk *F:pre*\n1x Yak (CCC:7)',
      ['1 Ash Newt (AAA) 12 Foil', '1 Bog Wren (BBB) Etched', '1 Elk Foil', '1 Yak (CCC) 7'],
    ],
    ['Board,Qty,Name,Printing,Foil\nmain,1,Elk,AAA,f-etch\nacquire,1,Yak,AAA,f', ['1 Elk (AAA) Etched']],
    [
      '1 Ash Newt [AAA] 84\n2 Bog Wren <251> [BBB] (E)\n1 [CCC#3] Elk #!Foil',
      ['1 Ash Newt (AAA) 84', '2 Bog Wren (BBB) Etched', '1 Elk (CCC) 3 Foil'],
    ],
    [
      "1x Elk (aaa) 1 [Ramp,Maybeboard{noDeck}{noPrice}]\n1x Yak (aaa) 2 [Cuts{noDeck},Ramp] ^Don't have,#f47373^",
      ['1 Elk (AAA) 1'],
    ],
    [
      'My deck\nPokémon: 1\n4 Sparklet ZZA 86 PH\n\nEnergy: 1\n3 Basic {R} Energy Energy 29\n\nTotal Cards: 7',
      ['3 Basic {R} Energy (ENERGY) 29', '4 Sparklet (ZZA) 86 Foil'],
    ],
    [
      '****** Pokémon Trading Card Game Deck List ******\n\n##Pokémon - 4\n\n* 4 Sparklet-EX PR-ZZ ZZ12\n\n##Energy - 1\n\n* 1 Fire Energy ZZA 2\n\nTotal Cards - 5\n\n****** Deck List Generated by the Pokémon TCG Online www.pokemon.com/TCGO ******',
      ['1 Fire Energy (ZZA) 2', '4 Sparklet-EX (PR-ZZ) ZZ12'],
    ],
    [
      '4 Sparklet ZZA 86\n2 Gear 3.0 ZZB 7\n1 Spare Ball',
      ['2 Gear 3.0 (ZZB) 7', '1 Spare Ball', '4 Sparklet (ZZA) 86'],
    ],
    ['Rune E\nRune F\nElk F', ['1 Elk Foil', '1 Rune E', '1 Rune F']],
  ])('reads printings and finishes (%#)', async (text, cards) => expect(await lines(text)).toEqual(cards));

  it("leaves out the maybeboard of a cube in Cube Cobra's MTGO export, and keeps a deck's sideboard", async () => {
    const exported = (size) => `${moths(size, (at) => `1 Moth ${at}`)}\n\n\n1 Cut Card\n`;
    expect([(await lines(exported(180))).length, await codes(exported(180))]).toEqual([180, ['left-out']]);
    expect([(await lines(exported(40))).length, await codes(exported(40))]).toEqual([41, ['sideboard']]);
  });

  it('takes no card for a title where bare names have blank lines between them', async () => {
    expect(await lines(moths(12, (at) => `Moth ${at}\n`))).toHaveLength(12);
  });

  it('gives custom cards that borrow one number an id each', async () => {
    const csv = 'name,Set,Collector Number,maybeboard\nElk,aaa,1,false\nYak,aaa,1,false';
    expect(new Set((await parseCardList(csv)).cards.map(({ id }) => id)).size).toBe(2);
    expect(await codes(csv)).toContain('shared-id');
  });

  it.each([
    [
      'Cube Cobra',
      `name,Set,Collector Number,maybeboard\n${moths(40, (at) => `Moth ${at},aaa,${at},false`)}`,
    ],
    ['cards of many sets', `name,set,number\n${moths(40, (at) => `Moth ${at},s${at % 9},${at}`)}`],
    ['names and colours', `name,colour\n${moths(40, (at) => `Moth ${at},R`)}`],
  ])('deals a table of %s as the recipe cube does', async (_, csv) => {
    const list = await parseCardList(csv);
    expect(deal(planPacks(list), 2)).toEqual(deal(planPacks(list, { recipe: 'cube' }), 2));
  });

  it('deals each copy in its own finish, and no card twice in a pack', async () => {
    const rows = moths(15, (at) => `Moth ${at},Foil,false\nMoth ${at},Non-foil,false`);
    const packs = deal(planPacks(await parseCardList(`name,Finish,maybeboard\n${rows}`)), 2);
    expect(packs.map(({ cards }) => new Set(cards.map(({ id }) => id)).size)).toEqual([15, 15]);
    expect(packs.flatMap(({ cards }) => cards).filter(({ variant }) => variant === 'Foil')).toHaveLength(15);
  });
});

describe('card databases', () => {
  it('reads a Cockatrice set with both faces, and without its tokens', async () => {
    const xml = `<?xml version="1.0"?><cockatrice_carddatabase version="4"><sets><set><name>AAA</name></set></sets><cards>
      <card><name>Wren &amp; Hag</name><prop><side>front</side><colors>UB</colors><pt>2/3</pt></prop>
        <set rarity="rare" num="7" picURL="https://example.org/7.png">AAA</set><related attach="transform">Hag</related></card>
      <card><name>Hag</name><prop><side>back</side></prop><set num="7" picurl="https://example.org/7b.png">AAA</set></card>
      <card><name>Spark</name><token>1</token><set>AAA</set></card>
      <card><name>Newt</name><color>R</color><color>G</color><set num="8">AAA</set></card></cards></cockatrice_carddatabase>`;
    const { cards } = await parseCardList(xml);
    expect(cards).toMatchObject([
      { id: 'AAA_007', name: 'Wren & Hag', aspects: ['U', 'B'], extra: { power: '2' } },
      { aspects: ['R', 'G'] },
    ]);
    expect(picturesOf(cards[0])).toEqual({
      front: 'https://example.org/7.png',
      back: 'https://example.org/7b.png',
    });
    expect((await refusal(() => parseCardList(xml.slice(0, -60)))).code).toBe('bad-xml');
  });

  it('reads Lorcana versions, inks, lettered numbers and promos', async () => {
    const card = {
      name: 'Pup',
      version: 'Wagger',
      fullName: 'Pup - Wagger',
      setCode: '3',
      color: 'Amber',
      inkwell: true,
    };
    const cards = [
      { ...card, id: 1, number: 4, variant: 'a' },
      { ...card, id: 2, number: 4, variant: 'b', color: 'Amber-Steel' },
      { ...card, id: 3, number: 205, rarity: 'Enchanted' },
      { ...card, id: 4, number: 4, promoGrouping: 'P1' },
    ];
    const list = await parseCardList(JSON.stringify({ code: '3', name: 'Third', cards }));
    expect(
      list.cards
        .filter(({ available }) => available)
        .map(({ id, subtitle, aspects }) => [id, subtitle, ...aspects]),
    ).toEqual([
      ['3_004a', 'Wagger', 'Amber'],
      ['3_004b', 'Wagger', 'Amber', 'Steel'],
      ['3_205', 'Wagger', 'Amber'],
    ]);
  });

  it("reads Lorcast's sets, inks and pictures", async () => {
    const card = {
      name: 'Pup',
      version: 'Wagger',
      inkwell: true,
      type: ['Character'],
      image_uris: { digital: { small: 'https://example.org/s.avif', normal: 'https://example.org/n.avif' } },
      set: { id: 'set_1', code: '6', name: 'Sixth Sea' },
    };
    const { cards } = await parseCardList(
      JSON.stringify([
        { ...card, id: 'crd_1', collector_number: '4', ink: 'Ruby', inks: null, rarity: 'Super_rare' },
        {
          ...card,
          id: 'crd_2',
          collector_number: '5',
          ink: null,
          inks: ['Amber', 'Steel'],
          rarity: 'Common',
        },
      ]),
    );
    expect(cards).toMatchObject([
      { id: '6_004', subtitle: 'Wagger', type: 'Character', rarity: 'Super Rare', aspects: ['Ruby'] },
      { id: '6_005', aspects: ['Amber', 'Steel'] },
    ]);
    expect(picturesOf(cards[0]).front).toBe('https://example.org/n.avif');
  });

  it.each([
    '[{"number":1,"baseName":"Elk"},{"number":2,"baseName":"Yak"}]',
    '[{"id":"a","setName":"Old","name":{"fr":"Élan","en":"Elk"}},{"id":"b","name":{"en":"Yak"}}]',
    '{"a":{"name":"Elk"},"b":{"name":"Yak"}}',
    '{"data":{"Elk":[{"name":"Elk"}],"Yak":[{"name":"Yak"},{"name":"Yak"}]}}',
    'number,Karte,rarity\n1,Elk,C\n2,Yak,C',
  ])('finds the names in %s', async (text) => {
    expect((await parseCardList(text)).cards.map(({ name }) => name)).toEqual(['Elk', 'Yak']);
  });

  it.each([
    '[{"set":"E","name":"Ash","number":5},{"set":"E","name":"Ash","number":90}]',
    'id,set,number,name\na,E,5,Ash\nb,E,90,Ash',
    'set,number,name\nE,1,Ash\nE,2,Ash',
    'set,number,name\nE,11,Ash\nE,25,Ash\nE,40,Elk\nE,40,Elk',
  ])('keeps the namesakes of %s apart', async (text) => {
    expect((await parseCardList(text)).cards.filter(({ name }) => name === 'Ash')).toHaveLength(2);
  });

  it('warns when it takes namesakes for printings', async () => {
    expect(await codes('set,number,name\nE,1,Ash\nE,2,Elk\nE,264,Ash')).toEqual(['merged-rows']);
  });

  it('keeps starter cards out of boosters', async () => {
    const set = (marks) =>
      JSON.stringify({
        data: {
          code: 'X',
          cards: [
            { uuid: 'a', name: 'Elk', boosterTypes: ['default'] },
            { uuid: 'b', name: 'Ogre', ...marks },
          ],
        },
      });
    for (const marks of [{ isStarter: true }, { boosterTypes: ['deck'] }, {}])
      expect(await lines(set(marks))).toEqual(['1 Elk (X)']);
    expect(await lines('name,rarity,Starter only\nElk,C,\nOgre,C,x')).toEqual(['1 Elk']);
    expect(await codes('name,rarity,booster\nElk,C,no')).toEqual(['none-in-boosters']);
  });

  it('warns of a Scryfall search with more pages', async () => {
    expect(await codes('{"has_more":true,"data":[{"object":"card","name":"Elk"}]}')).toEqual([
      'partial-list',
    ]);
  });

  it('keeps an aspect that is given twice as two pips', async () => {
    const [card] = (await parseCardList('name,aspects\nWall,Vigilance|Vigilance')).cards;
    expect([card.aspects, pipsOf(card)]).toEqual([['Vigilance'], ['Vigilance', 'Vigilance']]);
  });
});

describe('a file that is not a card list', () => {
  it.each([
    ['<!DOCTYPE html>\n<html><body><p>Ash Newt</body></html>', 'a web page'],
    ['<?xml version="1.0"?>\n<project>\n<name>Ash</name>\n</project>', '<project>'],
    ['<?xml version="1.0"?>\n<Workbook xmlns="x"><Table><Row/></Table></Workbook>', 'Excel 2003'],
    ['[server]\nhost = example.org\nport = 80', 'a setting'],
    ['name: tests\non: push\njobs:\n  build:\n    steps: 2', 'a setting'],
    [
      '# Notes\n\nThis cube is meant for eight players and takes about three hours.\nBring your own sleeves.',
      'prose',
    ],
    ["import fs from 'fs';\nconst cards = read('a');\nrun(cards)", 'program code'],
    ['https://example.org/cube/list/1', 'a web address'],
    ['2024-05-01 12:00:01 started\n2024-05-01 12:00:02 stopped', 'a log'],
    ['#created by someone\n#main\n12345678\n23456789\n!side', 'Yu-Gi-Oh!'],
    ['mse version: 2.0.0\ngame: magic\ncard:\n\tname: Ash', 'Magic Set Editor'],
    ['{"name":"tool","version":"1.0.0","scripts":{"test":"x"}}', 'JSON of another kind'],
    ['{"object":"error","code":"not_found"}', 'JSON of another kind'],
    ['name,email\nA. Person,a@example.org', 'people'],
    ['Dear Sam,\nThanks for the cards.\nBest,\nAl', 'prose'],
    ['{"leader":{"id":"EMB_001"},"deck":[{"id":"EMB_059","count":3}]}', 'deck'],
    ['1.5\n2.25\n3.75', 'figures'],
  ])('is refused with what it looks like (%#)', async (text, what) => {
    expect(await refusal(() => parseCardList(text))).toMatchObject({
      code: 'not-a-list',
      message: expect.stringContaining(what),
      cure: expect.any(String),
    });
  });

  it('is not mistaken for odd names', async () => {
    const names = [
      'Circle of Protection: Red',
      'Kaboom!',
      'Look at Me, I Am the Judge',
      '"Ach! Hans, Run!"',
      'Élan // Vital',
      '炎の竜',
      'Red',
      '_____',
      'ash newt',
    ];
    expect((await parseCardList(names.join('\n'))).cards.map(({ name }) => name).sort()).toEqual(
      names.sort(),
    );
  });
});

describe('details from a second file', () => {
  const scryfall = JSON.stringify([
    {
      object: 'card',
      id: 's-1',
      name: 'Ash Newt',
      set: 'aaa',
      collector_number: '1',
      colors: ['R'],
      mana_cost: '{R}',
      image_uris: { normal: 'https://example.org/a1.jpg' },
    },
    {
      object: 'card',
      id: 's-2',
      name: 'Ash Newt',
      set: 'bbb',
      collector_number: '20',
      colors: ['R'],
      image_uris: { normal: 'https://example.org/b20.jpg' },
    },
    {
      object: 'card',
      id: 's-3',
      name: 'Zoë // Hag',
      set: 'aaa',
      collector_number: '2',
      card_faces: ['f', 'b'].map((face) => ({
        colors: ['B'],
        image_uris: { normal: `https://example.org/${face}.jpg` },
      })),
    },
  ]);
  const filled = (text, ...files) =>
    parseCardList(text, { cards: [scryfall, ...files].map((content) => ({ content })) });

  it('matches by name, by set and number, and by id, and changes no id or count', async () => {
    const text = '2 ash newt\nAsh Newt (BBB) 20\nZoe\nNo Such Card';
    const { cards, summary, warnings } = await filled(text);
    expect(
      cards.map((card) => [
        card.aspects.join(),
        ...Object.values(picturesOf(card)).map((url) => url.slice(20)),
      ]),
    ).toEqual([['R', 'a1.jpg'], ['R', 'b20.jpg'], [''], ['B', 'f.jpg', 'b.jpg']]);
    expect(cards.map(({ id, count }) => [id, count])).toEqual(
      (await parseCardList(text)).cards.map(({ id, count }) => [id, count]),
    );
    expect([summary.unmatched, warnings[0].code]).toEqual([['No Such Card'], 'unmatched-card']);
    expect((await filled('id,rarity\ns-2,C')).cards).toMatchObject([
      { id: 's-2', name: 'Ash Newt', set: 'BBB' },
    ]);
  });

  it("keeps the list's own word, and takes more from each further file", async () => {
    const [card] = (
      await filled(
        'name,colour,image URL\nAsh Newt,G,https://example.org/mine.png',
        'name,rating\nAsh Newt,4.5',
      )
    ).cards;
    expect([card.aspects, picturesOf(card).front, card.extra.mana_cost, card.extra.rating]).toEqual([
      ['G'],
      'https://example.org/mine.png',
      '{R}',
      '4.5',
    ]);
  });

  it('does not choose between namesakes with different subtitles', async () => {
    const { cards, summary } = await filled(
      'Juno\nJuno, One Match',
      'number,name,subtitle,cost\n1,Juno,Burning,3\n2,Juno,One Match,6',
    );
    expect([summary.unmatched, cards[1].extra.cost]).toEqual([['Juno'], '6']);
  });
});

it('words a summary', async () => {
  const { summary } = await parseCardList(
    'Card Name,Qty,Flavour,board\nElk,1,Moo,main\nElk,2,Moo,main\nYak,1,,maybeboard',
  );
  expect(summaryLines(summary)).toEqual([
    'Format: Table',
    'Cards: 1 card, 3 copies',
    'Columns used: name from "Card Name", count from "Qty", board',
    'Other columns, kept as details: Flavour',
    'Left out, 1 row, on the maybeboard: Yak (line 4)',
    'Merged, 1 row, more copies of a card that is already listed: Elk (line 3)',
  ]);
});
