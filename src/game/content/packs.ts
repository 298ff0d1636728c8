import { recipeSchema } from '../../packs/recipe/schema.ts';
import { checkDocument, type Document } from '../../tables/document.ts';
import { cardNumber } from '../card-number.ts';
import type { PackType } from '../game.ts';
import type { Reading } from './reading.ts';
import { part } from './sources.ts';

export function readPacks({ sources }: Reading): Map<string, PackType> {
  return sources.byId('packs', sources.list('packs'), ({ value, document }, id) => {
    const recipe = sources.attempt(document, () => checkDocument(part(document, 'recipe'), recipeSchema));
    return recipe && { id, name: value.name, recipe };
  });
}

/** The id of the pack that a stage names. A number stands for the distance pack around it. */
export function stagePack(
  { sources }: Reading,
  at: Document,
  packs: Map<string, PackType>,
): string | undefined {
  const written = String(at.value).trim();
  if (!/^\d{1,5}$/.test(written)) return sources.find(packs, 'packs', written, at)?.id;
  const near = Number(written);
  const id = `near-${cardNumber(near)}`;
  const recipe = recipeSchema.parse({
    version: 1,
    sources: { near: { kind: 'distance', start: near } },
    slots: [{ from: 'near', count: 5 }],
  });
  if (!packs.has(id)) packs.set(id, { id, name: `Pack ${cardNumber(near)}`, near, recipe });
  return id;
}
