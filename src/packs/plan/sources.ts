import { sum } from '../../core/stats.ts';
import { counted } from '../../core/words.ts';
import { spacingWindow } from '../belt/rules.ts';
import type { Selection, Source } from '../recipe/source-schema.ts';
import { entriesOf, MOST_COPIES } from './entries.ts';
import { checkSize } from './limits.ts';
import { byName, type Path, type Planning } from './planning.ts';
import type { CardSource, Entry, MixSource, PlannedSource } from './types.ts';
import { wholeWeights } from './weights.ts';

const DEEPEST_MIX = 16;

/** Plans each source when a slot first reaches it. A mix always comes after its options. */
export class SourcePlanner {
  readonly sources: PlannedSource[] = [];
  private readonly planning: Planning;
  private readonly shared: Map<string, number[]>;
  private readonly indexes = new Map<string, number | undefined>();
  private readonly underWay: string[] = [];
  private held = 0;

  constructor(planning: Planning, shared: Map<string, number[]>) {
    this.planning = planning;
    this.shared = shared;
  }

  /** The source's index. Undefined when it is optional and has no cards. */
  reach(name: string, from: Path): number | undefined {
    if (this.indexes.has(name)) return this.indexes.get(name);
    const source = this.planning.named('source', name, this.planning.recipe.sources, from);
    if (this.underWay.includes(name) || this.underWay.length === DEEPEST_MIX) {
      const message = `mixes lead round in a circle, or deeper than ${DEEPEST_MIX}: ${[...this.underWay, name].join(' → ')}`;
      throw this.planning.error(from, {
        code: 'bad-mix',
        message,
        cure: 'Make them end in sources of cards',
      });
    }
    this.underWay.push(name);
    const planned = source.kind === 'mix' ? this.planMix(name, source) : this.planCards(name, source);
    this.underWay.pop();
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
    if (by !== 'chance' && sum(weights) > MOST_COPIES) {
      const message = `in whole numbers, the weights of "${name}" come to more than ${counted(MOST_COPIES, 'draw')}`;
      throw this.planning.error(path, { code: 'too-large', message, cure: 'Round them, or mix by chance' });
    }
    const options = reached.map(({ source }, at) => ({ source, weight: weights[at]! }));
    return options.length > 0 ? { kind: 'mix', name, options, by, per } : undefined;
  }

  private planCards(name: string, source: Exclude<Source, { kind: 'mix' }>): CardSource | undefined {
    const { planning } = this;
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
function withRules(name: string, source: Exclude<Source, { kind: 'mix' }>, entries: Entry[]): CardSource {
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
      return { ...run, stripes: { columns: source.stripes.columns, heights } };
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
