import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';
import { cardmill, cliPath, jsonLines, root, scratchFolder } from './support/cli.ts';

const EMBER = 'content/sets/ember.csv';
const open = (...args) => cardmill(['packs', 'open', ...args]);

describe.skipIf(!hasRealData)('real sets', () => {
  test.each(['SOR', 'SHD', 'JTL', 'LOF', 'SEC'])('%s prints a box', async (set) => {
    const { stdout, code } = await open(realData('swu', `${set}.csv`), '--count', '24');
    expect(code).toBe(0);
    expect(stdout.match(/^Pack \d+$/gm)).toHaveLength(24);
    expect(stdout.match(new RegExp(` ${set}_\\d{3} `, 'g'))).toHaveLength(24 * 16);
  });

  test('the odds of a SOR common are its belt share plus its foil share', async () => {
    const { stdout } = await cardmill(['packs', 'odds', realData('swu/SOR.csv'), '--format', 'json']);
    expect(JSON.parse(stdout).cards.find(({ id }) => id === 'SOR_059').perPack).toBeCloseTo(
      6 / 60 + 78 / 100.3 / 90,
      12,
    );
  });
});

test('the command and the built library deal the same runs', async () => {
  const { parseCardList, createCollator } = await import('../dist/packs.js');
  const list = await parseCardList(readFileSync(join(root, EMBER)));
  const { stdout } = await open(
    EMBER,
    '--runs',
    '2',
    '--count',
    '3',
    '--seed',
    'friday night',
    '--format',
    'jsonl',
  );
  expect(jsonLines(stdout)).toEqual(
    [1, 2].flatMap((run) => createCollator(list, { seed: 'friday night', run }).take(3)),
  );
});

test('a chosen seed is shown, and repeats the packs', async () => {
  const first = await open(EMBER);
  expect((await open(EMBER, '--seed', /^seed: (.+)$/m.exec(first.stderr)[1])).stdout).toBe(first.stdout);
});

test('an assignment is written, edited and taken back', async () => {
  const file = join(scratchFolder(), 'belts.yaml');
  const lines = (await cardmill(['packs', 'assign', EMBER, '--recipe', 'swu-block-0'])).stdout
    .trimEnd()
    .split('\n');
  const moved = lines.find((line) => line.endsWith('# neutral'));
  writeFileSync(file, [...lines.filter((line) => line !== moved), moved].join('\r\n'));
  for (const option of ['--assignment', '--recipe']) {
    const { stdout } = await open(EMBER, option, file, '--count', '30', '--format', 'csv');
    expect(stdout).toMatch(new RegExp(`${/EMB_\d+/.exec(moved)[0]},.*,common,common-b,`));
  }
});

test('--near reads a catalogue from standard input, and CSV keeps formulas as text', async () => {
  const input = 'number,name,available,cost\n00007,=1+1,yes,3\n00008,Gone,no,1\n';
  const { stdout } = await cardmill(
    ['packs', 'open', '-', '--near', '00008', '--format', 'csv', '--details'],
    { input },
  );
  const rows = stdout.trim().split('\n').slice(1);
  expect(rows).toEqual(
    [1, 2, 3, 4, 5].map((position) => `1,1,${position},00007,'=1+1,card,near,Normal,,,,00007,,,3`),
  );
});

test('a cube prints the packs it has, then says that it ran out', async () => {
  const { stdout, stderr, code } = await open(
    'examples/packs/prism.csv',
    '--recipe',
    'cube',
    '--count',
    '99',
    '--format',
    'jsonl',
  );
  expect([code, jsonLines(stdout).length]).toEqual([1, 12]);
  expect(stderr).toContain("pack 13 can't be dealt");
});

test.each([
  [['missing.csv'], 1, 'missing.csv: there is no such file'],
  [[EMBER, '--recipe', 'swu-blok-0'], 1, 'Did you mean "swu-block-0"?'],
  [[EMBER, '--count', 'many'], 2, 'Give a whole number'],
  [[EMBER, '--near', '5', '--recipe', 'cube'], 2, 'cannot be used with'],
])('%j exits %d with a message and no stack', async (args, exit, message) => {
  const { stdout, stderr, code } = await open(...args);
  expect([code, stdout]).toEqual([exit, '']);
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('a closed pipe ends quietly', () => {
  const script = 'set -o pipefail; "$0" "$1" packs open "$2" --seed a --count 999999999 2>&1 | head -n 1';
  expect(
    execFileSync('bash', ['-c', script, process.execPath, cliPath, EMBER], { cwd: root, encoding: 'utf8' }),
  ).toBe('Pack 1\n');
});
