import { expect, it } from 'vitest';
import { findColumns } from './header.ts';
import { decimalMarkOf, parseBoolean, parseNumber, parseWholeNumber } from './values.ts';

it('reads numbers as people type them', () => {
  const typed = ['4,78', '.300', '1,234.5', '1.234,5', '1 234', '12.5 %', '−3', '0,125', '1e-3', '１２'];
  expect(typed.map((cell) => parseNumber(cell))).toEqual([
    4.78, 0.3, 1234.5, 1234.5, 1234, 12.5, -3, 0.125, 0.001, 12,
  ]);
  for (const cell of ['', 'x', '1,2,3', '0x10', 'Infinity', '1e999', '1 2'])
    expect(parseNumber(cell)).toBeUndefined();
});

it('leaves 1,234 to the other cells of its column', () => {
  expect(parseNumber('1,234')).toBeUndefined();
  expect(parseNumber('1,234', decimalMarkOf(['1,234', '4,5']))).toBe(1.234);
  expect(parseNumber('1,234', decimalMarkOf(['1,234', '4.5']))).toBe(1234);
  expect(['1,234', '1.234', '12.0', '1.5'].map(parseWholeNumber)).toEqual([1234, 1234, 12, undefined]);
});

it('reads yes and no', () => {
  expect(['TRUE', ' y', 'x', '0', 'Nein', '', 'soon'].map(parseBoolean)).toEqual([
    true,
    true,
    true,
    false,
    false,
    undefined,
    undefined,
  ]);
});

it('finds columns by preference, each for one field', () => {
  const header = ['BB%', ' Card_Name ', 'Title', 'bb', '#'];
  const found = findColumns(header, {
    name: ['card name', 'title'],
    subtitle: ['title'],
    bb: [],
    number: ['#'],
    cost: [],
  });
  expect(found).toEqual({ name: 1, subtitle: 2, bb: 3, number: 4 });
});
