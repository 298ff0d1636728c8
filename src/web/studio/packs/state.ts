/** The pack lab's work. What belongs to one list is kept under its file name, so a newer save of it carries on. */

import { signal } from '@preact/signals';
import ember from '../../../../content/sets/ember.csv?raw';
import type { LimitedDeck } from '../../../draft/deck.ts';
import { loadFiles, persistedRecord, saveFiles } from '../../client/storage.ts';
import { confirm } from '../../ui/dialog.tsx';
import { type SourceFile, sourceOf } from '../work/job-tools.ts';
import type { ListFiles, ListSource, Move, RecipeDraft, Setup } from './setup.ts';

export type Opening = 'pack' | 'sealed' | 'draft' | 'box';

interface ListWork {
  set: string;
  booster: string;
  sheet: string;
  recipe: string;
  near: number;
  moves: Move[];
  /** Colours for aspects whose names don't tell. */
  paints: [aspect: string, colour: string][];
  /** The ids in the sealed pool, a copy each. */
  pool: string[];
  deck: LimitedDeck;
  /** In place of the size that the rules give. */
  deckSize?: number;
  /** Release 0.1 stored this in its place, and stored 30 unless it was changed. */
  fewest?: number;
}

/** A list with a deck or moved cards is never forgotten. */
const MAX_LISTS_KEPT = 30;
const NEW_WORK: ListWork = {
  set: '',
  booster: '',
  sheet: '',
  recipe: '',
  near: 1,
  moves: [],
  paints: [],
  pool: [],
  deck: { name: '', author: '', cards: [] },
};

export const SEALED_PACKS = 6;

export const EXAMPLE = sourceOf(new File([ember], 'ember.csv'));
export const isExample = ({ key }: SourceFile) => key === EXAMPLE.key;

export const lab = persistedRecord('studio.packs.lab', {
  seed: 'friday',
  opening: 'pack' as Opening,
  skip: 0,
  players: 8,
});
export const recipes = persistedRecord('studio.packs.recipes', { drafts: [] as RecipeDraft[] });
const lists = persistedRecord('studio.packs.lists', { works: [] as (ListWork & { list: string })[] });

/** What the Audit tab audits: the packs in a file, or else packs that it deals. */
interface AuditChoice {
  packs: number;
  /** The Open tab's, until the audit is given a size or a seed. */
  seed?: string;
  file?: SourceFile | undefined;
  unordered?: boolean;
}

const FIRST_AUDIT: AuditChoice = { packs: 10_000 };

export const auditChoice = signal(FIRST_AUDIT);

export function chooseAudit(changes: Partial<AuditChoice>): void {
  auditChoice.value = { ...auditChoice.value, ...changes };
}

/** The open list's moves as they were before each change, for Undo. */
export const earlierMoves = signal<Move[][]>([]);

const detailsSlot = ({ file }: SourceFile) => `details:${file.name}`;

/** With the files of details that a list of this name was last given. */
export async function withDetails({ file, key }: SourceFile): Promise<ListFiles> {
  return { file, key, details: (await loadFiles('studio.packs', detailsSlot({ file, key }))).map(sourceOf) };
}

/** Undefined until the browser has said whether it keeps one. */
export const listFile = signal<ListFiles | undefined>(undefined);
loadFiles('studio.packs').then(async ([file]) => {
  const source = await withDetails(file ? sourceOf(file) : EXAMPLE);
  listFile.value ??= source;
});

export async function switchList(source: ListFiles): Promise<void> {
  await saveFiles('studio.packs', isExample(source) ? [] : [source.file]);
  lab.update({ skip: 0 });
  auditChoice.value = FIRST_AUDIT;
  if (listFile.value?.file.name !== source.file.name) earlierMoves.value = [];
  listFile.value = source;
}

export async function saveDetails(source: ListFiles): Promise<void> {
  const files = source.details.map(({ file }) => file);
  await saveFiles('studio.packs', files, detailsSlot(source));
  listFile.value = source;
}

export function workOn({ file }: SourceFile): ListWork {
  return { ...NEW_WORK, ...lists.value.works.find(({ list }) => list === file.name) };
}

export const deckSizeOf = ({ deckSize, fewest }: ListWork) =>
  deckSize ?? (fewest === 30 ? undefined : fewest);

export const isBegun = ({ cards, leader, base }: LimitedDeck) => cards.length > 0 || !!leader || !!base;

export function changeWork(source: SourceFile, changes: Partial<ListWork>): void {
  const others = lists.value.works.filter(({ list }) => list !== source.file.name);
  const works = [{ ...workOn(source), ...changes, list: source.file.name }, ...others];
  lists.update({
    works: works.filter((work, at) => {
      const { deck, moves } = { ...NEW_WORK, ...work };
      return at < MAX_LISTS_KEPT || isBegun(deck) || moves.length > 0;
    }),
  });
}

/** A set code is part of each card's id, so all the work that names cards takes the new ids with it. */
export function changeSetCode(source: SourceFile, set: string, newIds: ReadonlyMap<string, string>): void {
  const { moves, pool, deck } = workOn(source);
  const newId = (id: string) => newIds.get(id) ?? id;
  const renamed = (moves: Move[]) => moves.map((move) => ({ ...move, card: newId(move.card) }));
  earlierMoves.value = earlierMoves.value.map(renamed);
  changeWork(source, {
    set,
    moves: renamed(moves),
    pool: pool.map(newId),
    deck: {
      ...deck,
      cards: deck.cards.map(newId),
      ...(deck.leader && { leader: newId(deck.leader) }),
      ...(deck.base && { base: newId(deck.base) }),
    },
  });
}

/** Undo can bring back the moves that these replace. */
export function changeMoves(source: SourceFile, moves: Move[]): void {
  earlierMoves.value = [...earlierMoves.value, workOn(source).moves];
  changeWork(source, { moves });
}

export function undoMove(source: SourceFile): void {
  const moves = earlierMoves.value.at(-1);
  earlierMoves.value = earlierMoves.value.slice(0, -1);
  if (moves) changeWork(source, { moves });
}

/** Starts a deck from these cards, asking first if that would throw one away. */
export async function replacePool(source: SourceFile, pool: string[]): Promise<boolean> {
  const { deck, pool: old } = workOn(source);
  if (pool.join() === old.join()) return true;
  const text = 'The deck that you were building from the old pool will be lost. Export it first to keep it.';
  const asked = { title: 'Start a new deck?', text, action: 'Start a new deck', danger: true };
  if (isBegun(deck) && !(await confirm(asked))) return false;
  changeWork(source, { pool, deck: { ...NEW_WORK.deck, author: deck.author } });
  return true;
}

export function listSourceOf(source: ListFiles): ListSource {
  const { set, booster, sheet } = workOn(source);
  return { file: source.file, key: source.key, details: source.details, set, booster, sheet };
}

export function setupOf(source: ListFiles): Setup {
  const { recipe, near, moves } = workOn(source);
  return { list: listSourceOf(source), recipe, near, moves, drafts: recipes.value.drafts };
}

export const findDraft = (id: string) => recipes.value.drafts.find((draft) => draft.id === id);

export function saveDraft(draft: RecipeDraft): void {
  recipes.update({ drafts: [...recipes.value.drafts.filter(({ id }) => id !== draft.id), draft] });
}

export function discardDraft(id: string): void {
  recipes.update({ drafts: recipes.value.drafts.filter((draft) => draft.id !== id) });
}
