/** Warnings of where a recipe and a list don't meet, though packs can be dealt all the same. */
import { groupBy } from '../../core/groups.ts';
import { suggest } from '../../core/suggest.ts';
import { counted } from '../../core/words.ts';
import { headingKey } from '../../tables/header.ts';
import { type Card, NEUTRAL, sameName } from '../card.ts';
import { columnReader, type Filter, matcher, valueKey, variantsOf } from '../recipe/filter.ts';
import { builtInRecipeInput, builtInRecipeNames } from '../recipe/parse.ts';
import type { RecipeInput } from '../recipe/schema.ts';
import { hasLazyEntries } from './distance.ts';
import { expectedDraws, variantOf } from './draws.ts';
import type { Path, Planning } from './planning.ts';
import type { Plan } from './types.ts';

const MAX_UNMATCHED_VALUES = 50;
const MAX_SUGGESTIONS_TRIED = 5000;
const MAX_RARITIES_NAMED = 12;

export function warnOfMismatches(planning: Planning, plan: Plan): void {
  warnOfUnmatchedValues(planning);
  warnOfLeftOutRarities(planning, plan);
  warnOfGaps(planning, plan);
}

/** For each key of a filter that takes words, the words that a card has. */
const FIELDS = {
  rarity: (card: Card) => [card.rarity],
  type: (card: Card) => [card.type],
  aspect: (card: Card) => [...card.aspects, NEUTRAL],
  set: (card: Card) => [card.set],
  id: (card: Card) => [card.id],
  name: (card: Card) => [card.name],
  variant: variantsOf,
};
type Field = keyof typeof FIELDS;

/** A value that a recipe compares cards with. */
interface Mention {
  field: Field | { column: string };
  value: string | number | boolean;
  path: Path;
  /** It stands under `not`. */
  negated: boolean;
}

function withPaths<Item>(given: Item | Item[] | undefined, path: Path): [Item, Path][] {
  if (Array.isArray(given)) return given.map((item, at) => [item, [...path, at]]);
  return given === undefined ? [] : [[given, path]];
}

function* mentionsInFilter(filter: Filter, path: Path, negated = false): Generator<Mention> {
  for (const field of Object.keys(FIELDS) as Field[]) {
    for (const [value, at] of withPaths(filter[field], [...path, field]))
      yield { field, value, path: at, negated };
  }
  for (const [column, values] of Object.entries(filter.columns ?? {})) {
    for (const [value, at] of withPaths(values, [...path, 'columns', column]))
      yield { field: { column }, value, path: at, negated };
  }
  for (const [inner, at] of withPaths(filter.any, [...path, 'any']))
    yield* mentionsInFilter(inner, at, negated);
  for (const [inner, at] of withPaths(filter.not, [...path, 'not']))
    yield* mentionsInFilter(inner, at, !negated);
}

/** A selection may also be a group's name or a list of cards. */
const isFilter = (selection: unknown): selection is Filter =>
  typeof selection === 'object' && selection !== null && !Array.isArray(selection);

function* mentionsIn({ groups = {}, splits = {}, sources = {} }: RecipeInput): Generator<Mention> {
  const selections: [unknown, Path][] = Object.entries(groups).map(([name, filter]) => [
    filter,
    ['groups', name],
  ]);
  for (const [name, { cards, colours }] of Object.entries(splits)) {
    selections.push([cards, ['splits', name, 'cards']]);
    for (const [value, path] of withPaths(colours, ['splits', name, 'colours']))
      yield { field: 'aspect', value, path, negated: false };
  }
  for (const [name, source] of Object.entries(sources)) {
    // A built-in recipe is read as it is written, where null removes a source of the one it extends.
    if (source === null) continue;
    if ('cards' in source) selections.push([source.cards, ['sources', name, 'cards']]);
    if ('complete' in source) selections.push([source.complete, ['sources', name, 'complete']]);
    const rules = 'copies' in source && Array.isArray(source.copies) ? source.copies : [];
    for (const [at, { where }] of rules.entries())
      selections.push([where, ['sources', name, 'copies', at, 'where']]);
  }
  for (const [selection, path] of selections)
    if (isFilter(selection)) yield* mentionsInFilter(selection, path);
}

const keyOf = ({ field, value }: Mention) => `${field} ${valueKey(value)}`;

/** Built-in recipes name what only some lists have, such as tokens. That is no misspelling, in them or in a copy. */
let builtInValues: Set<string> | undefined;

function isBuiltInValue(mention: Mention): boolean {
  builtInValues ??= new Set(
    builtInRecipeNames.flatMap((name) => [...mentionsIn(builtInRecipeInput(name))].map(keyOf)),
  );
  return builtInValues.has(keyOf(mention));
}

/** A misspelt value matches no card, and so changes the odds without breaking any rule. */
function warnOfUnmatchedValues(planning: Planning): void {
  const { cards } = planning.list;
  const known = new Map<string, Map<string, string>>();
  const valuesOf = (label: string, read: (card: Card) => (string | undefined)[]) => {
    if (!known.has(label))
      known.set(
        label,
        new Map(cards.flatMap(read).flatMap((value) => (value ? [[valueKey(value), value]] : []))),
      );
    return known.get(label)!;
  };

  let warned = 0;
  for (const mention of mentionsIn(planning.recipe)) {
    const { field, value, path } = mention;
    const isColumn = typeof field === 'object';
    const label = isColumn ? `"${field.column}"` : field;
    const read = isColumn ? columnReader(field.column) : undefined;
    const values = valuesOf(label, isColumn ? (card) => [read!(card)] : FIELDS[field]);
    if (value === '' || values.has(valueKey(value))) continue;
    // A range of costs may well run past those of the list.
    if (isColumn ? typeof value === 'number' && values.size > 0 : isBuiltInValue(mention)) continue;

    const issue = { code: 'unmatched-value', message: `no card of the list has the ${label} "${value}"` };
    if (values.size > 0) {
      const cure = suggest(String(value), [...values.values()].slice(0, MAX_SUGGESTIONS_TRIED));
      planning.warn(path, { ...issue, cure });
    } else if (isColumn) {
      const headings = new Set(cards.flatMap((card) => Object.keys(card.extra)));
      const isEmpty = [...headings].some((heading) => headingKey(heading) === headingKey(field.column));
      const message = `the list has no ${isEmpty ? 'values in its column' : 'column'} ${label}`;
      planning.warn(path, { ...issue, message, cure: isEmpty ? undefined : suggest(field.column, headings) });
    } else {
      planning.warn(path, { ...issue, cure: `The list gives no card a ${label}` });
    }
    if (++warned === MAX_UNMATCHED_VALUES) return;
  }
}

/** A rarity is left out on purpose where it stands under `not`, or its source has no weight in a mix. */
function warnOfLeftOutRarities({ list, recipe, warnings }: Planning, plan: Plan): void {
  const sources = plan.sources.filter((source) => source.kind !== 'mix');
  const isListsOwn = list.recipe !== undefined && list.recipe.name === recipe.name;
  if (isListsOwn || sources.some(hasLazyEntries)) return;

  const rarityOf = (card: Card) => valueKey(card.rarity ?? '');
  const missing = groupBy(plan.cards, rarityOf);
  for (const { entries } of sources)
    for (const { card } of entries) missing.delete(rarityOf(plan.cards[card]!));
  if (missing.size === 0) return;
  for (const { field, value, negated } of mentionsIn(recipe))
    if (field === 'rarity' && negated) missing.delete(valueKey(value));

  const options = Object.values(recipe.sources).flatMap((mix) =>
    mix.kind === 'mix' ? Object.entries(mix.of) : [],
  );
  const switchedOff = options.flatMap(([name, weight]) => {
    const source = recipe.sources[name];
    const cards = weight === 0 && source?.kind !== 'mix' ? source?.cards : undefined;
    const filter = typeof cards === 'string' ? recipe.groups[cards] : cards;
    return isFilter(filter) ? [matcher(filter)] : [];
  });
  const leftOut = [...missing.values()].filter((cards) => !switchedOff.some((fits) => cards.some(fits)));
  if (leftOut.length === 0) return;

  const named = leftOut.map(
    (cards) => `${cards[0]!.rarity ?? 'no rarity'} (${counted(cards.length, 'card')})`,
  );
  const more = named.length > MAX_RARITIES_NAMED ? ', …' : '';
  warnings.push({
    code: 'rarity-left-out',
    file: list.file,
    message: `recipe ${plan.name} never deals ${named.length > 1 ? 'these rarities' : 'this rarity'} of the list: ${named.slice(0, MAX_RARITIES_NAMED).join(', ')}${more}`,
    cure: 'To deal them, use a recipe with a source that takes them',
  });
}

/** What the recipe asks for and the list lacks, where packs can be dealt all the same. */
function warnOfGaps({ list, emptySources, warnings }: Planning, plan: Plan): void {
  if (emptySources.length > 0) {
    const message = `the list has no cards for ${emptySources.join(', ')}, so the recipe's other sources take their place`;
    warnings.push({ code: 'empty-source', file: list.file, message });
  }

  const unlisted = new Map<string, Set<number>>();
  for (const { source, slot, upgrade } of expectedDraws(plan)) {
    if (hasLazyEntries(source) && (upgrade?.variant ?? slot.variant) === 'Normal') continue;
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
