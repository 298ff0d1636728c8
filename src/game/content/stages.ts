import type { PackType } from '../game.ts';
import type { Region, Relic, Stage } from '../model.ts';
import { fielded, readMonsters } from './monsters.ts';
import { once } from './once.ts';
import { stagePack } from './packs.ts';
import type { Reading } from './reading.ts';
import type { Written } from './schema.ts';
import { type Entry, part } from './sources.ts';

export interface World {
  regions: Region[];
  stages: Map<string, Stage>;
}

/** Adds the stages' distance packs to `packs`. */
export function readWorld(reading: Reading, relics: Map<string, Relic>, packs: Map<string, PackType>): World {
  const { sources, art } = reading;
  const monsters = readMonsters(reading);
  const regionsOfFile = new Map<string | undefined, string[]>();
  const regions = sources.byId('regions', sources.list('regions'), (entry, id): Region => {
    const { value, document } = entry;
    regionsOfFile.set(document.file, [...(regionsOfFile.get(document.file) ?? []), id]);
    for (const [at, icon] of value.motifs.entries()) art.icon(icon, part(document, 'motifs', at));
    return { ...value, id, ...art.image(entry) };
  });
  const written = sources.byId('stages', sources.list('stages'), (entry) => entry);
  const depths = depthsOf(reading, written);

  const stages: Stage[] = [];
  const lanes = new Map<string, number>();
  for (const [id, { value, document }] of written) {
    const beside = regionsOfFile.get(document.file) ?? [...regions.keys()];
    const region = value.region ?? (beside.length === 1 ? beside[0] : undefined);
    if (region) sources.find(regions, 'regions', region, part(document, 'region'));
    else if (!sources.excused('regions')) {
      sources.fault(document, 'no-region', 'this stage has no region', 'Name one with "region"');
    }
    for (const relic of value.relics) sources.find(relics, 'relics', relic, part(document, 'relics'));
    const monster = sources.find(monsters, 'monsters', value.monster, part(document, 'monster'));
    const pack = stagePack(reading, part(document, 'pack'), value.name, packs);
    const depth = depths.get(id);
    if (!region || !monster || !pack || depth === undefined) continue;
    const lane = lanes.get(`${region} ${depth}`) ?? 0;
    lanes.set(`${region} ${depth}`, lane + 1);
    const scaled = once(() => fielded(monster(), value.power, value.hp));
    stages.push({
      id,
      name: value.name,
      region,
      requires: value.after,
      depth,
      lane,
      get monster() {
        return scaled();
      },
      pack,
      relics: value.relics,
    });
  }
  stages.sort((a, b) => a.depth - b.depth);
  return { regions: [...regions.values()], stages: new Map(stages.map((stage) => [stage.id, stage])) };
}

/** The fewest wins that open each stage, found breadth first. */
function depthsOf({ sources }: Reading, stages: Map<string, Entry<Written<'stages'>>>): Map<string, number> {
  const opens = new Map([...stages.keys()].map((id): [string, string[]] => [id, []]));
  const depths = new Map<string, number>();
  for (const [id, { value, document }] of stages) {
    const gates = value.after.map((gate) => sources.find(opens, 'stages', gate, part(document, 'after')));
    for (const gate of gates) gate?.push(id);
    // A stage whose gate is unknown counts as open, so that all those after it aren't reported too.
    if (gates.length === 0 || gates.includes(undefined)) depths.set(id, 0);
  }
  for (const [id, depth] of depths) {
    for (const next of opens.get(id)!) if (!depths.has(next)) depths.set(next, depth + 1);
  }
  for (const [id, { document }] of stages) {
    if (depths.has(id)) continue;
    const message = `no run of wins can open the stage "${id}"`;
    sources.fault(part(document, 'after'), 'unreachable', message, 'Look for a circle in "after"');
  }
  return depths;
}
