import { Document, isScalar, visit } from 'yaml';
import { CardmillError } from '../../../../core/errors.ts';
import { hashText } from '../../../../draft/log.ts';
import type { Card, CardList } from '../../../../packs/card.ts';
import {
  builtInRecipeNames,
  builtInRecipeText,
  distanceRecipe,
  extendRecipe,
  parseRecipe,
  recipeForList,
} from '../../../../packs/recipe/parse.ts';
import type { Recipe } from '../../../../packs/recipe/schema.ts';
import { readDocument } from '../../../../tables/document.ts';
import { fileStem } from '../../../ui/words.ts';
import { DISTANCE, draftIdOf, droppedFileOf, ownRecipeId, type Setup } from '../setup.ts';

export interface RecipeFile {
  id: string;
  /** What it downloads as, and what its problems call it. */
  file: string;
  text: string;
  /** It differs from anything that the command line can be asked for by name. */
  edited: boolean;
  /** The id that edits to it are kept under. */
  draftId: string;
  /** For a list's own recipe: the digest of its text as the list gives it now. */
  basis: string | undefined;
}

/** Small maps and lists stay on one line, as in the built-in recipes. A card that is given by id gets its name beside it. */
function asYaml(recipe: unknown, cards: readonly Card[] = []): string {
  const names = new Map<unknown, string>(cards.map(({ id, name }) => [id, name.replace(/\s+/g, ' ')]));
  const document = new Document(recipe, { aliasDuplicateObjects: false });
  const isShort = (values: unknown[]) => values.length <= 8 && values.every(isScalar);
  visit(document, {
    Map(_, map) {
      map.flow = isShort(map.items.map(({ value }) => value));
      if (map.flow && names.has(map.get('card'))) map.comment = ` ${names.get(map.get('card'))}`;
    },
    Seq(_, list) {
      list.flow = isShort(list.items);
    },
  });
  return document.toString({ lineWidth: 0 });
}

/** The recipe that the command line would choose. It throws `no-recipe` where there is none. */
export function automaticRecipe(list: CardList): string {
  return list.recipe ? ownRecipeId(list.file!) : recipeForList(list).name!;
}

const ownRecipes = new WeakMap<CardList, { text: string; basis: string }>();

function ownRecipeOf(list: CardList) {
  if (list.recipe && !ownRecipes.has(list)) {
    const text = asYaml(list.recipe, list.cards);
    ownRecipes.set(list, { text, basis: hashText(text) });
  }
  return ownRecipes.get(list);
}

/** Undefined for a recipe that has gone, such as a dropped file that was since removed. */
export function recipeFileOf(
  id: string,
  { drafts, near, list: { booster } }: Setup,
  list: CardList,
): RecipeFile | undefined {
  const isBuiltIn = builtInRecipeNames.includes(id);
  const draftId = draftIdOf(id, booster);
  const draft = drafts.find((each) => each.id === draftId);
  const own = id === ownRecipeId(list.file!) ? ownRecipeOf(list) : undefined;
  const known = { id, draftId, basis: own?.basis };
  const stem = isBuiltIn ? id : id === DISTANCE ? 'distance' : `${fileStem(list.file!)}-recipe`;
  if (draft)
    return { ...known, file: droppedFileOf(id) ?? `${stem}-edited.yaml`, text: draft.text, edited: true };
  const unedited = (text: string) => ({ ...known, file: `${stem}.yaml`, text, edited: false });
  if (isBuiltIn) return unedited(builtInRecipeText(id));
  if (id === DISTANCE)
    return unedited(asYaml(distanceRecipe(near, { spread: 40, radius: 200, tail: 0.001 })));
  return own && unedited(own.text);
}

/** The recipe with all that it extends written into it, so that every rate is there to edit. */
export function writtenOut({ file, text }: RecipeFile, setup: Setup): string {
  const flatten = (written: string): Record<string, unknown> => {
    const value = readDocument(written, { file }).value as Record<string, unknown>;
    if (typeof value.extends !== 'string') return value;
    const isBuiltIn = builtInRecipeNames.includes(value.extends);
    const base = flatten(
      isBuiltIn ? builtInRecipeText(value.extends) : droppedBase(value.extends, setup).content,
    );
    const { version, name, description } = value;
    return { version, name, description, ...(extendRecipe(base, value) as object) };
  };
  return asYaml(flatten(text));
}

function droppedBase(path: string, { drafts }: Setup): { file: string; content: string } {
  const file = path.replace(/^.*[/\\]/, '');
  const base = drafts.find(({ id }) => droppedFileOf(id) === file);
  if (!base) throw new CardmillError({ code: 'file', message: `${file} has not been dropped here` });
  return { file, content: base.text };
}

/** A recipe may extend another that was dropped here. */
export async function readRecipe(
  { id, file, text, edited }: RecipeFile,
  setup: Setup,
  list: CardList,
): Promise<Recipe> {
  // Unedited, a list's own recipe keeps its lines in the list's file.
  if (!edited && id === ownRecipeId(list.file!)) return recipeForList(list);
  return parseRecipe(text, { file, readBase: async (path) => droppedBase(path, setup) });
}
