import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasRealData, realData } from '../../node/testing/real-data.ts';
import { CardBuilder } from '../builder.ts';
import {
  bestPossible,
  enumerate,
  errorsOf,
  expectValid,
  figuresOf,
  ON_BASE,
  sumOf,
  total,
  worstError,
} from '../testing/dice.ts';
import { builtInContract } from './build.ts';
import { parsePlayerRecords } from './record-file.ts';
import { readSeason } from './season/season.ts';
import { baseball } from './vocabulary.ts';

const builder = new CardBuilder(baseball);
const fileOf = (name) => ({ name, content: readFileSync(realData('baseball', name)) });
const lahman = (year) =>
  ['Batting', 'Pitching', 'People', 'Teams'].map((name) => fileOf(`lahman-${year}/${name}.csv`));
const chances = () => parsePlayerRecords(fileOf('chances-2019.jsonl').content);
const mean = (values) => total(values) / values.length;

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

  test("2019's regulars roll their real lines against the league", async () => {
    const real = new Map();
    const [header, ...rows] = String(fileOf('lahman-2019/Batting.csv').content)
      .trim()
      .split(/\r?\n/)
      .map((line) => line.split(','));
    for (const row of rows) {
      const [ab, h, d, t, hr, bb, ibb, hbp, sf] = 'AB H 2B 3B HR BB IBB HBP SF'
        .split(' ')
        .map((name) => Number(row[header.indexOf(name)]));
      const counts = [h, h + bb - ibb + hbp, h + d + 2 * t + 3 * hr, ab + bb - ibb + hbp + sf];
      for (const key of [row[0], 'league'])
        real.set(
          key,
          counts.map((count, at) => count + (real.get(key)?.[at] ?? 0)),
        );
    }
    const rate = (key, at) => real.get(key)[at] / real.get(key)[3];
    const batters = (await readSeason(lahman(2019), { minPa: 100 })).records.filter(
      ({ kind }) => kind === 'batter',
    );
    const isNegative = ({ clamped }) =>
      Object.values(clamped?.changes ?? {}).some(({ wanted }) => wanted < 0);
    expect([batters.length, batters.filter(isNegative).length]).toEqual([451, 295]);
    for (const record of batters.filter(({ clamped }) => !clamped)) {
      for (const [at, figure] of figuresOf(builder.build(record)).entries()) {
        expect(Math.abs((figure + rate('league', at)) / 2 - rate(record.id, at))).toBeLessThan(0.001);
      }
    }
  });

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
