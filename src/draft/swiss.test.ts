import { expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { pairRound, standings, usualRounds } from './swiss.ts';

const seatsOf = (count) => Array.from({ length: count }, (_, at) => at + 1);

it('first pairs those who sat opposite each other', () => {
  expect(pairRound(seatsOf(8), []).map(({ seats }) => seats.join('-'))).toEqual(['1-5', '2-6', '3-7', '4-8']);
});

it.each([2, 3, 5, 6, 7, 8, 11, 12])('pairs %i players with no rematch and no second bye', (count) => {
  for (let seed = 0; seed < 10; seed++) {
    const random = Random.fromSeed(seed);
    const rounds = [];
    while (rounds.length < usualRounds(count)) {
      const round = pairRound(seatsOf(count), rounds);
      expect(round.flatMap(({ seats }) => seats.filter(Boolean)).sort((a, b) => a - b)).toEqual(
        seatsOf(count),
      );
      for (const match of round)
        match.result ??= random.pick([
          [2, 0, 0],
          [1, 2, 0],
        ]);
      rounds.push(round);
    }
    const met = rounds.flat().map(({ seats }) => seats.toSorted().join());
    expect(new Set(met).size).toBe(met.length);
    if (count === 8)
      expect(standings(seatsOf(8), rounds).map(({ points }) => points)).toEqual([9, 6, 6, 6, 3, 3, 3, 0]);
  }
});

it('gives the bye to a player with the fewest points, and breaks ties by opponents', () => {
  const first = [
    { seats: [1, 2], result: [2, 1, 0] },
    { seats: [3, null], result: [2, 0, 0] },
  ];
  expect(pairRound([1, 2, 3], [first]).map(({ seats }) => seats)).toEqual([
    [1, 3],
    [2, null],
  ]);
  const second = [
    { seats: [1, 3], result: [1, 1, 1] },
    { seats: [2, null], result: [2, 0, 0] },
  ];
  expect(standings([1, 2, 3], [first, second])).toMatchObject([
    { seat: 3, rank: 1, points: 4, wins: 1, draws: 1, tieBreaks: [0.6667, 0.6667, 0.5556] },
    { seat: 1, rank: 2, points: 4, tieBreaks: [0.5833, 0.5556, 0.6333] },
    { seat: 2, rank: 3, points: 3, losses: 1 },
  ]);
});
