import { expect, test } from 'vitest';
import { compareCard, greedyChances } from '../compare.ts';
import { slugger } from '../testing/examples.ts';
import { buildPlayerCard } from './build.ts';
import {
  asPlayerRecord,
  kindOfInput,
  matchOldValues,
  parseOldValues,
  parsePlayerRecords,
} from './record-file.ts';
import { baseball } from './vocabulary.ts';

const record = { name: 'José', kind: 'batter', chances: { homerun: 4.75, single_one: 20, strikeout: 83.25 } };

test.each([
  ['one object', JSON.stringify(record)],
  ['an array', JSON.stringify([record], null, 2)],
  ['flat JSON', JSON.stringify([{ name: 'José', kind: 'batter', ...record.chances }])],
  [
    'quoted numbers',
    '{"Name":"José","Kind":"Batter","chances":{"HomeRun":"4.75","single_one":20,"strikeout":83.25,"walk":null}}',
  ],
  ['CSV', 'name,kind,homerun,single_one,strikeout,xcheck_ss\nJosé,batter,4.75,20,83.25,\n'],
  [
    "a spreadsheet's CSV",
    '\ufeffMy cards\r\n\r\nNo;Player;Type;Home run;Single One;Strikeout;Total\r\n1;José;B;4,75;20;83,25;108\r\n',
  ],
  ['a built card', JSON.stringify(buildPlayerCard(record, { contract: 'clutch' }))],
])('%s gives the record', async (_, text) => {
  expect(await parsePlayerRecords(text)).toEqual([record]);
});

test("a table of both kinds may put 0 under the other kind's outcomes", async () => {
  const [read] = await parsePlayerRecords('name,kind,walk,flyout_a,xcheck_ss\nA,pitcher,101,0,7\n');
  expect(read.chances).toEqual({ walk: 101, xcheck_ss: 7 });
});

test('details are carried to the card', async () => {
  const [read] = await parsePlayerRecords(
    'name,kind,id,side,power,contract,walk,strikeout\nA,batter,007,vs L,14,clutch,8,100',
  );
  expect(buildPlayerCard(read)).toMatchObject({
    version: 1,
    id: '007',
    side: 'vL',
    power: 14,
    contract: 'clutch',
  });
});

test('every bad record is named at once, with its line', async () => {
  const text =
    'name,kind,walk,strikeout,tripel\nFine,batter,8,100,\nShort,batter,8,90,\nTypo,batter,8,99.7,0.3\nMinus,batter,-1,109,\n';
  await expect(parsePlayerRecords(text, { file: 'a.csv' })).rejects.toMatchObject({
    problems: [
      { file: 'a.csv', line: 3, code: 'bad-total' },
      { line: 4, code: 'unknown-outcome', cure: 'Did you mean "triple"?' },
      { line: 5, code: 'bad-chance' },
    ],
  });
});

test.each([
  null,
  [],
  {},
  { ...record, chances: [108] },
  { ...record, power: 21 },
  { ...record, chances: { walk: [108] } },
])('%j is no record', (value) =>
  expect(() => asPlayerRecord(value)).toThrow(expect.objectContaining({ name: 'CardmillError' })),
);

test('the greedy baseline takes the largest exact value, and never goes back', () => {
  // 4.78 is 96 twentieths, or 6 × 16; 0.35 after that is 1 × 7.
  expect(
    greedyChances({ kind: 'batter', raw: { homerun: 4.78, triple: 0.35, strikeout: 102.87 } }, baseball),
  ).toEqual({ homerun: 4.8, triple: 0.35, strikeout: 102.85 });
  const card = buildPlayerCard(slugger);
  const { worstOld, worstNew } = compareCard(card, greedyChances(card, baseball));
  expect(worstOld).toBeGreaterThan(worstNew);
});

test('stored values need not sum to 108, and go by id before name', async () => {
  const old = await parseOldValues(
    '{"name":"Twin","id":"b","fitted":{"walk":2}}\n{"name":"twin","chances":{"walk":1}}',
  );
  const cards = [{ name: 'Twin', id: 'a' }, { name: 'Twin', id: 'b' }, { name: 'Other' }];
  expect(matchOldValues(cards, old)).toEqual([{ walk: 1 }, { walk: 2 }, undefined]);
});

test('an object where an old value wants text is no crash', async () => {
  const record = '{"name":"A","kind":{"toString":1},"fitted":{"walk":3}}';
  expect(await parseOldValues(record)).toMatchObject([{ chances: { walk: 3 } }]);
});

test.each([
  ['name,kind,homerun,walk,strikeout', 'chances'],
  ['name,year,team,hbp,walk,strikeout', 'chances'],
  ['name,kind,PA,bp_homerun,bp_single,walk', 'chances'],
  ['name,kind,PA,homerun,walk,strikeout', 'season'],
  ['name,IP,homerun,walk,strikeout', 'season'],
  ['playerID,nameFirst,nameLast,bats,throws', 'season'],
  ['playerID,yearID,POS,G,PO', 'season'],
])('a table headed %s is read as %s', async (header, kind) => {
  const content = `${header}\n${header.replace(/[^,]+/g, '1')}\n`;
  expect(await kindOfInput({ name: 'table.csv', content })).toBe(kind);
});
