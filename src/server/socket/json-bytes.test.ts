import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonBytes } from './json-bytes.ts';

function expectSameBytes(value) {
  expect(String(jsonBytes(value))).toBe(JSON.stringify(value));
}

test('any plain data gives what JSON.stringify gives', () => {
  const text = fc.string({
    unit: fc.oneof(fc.nat(0x7f), fc.nat(0xffff)).map((code) => String.fromCharCode(code)),
  });
  const values = [
    text,
    fc.integer(),
    fc.nat(70_000),
    fc.double(),
    fc.boolean(),
    fc.constantFrom(null, undefined, -0),
  ];
  fc.assert(fc.property(fc.object({ key: text, values }), expectSameBytes), { seed: 1, numRuns: 1000 });
});

test('no length is cut short, whatever falls at the end of the scratch space', () => {
  for (let length = 16_360; length < 16_400; length++)
    expectSameBytes(['x'.repeat(length), '龍龍', 12_345, true]);
});

test('an answer is not written over by the next', () => {
  const first = jsonBytes({ a: 1 });
  jsonBytes({ b: 2 });
  expect(String(first)).toBe('{"a":1}');
});
