/** Takes in lists, recipes and assignments. A file that can't be read changes nothing. */

import { counted } from '../../../core/words.ts';
import { looksOf } from '../../cards/looks.ts';
import { toast } from '../../ui/toast.tsx';
import { copyOf, type SourceFile } from '../work/job-tools.ts';
import { type JobControl, run } from '../work/run.ts';
import { cached } from '../work/use-task.ts';
import type { ReadList } from './lab.ts';
import { droppedRecipeId, type ListSource } from './setup.ts';
import { changeWork, listFile, listSourceOf, saveDraft, setupOf, switchList, workOn } from './state.ts';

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

export async function openList(source: SourceFile, control: JobControl): Promise<void> {
  // Another file of this name may have had boosters that this one lacks.
  const { boosters } = await readList({ ...listSourceOf(source), booster: '' }, control);
  if (!boosters.includes(workOn(source).booster)) changeWork(source, { booster: '' });
  await switchList(source);
}

/** The list goes first, then recipes, then assignments, since each rests on the one before. */
export async function openFiles(files: readonly File[], control: JobControl): Promise<void> {
  const sorted = [];
  for (const file of files) sorted.push({ file, ...(await run('packs.kindOfFile', file, control)) });

  const [list, ...spare] = sorted.filter(({ kind }) => kind === 'list');
  if (list) await openList(await copyOf(list.file), control);
  if (spare.length > 0) toast(`The lab works on one list at a time, and took ${list!.file.name}.`);
  const source = listFile.value!;

  const recipes = sorted.flatMap((each) => (each.kind === 'recipe' ? each : []));
  for (const { file, text } of recipes) saveDraft(droppedRecipeId(file.name), text);
  const isBase = (name: string) =>
    recipes.some(({ file, text }) => file.name !== name && text.includes(name));
  const top = recipes.find(({ file }) => !isBase(file.name)) ?? recipes[0];
  if (top) changeWork(source, { recipe: droppedRecipeId(top.file.name) });

  for (const { file, text } of sorted.flatMap((each) => (each.kind === 'assignment' ? each : []))) {
    const { recipe, moves } = await run(
      'packs.readAssignment',
      { setup: setupOf(source), file: file.name, text },
      control,
    );
    const others = workOn(source).moves.filter((move) => move.recipe !== recipe);
    changeWork(source, { recipe, moves: [...others, ...moves] });
    toast(`${file.name} moves ${counted(moves.length, 'card')} to another belt.`, 'good');
  }
}
