import { expect, test } from 'vitest';
import * as z from 'zod';
import example from '../../examples/dice/small-ball.yaml?raw';
import { autoContract, buildPlayerCard, builtInContract, contractNames } from './baseball/build.ts';
import { baseball } from './baseball/vocabulary.ts';
import { contractSchema, makeContract, parseContract } from './contract.ts';
import { expectValid, problemsOf } from './testing/dice.ts';
import { leadoff, sinker, slugger } from './testing/examples.ts';

test('a contract survives being written and read, whatever its name', () => {
  const odd = { name: '=1+1: "no" # <script>', description: 'two\nlines', plays: [] };
  for (const contract of [...contractNames.map(builtInContract), parseContract(example), odd]) {
    expect(parseContract(makeContract(contract), { vocabulary: baseball })).toEqual(contract);
    expect(parseContract(JSON.stringify(contract))).toEqual(contract);
  }
});

test("a contract file's cap and whole plays are obeyed", () => {
  const card = buildPlayerCard(slugger, { contract: parseContract(example) });
  expectValid(card, 4);
  expect([card.contract, card.fitted.walk]).toEqual(['small-ball', 11]);
});

test.each([
  ['  - { category: homer }', 'bad-contract'],
  ['  - { category: walk }', 'bad-contract'],
  ['  - { category: single, rows: [13] }', 'bad-value'],
  ['  - { category: single, rows: [7, 7] }', 'bad-value'],
  ['  - { category: single, row: [7] }', 'unknown-key'],
  ['version: 2', 'bad-value'],
])('%s is refused at its line', (line, code) => {
  const text = `name: mine\nplays:\n  - { category: walk }\n${line}\n`;
  expect(problemsOf(() => parseContract(text, { file: 'mine.yaml', vocabulary: baseball }))).toMatchObject([
    { code, file: 'mine.yaml', line: 4 },
  ]);
});

test("a player's own contract comes before the set's, and auto goes by the profile", () => {
  expect(buildPlayerCard(slugger).contract).toBe('standard');
  expect(buildPlayerCard({ ...slugger, contract: 'clutch' }, { contract: 'auto' }).contract).toBe('clutch');
  expect(buildPlayerCard(slugger, { contract: 'auto' }).contract).toBe('power-heavy');
  const flamethrower = { kind: 'pitcher', chances: { strikeout: 40, groundout_a: 20 } };
  expect([leadoff, sinker, flamethrower].map(autoContract)).toEqual([
    'contact-first',
    'groundball-pitcher',
    'flyball-pitcher',
  ]);
});

test("the editors' schema is current", async () => {
  const schema = z.toJSONSchema(contractSchema, { io: 'input' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../schemas/contract.schema.json',
  );
});
