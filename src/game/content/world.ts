/**
 * Reads a game's world: its regions, its stages and how they open one another, and the packs that they pay.
 */
import type { CardList } from '../../packs/card.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import { checkRecipe, distanceRecipe } from '../../packs/recipe/parse.ts';
import { type Document, documentOf } from '../../tables/document.ts';
import { cardNumber, HIGHEST_NUMBER } from '../cards.ts';
import type { CardNumber, GameCard, PackType, Region, Relic, Stage } from '../model.ts';
import { once, readMonsters, scaleMonster } from './monsters.ts';
import { idFrom, type Written } from './schema.ts';
import { type Entry, type Loader, part, type Sources } from './sources.ts';

export interface World {
  regions: Region[];
  stages: Map<string, Stage>;
}

/** Adds the stages' distance packs to `packs`. */
export function readWorld(loader: Loader, relics: Map<string, Relic>, packs: Map<string, PackType>): World {
  const { sources, art } = loader;
  const monsters = readMonsters(loader, sources.list('monsters'));
  const regionsOfFile = new Map<string | undefined, string[]>();
  const regions = sources.byId('regions', sources.list('regions'), (entry, id): Region => {
    const { value, document } = entry;
    regionsOfFile.set(document.file, [...(regionsOfFile.get(document.file) ?? []), id]);
    for (const [at, icon] of value.motifs.entries()) art.icon(icon, part(document, 'motifs', at));
    return { ...value, id, ...art.image(entry) };
  });
  const written = sources.byId('stages', sources.list('stages'), (entry) => entry);
  const depths = depthsOf(loader, written);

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
    const pack = stagePack(loader, part(document, 'pack'), value.name, packs);
    const depth = depths.get(id);
    if (!region || !monster || !pack || depth === undefined) continue;
    const lane = lanes.get(`${region} ${depth}`) ?? 0;
    lanes.set(`${region} ${depth}`, lane + 1);
    const scaled = once(() => scaleMonster(monster(), value.power, value.hp));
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
function depthsOf({ sources }: Loader, stages: Map<string, Entry<Written<'stages'>>>): Map<string, number> {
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

/** With `list`, each recipe is also tried against the cards. */
export function readPacks({ sources }: Loader, list?: CardList): Map<string, PackType> {
  return sources.byId('packs', sources.list('packs'), ({ value, document }, id) => {
    const recipe = sources.attempt(document, () => checkRecipe(part(document, 'recipe')));
    if (recipe && list) sources.attempt(document, () => planPacks(list, { recipe }));
    return recipe && { id, name: value.name, recipe };
  });
}

/** The id of the pack that a stage names. A number stands for the distance pack around it. */
function stagePack(
  { sources }: Loader,
  at: Document,
  stageName: string,
  packs: Map<string, PackType>,
): string | undefined {
  const written = String(at.value).trim();
  if (!/^\d{1,5}$/.test(written)) return sources.find(packs, 'packs', idFrom(written), at)?.id;
  const near = Number(written);
  const id = `near-${cardNumber(near)}`;
  const recipe = checkRecipe(documentOf(distanceRecipe(near)));
  if (!packs.has(id)) packs.set(id, { id, name: `${stageName.replace(/^The /, '')} pack`, near, recipe });
  return id;
}

/** Past this distance from its starting number, a card all but never comes in a distance pack. */
const REACH = 200;

export function warnOfFarCards(
  sources: Sources,
  cards: ReadonlyMap<CardNumber, GameCard>,
  packs: ReadonlyMap<string, PackType>,
  folder: string | undefined,
): void {
  const reached = new Uint8Array(HIGHEST_NUMBER + 1);
  for (const { near } of packs.values()) {
    if (near !== undefined) reached.fill(1, Math.max(0, near - REACH), near + REACH + 1);
  }
  const far = [...cards.values()].filter(({ number, available }) => available && !reached[Number(number)]);
  if (far.length === 0 || !reached.includes(1)) return;
  sources.warnings.push({
    code: 'out-of-reach',
    file: folder,
    message: `${far.length} of the cards, from ${far[0]!.number} on, are over ${REACH} from every stage's starting number`,
    cure: 'Add a stage whose pack starts nearer',
  });
}
