import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { packagePath } from '../node/paths.ts';
import { fuzz, mutatedJson, mutatedText } from '../tables/testing/fuzz.ts';
import {
  baseball,
  buildPlayerCard,
  builtInContract,
  checkBuiltCard,
  parseBuiltCards,
  parseContract,
  parsePlayerRecords,
  readSeason,
} from './index.ts';

const BOTH = ['read', 'refused'];
const example = (name) => readFileSync(packagePath(`examples/dice/${name}`), 'utf8');
const record = JSON.parse(example('chances.jsonl').split('\n')[0]);

/** What was read without complaint builds into a sound card. */
function buildSound(each, options = {}) {
  expect(checkBuiltCard(buildPlayerCard(each, options), baseball)).toEqual([]);
}

it('builds damaged chances, or refuses them', async () => {
  const make = (random) =>
    random.below(2)
      ? mutatedJson({ ...record, power: 3, hand: 'L' }, random)
      : mutatedText(JSON.stringify(record), random);
  const read = async (text) => {
    for (const each of await parsePlayerRecords(text)) buildSound(each);
  };
  expect(await fuzz(150, make, read)).toEqual(BOTH);
});

it('builds a damaged season, or refuses it', async () => {
  const lines = example('season.csv').trim().split('\n');
  const make = (random) => mutatedText([lines[0], random.pick(lines.slice(1))].join('\n'), random);
  const read = async (content) => {
    const { records } = await readSeason([{ name: 'season.csv', content }]);
    for (const each of records) expect(() => buildSound(each)).not.toThrow();
  };
  expect(await fuzz(200, make, read)).toEqual(BOTH);
});

it('builds by a damaged contract, or refuses it', async () => {
  const contract = { version: 1, ...builtInContract('power-heavy') };
  const make = (random) =>
    random.below(2) ? mutatedJson(contract, random) : mutatedText(example('small-ball.yaml'), random);
  const read = (text) => buildSound(record, { contract: parseContract(text, { vocabulary: baseball }) });
  expect(await fuzz(100, make, read)).toEqual(BOTH);
});

it('reads a damaged built card, or refuses it', async () => {
  const card = buildPlayerCard(record, {});
  expect(await fuzz(300, (random) => mutatedJson(card, random), parseBuiltCards)).toEqual(BOTH);
});
