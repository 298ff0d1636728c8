import { CardmillError } from '../../../../core/errors.ts';
import { parseCardList } from '../../../../packs/lists/parse.ts';
import { builtInRecipeNames } from '../../../../packs/recipe/built-in.ts';
import { readDocument } from '../../../../tables/document.ts';
import { isRecord, parseJson } from '../../../../tables/json.ts';
import { looksLikeJson } from '../../../../tables/records.ts';
import { isWorkbook } from '../../../../tables/table.ts';
import { decodeText } from '../../../../tables/text.ts';
import { bytesOf, memoizeLast } from '../../work/job-tools.ts';
import { DISTANCE, type ListSource, ownRecipeId } from '../setup.ts';

const MAX_RECIPE_BYTES = 2 ** 21;

export const listOf = memoizeLast(async ({ file, set, booster }: ListSource) =>
  parseCardList(await bytesOf(file), {
    file: file.name,
    set: set.trim() || undefined,
    booster: booster || undefined,
  }),
);

/** The cards, and the choices that there are to make about them. */
export async function describeList(source: ListSource) {
  const { cards, set, recipe } = await listOf(source);
  const own = recipe ? [ownRecipeId(source.file.name)] : [];
  return {
    cards,
    set,
    recipes: [...own, ...builtInRecipeNames, DISTANCE],
    boosters: recipe ? boosterTypes(decodeText(await bytesOf(source.file))) : [],
  };
}

function boosterTypes(text: string): string[] {
  const file = text.trimStart().startsWith('{') ? parseJson(text, {}) : undefined;
  return isRecord(file) && isRecord(file.data) && isRecord(file.data.booster)
    ? Object.keys(file.data.booster)
    : [];
}

type FileKind = { kind: 'list' } | { kind: 'recipe' | 'assignment'; text: string };

/** A recipe is known by its look, since a faulty one must still reach the editor. */
export async function kindOfFile(file: File): Promise<FileKind> {
  const isYaml = /\.ya?ml$/i.test(file.name);
  if (file.size > MAX_RECIPE_BYTES && !isYaml) return { kind: 'list' };
  const bytes = await bytesOf(file);
  if (isWorkbook(bytes)) return { kind: 'list' };
  const text = decodeText(bytes, file.name);
  const keys = looksLikeJson(text) ? keysOfJson(text) : (text.match(/^\w+(?=:)/gm) ?? ([] as string[]));
  if (keys.includes('belts')) return { kind: 'assignment', text };
  const isRecipe = isYaml || ['sources', 'slots', 'layouts', 'extends'].some((key) => keys.includes(key));
  return isRecipe ? { kind: 'recipe', text } : { kind: 'list' };
}

function keysOfJson(text: string): string[] {
  try {
    const { value } = readDocument(text);
    return isRecord(value) ? Object.keys(value) : [];
  } catch (error) {
    if (error instanceof CardmillError) return [];
    throw error;
  }
}
