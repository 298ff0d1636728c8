import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { RecipeInput } from './schema.ts';

const files = import.meta.glob<string>('../../../content/recipes/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const texts = new Map(Object.entries(files).map(([path, text]) => [/([^/]+)\.yaml$/.exec(path)![1]!, text]));

export const builtInRecipeNames: readonly string[] = [...texts.keys()].sort();

/** A built-in recipe as YAML, comments and all, to read or to start from. */
export function builtInRecipeText(name: string): string {
  const text = texts.get(name);
  if (text !== undefined) return text;
  const message = `there is no built-in recipe "${name}"`;
  throw new CardmillError({ code: 'unknown-recipe', message, cure: suggest(name, builtInRecipeNames) });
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
