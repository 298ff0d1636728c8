/** All that decides what packs hold, as the page hands it to a worker. */
import type { SourceFile } from '../work/job-tools.ts';

export interface ListSource extends SourceFile {
  set: string;
  booster: string;
}

/** A recipe that was edited or dropped. An edit has the id of the recipe that it changes. */
export interface RecipeDraft {
  id: string;
  text: string;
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
}

export const DISTANCE = ':distance';
/** The recipe inside a list's own file. */
export const ownRecipeId = (list: string) => `:own:${list}`;
export const droppedRecipeId = (file: string) => `:file:${file}`;
export const droppedFileOf = (id: string) => /^:file:(.+)$/s.exec(id)?.[1];

export function recipeTitle(id: string): string {
  if (id === DISTANCE) return 'Distance pack';
  return id.startsWith(':own:') ? "The list's own" : (droppedFileOf(id) ?? id);
}
