import { existsSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { CardmillError } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import type { CardList } from '../packs/card.ts';
import { parseCardList } from '../packs/lists/parse.ts';
import { parseAssignment } from '../packs/plan/assignment.ts';
import { type PlanOptions, planPacks } from '../packs/plan/plan.ts';
import type { Plan } from '../packs/plan/types.ts';
import { builtInRecipeNames, parseRecipe } from '../packs/recipe/parse.ts';
import { readDocument } from '../tables/document.ts';
import { isRecord } from '../tables/json.ts';
import { readUserFile } from './files.ts';

export interface PlanFiles {
  /** A built-in recipe's name, or a file. */
  recipe?: string | undefined;
  near?: number | undefined;
  assignment?: string | undefined;
  set?: string | undefined;
  booster?: string | undefined;
  /** Packs in each round, where the layouts go by round. */
  seats?: number | undefined;
  sheet?: string | undefined;
  /** Files of card details. */
  cards?: string[] | undefined;
}

/** Reads a list, and the recipe and assignment that go with it, from files. */
export async function loadPlan(file: string, files: PlanFiles): Promise<Plan> {
  return planPacks(await loadList(file, files), await loadPlanOptions(files));
}

export async function loadList(
  file: string,
  { set, booster, sheet, cards = [] }: PlanFiles,
): Promise<CardList> {
  const content = await readUserFile(file);
  const details = await Promise.all(
    cards.map(async (name) => ({ file: name, content: await readUserFile(name) })),
  );
  return parseCardList(content, { file, set, booster, sheet, cards: details });
}

export async function loadPlanOptions({ recipe, near, assignment, seats }: PlanFiles): Promise<PlanOptions> {
  return {
    near,
    seats,
    ...(recipe !== undefined && (await loadRecipe(recipe))),
    ...(assignment !== undefined && {
      assignment: parseAssignment(await readUserFile(assignment), { file: assignment }),
    }),
  };
}

async function loadRecipe(file: string): Promise<PlanOptions> {
  if (builtInRecipeNames.includes(file)) return { recipe: file };
  if (/^[\w-]{2,}$/.test(file) && !existsSync(file)) {
    const message = `"${file}" is neither a built-in recipe nor a file`;
    throw new CardmillError({ code: 'unknown-recipe', message, cure: suggest(file, builtInRecipeNames) });
  }
  const content = await readUserFile(file);
  const { value } = readDocument(content, { file });
  // An assignment names its recipe, so it can stand in for one.
  if (isRecord(value) && 'recipe' in value && 'belts' in value)
    return { assignment: parseAssignment(content, { file }) };
  return { recipe: await parseRecipe(content, { file, readBase }) };
}

async function readBase(path: string, from = '.') {
  const file = isAbsolute(path) ? path : join(dirname(from), path);
  return { file, content: await readUserFile(file) };
}
