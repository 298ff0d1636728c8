import type { CardList } from '../../packs/card.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import { distanceRecipe } from '../../packs/recipe/built-in.ts';
import { checkRecipe } from '../../packs/recipe/parse.ts';
import { type Document, documentOf } from '../../tables/document.ts';
import { cardNumber, HIGHEST_NUMBER } from '../card-number.ts';
import type { PackType } from '../game.ts';
import type { CardNumber, GameCard } from '../model.ts';
import { idFrom } from './id.ts';
import type { Reading } from './reading.ts';
import { part, type Sources } from './sources.ts';

/** With `list`, each recipe is also tried against the cards. */
export function readPacks({ sources }: Reading, list?: CardList): Map<string, PackType> {
  return sources.byId('packs', sources.list('packs'), ({ value, document }, id) => {
    const recipe = sources.attempt(document, () => checkRecipe(part(document, 'recipe')));
    if (recipe && list) sources.attempt(document, () => planPacks(list, { recipe }));
    return recipe && { id, name: value.name, recipe };
  });
}

/** The id of the pack that a stage names. A number stands for the distance pack around it. */
export function stagePack(
  { sources }: Reading,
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
