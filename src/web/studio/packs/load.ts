/** Takes in lists, card details, recipes, assignments and packs to audit. A file that can't be read changes nothing. */
import { signal } from '@preact/signals';
import { CardmillError } from '../../../core/errors.ts';
import { groupBy } from '../../../core/groups.ts';
import { counted } from '../../../core/words.ts';
import { type Card, picturesOf } from '../../../packs/card.ts';
import { looksOf } from '../../cards/looks.ts';
import { confirm } from '../../ui/dialog.tsx';
import { toast } from '../../ui/toast.tsx';
import { go, href } from '../common/route.tsx';
import { copyOf, type SourceFile } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { cached } from '../work/use-task.ts';
import type { ReadList } from './lab.ts';
import { droppedRecipeId, type ListFiles, type ListSource } from './setup.ts';
import {
  changeMoves,
  changeSetCode,
  changeWork,
  chooseAudit,
  findDraft,
  listFile,
  listSourceOf,
  saveDetails,
  saveDraft,
  setupOf,
  switchList,
  withDetails,
  workOn,
} from './state.ts';

export function readList(source: ListSource, control: JobControl): Promise<ReadList> {
  return cached('list', JSON.stringify(source), async () => {
    const list = await run('packs.list', source, control);
    return {
      ...list,
      cardOf: new Map(list.cards.map((card) => [card.id, card])),
      looks: looksOf(list.cards, workOn(source).paints),
    };
  });
}

/** A workbook that can't be opened until one of its sheets is chosen. */
export const sheetQuestion = signal<{ source: SourceFile; sheets: readonly string[] } | undefined>(undefined);

export async function openList(
  file: SourceFile,
  control: JobControl,
  sheet = workOn(file).sheet,
): Promise<void> {
  const source = await withDetails(file);
  try {
    // Another file of this name may have had a booster or a sheet that this one lacks.
    const { summary } = await readList({ ...listSourceOf(source), booster: '', sheet }, control);
    const { booster } = workOn(source);
    changeWork(source, {
      sheet: summary.sheets ? sheet : '',
      booster: summary.boosters?.includes(booster) ? booster : '',
    });
  } catch (error) {
    const problem = error instanceof CardmillError ? error.problems[0] : undefined;
    if (problem?.code === 'unknown-sheet' && sheet) return openList(file, control, '');
    if (problem?.code !== 'several-sheets' || !problem.choices) throw error;
    sheetQuestion.value = { source: file, sheets: problem.choices };
    return;
  }
  await switchList(source);
}

/** Replaces the files that fill in the list's cards. */
export async function setDetails(
  source: ListFiles,
  details: SourceFile[],
  control: JobControl,
): Promise<void> {
  await readList(listSourceOf({ ...source, details }), control);
  await saveDetails({ ...source, details });
}

/** What tells a card from the others, whatever its id. A set code changes how its number is padded. */
const identityOf = (card: Card) =>
  JSON.stringify([
    card.name,
    card.subtitle,
    card.number?.replace(/^0+/, ''),
    card.rarity,
    picturesOf(card).front,
  ]);

export async function setSetCode(source: ListFiles, set: string, control: JobControl): Promise<void> {
  const before = await readList(listSourceOf(source), control).catch(() => undefined);
  const after = groupBy((await readList({ ...listSourceOf(source), set }, control)).cards, identityOf);
  control.signal?.throwIfAborted();
  const newIds = before?.cards.map(
    (card) => [card.id, after.get(identityOf(card))?.shift()?.id ?? card.id] as const,
  );
  changeSetCode(source, set, new Map(newIds));
}

async function openRecipe(name: string, text: string): Promise<void> {
  const id = droppedRecipeId(name);
  const held = findDraft(id);
  const wouldLoseEdits = held && !held.asDropped && held.text !== text;
  const asked = {
    title: 'Replace your edits?',
    text: `You have edited ${name} here. The file would take the place of your edits. Cancel to carry on with them.`,
    action: 'Use the file',
    danger: true,
  };
  if (!wouldLoseEdits || (await confirm(asked))) saveDraft({ id, text, asDropped: true });
}

async function openAssignment(
  source: ListFiles,
  file: string,
  text: string,
  control: JobControl,
): Promise<void> {
  const { recipe, moves } = await run(
    'packs.readAssignment',
    { setup: setupOf(source), file, text },
    control,
  );
  const own = workOn(source).moves.filter((move) => move.recipe === recipe);
  const wanted = new Map(moves.map(({ card, belt }) => [card, belt]));
  const lost = own.filter(({ card, belt }) => wanted.get(card) !== belt).length;
  const asked = {
    title: 'Replace your moves?',
    text: `${file} would undo your moves of ${counted(lost, 'card')}.`,
    action: 'Use the file',
  };
  if (lost > 0 && !(await confirm(asked))) return;
  changeWork(source, { recipe });
  changeMoves(source, [...workOn(source).moves.filter((move) => move.recipe !== recipe), ...moves]);
  toast(`${file} moves ${counted(moves.length, 'card')} to another belt.`, 'good');
}

/**
 * The list goes first, then recipes, assignments and packs, since each rests on the one before. Packs that were typed
 * by hand can look like a list, so while `isAuditing` a table that comes alone is taken for packs.
 */
export async function openFiles(
  files: readonly File[],
  isAuditing: boolean,
  control: JobControl,
): Promise<void> {
  const sorted = [];
  for (const file of files) sorted.push({ file, ...(await run('packs.kindOfFile', file, control)) });
  const lists = sorted.filter(({ kind }) => kind === 'list');
  const packs =
    sorted.find(({ kind }) => kind === 'packs') ??
    (isAuditing && files.length === 1 ? lists.pop() : undefined);

  if (lists[0]) await openList(await copyOf(lists[0].file), control);
  if (lists.length > 1) {
    toast(
      `The lab took ${lists[0]!.file.name} as its list. To fill in its cards from another file, see “Lists…”.`,
    );
  }
  const source = listFile.value!;

  const recipes = sorted.flatMap((each) => (each.kind === 'recipe' ? each : []));
  for (const { file, text } of recipes) await openRecipe(file.name, text);
  const isBase = (name: string) =>
    recipes.some(({ file, text }) => file.name !== name && text.includes(name));
  const top = recipes.find(({ file }) => !isBase(file.name)) ?? recipes[0];
  if (top) changeWork(source, { recipe: droppedRecipeId(top.file.name) });

  for (const each of sorted) {
    if (each.kind === 'assignment') await openAssignment(source, each.file.name, each.text, control);
  }

  if (!packs) return;
  chooseAudit({ file: await copyOf(packs.file), unordered: false });
  go(href('packs', 'audit'));
}
