/** Spoils a valid message in one or two places, so that it gets past the first check and tries the deeper ones. */
import type { Random } from '../../../src/core/random.ts';

/** Names that must come back as they went in. */
export const NAMES = [
  '=1+1',
  '<script>alert(1)</script>',
  '__proto__',
  'constructor',
  "'; drop table accounts; --",
  "' or '1'='1",
  '") or 1=1 /*',
  '$1 ? :name',
  '%_\\',
  '{"a":[1]}',
  '{a,b}',
  'null',
  '007',
  '7.0',
  '1e3',
  'Łukasz 🎲 \u202eé e\u0301',
];

const TEXTS = [...NAMES, '', ' ', '\0', 'a\r\nb: c', '\ud800', '../../secret', 'toString', '00000', '99999'];
const NUMBERS = [0, -1, 1, 0.5, 20_001, 99_999, 2 ** 31, 2 ** 53 - 1, 1e300, -1e300];

/** JSON that `JSON.stringify` can't write. It travels as a marked string until `asText`. */
const RAW = {
  infinite: '1e999',
  lists: `${'['.repeat(20_000)}${']'.repeat(20_000)}`,
  objects: `${'{"a":'.repeat(8000)}1${'}'.repeat(8000)}`,
  prototype: '{"__proto__":{"ok":true},"constructor":{"prototype":{"ok":true}}}',
  unprintable: '{"toString":1,"valueOf":1,"length":1e9}',
};
const OTHERS = [
  null,
  true,
  [],
  {},
  [[]],
  'x'.repeat(5000),
  ...Object.keys(RAW).map((name) => `@raw ${name}`),
];

export const asText = (value: unknown): string =>
  JSON.stringify(value ?? null).replace(/"@raw (\w+)"/g, (_, name) => RAW[name]);

/** `known` are real ids, some of them another account's. */
export function mutate(random: Random, value: unknown, known: string[]): unknown {
  const keys = typeof value === 'object' && value !== null ? Object.keys(value) : [];
  if (keys.length === 0 || random.chance(0.05)) {
    const alike = typeof value === 'number' ? NUMBERS : random.pick([TEXTS, TEXTS, known]);
    return random.pick<unknown>(random.chance(0.7) ? alike : random.pick([OTHERS, NUMBERS, TEXTS]));
  }
  const entries = Object.entries(value);
  const at = random.below(keys.length);
  const way = random.below(12);
  if (way === 0) entries.splice(at, 1);
  else if (way === 1) entries.push([random.pick(TEXTS), entries[at][1]]);
  else entries[at][1] = mutate(random, entries[at][1], known);
  const changed = Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  return random.chance(0.1) ? mutate(random, changed, known) : changed;
}

/** Damage below the level of JSON: a cut, or a character changed. */
export function garble(random: Random, text: string): string {
  const at = random.below(text.length + 1);
  return (
    text.slice(0, at) + (random.chance(0.3) ? '' : random.pick([...'"\\{}[],:0\0']) + text.slice(at + 1))
  );
}
