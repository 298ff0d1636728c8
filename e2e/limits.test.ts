import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { workbook } from '../src/tables/testing/files.ts';
import { cardmill, scratchFolder } from './support/cli.ts';

const LIST = 'content/sets/ember.csv';
const CHANCES = 'examples/dice/chances.jsonl';

function aliasBomb() {
  const level = (at) => `a${at + 1}: &a${at + 1} [${new Array(9).fill(`*a${at}`)}]`;
  return ['version: 1', 'a0: &a0 [x]', ...Array.from({ length: 12 }, (_, at) => level(at))].join('\n');
}

let packed;
/** 300 MB of sheet in 300 KB. */
function zipBomb() {
  packed ??= workbook({ Cards: ' '.repeat(300 * 2 ** 20) });
  return packed;
}

const belt = (copies) => () =>
  `{version: 1, sources: {a: {kind: belt, copies: ${copies}}}, slots: [{from: a}]}`;

it.each([
  ['an expanding alias in a recipe', ['packs', 'open', LIST, '--recipe'], aliasBomb, /aliases expand/],
  [
    'an expanding alias in an assignment',
    ['packs', 'open', LIST, '--assignment'],
    aliasBomb,
    /aliases expand/,
  ],
  ['an expanding alias in a contract', ['dice', 'build', CHANCES, '--contract'], aliasBomb, /aliases expand/],
  ['a list that unpacks huge', ['packs', 'open'], zipBomb, /unpacks to more than/],
  ['a season that unpacks huge', ['dice', 'season'], zipBomb, /unpacks to more than/],
  [
    'a print count of a billion in a recipe',
    ['packs', 'open', LIST, '--recipe'],
    belt(1e9),
    /past the limit/,
  ],
  ['a count of a billion in a table', ['packs', 'open'], () => 'name,count\nMoth,1000000000', /0 to 100000/],
  ['a count of a billion on a sheet', ['packs', 'open'], () => '[A(1)]\n1000000000 Moth', /limit of 100000/],
  ['deep nesting', ['dice', 'build'], () => '['.repeat(1e6), /nested deeper/],
  ['a million columns', ['packs', 'open'], () => `name${',x'.repeat(1e6)}\nMoth`, /1,000 columns/],
])('refuses %s within a heap of 96 MB', async (_, args, content, cause) => {
  const file = join(scratchFolder(), 'input');
  writeFileSync(file, content());
  const env = { NODE_OPTIONS: '--max-old-space-size=96' };
  const { code, stdout, stderr } = await cardmill([...args, file], { env });
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^error: .*input.*\n$/);
  expect([code, stdout]).toEqual([1, '']);
});

it.each([
  ['a million rows', ['dice', 'build'], `name\n${'a\n'.repeat(1_000_001)}`, /1,000,000 rows/],
  ['a million JSON records', ['dice', 'season'], '{}\n'.repeat(1_000_001), /1,000,000 rows/],
  [
    'a million YAML tokens',
    ['packs', 'open', LIST, '--recipe'],
    `a: [${'1,'.repeat(400_000)}]`,
    /1,000,000 tokens/,
  ],
])('refuses more than %s', async (_, args, content, cause) => {
  const file = join(scratchFolder(), 'input');
  writeFileSync(file, content);
  expect(await cardmill([...args, file])).toMatchObject({ code: 1, stderr: expect.stringMatching(cause) });
});
