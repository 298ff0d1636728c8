import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { toJSONSchema } from 'zod';
import { commandSchema } from './socket.ts';

test('the JSON Schema of the commands is current', async () => {
  const schema = { ...toJSONSchema(commandSchema, { io: 'input' }), title: 'cardmill socket command' };
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(
    '../../schemas/command.schema.json',
  );
});

test('the specification has a row for each command, naming each of its fields', () => {
  const lines = ['protocol', 'draft-protocol'].flatMap((page) =>
    readFileSync(new URL(`../../docs/${page}.md`, import.meta.url), 'utf8').split('\n'),
  );
  for (const { shape } of commandSchema.options) {
    // Every draft command has `draft`, which its page says once.
    const { id: _, type, ...fields } = shape;
    if (type.value.startsWith('draft.')) delete fields.draft;
    const row = lines.find((line) => line.startsWith(`| \`${type.value}\``));
    for (const name of [type.value, ...Object.keys(fields)]) expect(row, type.value).toContain(`\`${name}`);
  }
});

test.each([
  [{ name: ' ' }, '1 to 80 characters'],
  [{ name: 'x'.repeat(81) }, '1 to 80 characters'],
  [{ cards: { 7: 1 } }, 'five-digit card number'],
  [{ cards: { '00001': -1 } }, 'whole number of copies'],
  [{ cards: ['00001'] }, 'copies by number'],
])('a deck with %j is told in plain words what is expected', (fault, words) => {
  const deck = { id: crypto.randomUUID(), name: 'Mine', cards: {}, ...fault };
  expect(commandSchema.safeParse({ id: 1, type: 'deck.save', deck }).error.issues[0].message).toContain(
    words,
  );
});
