import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { cardmill, jsonLines, scratchFolder } from '../support/cli.ts';
import { cubeText } from './support.ts';

const EMBER = 'content/sets/ember.csv';
const simulate = (...args) => cardmill(['draft', 'simulate', ...args, '--seed', 'friday']);

test('the seats of a simulated draft share out the box that "packs open" deals, and its log is true', async () => {
  const log = join(scratchFolder(), 'log.json');
  const seats = jsonLines((await simulate(EMBER, '--drafts', '2', '--format', 'jsonl', '--log', log)).stdout);
  expect(seats.map(({ draft, seat }) => `${draft}.${seat}`).slice(6, 10)).toEqual([
    '1.7',
    '1.8',
    '2.1',
    '2.2',
  ]);
  expect(seats[0]).toMatchObject({ picks: { length: 45 }, deck: { length: 32 }, lands: {} });
  const box = jsonLines(
    (await cardmill(['packs', 'open', EMBER, '--count', '24', '--seed', 'friday', '--format', 'jsonl']))
      .stdout,
  );
  const dealt = box.flatMap(({ cards }) => cards.filter(({ slot }) => slot !== 'base').map(({ id }) => id));
  expect(
    seats
      .slice(0, 8)
      .flatMap(({ picks }) => picks.flatMap(({ took }) => took))
      .sort(),
  ).toEqual(dealt.sort());
  expect(await cardmill(['draft', 'verify', log])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('360 picks'),
  });
  expect(await cardmill(['draft', 'verify', EMBER])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error: /),
  });
});

test('a cube of bare names is drafted by a table of ratings, with another list for one round', async () => {
  const [cube, other, ratings] = ['cube.txt', 'other.txt', 'ratings.csv'].map((name) =>
    join(scratchFolder(), name),
  );
  writeFileSync(cube, cubeText(60));
  writeFileSync(other, cubeText(30).replaceAll('Newt', 'Wren'));
  writeFileSync(ratings, 'name,rating\nWren 0007,9\nNewt 0001,1\n');
  const options = [
    '--seats',
    '2',
    '--drafts',
    '5',
    '--round-list',
    `2=${other}`,
    '--ratings',
    ratings,
    '--format',
    'csv',
  ];
  const rows = parse((await simulate(cube, ...options)).stdout, { columns: true });
  expect(rows).toHaveLength(90);
  expect(rows.find(({ name }) => name === 'Wren 0007')).toMatchObject({
    taken: '5',
    average_pick: '1.000',
    play_rate: '1.0000',
  });
  expect(await simulate(cube)).toMatchObject({ code: 1, stderr: expect.stringContaining('too few cards') });
  expect((await simulate(cube, '--seats', '13')).code).toBe(2);
});
