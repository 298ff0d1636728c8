import { signal } from '@preact/signals';
import type { Colour, Region } from '../../../game/model.ts';
import type { World } from '../../../protocol/world.ts';
import { request } from '../../client/http.ts';

const loaded = signal<World>();

export async function loadWorld(): Promise<void> {
  loaded.value = await request<World>('GET', '/api/game');
}

/** The game's content. No screen is shown until it has loaded. */
export const world = () => loaded.value!;

/** A run's content is a set of its own, and may have colours that the campaign lacks. */
export const runColours = signal<Colour[]>([]);

// A battle outlasts a change of content, so it may name a colour, stage or region that is gone.
export function colourOf(id = ''): Pick<Colour, 'name' | 'hex' | 'icon'> {
  return (
    [...world().colours, ...runColours.value].find((colour) => colour.id === id) ?? {
      name: id,
      hex: '#8a8494',
      icon: 'round-star',
    }
  );
}

export const stageOf = (id: string | undefined) => world().stages.find((stage) => stage.id === id);

export function regionOf(stage: string | undefined): Region {
  const id = stageOf(stage)?.region;
  return world().regions.find((region) => region.id === id) ?? world().regions[0]!;
}

export const relicsOf = (ids: string[]) => world().relics.filter(({ id }) => ids.includes(id));
