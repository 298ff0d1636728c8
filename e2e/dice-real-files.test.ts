import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { builtInContract } from '../src/dice/baseball/build.ts';
import { parsePlayerRecords } from '../src/dice/baseball/record-file.ts';
import { readSeason } from '../src/dice/baseball/season/season.ts';
import { baseball } from '../src/dice/baseball/vocabulary.ts';
import { CardBuilder } from '../src/dice/builder.ts';
import {
  averageOf,
  bestPossible,
  enumerate,
  errorsOf,
  expectValid,
  lineAgainst,
  ON_BASE,
  sumOf,
  total,
  worstError,
} from '../src/dice/testing/dice.ts';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';

const builder = new CardBuilder(baseball);
const fileOf = (name) => ({ name, content: readFileSync(realData('baseball', name)) });
const lahman = (year) =>
  ['Batting', 'Pitching', 'People', 'Teams'].map((name) => fileOf(`lahman-${year}/${name}.csv`));
const chances = () => parsePlayerRecords(fileOf('chances-2019.jsonl').content);
const mean = (values) => total(values) / values.length;

/** Each batter's counts in the American and National Leagues, and their sum, straight from the file. */
function realBatting(year) {
  const real = new Map();
  const [header, ...rows] = String(fileOf(`lahman-${year}/Batting.csv`).content)
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  for (const row of rows.filter((cells) => /^[AN]L$/.test(cells[4]))) {
    const [ab, hits, homeruns, bb, ibb, hbp, sf, strikeouts] = 'AB H HR BB IBB HBP SF SO'
      .split(' ')
      .map((name) => Number(row[header.indexOf(name)]));
    const counts = {
      pa: ab + bb - ibb + hbp + sf,
      atBats: ab + sf,
      hits,
      homeruns,
      walks: bb - ibb,
      strikeouts,
    };
    for (const key of [row[0], 'league']) {
      real.set(
        key,
        Object.fromEntries(
          Object.entries(counts).map(([field, count]) => [field, count + (real.get(key)?.[field] ?? 0)]),
        ),
      );
    }
  }
  return real;
}

describe.skipIf(!hasRealData)('real files', () => {
  test('every card of 2019 is as good as largest-remainder rounding', async () => {
    for (const record of await chances()) {
      const card = builder.build(record);
      expectValid(card);
      expect(worstError(card)).toBeLessThan(Math.min(0.05, bestPossible(card.raw) + 1e-4));
    }
  });

  // The benchmark measures all 400; a tight cap is slow enough that a fifth must do here.
  test.each([
    [4, 0.06],
    [3, 0.17],
    [2, 0.4],
  ])(
    'with %i splits a column, 19 cards in 20 are within %f, and outs take more of the error',
    async (maxSplits, limit) => {
      const cards = (await chances())
        .filter((_, at) => at % 5 === 0)
        .map((record) => builder.build(record, undefined, { maxSplits }));
      for (const card of cards) expectValid(card, maxSplits);
      expect(mean(cards.map((card) => Number(worstError(card) <= limit)))).toBeGreaterThanOrEqual(0.95);
      const errorIn = (pattern) =>
        mean(
          cards.flatMap((card) => errorsOf(card).filter((_, at) => pattern.test(Object.keys(card.raw)[at]))),
        );
      if (maxSplits < 4)
        expect(errorIn(/out/)).toBeGreaterThan(errorIn(/^(?:homerun|triple|double|single|walk|hbp)/));
    },
  );

  test.each([
    ['standard', [6, 7, 8], 0.8],
    ['clutch', [2, 3, 4, 10, 11, 12], 0.7],
  ])('%s puts its share of on-base chances in rows %j, and changes no total', async (name, rolls, share) => {
    const shares = (await chances())
      .filter(({ kind }) => kind === 'batter')
      .map((record) => {
        const card = builder.build(record, builtInContract(name));
        expect(enumerate(card)).toEqual(builder.build(record).fitted);
        return sumOf(enumerate(card, rolls), ON_BASE) / sumOf(card.fitted, ON_BASE);
      });
    expect(mean(shares)).toBeGreaterThan(share);
  });

  test.each([2019, 1927])(
    "%i's regulars roll their real lines against the league's own cards",
    async (year) => {
      const { records } = await readSeason(lahman(year), { only: ['AL', 'NL'] });
      const cards = records.map((record) => ({ ...record, ...builder.build(record) }));
      const [batters, pitchers] = ['batter', 'pitcher'].map((kind) =>
        cards.filter((card) => card.kind === kind),
      );
      const [batting, pitching] = [averageOf(batters), averageOf(pitchers)];
      const real = realBatting(year);
      const hits = (line) => line.singles + line.doubles + line.triples + line.homeruns;
      const league = { hits: 0, homeruns: 0, walks: 0, strikeouts: 0 };
      for (const card of batters) {
        const [line, own] = [lineAgainst(card, pitching), real.get(card.id)];
        for (const play of Object.keys(league))
          league[play] += own.pa * (play === 'hits' ? hits(line) : line[play]);
        if (own.pa < 100) continue;
        for (const play of ['homeruns', 'walks', 'strikeouts']) {
          expect(600 * Math.abs(line[play] - own[play] / own.pa)).toBeLessThan(0.5);
        }
        expect(Math.abs(hits(line) / (1 - line.walks - line.hbp) - own.hits / own.atBats)).toBeLessThan(
          0.002,
        );
      }
      for (const [play, count] of Object.entries(league))
        expect(count / real.get('league')[play]).toBeCloseTo(1, 2);
      for (const card of pitchers.filter(({ stats }) => stats.pa >= 100)) {
        const line = lineAgainst(card, batting);
        for (const play of ['homeruns', 'walks']) {
          expect(600 * Math.abs(line[play] - card.stats[play] / card.stats.pa)).toBeLessThan(0.5);
        }
      }
      const keepRolls = (own, opposing) =>
        total(
          own.flatMap(({ keep = {}, stats }) =>
            Object.entries(keep).map(([play, upTo]) => (upTo ? stats.pa * opposing.line[play] : 0)),
          ),
        );
      expect(
        (78 * (keepRolls(batters, pitching) + keepRolls(pitchers, batting))) / 2 / real.get('league').pa,
      ).toBeLessThan(2);
    },
  );

  test("1927 and every site's export give cards within 0.05", async () => {
    const exports = readdirSync(realData('baseball/raw')).map((name) => [fileOf(`raw/${name}`)]);
    for (const files of [lahman(1927), ...exports]) {
      const { records } = await readSeason(files);
      expect(records.length).toBeGreaterThan(25);
      expect(new Set(records.map(({ id, kind }) => id + kind)).size).toBe(records.length);
      expect(Math.max(...records.map((record) => worstError(builder.build(record))))).toBeLessThan(0.05);
    }
  });
});
