import { CardmillError, type Problem } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { checkDocument, type Document, documentOf, readDocument } from '../../tables/document.ts';
import { isRecord } from '../../tables/json.ts';
import { builtInRecipeInput, builtInRecipeNames } from './built-in.ts';
import { extendRecipe } from './extend.ts';
import { type Recipe, type RecipeInput, recipeSchema } from './schema.ts';

export interface RecipeOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** Fetches a recipe that `extends` names by path. Without it, only built-in recipes can be extended. */
  readBase?(path: string, from: string | undefined): Promise<{ file: string; content: string | Uint8Array }>;
}

const LONGEST_CHAIN = 16;

/** For each checked recipe, the documents that it was made from, its own first. */
const documents = new WeakMap<object, Document[]>();
const builtIns = new Map<string, Recipe>();

/** Reads a recipe in YAML or JSON. */
export async function parseRecipe(input: string | Uint8Array, options: RecipeOptions = {}): Promise<Recipe> {
  const chain = [readDocument(input, options)];
  for (let last = chain[0]!, base = baseOf(last); base && options.readBase; base = baseOf(last)) {
    if (builtInRecipeNames.includes(base)) break;
    const { file, content } = await options.readBase(base, last.file).catch((error: unknown) => {
      throw error instanceof CardmillError ? unknownBase(last, base) : error;
    });
    if (chain.length === LONGEST_CHAIN || chain.some((document) => document.file === file)) {
      const message = `"extends" goes round in a circle, or through more than ${LONGEST_CHAIN} files`;
      throw new CardmillError({
        ...extendsPlace(last),
        message,
        cure: 'End it at a recipe that extends none',
      });
    }
    last = readDocument(content, { file });
    chain.push(last);
  }
  return chain.slice(0, -1).reduceRight((base, child) => checkOver(base, child), checkRecipe(chain.at(-1)!));
}

/** Checks a recipe that is already read, such as one inside another file. It may extend a built-in one. */
export function checkRecipe(document: Document): Recipe {
  const base = baseOf(document);
  if (base && !builtInRecipeNames.includes(base)) throw unknownBase(document, base);
  return checkOver(base ? builtInRecipe(base) : undefined, document);
}

export function builtInRecipe(name: string): Recipe {
  if (!builtIns.has(name)) builtIns.set(name, checkRecipe(documentOf(builtInRecipeInput(name))));
  return builtIns.get(name)!;
}

/** A checked recipe from a built-in's name, or from an object that a program made or may have edited. */
export function resolveRecipe(recipe: string | RecipeInput, file?: string): Recipe {
  if (typeof recipe === 'string') return builtInRecipe(recipe);
  const checked = checkRecipe(documentOf(recipe, file));
  if (documents.has(recipe)) documents.set(checked, documents.get(recipe)!);
  return checked;
}

/** The file and line that a part of a recipe came from. */
export function placeIn(recipe: Recipe, path: readonly (string | number)[]): Pick<Problem, 'file' | 'line'> {
  const chain = documents.get(recipe) ?? [];
  const depthIn = ({ value }: Document) => {
    let depth = 0;
    for (let part = value; depth < path.length && typeof part === 'object' && part !== null; depth++) {
      if (!Object.hasOwn(part, path[depth]!)) break;
      part = (part as Record<string, unknown>)[path[depth]!];
    }
    return depth;
  };
  const deepest = chain.toSorted((one, other) => depthIn(other) - depthIn(one))[0];
  return { file: deepest?.file, line: deepest?.lineOf(path) };
}

function checkOver(base: Recipe | undefined, document: Document): Recipe {
  const value = base ? extendRecipe(base, document.value as Record<string, unknown>) : document.value;
  const recipe = checkDocument({ ...document, value }, recipeSchema);
  recipe.name ??= document.file?.replace(/^.*[/\\]|\.\w+$/g, '') || base?.name;
  documents.set(recipe, [document, ...((base && documents.get(base)) ?? [])]);
  return recipe;
}

function baseOf({ value }: Document): string | undefined {
  return isRecord(value) && typeof value.extends === 'string' ? value.extends : undefined;
}

function extendsPlace(document: Document) {
  return { code: 'bad-extends', file: document.file, line: document.lineOf(['extends']) };
}

function unknownBase(document: Document, base: string): CardmillError {
  const message = `it extends "${base}", which is neither a built-in recipe nor a file that can be read here`;
  return new CardmillError({ ...extendsPlace(document), message, cure: suggest(base, builtInRecipeNames) });
}
