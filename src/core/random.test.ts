import { expect, test } from 'vitest';
import { Random } from './random.ts';

const draws = (random, count) => Array.from({ length: count }, () => random.uint32());

test('a saved state goes on identically', () => {
  const random = Random.fromSeed('friday');
  draws(random, 5);
  const copy = new Random(JSON.parse(JSON.stringify(random.save())));
  expect(draws(copy, 20)).toEqual(draws(random, 20));
});

test('the parts of a seed do not run together', () => {
  expect(draws(Random.fromSeed('a', 'bc'), 2)).not.toEqual(draws(Random.fromSeed('ab', 'c'), 2));
});

test('the first draws of neighbouring seeds are unrelated', () => {
  const steps = new Array(10).fill(0);
  for (let seed = 0; seed < 20_000; seed++) {
    steps[(Random.fromSeed(seed + 1).below(10) - Random.fromSeed(seed).below(10) + 10) % 10]++;
  }
  for (const count of steps) expect(Math.abs(count - 2000)).toBeLessThan(170);
});

test.each([3, 3 * 2 ** 19, 3 * 2 ** 30, 3 * 2 ** 51])('below(%d) fills its thirds evenly', (bound) => {
  const random = Random.fromSeed(bound);
  const thirds = [0, 0, 0];
  for (let draw = 0; draw < 30_000; draw++) thirds[Math.floor(random.below(bound) / (bound / 3))]++;
  expect(thirds).toHaveLength(3);
  for (const count of thirds) expect(Math.abs(count - 10_000)).toBeLessThan(330);
});

test.each([0, 1e-3, 1 / 3, 1])('chance(%d) comes at that rate', (chance) => {
  const random = Random.fromSeed(chance);
  const hits = Array.from({ length: 100_000 }, () => random.chance(chance)).filter(Boolean).length;
  expect(Math.abs(hits - 100_000 * chance)).toBeLessThanOrEqual(
    4 * Math.sqrt(100_000 * chance * (1 - chance)),
  );
});
