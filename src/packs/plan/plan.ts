import { CardmillError } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import type { CardList } from '../card.ts';
import { sameName } from '../card.ts';
import { proveBelt } from '../deal/belt.ts';
import { checkSpan } from '../deal/belt-rules.ts';
import { builtInRecipeNames, distanceRecipe, recipeForList, resolveRecipe } from '../recipe/parse.ts';
import type { Recipe, RecipeInput } from '../recipe/schema.ts';
import { type Assignment, placeOfBelt, splitCards } from './assignment.ts';
import { checkSlots, checkUniqueness } from './checks.ts';
import { weighByDistance } from './distance.ts';
import { expectedDraws, maxDraws, variantOf } from './draws.ts';
import { planLayouts } from './layouts.ts';
import { checkSize, Planning } from './planning.ts';
import { SourcePlanner } from './sources.ts';
import type { BeltSource, Plan, SheetSource } from './types.ts';

export interface PlanOptions {
  /** A built-in recipe's name, or a recipe. By default it comes from the list's file or its set code. */
  recipe?: string | RecipeInput | undefined;
  /** In place of a recipe: five cards around this card number. */
  near?: number | string | undefined;
  /** Which belt each shared-out card is on, in place of the recipe's own rules for that. */
  assignment?: Assignment | undefined;
}

/** Applies a recipe to a list. Rules that can't be met are refused here, before any pack is dealt. */
export function planPacks(list: CardList, options: PlanOptions = {}): Plan {
  const planning = new Planning(list, chooseRecipe(list, options));
  const { name = 'recipe', box, unique } = planning.recipe;
  const shared = splitCards(planning, options.assignment);
  const planner = new SourcePlanner(planning, shared);
  const plan: Plan = {
    name,
    cards: planning.cards,
    box,
    unique: unique === true || unique === 'where-possible',
    uniqueSlots: Array.isArray(unique) ? unique : [],
    ...planLayouts(planning, planner),
    sources: planner.sources,
    shared: [...shared].map(([belt, cards]) => ({ name: belt, cards })),
    supply: null,
    warnings: planning.warnings,
  };

  for (const [index, most] of maxDraws(plan).entries()) {
    const source = plan.sources[index]!;
    if (source.kind === 'distance') weighByDistance(planning, source, Math.max(1, most.pack));
    if (source.kind === 'belt') {
      source.draw = most.slot;
      source.proof = proofOf(planning, source, shared.has(source.name) ? options.assignment : undefined);
    }
    if (source.kind === 'cube' && !source.refill && most.pack > 0) {
      plan.supply = Math.min(plan.supply ?? Number.POSITIVE_INFINITY, packsIn(source, most));
    }
  }
  checkUniqueness(planning, plan);
  checkSlots(planning, plan);
  warnOfGaps(planning, plan);
  return plan;
}

/** The recipe that `planPacks` uses with these options. */
export function chooseRecipe(list: CardList, { recipe, near, assignment }: PlanOptions): Recipe {
  if (recipe !== undefined && near !== undefined) {
    throw new CardmillError({
      code: 'two-recipes',
      message: 'both "recipe" and "near" are given',
      cure: 'Give one',
    });
  }
  if (near !== undefined) return resolveRecipe(distanceRecipe(near));
  const chosen = recipe ?? builtInRecipeNames.find((name) => name === assignment?.recipe);
  return chosen === undefined ? recipeForList(list) : resolveRecipe(chosen);
}

function proofOf(planning: Planning, belt: BeltSource, assignment: Assignment | undefined): number[] {
  const length = sum(belt.entries.map((entry) => entry.copies));
  checkSize(
    planning,
    'beltWork',
    length *
      checkSpan(
        belt.windows,
        belt.cover.map(({ every }) => every),
      ),
    ['sources', belt.name],
  );
  const proof = proveBelt(belt, planning.cards);
  if (Array.isArray(proof)) return proof;
  if (assignment) throw new CardmillError({ ...proof, ...placeOfBelt(assignment, belt.name) });
  throw planning.error(['sources', belt.name, 'cover'], proof);
}

/** Without duplicates, a card can give no more copies than there are slots to fill. */
function packsIn(cube: SheetSource, most: { slot: number; pack: number }): number {
  const slotsPerPack = cube.unique ? Math.ceil(most.pack / most.slot) : Number.POSITIVE_INFINITY;
  let packs = Math.floor(sum(cube.entries.map((entry) => entry.copies)) / most.pack);
  while (packs > 0) {
    const usable = sum(cube.entries.map((entry) => Math.min(entry.copies, packs * slotsPerPack)));
    if (usable >= packs * most.pack) break;
    packs = Math.floor(usable / most.pack);
  }
  return packs;
}

/** What the recipe asks for and the list lacks, where packs can be dealt all the same. */
function warnOfGaps({ list, emptySources, warnings }: Planning, plan: Plan): void {
  if (emptySources.length > 0) {
    const message = `the list has no cards for ${emptySources.join(', ')}, so the recipe's other sources take their place`;
    warnings.push({ code: 'empty-source', file: list.file, message });
  }

  const unlisted = new Map<string, Set<number>>();
  for (const { source, slot, upgrade } of expectedDraws(plan)) {
    for (const entry of source.entries) {
      const variant = variantOf(slot, entry, upgrade);
      if (variant === 'Normal') continue;
      if (plan.cards[entry.card]!.printings.some((row) => sameName(row.variant ?? '', variant))) continue;
      unlisted.set(variant, (unlisted.get(variant) ?? new Set<number>()).add(entry.card));
    }
  }
  // A file that brings its own recipe has no rows for variants at all.
  if (unlisted.size === 0 || list.recipe) return;
  const variants = [...unlisted].map(([variant, cards]) => `${variant} (${counted(cards.size, 'card')})`);
  warnings.push({
    code: 'missing-variant',
    file: list.file,
    message: `the list has no rows for ${variants.join(', ')}; these are still dealt, with the Normal row's details`,
  });
}
