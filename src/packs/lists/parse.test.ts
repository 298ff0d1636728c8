import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import ember from '../../../content/sets/ember.csv?raw';
import { Random } from '../../core/random.ts';
import { hasRealData, realData } from '../../node/testing/real-data.ts';
import { refusal, resultOrRefusal, sheetXml, workbook } from '../../tables/testing/files.ts';
import { parseCardList } from './parse.ts';

const ids = async (text, options?) => (await parseCardList(text, options)).cards.map(({ id }) => id);
const numbers = async (text) =>
  (await parseCardList(text)).cards.map((card) => card.printings.map(({ number }) => number).join(' '));
const shuffled = (csv, seed) => {
  const [header, ...rows] = csv.trim().split('\n');
  return [header, ...Random.fromSeed(seed).shuffle(rows)].join('\n');
};

const PRINTINGS = `set,number,name,subtitle,type,rarity,aspects,cost,variant
EMB,059,Juno Flint,Burning,Unit,Common,Aggression|Heroism,3,Normal
EMB,059F,Juno Flint,Burning,Unit,Common,Aggression|Heroism,3,Foil
EMB,324,Juno Flint,Burning,Unit,Common,Aggression|Heroism,3,Hyperspace
EMB,011,Juno Flint,One Match,Leader,Rare,,6,Normal`;

describe('a list of printings', () => {
  it('becomes cards, named by their Normal printing', async () => {
    const { cards, set, warnings } = await parseCardList(PRINTINGS);
    const extra = { cost: '3' };
    expect([set, warnings, cards.length]).toEqual(['EMB', [], 2]);
    expect(cards[1]).toEqual({
      ...{
        id: 'EMB_059',
        set: 'EMB',
        number: '059',
        name: 'Juno Flint',
        subtitle: 'Burning',
        type: 'Unit',
        rarity: 'Common',
      },
      ...{ aspects: ['Aggression', 'Heroism'], available: true, extra },
      printings: [
        { variant: 'Normal', number: '059', extra },
        { variant: 'Foil', number: '059F', extra },
        { variant: 'Hyperspace', number: '324', extra },
      ],
    });
  });

  it('is the same as people type it', async () => {
    const typed = `My set
Card No.;Card Name;Sub-title;Card Type;RARITY;Colours;Cost;VariantType
324;JUNO FLINT;Burning;unit;c;aggression/heroism;3;HYPERSPACE
59f; Juno  Flint ;Burning;UNIT;C;Aggression, Heroism;3;foil
59.0;Juno Flint;Burning;unit;C;Aggression|HEROISM;3;Standard
#11/252;Juno Flint;One Match;leader;R;Neutral;6;`;
    const { summary: _, ...plain } = await parseCardList(PRINTINGS);
    expect(await parseCardList(typed, { set: 'emb' })).toEqual({ ...plain, summary: expect.any(Object) });
    const book = workbook({
      Cards: sheetXml(
        PRINTINGS.split('\n').map((row) => row.split(',').map((cell) => Number(cell) || cell || null)),
      ),
    });
    expect(await parseCardList(book)).toEqual({ ...plain, summary: expect.any(Object) });
  });

  it('takes the lowest number as Normal where there is no variant column', async () => {
    const data = [477, 213, 1015].map((number) => ({
      Name: 'Skiff',
      Number: number,
      Aspects: [{ S: 'Cunning' }],
      Type: 'Unit',
    }));
    const { cards } = await parseCardList(JSON.stringify({ data }), { set: 'EMB' });
    expect(cards).toMatchObject([
      { id: 'EMB_213', aspects: ['Cunning'], printings: [{ variant: 'Normal' }, {}, {}] },
    ]);
  });

  it('does not depend on the order of its rows', async () => {
    const noVariants = ember.replace(/,[^,\n]*$/gm, '');
    const cube = 'name,rarity,note\nMoth,C,a\nmoth,C,b\nMoth,R,c\nMoth!,C,d';
    for (const csv of [ember, noVariants, cube]) {
      expect((await parseCardList(shuffled(csv, 1))).cards).toEqual(
        (await parseCardList(shuffled(csv, 2))).cards,
      );
    }
    expect(await ids(noVariants)).toEqual(await ids(ember));
  });

  it('counts a doubled row once, and says so', async () => {
    const { cards, warnings } = await parseCardList(`${PRINTINGS}\n${PRINTINGS.split('\n')[1]}`);
    expect(cards).toEqual((await parseCardList(PRINTINGS)).cards);
    expect(warnings).toMatchObject([{ code: 'repeated-row', line: 6 }]);
  });
});

describe('two cards with one name stay two', () => {
  it('when their rarity or aspects differ, but not for a slip in the cost', async () => {
    const csv =
      'set,number,name,rarity,aspects,cost\nE,70,Ash,L,Red,6\nE,190,Ash,S,Red,6\nE,191,Ash,S,Blue,6\nE,334,Ash,L,Red,2';
    expect(await numbers(csv)).toEqual(['070 334', '190', '191']);
  });

  it('when each has a Normal row', async () => {
    const rows = ['1,Ash,Normal', '2,Ash,Normal', '2F,Ash,Foil', '301,Ash,Hyperspace', '302,Ash,Hyperspace'];
    expect(await numbers(`set,number,name,variant\nE,${rows.join('\nE,')}`)).toEqual([
      '001 301',
      '002 002F 302',
    ]);
  });

  it("when both stand among a set's first numbers", async () => {
    const rows = Array.from(
      { length: 30 },
      (_, at) => `E,${at + 1},${at === 4 || at === 9 ? 'Ash' : `Card ${at}`}`,
    );
    expect(await ids(`set,number,name\n${rows.join('\n')}\nE,64,Ash`)).toHaveLength(30);
  });

  it('in a catalogue', async () => {
    expect(await ids('number,name,type\n00007,Ash,Unit\n00900,Ash,Unit')).toEqual(['00007', '00900']);
    expect(await ids('number,name,type\n7,Ash,Unit\n9000,Ash,Unit')).toEqual(['00007', '09000']);
    expect(await ids('number,name\n7,Ash\n900,Ash')).toEqual(['00007', '00900']);
  });
});

describe('other lists', () => {
  const available = async (csv) => (await parseCardList(csv)).cards.map((card) => card.available);

  it('marks what is available, whichever way the blanks go', async () => {
    expect(await available('number,available\n1,TRUE\n2,0\n3,yes')).toEqual([true, false, true]);
    expect(await available('number,available\n1,x\n2,')).toEqual([true, false]);
    expect(await available('number,available\n1,no\n2,')).toEqual([false, true]);
  });

  it('makes ids from what the list gives', async () => {
    expect(await ids('id\n17\n2001')).toEqual(['00017', '02001']);
    expect(await ids('id,name\nash-1,Ash\nash-2,Ash')).toEqual(['ash-1', 'ash-2']);
    expect(await ids('id,name,kind,year\nab01,A. B,batter,1927\nab01,A. B,pitcher,1927')).toEqual([
      'ab01-batter-1927',
      'ab01-pitcher-1927',
    ]);
    expect(await ids('name,rarity\n"Zoë, the Bold",C')).toEqual(['zoe-the-bold']);
  });

  it('adds up the copies of an unnumbered card', async () => {
    const { cards } = await parseCardList('name,qty\nAsh,2\nMoth,1\nAsh,3x');
    expect(cards.map(({ count }) => count)).toEqual([5, 1]);
  });

  it('keeps hostile text as text', async () => {
    const [card] = (await parseCardList('name,__proto__,constructor\n__proto__,=1+1,<script>')).cards;
    expect([card.name, JSON.stringify(card.extra)]).toEqual([
      '__proto__',
      '{"__proto__":"=1+1","constructor":"<script>"}',
    ]);
  });

  it.each([
    ['nom,prix\nAsh,1\nMoth,2', { code: 'no-header', line: 1 }],
    ['set,number,name', { code: 'empty' }],
    ['set,number,name\nE,1,Ash\nE,001,Moth', { code: 'shared-id', line: 3 }],
    ['number,available\n1,yes\n2,soon', { code: 'bad-cell', line: 3 }],
    ['name,count\nAsh,1000000000', { code: 'bad-cell', line: 2 }],
  ])('refuses %j', async (csv, problem) => {
    expect(await refusal(() => parseCardList(csv))).toMatchObject(problem);
  });

  it('gives cards with distinct ids, or a refusal, for any cells', () => {
    const heading = fc.constantFrom(
      ...'name number id set variant type subtitle rarity aspects available count kind'.split(' '),
    );
    const cell = fc.constantFrom(
      '',
      'a',
      'A',
      'b',
      '1',
      '001',
      '1F',
      '2',
      '0',
      '-1',
      'E_1',
      'Normal',
      'Foil',
      'no',
      '__proto__',
      'é',
    );
    const csv = fc
      .uniqueArray(heading, { minLength: 1 })
      .chain((header) =>
        fc
          .array(fc.array(cell, { minLength: header.length, maxLength: header.length }))
          .map((rows) => [header, ...rows].join('\n')),
      );
    const check = async (text) => {
      const found = await ids(text, { file: 'a.csv' });
      expect(new Set(found).size).toBe(found.length);
    };
    return fc.assert(
      fc.asyncProperty(csv, (text) => resultOrRefusal(() => check(text))),
      { seed: 5, numRuns: 600 },
    );
  });
});

describe.skipIf(!hasRealData)('real lists', () => {
  it.each(['SOR', 'SHD', 'JTL', 'LOF', 'SEC'])(
    '%s gives a card for each Normal row, even without variants and subtitles',
    async (set) => {
      const csv = readFileSync(realData('swu', `${set}.csv`), 'utf8');
      const normal = csv
        .split(/\r?\n/)
        .filter((row) => row.endsWith(',Normal'))
        .map((row) => row.split(',', 2).join('_'));
      expect(await ids(csv)).toEqual(normal);
      expect(await ids(csv.replace('variant', 'x').replace('subtitle', 'y'))).toEqual(normal);
    },
  );

  it.each([
    ['swudb-api-SOR-sample', 10, 'SOR_001'],
    ['bare-array-JTL-sample', 15, 'JTL_001'],
    ['slim-SEC-sample', 4, 'SEC_165'],
  ])('%s is read', async (name, count, first) => {
    const found = await ids(readFileSync(realData('swu/raw', `${name}.json`)), { set: 'SEC' });
    expect([found.length, found[0]]).toEqual([count, first]);
  });
});
