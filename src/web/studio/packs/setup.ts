/** All that decides what packs hold, as the page hands it to a worker. */
import type { SourceFile } from '../work/job-tools.ts';

/** A list, and the files that fill in its cards' details. */
export interface ListFiles extends SourceFile {
  details: readonly SourceFile[];
}

/** The files and how to read them. An empty text leaves the choice to the reader. */
export interface ListSource extends ListFiles {
  set: string;
  booster: string;
  sheet: string;
}

/** A recipe that was edited or dropped. An edit has the id of the recipe that it changes. */
export interface RecipeDraft {
  id: string;
  text: string;
  /** A dropped file that has not been edited here. */
  asDropped?: boolean;
  /** For a list's own recipe: the digest of the text that the edits began from. */
  basis?: string | undefined;
}

/** A card that was put on another belt than its recipe would choose. */
export interface Move {
  recipe: string;
  card: string;
  belt: string;
}

export interface Setup {
  list: ListSource;
  /** A built-in recipe's name, one of the ids below, or empty for whatever suits the list. */
  recipe: string;
  near: number;
  drafts: readonly RecipeDraft[];
  moves: readonly Move[];
  /** Packs in each round, in place of the recipe's own figure. */
  seats?: number;
}

export const DISTANCE = ':distance';
/** The recipe inside a list's own file. */
export const ownRecipeId = (list: string) => `:own:${list}`;
export const isOwnRecipe = (id: string) => id.startsWith(':own:');
/** Each booster of a list has its own recipe, and so its own edits. */
export const draftIdOf = (id: string, booster: string) =>
  isOwnRecipe(id) && booster ? `${id}:${booster}` : id;
export const droppedRecipeId = (file: string) => `:file:${file}`;
export const droppedFileOf = (id: string) => /^:file:(.+)$/s.exec(id)?.[1];

export function recipeTitle(id: string): string {
  if (id === DISTANCE) return 'Distance pack';
  return isOwnRecipe(id) ? "The list's own" : (droppedFileOf(id) ?? id);
}

/** What a recipe's text extends, without parsing it. Its draft rules have an `extends` of their own, further in. */
export function baseOf(text: string): string | undefined {
  const indent = /^([ \t]*)"?\w+"?:/m.exec(text)?.[1];
  return new RegExp(`^${indent}"?extends"?:\\s*["']?([^\\s"',]+)`, 'm').exec(text)?.[1];
}
