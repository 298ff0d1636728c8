import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { RecipeInput } from './schema.ts';

const FOLDER = '../../../content/recipes/';
const texts = import.meta.glob<string>('../../../content/recipes/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const values = import.meta.glob<RecipeInput>('../../../content/recipes/*.yaml', {
  query: '?data',
  import: 'default',
  eager: true,
});

export const builtInRecipeNames: readonly string[] = Object.keys(texts)
  .map((path) => path.slice(FOLDER.length, -'.yaml'.length))
  .sort();

function pathOf(name: string): string {
  if (builtInRecipeNames.includes(name)) return `${FOLDER}${name}.yaml`;
  const message = `there is no built-in recipe "${name}"`;
  throw new CardmillError({ code: 'unknown-recipe', message, cure: suggest(name, builtInRecipeNames) });
}

/** A built-in recipe as YAML, comments and all, to read or to start from. */
export function builtInRecipeText(name: string): string {
  return texts[pathOf(name)]!;
}

/** A built-in recipe as it is written, before what it extends is merged in. */
export function builtInRecipeInput(name: string): RecipeInput {
  return values[pathOf(name)]!;
}

/** The pack of five cards around a card number. */
export function distanceRecipe(
  start: number | string,
  { count = 5, ...settings }: { count?: number; spread?: number; radius?: number; tail?: number } = {},
): RecipeInput {
  return {
    version: 1,
    name: `near-${start}`,
    sources: { near: { kind: 'distance', start, ...settings } },
    slots: [{ name: 'card', from: 'near', count }],
  };
}
