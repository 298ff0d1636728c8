/**
 * Plans packs from a `Setup` in a worker. The page gets an outline of the plan, and a board for each belt that
 * cards can be moved to; boards are known even when their rules can't be met.
 */

import { CardmillError, type Problem } from '../../../../core/errors.ts';
import { sum } from '../../../../core/stats.ts';
import { type DraftRules, resolveRules } from '../../../../draft/rules.ts';
import type { CardList } from '../../../../packs/card.ts';
import { hasAspect } from '../../../../packs/card.ts';
import { type Assignment, parseAssignment, splitCards } from '../../../../packs/plan/assignment.ts';
import { layoutShares, routesAt } from '../../../../packs/plan/draws.ts';
import { planPacks } from '../../../../packs/plan/plan.ts';
import { Planning } from '../../../../packs/plan/planning.ts';
import { entriesOf } from '../../../../packs/plan/sources.ts';
import type { Plan, PlannedSlot } from '../../../../packs/plan/types.ts';
import { builtInRecipeNames } from '../../../../packs/recipe/parse.ts';
import { memoizeLast } from '../../work/job-tools.ts';
import { DISTANCE, type Move, type Setup } from '../setup.ts';
import { listOf } from './list.ts';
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
  isFallback: boolean;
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
    const plan = planPacks(list, {
      recipe: checked,
      assignment: assignmentOfBoards(boards),
      seats: setup.seats,
    });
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

const attemptOf = memoizeLast(async (setup: Setup): Promise<Attempt & { isFallback?: boolean }> => {
  const list = await listOf(setup.list);
  const attemptWith = (id: string) => attempt(recipeFileOf(id, setup, list)!, setup, list);
  const chosen = recipeFileOf(setup.recipe, setup, list);
  if (chosen) return attempt(chosen, setup, list);
  try {
    return await attemptWith(automaticRecipe(list));
  } catch (error) {
    if (problemsIn(error)[0]?.code !== 'no-recipe') throw error;
    const { value: first } = await generalAttempts(setup, list).next();
    return { ...(await attemptWith(first?.recipe.id ?? 'cube')), isFallback: true };
  }
});

export async function prepare(setup: Setup): Promise<Prepared> {
  const { plan, isFallback = false, ...tried } = await attemptOf(setup);
  const list = await listOf(setup.list);
  const alternatives: string[] = [];
  // Someone who is editing wants this recipe mended, not another.
  if (!plan && !tried.recipe.edited && setup.moves.length === 0) {
    for await (const { recipe } of generalAttempts(setup, list)) alternatives.push(recipe.id);
  }
  return {
    ...tried,
    isFallback,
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

/** The recipe's rules for decks, or else those that the cards suggest. */
export async function draftRules(setup: Setup): Promise<DraftRules> {
  const list = await listOf(setup.list);
  const recipe = await readRecipe((await attemptOf(setup)).recipe, setup, list);
  return resolveRules(list.cards, recipe.draft ?? list.recipe?.draft);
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

export type Outline = ReturnType<typeof outlineOf>;

/** What the page shows of a plan, without its long lists of cards. */
function outlineOf(plan: Plan) {
  const shares = layoutShares(plan);
  return {
    box: plan.box,
    supply: plan.supply,
    rounds: plan.rounds.length,
    seats: plan.seats,
    isFromBag: plan.layoutsBy === 'bag',
    layouts: plan.layouts.map(({ name, slots }, at) => ({
      name,
      share: shares[at]!,
      rounds: plan.rounds.flatMap((weights, round) => (weights[at]! > 0 ? round + 1 : [])),
      slots: slots.map((slot) => outlineOfSlot(plan, slot)),
    })),
  };
}

function outlineOfSlot({ sources }: Plan, slot: PlannedSlot) {
  const source = sources[slot.source]!;
  const total = source.kind === 'mix' ? sum(source.options.map(({ weight }) => weight)) : 0;
  return {
    name: slot.name,
    count: slot.count,
    variant: slot.variant,
    source: source.name,
    kind: source.kind,
    cards: source.kind === 'mix' ? undefined : source.entries.length,
    options:
      source.kind === 'mix'
        ? source.options.map((option) => ({
            name: sources[option.source]!.name,
            share: option.weight / total,
          }))
        : [],
    promises: source.kind === 'belt' ? source.cover.map(({ aspect }) => aspect) : slot.balance,
    upgrades: upgradesOf(slot),
  };
}

/** With copies a pack, which is less than an upgrade's own chance where an earlier one can take the card first. */
function upgradesOf(slot: PlannedSlot) {
  const routes = [...slot.upgrades.keys()].flatMap((position) => routesAt(slot, position));
  return [...new Map(slot.upgrades.flat().map((upgrade) => [upgrade.name, upgrade])).values()].map(
    ({ name, boot }) => ({
      name,
      boot,
      perPack: sum(routes.filter(({ upgrade }) => upgrade?.name === name).map(({ chance }) => chance)),
    }),
  );
}

export interface Board {
  belt: string;
  /** The belts that share these cards with it. */
  others: string[];
  /** `home` is the belt that the recipe would put the card on. */
  cards: { id: string; home: string }[];
  /** Of a boot, counting copies. */
  length: number;
  cover: { aspect: string; every: number; held: number; needed: number }[];
}

function boardsOf(planning: Planning, moves: readonly Move[]): Board[] {
  const homes = splitCards(planning, undefined);
  const wanted = new Map(moves.map(({ card, belt }) => [card, belt]));
  return Object.values(planning.recipe.splits).flatMap((split) => {
    const belts = Object.keys(split.belts);
    const placed = belts
      .flatMap((home) => homes.get(home)!.map((index) => ({ index, id: planning.cards[index]!.id, home })))
      .sort((one, other) => one.index - other.index);
    const beltOf = ({ id, home }: (typeof placed)[number]) =>
      belts.find((belt) => belt === wanted.get(id)) ?? home;
    return belts.map((belt) => {
      const held = placed.filter((card) => beltOf(card) === belt);
      return {
        belt,
        others: belts.filter((other) => other !== belt),
        cards: held.map(({ id, home }) => ({ id, home })),
        ...coverageOf(
          planning,
          belt,
          held.map(({ index }) => index),
        ),
      };
    });
  });
}

function coverageOf(planning: Planning, belt: string, cards: number[]): Pick<Board, 'length' | 'cover'> {
  const source = planning.recipe.sources[belt]!;
  if (source.kind !== 'belt') return { length: cards.length, cover: [] };
  const entries = entriesOf(planning, belt, source, cards);
  const length = sum(entries.map(({ copies }) => copies));
  const cover = Object.entries(source.cover ?? {}).map(([aspect, every]) => ({
    aspect,
    every,
    held: sum(entries.map(({ card, copies }) => (hasAspect(planning.cards[card]!, aspect) ? copies : 0))),
    needed: Math.ceil(length / every),
  }));
  return { length, cover };
}

/** Undefined while every card is where the recipe puts it. */
function assignmentOfBoards(boards: readonly Board[]): Assignment | undefined {
  if (boards.every(({ belt, cards }) => cards.every(({ home }) => home === belt))) return undefined;
  return {
    version: 1,
    belts: Object.fromEntries(boards.map(({ belt, cards }) => [belt, cards.map(({ id }) => id)])),
  };
}

/** The moves that give an assignment. It throws what the command line would say of a faulty one. */
function movesOf(planning: Planning, assignment: Assignment, recipe: string): Move[] {
  const homes = splitCards(planning, undefined);
  return [...splitCards(planning, assignment)].flatMap(([belt, cards]) => {
    const atHome = new Set(homes.get(belt));
    return cards
      .filter((card) => !atHome.has(card))
      .map((card) => ({ recipe, card: planning.cards[card]!.id, belt }));
  });
}
