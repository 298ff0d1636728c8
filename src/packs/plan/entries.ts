/** Which cards a source holds, and how many of each. */

import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText, counted } from '../../core/words.ts';
import type { Card } from '../card.ts';
import { matcher } from '../recipe/filter.ts';
import type { Selection, Source } from '../recipe/source-schema.ts';
import { fullName } from './finder.ts';
import type { Path, Planning } from './planning.ts';
import type { Entry } from './types.ts';
import { wholeWeights } from './weights.ts';

/** The most cards in a boot, a cube or a print run. */
export const MOST_COPIES = 1_000_000;

type Holder = Exclude<Source, { kind: 'mix' }>;
interface Chosen {
  card: number;
  copies?: number | undefined;
  variant?: string | undefined;
}

/** Indexes of the available cards that a group or filter picks. */
export function selectCards(
  planning: Planning,
  selection: Exclude<Selection, unknown[]>,
  path: Path,
): number[] {
  const filter =
    typeof selection === 'string'
      ? planning.named('group', selection, planning.recipe.groups, path)
      : selection;
  const fits = matcher(filter);
  return [...planning.cards.keys()].filter((card) => fits(planning.cards[card]!));
}

const positions = new WeakMap<Planning, Map<Card, number>>();

/** A card's index among the available ones; undefined when it isn't available. */
export function indexOfCard(planning: Planning, card: Card): number | undefined {
  if (!positions.has(planning))
    positions.set(planning, new Map(planning.cards.map((each, at) => [each, at])));
  return positions.get(planning)!.get(card);
}

function listedCards(planning: Planning, listed: Extract<Selection, unknown[]>, path: Path): Chosen[] {
  return listed.flatMap((item, at) => {
    const { card: reference, ...rest } = typeof item === 'object' ? item : { card: item };
    const found = planning.finder.find(String(reference));
    if (found.length === 0) {
      const cure = suggest(String(reference), planning.list.cards.slice(0, 5000).map(fullName));
      throw planning.error([...path, at], {
        code: 'unknown-card',
        message: `the list has no card "${reference}"`,
        cure,
      });
    }
    if (found.length > 1) {
      const cure = `Use its id: ${found
        .slice(0, 5)
        .map((card) => card.id)
        .join(' or ')}`;
      const message = `${found.length} different cards are "${reference}"`;
      throw planning.error([...path, at], { code: 'ambiguous-card', message, cure });
    }
    const card = indexOfCard(planning, found[0]!);
    return card === undefined ? [] : [{ card, ...rest }];
  });
}

function copiesRule(source: Holder): (card: Card) => number {
  if (source.kind === 'distance') return () => 1;
  const copies = 'copies' in source ? source.copies : undefined;
  if (typeof copies === 'number') return () => copies;
  const rules = (copies ?? []).map((rule) => ({ fits: matcher(rule.where), copies: rule.copies }));
  const inOrder = (source.kind === 'run' || source.kind === 'fixed') && Array.isArray(source.cards);
  return (card) => rules.find(({ fits }) => fits(card))?.copies ?? (inOrder ? 1 : (card.count ?? 1));
}

/** `assigned` is given for a belt whose cards come from a split. */
export function entriesOf(planning: Planning, name: string, source: Holder, assigned?: number[]): Entry[] {
  const path = ['sources', name, 'cards'];
  const chosen: Chosen[] = Array.isArray(source.cards)
    ? listedCards(planning, source.cards, path)
    : (assigned ?? selectCards(planning, source.cards ?? {}, path)).map((card) => ({ card }));
  const copiesOf = copiesRule(source);
  const entries: Entry[] = [];
  for (const { card, copies = copiesOf(planning.cards[card]!), variant = source.variant } of chosen) {
    if (copies > 0) entries.push(variant === undefined ? { card, copies } : { card, copies, variant });
  }

  if (source.kind !== 'sheet') checkPrintCounts(planning, name, entries);
  if (source.kind === 'run' || source.kind === 'fixed') {
    return entries.flatMap((entry) => new Array<Entry>(entry.copies).fill({ ...entry, copies: 1 }));
  }
  const merged = Array.isArray(source.cards) ? mergeRepeats(entries) : entries;
  if (source.kind !== 'sheet') return merged;
  return wholeWeights(merged.map((entry) => entry.copies)).map((copies, at) => ({ ...merged[at]!, copies }));
}

function checkPrintCounts(planning: Planning, name: string, entries: Entry[]): void {
  const path = ['sources', name, 'copies'];
  const fraction = entries.find((entry) => !Number.isInteger(entry.copies));
  if (fraction) {
    const message = `"${name}" prints ${planning.cards[fraction.card]!.name} ${fraction.copies} times`;
    throw planning.error(path, { code: 'bad-count', message, cure: 'Use whole numbers, or a sheet' });
  }
  const total = sum(entries.map((entry) => entry.copies));
  if (total > MOST_COPIES) {
    const message = `"${name}" would hold ${counted(total, 'card')}, past the limit of ${counted(MOST_COPIES, 'card')}`;
    const cure = 'Lower the print counts, use a sheet, or let a mix choose between smaller belts';
    throw planning.error(path, { code: 'too-large', message, cure });
  }
}

/** One entry for each card and variant, in the list's order rather than the order they were written in. */
function mergeRepeats(entries: Entry[]): Entry[] {
  const variant = (entry: Entry) => entry.variant ?? '';
  entries.sort((one, other) => one.card - other.card || compareText(variant(one), variant(other)));
  const merged: Entry[] = [];
  for (const entry of entries) {
    const last = merged.at(-1);
    if (last?.card === entry.card && last.variant === entry.variant) last.copies += entry.copies;
    else merged.push(entry);
  }
  return merged;
}
