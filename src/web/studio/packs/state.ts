/** The pack lab's work. What belongs to one list is kept under its file name, so a newer save of it carries on. */
import { signal } from '@preact/signals';
import ember from '../../../../content/sets/ember.csv?raw';
import type { SealedDeck } from '../../../packs/sealed/deck.ts';
import { loadFiles, persistedRecord, saveFiles } from '../../client/storage.ts';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import type { ListSource, Move, RecipeDraft, Setup } from './setup.ts';

export type Opening = 'pack' | 'sealed' | 'draft' | 'box';

interface ListWork {
  set: string;
  booster: string;
  recipe: string;
  near: number;
  moves: Move[];
  /** Colours for aspects whose names don't tell. */
  paints: [aspect: string, colour: string][];
  /** The ids in the sealed pool, a copy each. */
  pool: string[];
  deck: SealedDeck;
  fewest: number;
}

const MAX_LISTS_KEPT = 30;
const NEW_WORK: ListWork = {
  set: '',
  booster: '',
  recipe: '',
  near: 1,
  moves: [],
  paints: [],
  pool: [],
  deck: { name: '', author: '', cards: [] },
  fewest: 30,
};

export const EXAMPLE = sourceOf(new File([ember], 'ember.csv'));

export const lab = persistedRecord('studio.packs.lab', {
  seed: 'friday',
  opening: 'pack' as Opening,
  skip: 0,
  players: 8,
});
export const recipes = persistedRecord('studio.packs.recipes', { drafts: [] as RecipeDraft[] });
const lists = persistedRecord('studio.packs.lists', { works: [] as (ListWork & { list: string })[] });

/** Undefined until the browser has said whether it keeps one. */
export const listFile = signal<SourceFile | undefined>(undefined);
loadFiles('studio.packs').then(([file]) => {
  listFile.value ??= file ? sourceOf(file) : EXAMPLE;
});

export async function switchList(source: SourceFile): Promise<void> {
  await saveFiles('studio.packs', source === EXAMPLE ? [] : [source.file]);
  lab.update({ skip: 0 });
  listFile.value = source;
}

export function workOn({ file }: SourceFile): ListWork {
  return { ...NEW_WORK, ...lists.value.works.find(({ list }) => list === file.name) };
}

export function changeWork(source: SourceFile, changes: Partial<ListWork>): void {
  const others = lists.value.works.filter(({ list }) => list !== source.file.name);
  lists.update({
    works: [{ ...workOn(source), ...changes, list: source.file.name }, ...others].slice(0, MAX_LISTS_KEPT),
  });
}

export function listSourceOf(source: SourceFile): ListSource {
  const { set, booster } = workOn(source);
  return { file: source.file, key: source.key, set, booster };
}

export function setupOf(source: SourceFile): Setup {
  const { recipe, near, moves } = workOn(source);
  return { list: listSourceOf(source), recipe, near, moves, drafts: recipes.value.drafts };
}

/** Without text, the draft is thrown away. */
export function saveDraft(id: string, text?: string): void {
  const others = recipes.value.drafts.filter((draft) => draft.id !== id);
  recipes.update({ drafts: text === undefined ? others : [...others, { id, text }] });
}
