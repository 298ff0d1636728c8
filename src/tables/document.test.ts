import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import * as z from 'zod';
import { checkDocument, documentOf, readDocument } from './document.ts';
import { parseJson } from './json.ts';
import { refusal, resultOrRefusal } from './testing/files.ts';

describe('readDocument', () => {
  it('keeps card numbers as they were typed', () => {
    const { value } = readDocument('start: 02001\nrate: 0.5\ndeck: {00007: 2}\ncount: 0');
    expect(value).toEqual({ start: '02001', rate: 0.5, deck: { '00007': 2 }, count: 0 });
  });

  it.each(['a:\n  b:\n    - 1\n    - 2', '{"a":\n{"b": // two\n[1,\n2,]}}'])(
    'knows the line of each value in %j',
    (text) => {
      const { value, lineOf } = readDocument(text);
      expect(value).toEqual({ a: { b: [1, 2] } });
      expect([lineOf(['a', 'b', 0]), lineOf(['a', 'b', 1]), lineOf(['a', 'b', 1, 'absent'])]).toEqual([
        3, 4, 4,
      ]);
    },
  );

  it('follows aliases and merges', () => {
    expect(readDocument('a: &x {p: 1, q: 2}\nb: {<<: *x, q: 3}\nc: *x').value).toEqual({
      a: { p: 1, q: 2 },
      b: { p: 1, q: 3 },
      c: { p: 1, q: 2 },
    });
  });

  const levels = Array.from({ length: 12 }, (_, at) => `l${at + 1}: &l${at + 1} [${`*l${at},`.repeat(9)}]`);
  it.each([
    ['a: 1\nb: 2\na: 3', { code: 'bad-yaml', line: 3 }],
    ['{"a": 1,\n"a": 3}', { line: 2, message: 'the key "a" is given twice' }],
    ['a:\n\tb: 1', { line: 2, cure: 'Indent with spaces' }],
    ['a: 1\n---\nb: 2', { line: 2 }],
    ['a: &a [*a]', { code: 'bad-yaml' }],
    [`l0: &l0 x\n${levels.join('\n')}`, { code: 'too-large' }],
    [`a: ${'['.repeat(5000)}`, { code: 'too-large' }],
    [`a: ${'['.repeat(500_000)}`, { code: 'too-large' }],
    ['- '.repeat(100_000), { code: 'too-large' }],
  ])('refuses bad input (%#)', async (text, problem) => {
    expect(await refusal(() => readDocument(text))).toMatchObject(problem);
  });

  it('gives a value or a refusal for any text', () => {
    const unit = fc.constantFrom(
      'a',
      ': ',
      '- ',
      '\n',
      '  ',
      '&x ',
      '*x',
      '<<',
      '!!set ',
      '!!omap ',
      '!!binary ',
      '---',
      '? ',
      ...'{}[],"\'|>#%01',
    );
    return fc.assert(
      fc.asyncProperty(fc.string({ unit, size: 'medium' }), (text) =>
        resultOrRefusal(() => readDocument(text)),
      ),
      { seed: 3, numRuns: 500 },
    );
  });
});

describe('parseJson', () => {
  it('agrees with JSON.parse, and refuses damaged JSON in its own words', () =>
    fc.assert(
      fc.asyncProperty(fc.json(), fc.nat(), fc.constantFrom('', ...'",:]}/\\-.e0\n'), (text, at, char) => {
        expect(parseJson(text)).toEqual(JSON.parse(text));
        const cut = at % text.length;
        return resultOrRefusal(() => parseJson(text.slice(0, cut) + char + text.slice(cut + 1)));
      }),
      { seed: 4, numRuns: 400 },
    ));
});

describe('checkDocument', () => {
  const belt = z.strictObject({ kind: z.literal('belt'), spacing: z.int().min(0).optional() });
  const sheet = z.strictObject({ kind: z.literal('sheet'), unique: z.boolean() });
  const schema = z.strictObject({
    sources: z.record(z.string(), z.discriminatedUnion('kind', [belt, sheet])).default({}),
    cards: z.array(z.union([z.string(), z.strictObject({ card: z.string(), copies: z.int() })])).optional(),
    box: z.int().max(99, 'a box is small').optional(),
  });

  it('takes other spellings of a value from a person, but not from a program', async () => {
    const text =
      'box:\xa0"36"\nsources:\n\xa0\xa0a: {kind: Sheet, unique: yes}\n  b: {kind: belt, spacing: }\ncards: [{card: "7", copies: "2"}]';
    const document = readDocument(text);
    expect(checkDocument(document, schema)).toEqual({
      box: 36,
      sources: { a: { kind: 'sheet', unique: true }, b: { kind: 'belt' } },
      cards: [{ card: '7', copies: 2 }],
    });
    expect((await refusal(() => checkDocument(documentOf(document.value), schema))).code).toBe('bad-value');
    expect((await refusal(() => checkDocument(readDocument('sources:\n  a:'), schema))).line).toBe(2);
  });

  it.each([
    [
      'sources:\n  a:\n    kind: belt\n    spaceing: 3',
      4,
      'sources.a: unknown key "spaceing"',
      'Did you mean "spacing"?',
    ],
    [
      'sources:\n  a:\n    kind: blet',
      3,
      'sources.a.kind: "blet" is not allowed here',
      'Did you mean "belt"?',
    ],
    ['sources:\n  a: {kind: sheet}', 2, 'sources.a: "unique" is missing', 'Add it'],
    [
      'sources:\n  a: {kind: belt, spacing: -1}',
      2,
      'sources.a.spacing: must be at least 0, but is -1',
      undefined,
    ],
    [
      'cards:\n  - a\n  - card: b\n    copies: two',
      4,
      'cards[1].copies: expected a number, but found "two"',
      undefined,
    ],
    ['cards:\n  - [a]', 2, 'cards[0]: expected text or keys and values, but found a list', undefined],
    ['box: 100', 1, 'box: a box is small', undefined],
    ['sources:\n  __proto__: {kind: belt}', 2, 'sources: "__proto__" cannot be a key', 'Rename it'],
  ])('explains %j', async (text, line, message, cure) => {
    const problem = await refusal(() => checkDocument(readDocument(text, { file: 'r.yaml' }), schema));
    expect([problem.file, problem.line, problem.message, problem.cure]).toEqual([
      'r.yaml',
      line,
      message,
      cure,
    ]);
  });
});
