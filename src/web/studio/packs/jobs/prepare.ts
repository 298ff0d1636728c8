import { CardmillError, type Problem } from '../../../../core/errors.ts';
import type { CardList } from '../../../../packs/card.ts';
import { parseAssignment } from '../../../../packs/plan/assignment.ts';
import { planPacks } from '../../../../packs/plan/plan.ts';
import { Planning } from '../../../../packs/plan/planning.ts';
import type { Plan } from '../../../../packs/plan/types.ts';
import { builtInRecipeNames } from '../../../../packs/recipe/built-in.ts';
import { rememberLast } from '../../work/remember-last.ts';
import { DISTANCE, type Setup } from '../setup.ts';
import { assignmentOfBoards, type Board, boardsOf, movesOf } from './boards.ts';
import { listOf } from './list.ts';
import { type Outline, outlineOf } from './outline.ts';
import { automaticRecipe, type RecipeFile, readRecipe, recipeFileOf, writtenOut } from './recipe.ts';

/** Recipes that ask little of a list, the most particular first. */
const GENERAL_RECIPES = ['classic', DISTANCE, 'cube'];

interface Attempt {
  recipe: RecipeFile;
  boards: Board[];
  plan?: Plan;
  problems: readonly Problem[];
}

export interface Prepared extends Omit<Attempt, 'plan'> {
  /** The list has no recipe of its own, so one that it can fill stands in. */
  isStandIn: boolean;
  /** Absent where there are problems. */
  outline: Outline | undefined;
  warnings: readonly Problem[];
  /** Where there are problems: other recipes that the list can fill. */
  alternatives: string[];
}

function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof CardmillError) return error.problems;
  throw error;
}

async function attempt(recipe: RecipeFile, setup: Setup, list: CardList): Promise<Attempt> {
  let boards: Board[] = [];
  try {
    const checked = await readRecipe(recipe, setup, list);
    boards = boardsOf(
      new Planning(list, checked),
      setup.moves.filter((move) => move.recipe === recipe.id),
    );
    const plan = planPacks(list, { recipe: checked, assignment: assignmentOfBoards(boards) });
    return { recipe, boards, plan, problems: [] };
  } catch (error) {
    return { recipe, boards, problems: problemsIn(error) };
  }
}

async function* generalAttempts(setup: Setup, list: CardList): AsyncGenerator<Attempt> {
  for (const id of GENERAL_RECIPES) {
    const tried = await attempt(recipeFileOf(id, { ...setup, drafts: [] }, list)!, setup, list);
    if (tried.plan && tried.plan.supply !== 0) yield tried;
  }
}

const attemptOf = rememberLast(async (setup: Setup): Promise<Attempt & { isStandIn?: boolean }> => {
  const list = await listOf(setup.list);
  const attemptWith = (id: string) => attempt(recipeFileOf(id, setup, list)!, setup, list);
  const chosen = recipeFileOf(setup.recipe, setup, list);
  if (chosen) return attempt(chosen, setup, list);
  try {
    return await attemptWith(automaticRecipe(list));
  } catch (error) {
    if (problemsIn(error)[0]?.code !== 'no-recipe') throw error;
    const { value: first } = await generalAttempts(setup, list).next();
    return { ...(await attemptWith(first?.recipe.id ?? 'cube')), isStandIn: true };
  }
});

export async function prepare(setup: Setup): Promise<Prepared> {
  const { plan, isStandIn = false, ...tried } = await attemptOf(setup);
  const list = await listOf(setup.list);
  const alternatives: string[] = [];
  // Someone who is editing wants this recipe mended, not another.
  if (!plan && !tried.recipe.edited && setup.moves.length === 0) {
    for await (const { recipe } of generalAttempts(setup, list)) alternatives.push(recipe.id);
  }
  return {
    ...tried,
    isStandIn,
    alternatives,
    outline: plan && outlineOf(plan),
    warnings: (plan ?? list).warnings,
  };
}

export async function planOf(setup: Setup): Promise<Plan> {
  const { plan, problems } = await attemptOf(setup);
  if (!plan) throw new CardmillError(problems);
  return plan;
}

/** Only a sound recipe is written out, so its chain of bases is known to end. */
export async function writeOutRecipe(setup: Setup): Promise<string> {
  await planOf(setup);
  return writtenOut((await attemptOf(setup)).recipe, setup);
}

/** Unless a recipe was chosen, the built-in one that the assignment names is used, as at the command line. */
export async function readAssignment({ setup, file, text }: { setup: Setup; file: string; text: string }) {
  const assignment = parseAssignment(text, { file });
  const named = builtInRecipeNames.find((name) => name === assignment.recipe);
  const { recipe } = await attemptOf({ ...setup, recipe: setup.recipe || (named ?? '') });
  const list = await listOf(setup.list);
  const planning = new Planning(list, await readRecipe(recipe, setup, list));
  return { recipe: recipe.id, moves: movesOf(planning, assignment, recipe.id) };
}
