/** Plans a recipe's sources: which cards each one holds, how many copies of each, and its rules. */
import { sum } from '../../core/stats.ts';
import { suggest } from '../../core/suggest.ts';
import { compareText, counted } from '../../core/words.ts';
import type { Card } from '../card.ts';
import { spacingWindow } from '../deal/belt-rules.ts';
import { fullName } from '../finder.ts';
import { matcher } from '../recipe/filter.ts';
import type { Selection, Source } from '../recipe/schema.ts';
import { byName, checkSize, type Path, type Planning, wholeWeights } from './planning.ts';
import type { CardSource, Entry, MixSource, PlannedSource } from './types.ts';

const MAX_MIX_DEPTH = 16;

/** Plans each source when a slot first reaches it. A mix always comes after its options. */
export class SourcePlanner {
  readonly sources: PlannedSource[] = [];
  private readonly planning: Planning;
  private readonly shared: Map<string, number[]>;
  private readonly indexes = new Map<string, number | undefined>();
  private readonly inProgress: string[] = [];
  private held = 0;

  constructor(planning: Planning, shared: Map<string, number[]>) {
    this.planning = planning;
    this.shared = shared;
  }

  /** The source's index. Undefined when it is optional and has no cards. */
  reach(name: string, from: Path): number | undefined {
    if (this.indexes.has(name)) return this.indexes.get(name);
    const source = this.planning.named('source', name, this.planning.recipe.sources, from);
    if (this.inProgress.includes(name) || this.inProgress.length === MAX_MIX_DEPTH) {
      const message = `mixes lead round in a circle, or deeper than ${MAX_MIX_DEPTH}: ${[...this.inProgress, name].join(' → ')}`;
      throw this.planning.error(from, {
        code: 'bad-mix',
        message,
        cure: 'Make them end in sources of cards',
      });
    }
    this.inProgress.push(name);
    const planned = source.kind === 'mix' ? this.planMix(name, source) : this.planCards(name, source);
    this.inProgress.pop();
    this.indexes.set(name, planned && this.sources.push(planned) - 1);
    return this.indexes.get(name);
  }

  private planMix(name: string, { of, by, per }: Extract<Source, { kind: 'mix' }>): MixSource | undefined {
    const path = ['sources', name, 'of'];
    for (const option of Object.keys(of))
      this.planning.named('source', option, this.planning.recipe.sources, [...path, option]);
    const wanted = byName(of).filter(([, weight]) => weight > 0);
    if (wanted.length === 0) {
      const message = `mix "${name}" has no weight above zero`;
      throw this.planning.error(path, { code: 'bad-mix', message, cure: 'Give one of its sources a weight' });
    }
    const reached = wanted.flatMap(([option, weight]) => {
      const source = this.reach(option, [...path, option]);
      return source === undefined ? [] : [{ source, weight }];
    });
    const weights = wholeWeights(reached.map(({ weight }) => weight));
    if (by !== 'chance' && sum(weights) > MAX_COPIES) {
      const message = `in whole numbers, the weights of "${name}" come to more than ${counted(MAX_COPIES, 'draw')}`;
      throw this.planning.error(path, { code: 'too-large', message, cure: 'Round them, or mix by chance' });
    }
    const options = reached.map(({ source }, at) => ({ source, weight: weights[at]! }));
    return options.length > 0 ? { kind: 'mix', name, options, by, per } : undefined;
  }

  private planCards(name: string, source: CardHolder): CardSource | undefined {
    const { planning } = this;
    if (coversWholeList(source) && !this.shared.has(name) && planning.cards.length > 0) {
      this.held += planning.cards.length;
      checkSize(planning, 'held', this.held, ['sources', name]);
      return withRules(name, source, []);
    }
    const entries = entriesOf(planning, name, source, this.shared.get(name));
    this.held += source.kind === 'belt' ? sum(entries.map((entry) => entry.copies)) : entries.length;
    checkSize(planning, 'held', this.held, ['sources', name]);
    if (entries.length > 0) return withRules(name, source, entries);
    const path = ['sources', name, 'cards'];
    if (!source.optional) {
      const message = `${source.kind} "${name}" is empty: ${whyEmpty(planning, source.cards)}`;
      throw planning.error(path, {
        code: 'empty-source',
        message,
        cure: 'Use a whole list, or a recipe that suits it',
      });
    }
    planning.emptySources.push(name);
    return undefined;
  }
}

/** Such a source is left without entries until `weighByDistance`, which has a cheaper way to hold them. */
function coversWholeList(source: CardHolder): boolean {
  return source.kind === 'distance' && source.cards === undefined && source.variant === undefined;
}

function whyEmpty({ cards, list, recipe }: Planning, selection: Selection | undefined): string {
  if (cards.length === 0) return 'no card of the list is available';
  if (Array.isArray(selection)) return 'it lists no available card';
  const filter = (typeof selection === 'string' ? recipe.groups[selection] : selection) ?? {};
  const clues = (['type', 'rarity', 'set'] as const).flatMap((field) => {
    if (filter[field] === undefined) return [];
    const held = [...new Set(cards.map((card) => card[field]).filter(Boolean))].sort().slice(0, 12);
    const has = held.length > 0 ? held.join(', ') : `no "${field}" column`;
    return [`it takes ${field} ${[filter[field]].flat().join(' or ')}, and the list has ${has}`];
  });
  return `none of the ${counted(cards.length, 'card')} of ${list.file ?? 'the list'} belongs on it${clues.length > 0 ? ` (${clues.join('; ')})` : ''}`;
}

/** A belt's draw and proof, and a distance source's weights, follow once the slots are known. */
function withRules(name: string, source: CardHolder, entries: Entry[]): CardSource {
  switch (source.kind) {
    case 'belt': {
      const length = sum(entries.map((entry) => entry.copies));
      const windows = entries.map((entry) => spacingWindow(source.spacing, length, entry.copies));
      const cover = byName(source.cover ?? {}).map(([aspect, every]) => ({ aspect, every }));
      return { kind: 'belt', name, entries, windows, cover, draw: 0, proof: [] };
    }
    case 'sheet':
    case 'cube': {
      const { kind, unique, balance = [] } = source;
      return {
        kind,
        name,
        entries,
        unique,
        balance: [...new Set(balance)],
        refill: kind === 'cube' && source.refill,
      };
    }
    case 'run': {
      const run = { kind: 'run', name, entries, start: source.start, step: source.step } as const;
      if (!source.stripes) return run;
      const written = Object.entries(source.stripes.heights).filter(([, weight]) => weight > 0);
      const weights = wholeWeights(written.map(([, weight]) => weight));
      const heights = written.map(([rows], at) => ({ rows: Number(rows), weight: weights[at]! }));
      return { ...run, stripes: { columns: Math.min(source.stripes.columns, entries.length), heights } };
    }
    case 'fixed':
      return { kind: 'fixed', name, entries };
    case 'distance':
      return {
        kind: 'distance',
        name,
        entries,
        start: Number(source.start),
        radius: source.radius,
        tail: source.tail,
      };
  }
}

/** The most cards in a boot, a cube or a print run. */
export const MAX_COPIES = 1_000_000;

type CardHolder = Exclude<Source, { kind: 'mix' }>;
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

function listedCards(planning: Planning, listed: Extract<Selection, unknown[]>, path: Path): Chosen[] {
  return listed.flatMap((item, at) => {
    const { card: reference, ...rest } = typeof item === 'object' ? item : { card: item };
    const found = planning.index.finder.find(String(reference));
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
    const card = planning.index.indexOf(found[0]!);
    return card === undefined ? [] : [{ card, ...rest }];
  });
}

function copiesRule(source: CardHolder): (card: Card) => number {
  if (source.kind === 'distance') return () => 1;
  const copies = 'copies' in source ? source.copies : undefined;
  if (typeof copies === 'number') return () => copies;
  const rules = (copies ?? []).map((rule) => ({ fits: matcher(rule.where), copies: rule.copies }));
  const inOrder = (source.kind === 'run' || source.kind === 'fixed') && Array.isArray(source.cards);
  return (card) => rules.find(({ fits }) => fits(card))?.copies ?? (inOrder ? 1 : (card.count ?? 1));
}

/** `assigned` is given for a belt whose cards come from a split. */
export function entriesOf(
  planning: Planning,
  name: string,
  source: CardHolder,
  assigned?: number[],
): Entry[] {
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
  if (total > MAX_COPIES) {
    const message = `"${name}" would hold ${counted(total, 'card')}, past the limit of ${counted(MAX_COPIES, 'card')}`;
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
