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
