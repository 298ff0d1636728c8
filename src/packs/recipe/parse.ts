/**
 * Where recipes come from: a file, the built-in ones, or the list itself. Each is checked, with what it extends merged in.
 *
 *     const recipe = await parseRecipe(text, { file: 'mine.yaml' });
 *     placeIn(recipe, ['sources', 'common']); // the file and line, for a message
 */
import { CardmillError, cureWith, type Problem } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { checkDocument, type Document, documentOf, readDocument } from '../../tables/document.ts';
import { isRecord } from '../../tables/json.ts';
import { type CardList, sameName } from '../card.ts';
import { isSetCode } from '../lists/cells.ts';
import { matcher } from './filter.ts';
import { type Recipe, type RecipeInput, recipeSchema } from './schema.ts';

export interface RecipeOptions {
  /** The file's name, for messages. */
  file?: string | undefined;
  /** Fetches a recipe that `extends` names by path. Without it, only built-in recipes can be extended. */
  readBase?(path: string, from: string | undefined): Promise<{ file: string; content: string | Uint8Array }>;
}

const MAX_EXTENDS_DEPTH = 16;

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
    if (chain.length === MAX_EXTENDS_DEPTH || chain.some((document) => document.file === file)) {
      const message = `"extends" goes round in a circle, or through more than ${MAX_EXTENDS_DEPTH} files`;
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

/** These describe one recipe, and are not handed down. */
const OWN_KEYS = ['$schema', 'name', 'description', 'for', 'version'];
/** Half of one filter and half of another would pick cards that neither meant. */
const FILTER_KEYS = new Set(['cards', 'complete']);

/** Lays a recipe over the one it extends: maps merge by key, `null` removes, and all else replaces. */
export function extendRecipe(base: object, { extends: _, ...changes }: Record<string, unknown>): unknown {
  const inherited = new Map(Object.entries(base));
  for (const key of OWN_KEYS) inherited.delete(key);
  if (changes.slots) for (const key of ['layouts', 'rounds']) inherited.delete(key);
  if (changes.layouts) inherited.delete('slots');
  return merge(Object.fromEntries(inherited), changes, []);
}

function merge(base: unknown, changes: unknown, path: string[]): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const isFilter = path.length === 2 ? path[0] === 'groups' : path.length === 3 && FILTER_KEYS.has(path[2]!);
  const changesKind = path.length === 2 && changes.kind !== undefined && changes.kind !== base.kind;
  if (isFilter || changesKind) return changes;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    if (value === null && merged.has(key)) merged.delete(key);
    else merged.set(key, merge(merged.get(key), value, [...path, key]));
  }
  return Object.fromEntries(merged);
}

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
  throw new CardmillError({
    code: 'no-recipe',
    file,
    message: `the list doesn't say what its packs hold: ${cause}`,
    ...cureWith(
      'Give ',
      ...(set || several ? [] : ['its set code (', { option: 'set' }, '), ']),
      'a recipe (',
      { option: 'recipe' },
      ` with a file or one of ${builtInRecipeNames.join(', ')}) or a number (`,
      { option: 'near' },
      ')',
    ),
  });
}
