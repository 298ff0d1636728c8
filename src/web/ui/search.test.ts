import { expect, it } from 'vitest';
import { searchFor } from './search.ts';

it('finds every word in any order, whatever the case, accents and apostrophes', () => {
  const names = ['Ronald Acuña', 'Pedlar’s Five', "Miller's Thumb"];
  const found = (search) => names.filter(searchFor(search));
  expect(found(' ACUNA  ron')).toEqual(['Ronald Acuña']);
  expect(found("pedlar's")).toEqual(['Pedlar’s Five']);
  expect(found('miller’s')).toEqual(["Miller's Thumb"]);
  expect(found('ronald five')).toEqual([]);
  expect(found('')).toEqual(names);
});

it.each([
  ['JD Martinez', 'J.D. Martínez'],
  ['JD Martinez', 'J. D. Martinez'],
  ['J.D. Martinez', 'JD Martinez'],
  ['oneill', 'Tyler O’Neill'],
  ['7k2mq9xa', '7K2M-Q9XA'],
  ['7K2M-Q9XA', '7K2M-Q9XA'],
  ['Luke Skywalker, Jedi Knight', 'Luke Skywalker Jedi Knight'],
  ['Luke Skywalker - Jedi Knight', 'Luke Skywalker, Jedi Knight'],
  ['obi wan', 'Obi-Wan Kenobi'],
  ['aether lukasz', 'Łukasz’s Æther Vial'],
])('“%s” finds “%s”', (search, text) => {
  expect(searchFor(search)(text)).toBe(true);
  expect(searchFor(`${search} z9`)(text)).toBe(false);
});
