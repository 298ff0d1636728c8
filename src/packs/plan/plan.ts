/**
 * Planning applies a recipe to a list, and refuses what can't be kept before any pack is dealt.
 *
 *     const plan = planPacks(list, { recipe: 'classic' });
 *
 *     const planner = createPlanner(list); // for many plans of one large list
 *     const plans = [100, 200, 300].map((near) => planner({ near }));
 */

import { CardmillError } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import type { CardList } from '../card.ts';
import { proveBelt } from '../deal/belt.ts';
import { checkSpan } from '../deal/belt-rules.ts';
import { builtInRecipeNames, distanceRecipe, recipeForList, resolveRecipe } from '../recipe/parse.ts';
import { MAX_SEATS, type Recipe, type RecipeInput } from '../recipe/schema.ts';
import { type Assignment, placeOfBelt, splitCards } from './assignment.ts';
import { checkBalance } from './balance.ts';
import { checkSlots, checkTwins, checkUniqueness } from './checks.ts';
import { weighByDistance } from './distance.ts';
import { asDrawn, type MaxDraws, maxDraws, packsByRound } from './draws.ts';
import { planLayouts } from './layouts.ts';
import { checkSize, ListIndex, Planning } from './planning.ts';
import { MAX_COPIES, SourcePlanner } from './sources.ts';
import type { BeltSource, Plan, SheetSource } from './types.ts';
import { warnOfMismatches } from './warnings.ts';

export interface PlanOptions {
  /** A built-in recipe's name, or a recipe. By default it comes from the list's file or its set code. */
  recipe?: string | RecipeInput | undefined;
  /** In place of a recipe: five cards around this card number. */
  near?: number | string | undefined;
  /** Which belt each shared-out card is on, in place of the recipe's own rules for that. */
  assignment?: Assignment | undefined;
  /** Packs in each of the recipe's rounds, one for each player, in place of the recipe's own figure. */
  seats?: number | undefined;
}

/** Applies a recipe to a list. Rules that can't be met are refused here, before any pack is dealt. */
export function planPacks(list: CardList, options: PlanOptions = {}): Plan {
  return createPlanner(list)(options);
}

/** `planPacks` for one list, which is indexed once and must not change afterwards. */
export function createPlanner(list: CardList): (options?: PlanOptions) => Plan {
  const index = new ListIndex(list);
  return (options = {}) => makePlan(new Planning(list, chooseRecipe(list, options), index), options);
}

function makePlan(planning: Planning, options: PlanOptions): Plan {
  const { name = 'recipe', box, unique, layoutsBy = 'chance' } = planning.recipe;
  const seats = options.seats ?? planning.recipe.seats ?? 1;
  if (!Number.isInteger(seats) || seats < 1 || seats > MAX_SEATS) {
    const cure = `Give a whole number from 1 to ${MAX_SEATS}`;
    throw new CardmillError({ code: 'bad-option', message: `a round can't have ${seats} seats`, cure });
  }
  const shared = splitCards(planning, options.assignment);
  const planner = new SourcePlanner(planning, shared);
  const plan: Plan = {
    name,
    cards: planning.cards,
    box,
    unique: unique === true || unique === 'where-possible',
    uniqueSlots: Array.isArray(unique) ? unique : [],
    ...planLayouts(planning, planner),
    seats,
    layoutsBy,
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
    if (source.kind === 'sheet' || source.kind === 'cube') checkTwins(planning, source, most);
    if (source.kind === 'cube' && !source.refill && most.pack > 0) {
      plan.supply = Math.min(plan.supply ?? Number.POSITIVE_INFINITY, supplyOf(plan, source, most));
    }
  }
  checkUniqueness(planning, plan);
  checkSlots(planning, plan);
  checkBalance(planning, plan);
  warnOfMismatches(planning, plan);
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

/** The packs that a cube has cards for, however the layouts fall. */
function supplyOf(plan: Plan, cube: SheetSource, max: MaxDraws): number {
  const { entries } = asDrawn(cube, plan.cards);
  const lasts = (packs: number) => {
    const taken = mostTaken(plan, packs, max.byLayout, (cards) => cards);
    // Without duplicates, a card can give no more copies than there are slots to fill.
    const slots = cube.unique
      ? mostTaken(plan, packs, max.byLayout, (cards) => Math.ceil(cards / max.slot))
      : taken;
    return entries.reduce((usable, { copies }) => usable + Math.min(copies, slots), 0) >= taken;
  };
  let [low, high] = [0, MAX_COPIES];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (lasts(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** The most that a run's first packs can take from a source, measured for each pack from the cards that it takes. */
function mostTaken(
  plan: Plan,
  packs: number,
  byLayout: Map<number, number>,
  measure: (cards: number) => number,
): number {
  const hungriestFirst = [...byLayout].sort(([, one], [, other]) => other - one);
  let taken = 0;
  for (const [round, count] of packsByRound(plan, packs).entries()) {
    const weights = plan.rounds[round]!;
    const bagSize = plan.layoutsBy === 'bag' ? sum(weights) : Number.POSITIVE_INFINITY;
    let rest = count % bagSize;
    for (const [layout, cards] of hungriestFirst) {
      const weight = weights[layout]!;
      const inRest = plan.layoutsBy === 'bag' || weight === 0 ? Math.min(rest, weight) : rest;
      taken += (Math.floor(count / bagSize) * weight + inRest) * measure(cards);
      rest -= inRest;
    }
  }
  return taken;
}
