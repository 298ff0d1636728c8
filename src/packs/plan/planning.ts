/** What the steps of planning share: the indexed list, messages that point into the recipe, size limits and whole weights. */

import { CardmillError, type Problem } from '../../core/errors.ts';
import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText, counted } from '../../core/words.ts';
import type { Card, CardList } from '../card.ts';
import { CardFinder } from '../finder.ts';
import { numberOf } from '../recipe/filter.ts';
import { placeIn } from '../recipe/parse.ts';
import type { Recipe } from '../recipe/schema.ts';

export type Path = readonly (string | number)[];
type Issue = Pick<Problem, 'code' | 'message' | 'cure'>;

/** A list's available cards, in order of id, with look-ups that are built on first use. Plans of one list can share it. */
export class ListIndex {
  readonly cards: Card[];
  readonly finder: CardFinder;
  private indexes: Map<Card, number> | undefined;
  private cardNumbers: Float64Array | undefined;

  constructor(list: CardList) {
    // Sorted here too, for lists that a program put together in another order.
    const all = list.cards.toSorted((one, other) => compareText(one.id, other.id));
    this.cards = all.filter((card) => card.available !== false);
    this.finder = new CardFinder(all);
  }

  /** Undefined when the card isn't available. */
  indexOf(card: Card): number | undefined {
    this.indexes ??= new Map(this.cards.map((each, at) => [each, at]));
    return this.indexes.get(card);
  }

  /** By card; NaN for one that has no number. */
  get numbers(): Float64Array {
    this.cardNumbers ??= Float64Array.from(this.cards, numberOf);
    return this.cardNumbers;
  }
}

/** What every step of planning needs: the inputs, and a way to speak of a place in the recipe. */
export class Planning {
  readonly recipe: Recipe;
  readonly list: CardList;
  /** The available cards, which entries index. */
  readonly cards: Card[];
  readonly index: ListIndex;
  readonly warnings: Problem[];
  /** Optional sources that turned out to have no cards. */
  readonly emptySources: string[] = [];

  constructor(list: CardList, recipe: Recipe, index = new ListIndex(list)) {
    this.recipe = recipe;
    this.list = list;
    this.cards = index.cards;
    this.index = index;
    this.warnings = [...list.warnings];
  }

  error(path: Path, issue: Issue): CardmillError {
    return new CardmillError(this.problem(path, issue));
  }

  warn(path: Path, issue: Issue): void {
    const problem = this.problem(path, issue);
    if (!this.warnings.some(({ message, line }) => message === problem.message && line === problem.line))
      this.warnings.push(problem);
  }

  /** A warning where the recipe asks for best effort, and otherwise an error. */
  refuseUnless(bestEffort: boolean | undefined, path: Path, issue: Issue, outcome: string): void {
    if (!bestEffort) throw this.error(path, issue);
    this.warn(path, { ...issue, cure: outcome });
  }

  /** What a name in the recipe refers to. */
  named<T>(kind: string, name: string, among: Record<string, T>, path: Path): T {
    if (Object.hasOwn(among, name)) return among[name]!;
    const cure = suggest(name, Object.keys(among));
    throw this.error(path, { code: `unknown-${kind}`, message: `there is no ${kind} "${name}"`, cure });
  }

  private problem(path: Path, issue: Issue): Problem {
    const { file = this.list.file, line } = placeIn(this.recipe, path);
    const { recipe, sourceLines = {} } = this.list;
    const isListsOwn =
      path[0] === 'sources' && recipe?.name === this.recipe.name && Object.hasOwn(sourceLines, path[1]!);
    return { ...issue, file, line: isListsOwn ? sourceLines[path[1]!] : line };
  }
}

/** A map's entries by name, so that the order in which a recipe is written changes nothing. */
export function byName<T>(map: Record<string, T>): [string, T][] {
  return Object.entries(map).sort(([one], [other]) => compareText(one, other));
}

/** Sizes that no real booster comes near, and past which planning or dealing would seem to hang. */
const LIMITS = {
  upgrades: [100, 'upgrade', 'the recipe has', 'Let a mix choose among them'],
  roundWeights: [1_000_000, 'weight', 'its rounds times its layouts come to', 'Use fewer of either'],
  positions: [200_000, 'card', 'its layouts together hold', 'Use fewer layouts, and let a mix vary a slot'],
  held: [5_000_000, 'card', 'its sources together hold', 'Lower the print counts, or use fewer sources'],
  beltWork: [
    20_000_000,
    'step',
    "a boot's cards times its spacing and cover runs come to",
    'Lower the print counts or the spacing',
  ],
} as const;

export function checkSize(planning: Planning, limit: keyof typeof LIMITS, size: number, path: Path): void {
  const [max, noun, cause, cure] = LIMITS[limit];
  if (size <= max) return;
  const message = `${cause} more than the limit of ${counted(max, noun)}`;
  throw planning.error(path, { code: 'too-large', message, cure });
}

/** Leaves room to multiply a total by a pack's size and still count exactly. */
const MAX_TOTAL_WEIGHT = 2 ** 42;
const MAX_DECIMALS = 9;

/** Whole numbers in the same ratio: 78, 17 and 0.3 become 780, 170 and 3. Whole weights stay as they are. */
export function wholeWeights(weights: readonly number[]): number[] {
  const total = sum(weights);
  const isWhole = (value: number) => value === 0 || Math.abs(value - Math.round(value)) < value * 1e-12;
  for (let decimals = 0, scale = 1; decimals <= MAX_DECIMALS; decimals++, scale *= 10) {
    if (total * scale > MAX_TOTAL_WEIGHT) break;
    if (weights.every((weight) => isWhole(weight * scale)))
      return weights.map((weight) => Math.round(weight * scale));
  }
  return weights.map((weight) => Math.ceil((weight / total) * MAX_TOTAL_WEIGHT));
}
