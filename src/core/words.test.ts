import { expect, test } from 'vitest';
import { slug } from './words.ts';

test.each([
  ['Jace, the Mind Sculptor', 'jace-the-mind-sculptor'],
  ['  Zoë’s Moth (2) ', 'zoes-moth-2'],
  ['Łukasz Straße', 'łukasz-straße'],
  ['Огненный шар', 'огненныи-шар'],
  ['हिंदी कार्ड', 'हिंदी-कार्ड'],
  ['𠮷田・太郎', '𠮷田-太郎'],
  ['❤️ ÷ ?', ''],
])('the slug of %s', (name, expected) => {
  expect(slug(name)).toBe(expected);
  expect(slug(expected)).toBe(expected);
});
