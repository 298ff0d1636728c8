import { describe, expect, test } from 'vitest';
import { Random } from '../../../core/random.ts';
import { seasonCardList } from '../card-list.ts';
import { readSeason } from './season.ts';

const read = (files, options) =>
  readSeason(
    Object.entries(typeof files === 'string' ? { 'a.csv': files } : files).map(([name, content]) => ({
      name,
      content,
    })),
    options,
  );
const codes = ({ warnings }) => warnings.map(({ code }) => code);

const BATTING = `playerID,yearID,stint,teamID,lgID,G,AB,H,2B,3B,HR,SB,CS,BB,SO,IBB,HBP,SH,SF
ashal01,1931,1,AAA,AL,30,100,30,5,1,4,10,1,12,20,2,1,3,2
ashal01,1931,2,BBB,AL,90,300,90,15,3,12,30,2,36,,,3,0,
ashal02,1931,1,AAA,AL,50,200,50,10,2,2,0,0,20,10,0,2,0,0
blank01,1931,1,AAA,AL,50,200,50,10,2,2,0,0,20,,0,2,0,0
never01,1931,1,AAA,AL,1,0,0,0,0,0,0,0,0,0,0,0,0,0
`;
const PITCHING = `playerID,yearID,stint,teamID,G,GS,IPouts,H,HR,BB,SO,ERA,IBB,HBP,BFP,SH
arm01,1931,1,AAA,30,30,630,200,20,60,150,3.1,5,6,880,10
old01,1931,1,BBB,40,0,200,70,2,30,25,4.2,,,,
`;
const PEOPLE =
  'playerID,nameFirst,nameLast,bats,throws\nashal01,Al,Ash,B,R\nashal02,Al,Ash,L,L\narm01,Bo,Arm,R,L\n';
const FIELDING =
  'playerID,yearID,stint,POS,G,PO,A\nashal01,1931,1,2B,30,1,1\nashal01,1931,2,SS,50,1,1\nashal01,1931,2,2B,40,1,1\n';

describe('Lahman', () => {
  const files = { d: FIELDING, c: PEOPLE, b: PITCHING, a: BATTING };

  test('tables are known by their headers, stints are summed and namesakes kept apart', async () => {
    const { records } = await read(files, { league: 'self' });
    expect(records.map(({ id }) => id)).toEqual(['ashal01', 'ashal02', 'blank01', 'arm01', 'old01']);
    expect(records[0]).toMatchObject({
      name: 'Al Ash',
      team: 'BBB',
      hand: 'S',
      position: '2B',
      steal: 'A',
      year: 1931,
      side: 'all',
    });
    expect(records[0].stats).toMatchObject({
      pa: 452,
      singles: 80,
      doubles: 20,
      homeruns: 16,
      walks: 46,
      hbp: 4,
    });
    expect(records[3]).toMatchObject({
      hand: 'L',
      position: 'SP',
      endurance: 7,
      stats: { pa: 865, walks: 55 },
      estimated: ['doubles', 'triples'],
    });
    expect(records[4]).toMatchObject({
      position: 'RP',
      endurance: 2,
      estimated: expect.arrayContaining(['pa', 'hbp']),
    });
  });

  test("a blank is not a zero: it comes at the player's other stints' rate, or the league's", async () => {
    const { records } = await read(files, { league: 'self' });
    expect(records[0].league.strikeouts).toBeCloseTo(30 / 335, 6);
    expect(records[0].stats.strikeouts).toBeCloseTo((20 / 113) * 452, 3);
    expect(records[2].stats.strikeouts).toBeCloseTo((30 / 335) * 222, 3);
    expect(records[2].estimated).toEqual(['strikeouts']);
  });

  test('an impossible or repeated row costs only itself', async () => {
    const season = await read(
      `${BATTING}slip01,1931,1,AAA,AL,1,2,0,0,0,0,0,0,0,3,0,0,0,0\n${BATTING.split('\n')[1]}`,
    );
    expect(season.records).toEqual((await read(BATTING)).records);
    expect(season.warnings.slice(0, 2)).toMatchObject([
      { code: 'impossible-line', line: 7 },
      { code: 'repeated-row', line: 8 },
    ]);
  });

  test('each year has its own league, and players left out still count towards it', async () => {
    const later = `${BATTING}ashal01,1932,1,AAA,AL,9,100,50,0,0,25,0,0,0,0,0,0,0,0\n`;
    const { records } = await read(later, { league: 'self' });
    expect(records.filter(({ id }) => id === 'ashal01').map(({ league }) => league.homeruns)).toEqual([
      expect.closeTo(20 / 896, 6),
      0.25,
    ]);
    const regulars = await read(later, { league: 'self', year: 1931, minPa: 300 });
    expect(regulars.records).toEqual([records[0]]);
  });
});

describe('Baseball-Reference', () => {
  const STANDARD = `Rk,Name,Age,Tm,G,GS,IP,H,HR,BB,IBB,SO,HBP,BF
1,Cy Moss*\\mosscy01,28,TOT,11,0,32.1,30,3,12,1,33,2,140
2,Cy Moss*\\mosscy01,28,AAA,8,0,22.2,20,2,8,1,23,1,98
3,Cy Moss*\\mosscy01,28,BBB,3,0,9.2,10,1,4,0,10,1,42
,LgAvg per 180 IP,,,91,19,180,170,24,64,4,170,8,764
`;
  const AGAINST = `Rk,Name,Age,Tm,IP,PA,AB,H,2B,3B,HR,BB,SO,HBP,SF,IBB
1,Cy Moss*\\mosscy01,28,TOT,32.1,140,124,30,7,1,3,12,33,2,1,1
`;

  test('a total counts once, two tables of one pitcher fill each other in, and the average row is the league', async () => {
    const season = await read({ STANDARD, AGAINST });
    expect(season.records).toMatchObject([
      {
        name: 'Cy Moss',
        id: 'mosscy01',
        hand: 'L',
        team: 'AAA',
        stats: { pa: 138, doubles: 7, homeruns: 3 },
      },
    ]);
    expect(season.records[0].league.homeruns).toBeCloseTo(24 / 760, 6);
    expect(codes(season).filter((code) => code !== 'clamped')).toEqual([]);
  });

  test('files that disagree on a player are neither summed nor passed over in silence', async () => {
    const season = await read(
      { STANDARD, other: 'Name,Tm,IP,H,HR,BB\nCy Moss (10-day IL)\\mosscy01,CCC,50,44,5,9' },
      { year: 2018 },
    );
    expect(season.records).toMatchObject([{ name: 'Cy Moss', year: 2018, stats: { homeruns: 3 } }]);
    expect(codes(season)).toContain('files-disagree');
  });

  test.each(['32.1', '"32,1"', '32 1/3', '32⅓', '32.33'])('%s innings are 97 outs', async (innings) => {
    const { records } = await read(`Name,IP,H,HR,BB,HBP,SO\nA,${innings},30,3,10,0,20`);
    expect(records[0].stats.pa).toBeCloseTo(40 + 97 * 0.97);
  });

  test('without ids, a 2TM row gathers its stints, and a namesake stays apart', async () => {
    const season =
      await read(`ranker,name_display,age,team_name_abbr,b_pa,b_ab,b_h,b_doubles,b_triples,b_hr,b_bb,b_so,b_batting_avg,b_onbase_perc,b_slugging_perc,pos
1,Max Lund#,26,2TM,66,60,15,3,0,2,6,9,,,,*78/D
1,Max Lund#,26,AAA,44,40,10,2,0,1,4,6,,,,7
1,Max Lund#,26,BBB,22,20,5,1,0,1,2,3,,,,8
2,Max Lund,26,CCC,110,100,30,6,1,4,10,20,,,,/D2
,MLB Average,,,,,,,,,,,.240,.320,.400,`);
    expect(season.records.map(({ hand, position, stats }) => [hand, position, stats.pa])).toEqual([
      ['S', 'LF', 66],
      ['R', 'DH', 110],
    ]);
    expect(new Set(season.records.map(({ id }) => id)).size).toBe(2);
    const { singles, doubles, triples, homeruns } = season.records[0].league;
    expect(
      (singles + 2 * doubles + 3 * triples + 4 * homeruns) / (singles + doubles + triples + homeruns),
    ).toBeCloseTo(400 / 240, 4);
    expect(codes(season)).toEqual(expect.arrayContaining(['shared-name', 'league-estimated']));
  });
});

describe('rates', () => {
  const HEADER = 'Name,PA,BB%,K%,AVG,OBP,SLG,BABIP,playerId';
  const rowOf = ({ ab, h, hr, tb, bb, so, hbp, sf }, id, write = (rate) => rate.toFixed(9)) => {
    const pa = ab + bb + hbp + sf;
    const rates = [bb / pa, so / pa, h / ab, (h + bb + hbp) / pa, tb / ab, (h - hr) / (ab - so - hr + sf)];
    return [`P${id}`, pa, ...rates.map(write), id].join();
  };
  const random = Random.fromSeed('rates');
  const lines = Array.from({ length: 30 }, () => {
    const ab = 100 + random.below(400);
    const [h, hr] = [Math.round(ab * 0.22) + random.below(15), random.below(12)];
    return {
      ab,
      h,
      hr,
      tb: h + 3 * hr + random.below(9),
      bb: random.below(50),
      so: random.below(60),
      hbp: random.below(9),
      sf: random.below(5),
    };
  });

  test('unrounded rates give back the counts, and the side comes from the file name', async () => {
    const table = [HEADER, ...lines.map((line, id) => rowOf(line, id))].join('\n');
    const season = await read({ 'splits-vs-rhp.csv': table, 'Splits vs LHP.csv': table });
    expect(season.records.slice(0, 2).map(({ id, side }) => id + side)).toEqual(['0vL', '0vR']);
    for (const { id, stats, estimated } of season.records) {
      const { h, hr, tb, bb, so, hbp } = lines[id];
      expect(stats).toMatchObject({ homeruns: hr, walks: bb, strikeouts: so, hbp });
      expect(stats.singles + stats.doubles + stats.triples + hr).toBeCloseTo(h, 2);
      expect(stats.singles + 2 * stats.doubles + 3 * stats.triples + 4 * hr).toBeCloseTo(tb, 2);
      expect(estimated).toEqual(['doubles', 'triples']);
    }
    expect(codes(season)).toContain('derived-from-rates');
  });

  test('rates as the site shows them keep on-base true', async () => {
    const write = (rate, at) => (at < 2 ? `${(rate * 100).toFixed(1)} %` : rate.toFixed(3).slice(1));
    const { records } = await read([HEADER, ...lines.map((line, id) => rowOf(line, id, write))].join('\n'));
    for (const { id, stats } of records) {
      const { ab, h, bb, hbp, sf } = lines[id];
      const reached =
        stats.singles + stats.doubles + stats.triples + stats.homeruns + stats.walks + stats.hbp;
      expect(Math.abs(reached / stats.pa - (h + bb + hbp) / (ab + bb + hbp + sf))).toBeLessThan(0.002);
    }
  });

  test('too few rates are answered with the columns needed', async () => {
    await expect(read('Name,Team,AVG,OBP,wOBA\nA,B,.250,.300,.310')).rejects.toThrow(
      /lacks: AB .*, H, HR, BB; or, to work from rates, PA, SLG/,
    );
  });
});

describe('a plain table', () => {
  const HEADER = 'name,team,side,AB,H,2B,3B,HR,BB,SO';

  test('a side column gives two cards, which are one card in the list', async () => {
    const { records } = await read(
      `${HEADER}\n=Ann,X,vR,300,90,15,2,12,30,60\n=Ann,X,vL,100,20,5,1,3,10,30\n=Ann,X,all,400,110,20,3,15,40,90`,
    );
    expect(records.map(({ id, side, stats }) => [id, side, stats.pa])).toEqual([
      ['ann', 'vL', 110],
      ['ann', 'vR', 330],
    ]);
    expect(seasonCardList(records).slice(1)).toEqual([
      expect.stringMatching(/^BASEBALL,ann,'=Ann,Batter,Rare,batter,,X,,,440,0.275,/),
    ]);
  });

  test('a part of a season gets the default league with a warning, or the one that is given', async () => {
    const table = `${HEADER}\nAnn,X,,300,90,15,2,12,30,60`;
    expect(codes(await read(table))).toContain('default-league');
    const teams =
      'yearID,teamID,franchID,AB,H,2B,3B,HR,BB,SO,ERA,IPouts,name\n1931,A,A,900,250,40,10,20,100,150,3.5,700,As';
    const season = await read(table, { league: [{ content: teams }] });
    expect(season.records[0].league).toMatchObject({ homeruns: 0.02, walks: 0.1, hbp: 0 });
    expect(codes(season)).not.toContain('default-league');
    await expect(read(table, { league: '.300/.200/.100' })).rejects.toMatchObject({ code: 'bad-league' });
  });

  test('a whole league is its own measure, but a list of its regulars is not', async () => {
    const table = (atBats) =>
      [
        HEADER,
        ...Array.from({ length: 150 }, (_, at) => `P${at},X,,${atBats(at)},${atBats(at) / 4},0,0,0,0,0`),
      ].join('\n');
    expect((await read(table((at) => 4 + at * 4))).records[0].league.singles).toBe(0.25);
    expect(codes(await read(table((at) => 400 + at * 4)))).toContain('default-league');
    const withAverage = await read(`${table((at) => 4 + at * 4)}\nLeague average,,,600,120,0,0,0,0,0`);
    expect(withAverage.records[0].league.singles).toBe(0.2);
  });

  test('rarity follows quality, and three players are enough for every belt', async () => {
    const { records } = await read(
      `name,kind,AB,H,HR,BB\nWeak,batter,400,80,2,20\nStar,batter,400,140,30,60\nAce,pitcher,400,70,5,20`,
    );
    expect(
      seasonCardList(records)
        .slice(1)
        .map((line) => line.split(',')[4]),
    ).toEqual(['Common', 'Rare', 'Uncommon']);
  });

  test.each([
    ['Ann,X,,30,90,15,2,12,30,6', /a\.csv:2: Ann has more hits \(90\) than at bats/],
    ['Ann,X,,300,20,15,2,12,30,60', /more extra-base hits/],
    ['Ann,X,,300,90,15,2,-1,30,60', /"-1" under "HR" is not a count/],
    ['Ann,X,home,300,90,15,2,1,30,60', /"home" under "side".*vL, vR or all/],
  ])('%s is refused', (row, message) => expect(read(`${HEADER}\n${row}`)).rejects.toThrow(message));

  test('a kind that is not understood is refused, not guessed', () =>
    expect(read('name,kind,IP,AB,H,HR,BB\nAnn,bater,,300,90,1,30')).rejects.toThrow(/"bater" under "kind"/));
});

test("takes a player's name from Statcast's one column for it", async () => {
  const content = '"last_name, first_name",player_id,ab,hit,home_run,walk\n"Quill, Ada",1,500,150,20,50';
  expect((await readSeason([{ content }])).records[0].name).toBe('Quill, Ada');
});
