import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isTooDeep } from './errors.ts';

test('lists and objects count as depth, and brackets within text do not', () => {
  const text = fc.string({ unit: fc.constantFrom(...'[]{}"\\a'), maxLength: 50 });
  const layers = fc.array(fc.tuple(fc.boolean(), text), { minLength: 28, maxLength: 36 });
  fc.assert(
    fc.property(layers, (layers) => {
      const value = layers.reduce((inner, [isList, text]) => (isList ? [text, inner] : { [text]: inner }), 0);
      expect(isTooDeep(JSON.stringify(value))).toBe(layers.length > 32);
    }),
    { seed: 1 },
  );
  expect(isTooDeep(JSON.stringify(Array(100).fill([{}])))).toBe(false);
});
