import { expect, test } from 'vitest';
import { Random } from '../../core/random.ts';
import { bestPossible, expectValid, lineAgainst, sumOf, total, worstError } from '../testing/dice.ts';
import { buildPlayerCard } from './build.ts';
import { chancesOfLine } from './chances.ts';
import { RUNNER_CHART } from './chart.ts';
import { redirectLines } from './player.ts';
import { expectedLine, matchupsOf, rollPlateAppearance, simulateLine } from './simulate.ts';
import { baseball } from './vocabulary.ts';

const league = {
  pa: 1,
  singles: 0.15,
  doubles: 0.045,
  triples: 0.005,
  homeruns: 0.03,
  walks: 0.08,
  hbp: 0.01,
  strikeouts: 0.2,
};
const usual = {
  pa: 1000,
  singles: 150,
  doubles: 45,
  triples: 5,
  homeruns: 30,
  walks: 80,
  hbp: 10,
  strikeouts: 200,
};
const figures = ({ pa, singles, doubles, triples, homeruns, walks, hbp }) => {
  const hits = singles + doubles + triples + homeruns;
  return [hits, hits + walks + hbp, hits + doubles + 2 * triples + 3 * homeruns].map((count) => count / pa);
};

function cardOf(kind, changes = {}, details = {}, useKeep = true) {
  const stats = { ...usual, ...changes };
  return buildPlayerCard({
    name: kind,
    kind,
    league,
    stats,
    ...details,
    ...chancesOfLine(kind, stats, { line: league, keep: {} }, { useKeep }),
  });
}

/** What the card gives in 600 plate appearances against the league, less what the player had. */
function misses(card) {
  const line = lineAgainst(card, { line: league, keep: {} });
  return Object.fromEntries(
    Object.keys(line).map((play) => [play, 600 * (line[play] - card.stats[play] / card.stats.pa)]),
  );
}

test('chances are twice the player less the league, allowing for what redirects yield', () => {
  const { raw, clamped } = cardOf('batter', { homeruns: 50, walks: 100 });
  expect(clamped).toBeUndefined();
  expect(raw).toMatchObject({ walk: 12.96, bp_homerun: 7, homerun: 4.06, bp_single: 5 });
  expect(sumOf(raw, /^single/)).toBeCloseTo(16.2 - 2.5);
});

test('a pitcher has 30 X-checks, which yield 4.5 of the singles', () => {
  const { fitted } = cardOf('pitcher');
  const fielders = ['ss', '2b', '3b', 'c', 'cf', 'p', '1b', 'lf', 'rf'];
  expect(fielders.map((at) => fitted[`xcheck_${at}`])).toEqual([7, 6, 3, 3, 3, 2, 2, 2, 2]);
  expect(sumOf(fitted, /^single/)).toBeCloseTo(16.2 - 4.5 - 2.5, 1);
});

test.each([
  ['batter', { triples: 0, hbp: 0 }, { triples: 0, hbp: 0 }],
  ['batter', { homeruns: 2 }, { homeruns: 2 }],
  ['batter', { walks: 20, strikeouts: 35 }, { walks: 10, strikeouts: 7 }],
  ['pitcher', { singles: 85, hbp: 1 }, { singles: 17, hbp: 4 }],
])('a %s with %j has the keep numbers %j, and rolls his whole line', (kind, changes, keep) => {
  const card = cardOf(kind, changes);
  expect([card.keep, card.clamped]).toEqual([keep, undefined]);
  for (const miss of Object.values(misses(card))) expect(Math.abs(miss)).toBeLessThan(0.25);
});

test('without keep numbers the card is clamped, holds the average, and trades no singles for walks', () => {
  const card = cardOf('batter', { homeruns: 0 }, {}, false);
  const { singles, homeruns, walks } = misses(card);
  expect([card.keep, Object.keys(card.clamped.changes)]).toEqual([undefined, ['singles', 'homeruns']]);
  expect([homeruns, singles + homeruns, walks]).toEqual([
    expect.closeTo(9, 0),
    expect.closeTo(0, 0),
    expect.closeTo(0, 0),
  ]);
});

test('X-checks give way to the strikeouts of a pitcher who has no room for both', () => {
  const card = cardOf('pitcher', { singles: 90, doubles: 25, strikeouts: 480 });
  expect(sumOf(card.fitted, /xcheck/)).toBeLessThan(15);
  expect(card.clamped).toBeUndefined();
  for (const miss of Object.values(misses(card))) expect(Math.abs(miss)).toBeLessThan(0.25);
});

test('any line at all gives a valid card, and `clamped` owns up to what it cost', () => {
  const random = Random.fromSeed('lines');
  const plays = Object.keys(usual).slice(1);
  for (let round = 0; round < 150; round++) {
    const counts = plays.map(() => (random.below(3) === 0 ? random.below(random.pick([3, 40])) : 0));
    const stats = {
      ...Object.fromEntries(plays.map((play, at) => [play, counts[at]])),
      pa: total(counts) + random.pick([0, 1, 60]) || 1,
    };
    const card = cardOf(round % 2 ? 'batter' : 'pitcher', stats);
    expectValid(card);
    expect(total(Object.values(card.raw))).toBeCloseTo(108, 2);
    expect(worstError(card)).toBeLessThan(Math.max(0.05, bestPossible(card.raw)));
    expect(card.raw.bp_homerun ?? 0).toBeLessThanOrEqual(Math.min(8, 2 * (card.raw.homerun ?? 0) + 1e-3));
    const { hits = 0, onBase = 0, totalBases = 0 } = card.clamped ?? {};
    const missed = figures({ ...misses(card), pa: 600 });
    for (const [at, cost] of [hits, onBase, totalBases].entries()) expect(missed[at]).toBeCloseTo(cost, 2);
  }
});

test('rolling agrees with the expected line, which follows power and fielding', () => {
  const batter = cardOf('batter', { homeruns: 60, strikeouts: 50 }, { power: 18 });
  const pitcher = cardOf('pitcher', { walks: 15 });
  for (const matchup of [{ batter, pitcher, fielding: { ss: 5 } }, { batter }, { pitcher, fielding: 1 }]) {
    const [expected, rolled] = [expectedLine(matchup), simulateLine(matchup, 100_000, Random.fromSeed(1))];
    for (const [play, rate] of Object.entries(expected)) {
      expect(Math.abs(rolled[play] / 100_000 - rate)).toBeLessThan(4 * Math.sqrt(rate / 100_000));
    }
  }
  const gain = (play, one, other) => (expectedLine(one)[play] - expectedLine(other)[play]) * 216;
  expect(gain('homeruns', { batter, pitcher }, { batter: { ...batter, power: 10 }, pitcher })).toBeCloseTo(
    (8 + 3) * 0.4,
  );
  expect(gain('singles', { pitcher, fielding: 5 }, { pitcher })).toBeCloseTo(3);
  expect(redirectLines(batter)[0]).toBe('BP-HR: 1-18 HOMERUN, 19-20 fly B');
  expect(redirectLines(batter)).toContain('Keep: SO 1-10');
});

test('a plate appearance reads the card that its d6 names, and settles redirects with a further d20', () => {
  const matchup = { batter: cardOf('batter'), pitcher: cardOf('pitcher') };
  const random = Random.fromSeed('table');
  for (let round = 0; round < 300; round++) {
    const { card, column, result, redirectD20, play } = rollPlateAppearance(matchup, random);
    expect(card).toBe(column <= 3 ? 'batter' : 'pitcher');
    expect(redirectD20 !== undefined).toBe(/bp_|xcheck/.test(result.outcome));
    if (result.outcome.startsWith('xcheck')) expect(play).toBe(redirectD20 <= 3 ? 'singles' : 'out');
  }
});

test("a keep number applies only to the opponent's card", () => {
  const matchup = {
    batter: { ...cardOf('batter'), keep: { walks: 0, strikeouts: 5 } },
    pitcher: cardOf('pitcher'),
  };
  const random = Random.fromSeed('keep');
  for (let round = 0; round < 500; round++) {
    const { card, result, keepD20, play } = rollPlateAppearance(matchup, random);
    if (result.outcome === 'walk') expect(play).toBe(card === 'batter' ? 'walks' : 'out');
    expect(keepD20 !== undefined).toBe(card === 'pitcher' && result.outcome === 'strikeout');
    if (keepD20) expect(play).toBe(keepD20 <= 5 ? 'strikeouts' : 'out');
  }
});

test('a switch hitter bats opposite the pitcher', () => {
  const sides = (hand) => ['vL', 'vR'].map((side) => ({ side, hand }));
  expect(matchupsOf(sides('S'), sides('L'))).toMatchObject([
    { batter: { side: 'vL' }, pitcher: { side: 'vR' } },
  ]);
});

test('the chart explains every result', () => {
  const listed = RUNNER_CHART.flatMap(({ entries }) => entries.flatMap(({ result }) => result.split(', ')));
  const texts = baseball.kinds.flatMap(({ outcomes }) =>
    outcomes.map(({ text }) => text.replace(/\(\w+\) X/, 'X')),
  );
  expect(texts.filter((text) => !listed.includes(text))).toEqual([]);
});
