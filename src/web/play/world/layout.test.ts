import { expect, test } from 'vitest';
import { layOut } from './layout.ts';

test('stages run in order of depth, and no two of a step stand together or off the map', () => {
  const stages = [
    [9, 0],
    [4, 0],
    [5, 2],
    [5, 0],
    [5, 1],
    [7, 0],
    [7, 1],
  ].map(([depth, lane]) => ({ id: `${depth}.${lane}`, depth, lane }));
  const { places, steps } = layOut(stages);
  expect(steps).toBe(4);
  for (const stage of stages) {
    const place = places.get(stage.id);
    expect(Math.abs(place.across - 50)).toBeLessThan(40);
    for (const other of stages.filter(({ id }) => id !== stage.id)) {
      const { along, across } = places.get(other.id);
      expect(Math.sign(along - place.along)).toBe(Math.sign(other.depth - stage.depth));
      if (other.depth === stage.depth) expect(Math.abs(across - place.across)).toBeGreaterThan(30);
    }
  }
});
