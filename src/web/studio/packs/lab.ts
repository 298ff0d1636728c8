import type { Card } from '../../../packs/card.ts';
import type { Looks } from '../../cards/looks.ts';
import type { OutputOf } from '../work/jobs.ts';
import type { Prepared } from './jobs/plan.ts';
import { DISTANCE, ownRecipeId, type Setup } from './setup.ts';

export type ReadList = OutputOf<'packs.list'> & { cardOf: Map<string, Card>; looks: Looks };

/** What every tab is given. The parts belong together: `prepared` came from `setup`, and that from `list`. */
export interface Lab {
  list: ReadList;
  setup: Setup;
  prepared: Prepared;
}

export const ASSIGNMENT_FILE = 'assignment.yaml';

export const movedCards = ({ boards }: Prepared) =>
  boards.flatMap(({ belt, cards }) => cards.filter(({ home }) => home !== belt)).length;

/** The arguments that give the command line this same plan, with the files that the page downloads. */
export function planArguments({ setup, prepared }: Lab): string[] {
  const { file, set, booster } = setup.list;
  const { id, edited, file: recipeFile } = prepared.recipe;
  const byName =
    id === DISTANCE ? ['--near', String(setup.near)] : id === ownRecipeId(file.name) ? [] : ['--recipe', id];
  return [
    file.name.replace(/^-/, './-'),
    ...(set.trim() ? ['--set', set.trim()] : []),
    ...(booster ? ['--booster', booster] : []),
    ...(edited ? ['--recipe', recipeFile] : byName),
    ...(movedCards(prepared) > 0 ? ['--assignment', ASSIGNMENT_FILE] : []),
  ];
}
