import { CardmillError, type Problem } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText } from '../../core/words.ts';
import type { Card, CardList } from '../card.ts';
import { placeIn } from '../recipe/parse.ts';
import type { Recipe } from '../recipe/schema.ts';
import { CardFinder } from './finder.ts';

export type Path = readonly (string | number)[];
type Remark = Pick<Problem, 'code' | 'message' | 'cure'>;

/** What every step of planning needs: the inputs, and a way to speak of a place in the recipe. */
export class Planning {
  readonly recipe: Recipe;
  readonly list: CardList;
  /** The available cards, which entries index. */
  readonly cards: Card[];
  readonly finder: CardFinder;
  readonly warnings: Problem[];
  /** Optional sources that turned out to have no cards. */
  readonly emptySources: string[] = [];

  constructor(list: CardList, recipe: Recipe) {
    this.recipe = recipe;
    this.list = list;
    // Sorted here too, for lists that a program put together in another order.
    const all = list.cards.toSorted((one, other) => compareText(one.id, other.id));
    this.cards = all.filter((card) => card.available !== false);
    this.finder = new CardFinder(all);
    this.warnings = [...list.warnings];
  }

  error(path: Path, remark: Remark): CardmillError {
    return new CardmillError(this.problem(path, remark));
  }

  warn(path: Path, remark: Remark): void {
    if (this.warnings.every(({ message }) => message !== remark.message))
      this.warnings.push(this.problem(path, remark));
  }

  /** What a name in the recipe refers to. */
  named<T>(kind: string, name: string, among: Record<string, T>, path: Path): T {
    if (Object.hasOwn(among, name)) return among[name]!;
    const cure = suggest(name, Object.keys(among));
    throw this.error(path, { code: `unknown-${kind}`, message: `there is no ${kind} "${name}"`, cure });
  }

  private problem(path: Path, remark: Remark): Problem {
    const { file = this.list.file, line } = placeIn(this.recipe, path);
    const { recipe, sourceLines = {} } = this.list;
    const isListsOwn =
      path[0] === 'sources' && recipe?.name === this.recipe.name && Object.hasOwn(sourceLines, path[1]!);
    return { ...remark, file, line: isListsOwn ? sourceLines[path[1]!] : line };
  }
}

/** A map's entries by name, so that the order in which a recipe is written changes nothing. */
export function byName<T>(map: Record<string, T>): [string, T][] {
  return Object.entries(map).sort(([one], [other]) => compareText(one, other));
}
