import type { Card } from '../../../packs/card.ts';
import type { Looks } from '../../cards/looks.ts';
import { whole } from '../../ui/numbers.ts';
import type { OutputOf } from '../work/jobs.ts';
import type { OpenedPack } from './jobs/deal.ts';
import type { Prepared } from './jobs/plan.ts';
import { DISTANCE, ownRecipeId, type Setup } from './setup.ts';

export type ReadList = OutputOf<'packs.list'> & { cardOf: Map<string, Card>; looks: Looks };

/** What every tab is given. The parts belong together: `prepared` came from `setup`, and that from `list`. */
export interface Lab {
  list: ReadList;
  setup: Setup;
  prepared: Prepared;
}

/** The ids of the cards in these packs, a copy each. */
export const poolOf = (packs: readonly OpenedPack[]) =>
  packs.flatMap(({ pulls }) => pulls.map(({ id }) => id));

export function packsTitle(packs: readonly OpenedPack[]): string {
  const [first, last] = [packs[0], packs.at(-1)].map((pack) => whole(pack?.number ?? 0));
  return first === last ? `Pack ${first}` : `Packs ${first} to ${last}`;
}

/** Where the layouts go by round, each player must get a pack of every round. */
export function setupForPlayers({ setup, prepared }: Lab, players: number): Setup {
  const { rounds = 1, seats } = prepared.outline ?? {};
  return rounds > 1 && seats !== players ? { ...setup, seats: players } : setup;
}

export const ASSIGNMENT_FILE = 'assignment.yaml';

export const movedCards = ({ boards }: Prepared) =>
  boards.flatMap(({ belt, cards }) => cards.filter(({ home }) => home !== belt)).length;

/** The arguments that give the command line this same plan, with the files that the page downloads. */
export function planArguments({ setup, prepared }: Lab): string[] {
  const { file, set, booster, sheet, details } = setup.list;
  const { id, edited, file: recipeFile } = prepared.recipe;
  const byName =
    id === DISTANCE ? ['--near', String(setup.near)] : id === ownRecipeId(file.name) ? [] : ['--recipe', id];
  return [
    file.name.replace(/^-/, './-'),
    ...(set.trim() ? ['--set', set.trim()] : []),
    ...(booster ? ['--booster', booster] : []),
    ...(sheet ? ['--sheet', sheet] : []),
    ...details.flatMap((each) => ['--cards', each.file.name]),
    ...(setup.seats ? ['--seats', String(setup.seats)] : []),
    ...(edited ? ['--recipe', recipeFile] : byName),
    ...(movedCards(prepared) > 0 ? ['--assignment', ASSIGNMENT_FILE] : []),
  ];
}
