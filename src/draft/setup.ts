/**
 * A draft's setup is all that is settled before the deal: lists, recipes, rules and settings. It is plain data.
 *
 *     const { setup, warnings } = setupDraft(list, { seats: 8 });
 *     const packs = dealDraft(setup, 'friday');
 */
import { CardmillError, type Problem } from '../core/errors.ts';
import { Random } from '../core/random.ts';
import { counted } from '../core/words.ts';
import type { Card, CardList } from '../packs/card.ts';
import { type Collator, createCollator } from '../packs/deal/collator.ts';
import { fullName } from '../packs/finder.ts';
import type { DealtCard, Pack } from '../packs/pack.ts';
import type { Assignment } from '../packs/plan/assignment.ts';
import { chooseRecipe, type PlanOptions, planPacks } from '../packs/plan/plan.ts';
import type { Plan } from '../packs/plan/types.ts';
import { matcher } from '../packs/recipe/filter.ts';
import { placeIn } from '../packs/recipe/parse.ts';
import type { Recipe } from '../packs/recipe/schema.ts';
import {
  type Direction,
  type DraftFormat,
  type DraftRules,
  type DraftRulesInput,
  MAX_DECK_SIZE,
  MAX_PACK_SIZE,
  MAX_PACKS,
  resolveRules,
  withDeckSize,
} from './rules.ts';
import { traitsOf } from './traits.ts';

export const DRAFT_MODES = ['booster', 'sealed', 'grid', 'winston'] as const;
export type DraftMode = (typeof DRAFT_MODES)[number];

export const MAX_SEATS = 12;
const MAX_DRAFT_CARDS = 3000;
const GRID_SIZE = 9;
const GRIDS = 18;
const WINSTON_CARDS = 90;

const SEATS: Record<DraftMode, { least: number; most: number; usual: number }> = {
  booster: { least: 2, most: MAX_SEATS, usual: 8 },
  sealed: { least: 1, most: MAX_SEATS, usual: 8 },
  grid: { least: 2, most: 2, usual: 2 },
  winston: { least: 2, most: 2, usual: 2 },
};

/** A list with the recipe that makes packs of it. Each source is one run of its own belts. */
export interface PackSource {
  cards: Card[];
  set?: string | undefined;
  /** Written out in full, so that a later change to a built-in recipe can't change this draft. */
  recipe: Recipe;
  assignment?: Assignment | undefined;
}

/** One pack for each seat. Grid and Winston open the rounds' sources in turn, until they have enough cards. */
export interface DraftRound {
  /** An index into `sources`. */
  source: number;
  pass: Direction;
  /** For each pick from a pack; the last entry repeats. */
  take: number[];
  burn: number[];
}

export interface DraftSetup {
  mode: DraftMode;
  seats: number;
  rules: DraftRules;
  rounds: DraftRound[];
  sources: PackSource[];
  ratings?: Record<string, number> | undefined;
}

/** One physical card of a draft. */
export interface DraftCard {
  /** Tells it from every other card of its draft, copies too. */
  key: number;
  id: string;
  name: string;
  /** Absent for Normal. */
  variant?: string;
  /** An index into the card's `printings`; absent for the first. */
  printing?: number;
}

export interface DraftOptions extends PlanOptions {
  /** Booster by default. */
  mode?: DraftMode | undefined;
  /** 8 by default, and always 2 in Grid and Winston. */
  seats?: number | undefined;
  /** In place of the rules that go with the recipe. */
  rules?: DraftRulesInput | undefined;
  /** Packs for each seat. This and the next three change the rules. */
  packs?: number | undefined;
  take?: number | undefined;
  burn?: number | undefined;
  deckSize?: number | undefined;
  /** Another list or recipe for the first round, the second and so on. Leave an entry out for the main ones. */
  rounds?: readonly ((PlanOptions & { list?: CardList | undefined }) | undefined)[] | undefined;
  /** By card id, as `parseRatings` gives them. */
  ratings?: Record<string, number> | undefined;
}

const plans = new WeakMap<PackSource, Plan>();
const formats = new WeakMap<DraftSetup, DraftFormat>();

/** Applies the recipes and the rules to the lists. A draft that can't be dealt is refused here. */
export function setupDraft(
  list: CardList,
  options: DraftOptions = {},
): { setup: DraftSetup; warnings: Problem[] } {
  const { mode = 'booster', ratings } = options;
  if (!DRAFT_MODES.includes(mode))
    throw badOption(`there is no mode "${mode}"`, `Give ${DRAFT_MODES.join(', ')}`);
  const seats =
    within(options.seats, `seats in a ${mode} draft`, SEATS[mode].least, SEATS[mode].most) ??
    SEATS[mode].usual;
  const sources: PackSource[] = [];
  const warnings: Problem[] = [];
  const sourceAt = (from: CardList, how: PlanOptions) => {
    const source = sourceOf(from, how);
    const text = JSON.stringify(source);
    const known = sources.findIndex((other) => JSON.stringify(other) === text);
    if (known >= 0) return known;
    warnings.push(...plans.get(source)!.warnings);
    return sources.push(source) - 1;
  };

  const rules = rulesFor(list, options);
  const count =
    within(options.packs, 'packs for each seat', 1, MAX_PACKS) ??
    (mode === 'sealed' ? rules.sealedPacks : rules.packs);
  if ((options.rounds?.length ?? 0) > count) {
    throw badOption(
      `a list or recipe is given for round ${options.rounds!.length} of ${count}`,
      'Give more packs',
    );
  }
  const take = within(options.take, 'cards taken at a pick', 1, MAX_PACK_SIZE);
  const burn = within(options.burn, 'cards burned at a pick', 0, MAX_PACK_SIZE);
  let main: number | undefined;
  const rounds = Array.from({ length: count }, (_, at): DraftRound => {
    const own = options.rounds?.[at];
    const written = rules.rounds[at % rules.rounds.length]!;
    if (!own) main ??= sourceAt(list, options);
    return {
      source: own ? sourceAt(own.list ?? list, own) : main!,
      pass: written.pass ?? (at % 2 === 0 ? 'left' : 'right'),
      take: [take ?? written.take ?? 1].flat(),
      burn: [burn ?? written.burn ?? 0].flat(),
    };
  });
  const setup: DraftSetup = { mode, seats, rules, rounds, sources, ...(ratings && { ratings }) };
  warnings.push(...warnOfSmallPools(setup, dealDraft(setup, 'trial')));
  return { setup, warnings };
}

const badOption = (message: string, cure: string) => new CardmillError({ code: 'bad-option', message, cure });

function within(value: number | undefined, what: string, least: number, most: number): number | undefined {
  if (value === undefined || (Number.isInteger(value) && value >= least && value <= most)) return value;
  throw badOption(
    `there can't be ${value} ${what}`,
    `Give ${least === most ? least : `from ${least} to ${most}`}`,
  );
}

function rulesFor(list: CardList, options: DraftOptions): DraftRules {
  const recipe = chooseRecipe(list, options);
  // Another recipe for a file that brings its own doesn't change which game the cards are from.
  const written = recipe.draft ?? list.recipe?.draft;
  const rules =
    options.rules === undefined
      ? resolveRules(list.cards, written, (path) => placeIn(recipe, ['draft', ...path]))
      : resolveRules(list.cards, options.rules);
  const size = within(options.deckSize, 'cards in a deck', 1, MAX_DECK_SIZE);
  return size === undefined ? rules : withDeckSize(rules, size);
}

function sourceOf(list: CardList, { recipe, near, assignment }: PlanOptions): PackSource {
  const how = { recipe, near, assignment };
  const source = {
    cards: list.cards,
    ...(list.set && { set: list.set }),
    recipe: chooseRecipe(list, how),
    ...(assignment && { assignment }),
  };
  plans.set(source, planPacks(list, how));
  return source;
}

function planOf(source: PackSource): Plan {
  const { cards, set, recipe, assignment } = source;
  if (!plans.has(source)) plans.set(source, planPacks({ cards, set, warnings: [] }, { recipe, assignment }));
  return plans.get(source)!;
}

function warnOfSmallPools(setup: DraftSetup, packs: DraftCard[][]): Problem[] {
  const { size, lands } = setup.rules.deck;
  const { byId } = traitsOf(formatOf(setup));
  const [take, burn] = [setup.rounds[0]!.take.at(-1)!, setup.rounds[0]!.burn.at(-1)!];
  const taken = { booster: take / (take + burn), sealed: 1, grid: 0.6, winston: 1 }[setup.mode];
  const spells = packs.flat().filter(({ id }) => byId.get(id)!.kind === 'spell').length;
  const each = Math.round((spells * taken) / setup.seats);
  if (each >= size - (lands?.count ?? 0)) return [];
  const message = `each seat will get about ${counted(each, 'card')}, which is few for a deck of ${size}`;
  return [{ code: 'small-pool', message, cure: 'Give each seat more packs, or set a smaller deck size' }];
}

/** The rules and the cards of all the setup's lists, for bots and deck builders. */
export function formatOf(setup: DraftSetup): DraftFormat {
  if (formats.has(setup)) return formats.get(setup)!;
  const byId = new Map<string, Card>();
  for (const card of setup.sources.flatMap(({ cards }) => cards)) {
    const known = byId.get(card.id) ?? card;
    if (known.name !== card.name) {
      const message = `two of the lists give the id ${card.id} to different cards, ${fullName(known)} and ${fullName(card)}`;
      throw new CardmillError({
        code: 'shared-id',
        message,
        cure: 'Give each list a set column with its own code',
      });
    }
    byId.set(card.id, known);
  }
  const format = { rules: setup.rules, cards: [...byId.values()], ratings: setup.ratings };
  formats.set(setup, format);
  return format;
}

/**
 * The cards of one draft. For booster and sealed they are the packs, round by round and seat by seat, in the order
 * that one run of the belts deals them. For Grid they are the grids, and for Winston one stack.
 */
export function dealDraft(setup: DraftSetup, seed: string, run = 1): DraftCard[][] {
  const { mode, seats, rounds } = setup;
  const collators = setup.sources.map((source, at) =>
    createCollator(planOf(source), { seed: at === 0 ? seed : `${seed}/${at}`, run }),
  );
  let key = 0;
  const number = (cards: DealtCard[]) => cards.map((card) => draftCard(card, key++));
  if (mode === 'grid' || mode === 'winston') {
    const size = mode === 'grid' ? GRIDS * GRID_SIZE : WINSTON_CARDS;
    const opened = Random.fromSeed(seed, run, 'shuffle').shuffle(openEnough(setup, collators, size));
    const stack = number(opened.slice(0, size));
    if (mode === 'winston') return [stack];
    return Array.from({ length: GRIDS }, (_, at) => stack.slice(at * GRID_SIZE, (at + 1) * GRID_SIZE));
  }
  return rounds.flatMap((_, round) =>
    Array.from({ length: seats }, () => {
      const { cards } = open(setup, collators, round);
      if (cards.length <= MAX_PACK_SIZE && key + cards.length <= MAX_DRAFT_CARDS) return number(cards);
      throw new CardmillError({
        code: 'too-large',
        message: `a draft may have ${MAX_PACK_SIZE} cards in a pack, and ${counted(MAX_DRAFT_CARDS, 'card')} in all`,
        cure: 'Use smaller packs, or fewer',
      });
    }),
  );
}

function draftCard({ id, name, variant, card, printing }: DealtCard, key: number): DraftCard {
  const drafted: DraftCard = { key, id, name };
  if (variant !== 'Normal') drafted.variant = variant;
  const at = card.printings.indexOf(printing);
  if (at > 0) drafted.printing = at;
  return drafted;
}

function open({ mode, seats, rounds }: DraftSetup, collators: Collator[], round: number): Pack {
  try {
    return collators[rounds[round]!.source]!.nextInRound(round + 1);
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'ran-out')) throw error;
    const isStack = mode === 'grid' || mode === 'winston';
    const needed = isStack
      ? `a ${mode} draft`
      : `${counted(seats, 'seat')} with ${counted(rounds.length, 'pack')} each`;
    throw new CardmillError({
      code: 'too-few-cards',
      message: `the list has too few cards for ${needed}: ${error.problems[0]!.message}`,
      cure: isStack ? 'Add cards to the list' : 'Use fewer seats or fewer packs, or add cards',
    });
  }
}

/** Opens whole packs until there are enough cards, not counting those that everyone gets for free. */
function openEnough(setup: DraftSetup, collators: Collator[], size: number): DealtCard[] {
  const { rules, rounds } = setup;
  const { byId } = traitsOf(formatOf(setup));
  const isSetAside = rules.setAside && matcher(rules.setAside);
  const opened: DealtCard[] = [];
  for (let pack = 0; opened.length < size; pack++) {
    if (pack === 10 * size) {
      const message = 'these packs hold hardly any card that is drafted';
      throw new CardmillError({ code: 'too-few-cards', message, cure: 'Choose another recipe' });
    }
    const { cards } = open(setup, collators, pack % rounds.length);
    opened.push(...cards.filter(({ id, card }) => byId.get(id)!.kind !== 'basic' && !isSetAside?.(card)));
  }
  return opened;
}
