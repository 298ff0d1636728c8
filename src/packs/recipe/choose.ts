import { CardmillError } from '../../core/errors.ts';
import type { CardList } from '../card.ts';
import { sameName } from '../card.ts';
import { isSetCode } from '../lists/cells.ts';
import { builtInRecipeInput, builtInRecipeNames } from './built-in.ts';
import { matcher } from './filter.ts';
import { builtInRecipe, resolveRecipe } from './parse.ts';
import type { Recipe } from './schema.ts';

/** The recipe that a list's own file gives, or else the built-in one for its set. */
export function recipeForList(list: CardList): Recipe {
  if (list.recipe) return resolveRecipe(list.recipe, list.file);
  const { cards, file } = list;
  // A set's name says nothing of which recipe is its own.
  const set = list.set && isSetCode(list.set) ? list.set : undefined;
  const builtIns = builtInRecipeNames.map((name) => ({ name, ...builtInRecipeInput(name).for }));
  const chosen =
    set &&
    (builtIns.find(({ sets }) => sets?.some((code) => sameName(code, set))) ??
      builtIns.find(({ listsWith }) => listsWith?.every((kind) => cards.some(matcher(kind)))));
  if (chosen) return builtInRecipe(chosen.name);

  const several = !list.set && cards.some((card) => card.set);
  const cause = set
    ? `no built-in recipe is for set ${set}`
    : `it has ${several ? 'several set codes' : 'no set code'}`;
  const choices = `a recipe (--recipe with a file or one of ${builtInRecipeNames.join(', ')}) or a number (--near)`;
  throw new CardmillError({
    code: 'no-recipe',
    file,
    message: `the list doesn't say what its packs hold: ${cause}`,
    cure: `Give ${set || several ? '' : 'its set code (--set), '}${choices}`,
  });
}
