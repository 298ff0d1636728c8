import { describe, expect, it } from 'vitest';
import { hasRealData, realData } from '../src/node/testing/real-data.ts';
import { cardmill, jsonLines } from './support/cli.ts';

const EMBER = 'content/sets/ember.csv';
const audit = (args, input = '') => cardmill(['packs', 'audit', ...args], { input });

describe('packs audit', () => {
  it('deals on several threads and passes', async () => {
    const { stdout, code } = await audit([EMBER, '--count', '25000', '--seed', 'a']);
    expect([code, stdout.split('\n')[0], stdout.trim().split('\n').at(-1)]).toEqual([
      0,
      expect.stringContaining('25,000 packs in 100 runs'),
      'Passed.',
    ]);
  });

  it('exits 1 on a breach in packs made elsewhere, and names its line', async () => {
    const opened = await cardmill([
      'packs',
      'open',
      EMBER,
      '--count',
      '24',
      '--seed',
      'a',
      '--format',
      'jsonl',
    ]);
    expect((await audit([EMBER, '--from', '-'], opened.stdout)).code).toBe(0);
    const packs = jsonLines(opened.stdout);
    packs[4].cards[3] = packs[4].cards[2];
    const { stdout, code } = await audit(
      [EMBER, '--from', '-'],
      packs.map((pack) => JSON.stringify(pack)).join('\n'),
    );
    expect(code).toBe(1);
    expect(stdout).toContain(`pack 5 (line 5): repeats of pack: ${packs[4].cards[2].id}`);
  });

  it('explains a missing file and options that clash', async () => {
    expect(await audit([EMBER, '--from', 'absent.csv'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('no such file'),
    });
    expect((await audit([EMBER, '--from', '-', '--count', '5'])).code).toBe(2);
  });

  it
    .skipIf(!hasRealData)
    .each(['swu/JTL.csv', 'mtg/KTK.json', 'draftmancer/SWR_MTGA_Draft_Experiment_2.txt'])(
    'passes on %s',
    async (file) => {
      const { stdout } = await audit([realData(file), '--count', '2000', '--seed', 'a', '--format', 'json']);
      expect(JSON.parse(stdout)).toMatchObject({ passed: true, packs: 2000 });
    },
  );
});
