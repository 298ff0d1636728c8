import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../../node/paths.ts';
import { averageOf, lineAgainst, sumOf } from '../../testing/dice.ts';
import { buildPlayerCard } from '../build.ts';
import { EXAMPLE_LEAGUE } from '../game/example.ts';
import { redirectLines } from '../player.ts';
import { kindOfInput, parsePlayerRecords } from '../record-file.ts';
import { expectedLine } from '../simulate.ts';
import { readSeason } from './season.ts';

const pathOf = (name) => packagePath('src/dice/fixtures/seasons', name);
const fileOf = (name) => ({ name, content: readFileSync(pathOf(name)) });
const filesOf = (name) =>
  name.endsWith('/') ? readdirSync(pathOf(name)).map((each) => fileOf(name + each)) : [fileOf(name)];
const read = (name, league = '.252/.323/.435') => readSeason(filesOf(name), { league });
const readText = (files, options) =>
  readSeason(
    Object.entries(files).map(([name, content]) => ({ name, content })),
    options,
  );
const kinds = ({ records }) => records.map(({ name, kind }) => `${name} ${kind}`);
const codes = ({ warnings }) => warnings.map(({ code }) => code);
const hits = (line) => line.singles + line.doubles + line.triples + line.homeruns;
const average = (line) => hits(line) / ((line.pa ?? 1) - line.walks - line.hbp);

describe('a table with batting and pitching', () => {
  test('a scorebook gives both kinds, without its totals and glossary', async () => {
    const season = await read('scorebook.csv');
    expect(kinds(season)).toEqual(['Nia Alder batter', 'Oda Birch batter', 'Oda Birch pitcher']);
    expect(
      season.records.slice(1).map(({ stats }) => [hits(stats), stats.homeruns, stats.strikeouts]),
    ).toEqual([
      [11, 0, 9],
      [19, 1, 25],
    ]);
  });

  test('a pitching line without walks and home runs has them estimated, and says so', async () => {
    const season = await read('two-way.csv');
    expect(kinds(season)).toEqual(['Nia Alder batter', 'Oda Birch pitcher']);
    expect(season.records[1]).toMatchObject({
      totals: { hits: 50, strikeouts: 70 },
      estimated: expect.arrayContaining(['homeruns', 'walks']),
    });
  });

  test.each([
    'Name,AB,H,HR,BB,IP,H,HR,BB,TC,PO,2B\nA,100,30,2,9,20,18,1,7,9,9,55',
    'Name,G,W,IP,H,HR,BB,G,AB,H,HR,BB\nA,5,1,20,18,1,7,30,100,30,2,9',
    'Name,AB,H,HR,BB,IP,H.1,HR.1,BB.1\nA,100,30,2,9,20,18,1,7',
    'Name,AB,IP,H,HA,HR,HRA,BB,BBA\nA,100,20,30,18,2,1,9,7',
    'Name,AB,b_H,b_HR,b_BB,p_H,p_HR,p_BB,IP\nA,100,30,2,9,18,1,7,20',
  ])('%j is read as both', async (table) => {
    const { records } = await readText({ table });
    expect(records.map(({ totals }) => totals)).toMatchObject([
      { hits: 30, homeruns: 2, walks: 9 },
      { hits: 18, homeruns: 1, walks: 7, outs: 60 },
    ]);
  });

  test("columns whose order doesn't show their half are refused", () =>
    expect(readText({ table: 'Name,HR,H,IP,HR,2B,H,AB\nA,1,18,20,2,5,30,100' })).rejects.toThrow(
      /two columns are headed "HR"/,
    ));

  test('with one column of hits, a row is of the kind that its playing time shows, or else is refused', async () => {
    const table = 'Name,AB,IP,H,HR,BB\nA,100,,30,2,9\nB,,20,18,1,7\n';
    expect(kinds(await readText({ table }))).toEqual(['A batter', 'B pitcher']);
    await expect(readText({ table: `${table}C,90,20,25,1,7` })).rejects.toThrow(
      /table:4: .*Add a "kind" column/,
    );
  });
});

describe("sites' exports", () => {
  test("Baseball Savant's are read by their counts, and never silently as one kind", async () => {
    const [search, leaderboard] = [await read('savant-search.csv'), await read('savant-leaderboard.csv')];
    expect([search.records[0].stats.homeruns, hits(search.records[0].stats)]).toEqual([32, 140]);
    expect(leaderboard.records).toMatchObject([
      { kind: 'batter', stats: { singles: 90, homeruns: 20, walks: 60, hbp: 5, strikeouts: 120 } },
    ]);
    expect(codes(search)).toContain('kind-assumed');
    expect(kinds(await readText({ 'pitchers.csv': fileOf('savant-search.csv').content }))).toEqual([
      'Alder, Nia pitcher',
    ]);
  });

  test("Baseball-Reference's .xls is HTML", async () => {
    expect((await read('html-workbook.xls')).records).toMatchObject([
      { name: 'Nia Alder', kind: 'batter', hand: 'L', stats: { homeruns: 20 } },
    ]);
  });

  test("a team's sheet has paired columns and summary rows", async () => {
    const { records } = await readText({
      batting:
        'Player,AVG,GP-GS,AB,H,HR,BB,SB-ATT\nAl Ash,.300,40-38,100,30,2,9,7-10\nTotals.....,.300,40-40,100,30,2,9,7-10\nOpponents,.250,40-40,200,50,2,9,1-1',
      pitching: 'Player,ERA,W-L,APP-GS,IP,H,ER,BB,HR,AB\nBo Arm,3.00,5-2,12-10,60.0,50,20,15,3,228',
    });
    expect(records.map(({ totals }) => totals)).toMatchObject([
      { games: 40, sb: 7, cs: 3 },
      { wins: 5, losses: 2, games: 12, starts: 10 },
    ]);
  });

  test("Lahman's other tables are passed over, by their names or by their headers", async () => {
    const others = [
      { name: 'Parks.csv', content: 'parkkey,parkname,city\nA,"The "Yard",B' },
      { name: 'pay.csv', content: 'yearID,teamID,lgID,playerID,salary\n1990,A,AL,a01,100' },
      { name: 'clubs.csv', content: 'franchID,franchName,active\nA,As,Y' },
      { name: 'playoffs.csv', content: 'playerID,yearID,teamID,round,POS,G,PO\na01,1990,A,WS,SS,4,9' },
    ];
    expect(await readSeason([...others, ...EXAMPLE_LEAGUE])).toEqual(await readSeason(EXAMPLE_LEAGUE));
    expect(await kindOfInput(others[0])).toBe('season');
  });
});

describe('who is who', () => {
  test('names with escaped bytes stay two players', async () => {
    expect(kinds(await read('escaped-names.csv'))).toEqual(['René Peña batter', 'René León batter']);
  });

  test("neither a shared shirt number nor one name on two teams' sheets makes one player", async () => {
    const sheet = (id, name, team, hit) =>
      `${id && 'id,'}name,team,AB,H,HR,BB\n${id && `${id},`}${name},${team},100,${hit},2,9`;
    for (const [a, b] of [
      [sheet('7', 'Al Ash', 'Owls', 30), sheet('7', 'Bo Elm', 'Hawks', 20)],
      [sheet('', 'Al Ash', 'Owls', 30), sheet('', 'Al Ash', 'Hawks', 20)],
    ]) {
      const season = await readText({ a, b });
      expect(season.records.map(({ totals }) => totals.hits)).toEqual([30, 20]);
      expect(codes(season)[0]).toMatch(/^shared-/);
    }
  });

  test('only the leagues that are asked for count', async () => {
    const table = 'name,lgID,AB,H,HR,BB\nA,AL,100,30,2,0\nB,FL,100,10,0,0';
    expect((await readText({ table }, { only: ['al'], league: 'self' })).records).toMatchObject([
      { name: 'A', league: { homeruns: 0.02 } },
    ]);
    await expect(readText({ table }, { only: ['XL'] })).rejects.toThrow(/no row is of the league "XL"/);
  });
});

describe('true cards', () => {
  test('a hitter with no power and one who never strikes out roll their own lines', async () => {
    const [slap, contact] = (await read('no-power.csv')).records.map((record) =>
      expectedLine({ batter: buildPlayerCard(record) }),
    );
    expect([average(slap), slap.homeruns]).toEqual([expect.closeTo(0.28, 3), 0]);
    expect([600 * slap.walks, 600 * contact.strikeouts].map(Math.round)).toEqual([39, 20]);
  });

  test('sacrifice bunts are taken out of batters faced', async () => {
    const [batter, pitcher] = (await read('bunts/', 'self')).records.map((record) => buildPlayerCard(record));
    expect(average(lineAgainst(batter, averageOf([pitcher])))).toBeCloseTo(0.3, 3);
    for (const matchup of [{ batter }, { pitcher }])
      expect(average(expectedLine(matchup))).toBeCloseTo(0.3, 3);
  });

  test("three plate appearances are drawn toward a bench player's line, and the card says so", async () => {
    const [record] = (await readText({ table: 'name,AB,H,HR,BB\nA,3,1,1,0' })).records;
    expect([record.regressed, record.stats.homeruns]).toEqual([47, 1]);
    expect(sumOf(record.chances, /homerun/)).toBeLessThan(8);
    expect(redirectLines(buildPlayerCard(record)).at(-1)).toMatch(/bench player/);
  });

  test('the plain game has no keep numbers', async () => {
    const keeps = async (keep) =>
      (await readSeason(EXAMPLE_LEAGUE, { keep })).records.filter((record) => record.keep).length;
    expect([await keeps(false), (await keeps(true)) > 30]).toEqual([0, true]);
  });

  test("a batter's fly to centre and a pitcher's popout, lineout and gb C are outcomes", async () => {
    const records = await parsePlayerRecords(fileOf('ordinary-outs.jsonl').content);
    expect(records.map((record) => buildPlayerCard(record).fitted)).toEqual(
      records.map(({ chances }) => chances),
    );
  });
});

describe('ratings', () => {
  test('a swingman lasts as long as a starter does', async () => {
    const [birch, cedar] = (await read('swingmen.csv')).records;
    expect([birch.endurance, cedar.endurance, birch.ratings.reliever]).toEqual([6, 6, 4]);
  });

  test('a fielder is rated at each position that he played, and one who played none is a DH', async () => {
    const [glove, stone, hitter] = (await read('fielding/')).records;
    expect([glove, hitter].map(({ positions }) => positions.map(({ position }) => position))).toEqual([
      ['SS', '2B'],
      ['DH'],
    ]);
    expect(glove.positions[0].range).toBeLessThan(stone.positions[0].range - 1);
    expect(glove.positions[0].error).toBeLessThan(stone.positions[0].error / 3);
  });

  test('Appearances parts the outfield where Fielding does not', async () => {
    const { records } = await readText({
      batting: 'playerID,yearID,teamID,G,AB,H,HR,BB\na01,1927,A,150,540,190,60,130',
      fielding: 'playerID,yearID,teamID,POS,G,PO,A,E\na01,1927,A,OF,150,328,14,13',
      appearances: 'yearID,teamID,playerID,G_all,G_lf,G_cf,G_rf\n1927,A,a01,150,56,0,94',
    });
    expect(records[0]).toMatchObject({
      position: 'RF',
      positions: [
        { position: 'RF', games: 94 },
        { position: 'LF', games: 56 },
      ],
    });
  });
});

describe('nothing is passed over in silence', () => {
  const batting = 'playerID,teamID,G,AB,H,HR,BB\na01,A,150,540,190,60,130';

  test('home runs among the pitching columns of one who never pitched are refused', async () => {
    const sheet = 'name,k,ha,ip,bb,hr,h,ab\nNia Alder,0,0,0,15,8,48,120\nOda Birch,70,50,63.1,0,0,0,0';
    await expect(readText({ sheet })).rejects.toThrow(/sheet:2: "8" under "hr" stands among the pitching/);
  });

  test('a pair of counts may be headed with a space, and one that became a date is named', async () => {
    const sheet = 'name,AB,H,HR,BB,SB ATT\nNia Alder,40,16,2,4,3-4\nOda Birch,38,11,0,3,2-Jan';
    const season = await readText({ sheet });
    expect(season.records[0].totals).toMatchObject({ sb: 3, cs: 1 });
    expect(season.warnings).toContainEqual(expect.objectContaining({ code: 'bad-pair', line: 3 }));
  });

  test('a fielding row without games has them from its outs', async () => {
    const fielding = 'playerID,teamID,POS,G,InnOuts,PO,A,E\na01,A,SS,,2700,150,300,9';
    const { records } = await readText({ batting, fielding });
    expect(records[0].positions).toMatchObject([{ position: 'SS', games: 100 }]);
  });

  test.each([
    ['teamID,POS,G,PO,A,E\nA,SS,100,150,300,9', 'table-left-out'],
    ['playerID,teamID,POS,G,PO,A,E\nb02,A,SS,100,150,300,9', 'unmatched-fielding'],
  ])('a fielding table that names none of the players gets a warning (%#)', async (fielding, code) => {
    expect(codes(await readText({ batting, fielding }))).toContain(code);
  });

  test('standings give the teams their names and results', async () => {
    const { teams } = await readText({ batting, standings: 'teamID,name,W,L\nA,Ash Owls,80,74' });
    expect(teams).toMatchObject([{ id: 'A', name: 'Ash Owls', wins: 80, losses: 74 }]);
  });
});
