import type { Stage } from '../../../game/model.ts';

type Placed = Pick<Stage, 'id' | 'depth' | 'lane'>;

export interface Place {
  /** Both from 0 to 100: the way that the road runs, and from verge to verge. */
  along: number;
  across: number;
}

/** Where a region's stages stand on its map, and how many steps long the road is. */
export function layOut(stages: Placed[]): { places: Map<string, Place>; steps: number } {
  const depths = [...new Set(stages.map(({ depth }) => depth))].sort((a, b) => a - b);
  const places = new Map<string, Place>();
  depths.forEach((depth, step) => {
    const abreast = stages.filter((stage) => stage.depth === depth).sort((a, b) => a.lane - b.lane);
    // The road winds where it has room to.
    const wander = (step % 2 ? 1 : -1) * ([13, 4][abreast.length - 1] ?? 0);
    abreast.forEach(({ id }, lane) => {
      const along = ((step + 0.5) / depths.length) * 100;
      places.set(id, { along, across: ((lane + 0.5) / abreast.length) * 100 + wander });
    });
  });
  return { places, steps: depths.length };
}
