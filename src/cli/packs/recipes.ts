import { builtInRecipe, builtInRecipeNames, builtInRecipeText } from '../../packs/recipe/parse.ts';
import { writeLines } from '../output.ts';
import { tableLines } from '../table.ts';

export function recipes(name: string | undefined): Promise<void> {
  if (name !== undefined) return writeLines([builtInRecipeText(name).trimEnd()]);
  const rows = builtInRecipeNames.map((each) => {
    const recipe = builtInRecipe(each);
    return [each, recipe.for?.sets?.join(' ') ?? '', recipe.description ?? ''];
  });
  return writeLines(tableLines(['Recipe', 'Sets', 'About'], rows));
}
