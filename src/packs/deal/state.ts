import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { Random, type RandomState } from '../../core/random.ts';
import { checkDocument, documentOf } from '../../tables/document.ts';
import type { Plan, PlannedSource } from '../plan/types.ts';
import { Line } from './line.ts';

/** Where a run stands, as JSON. Whoever holds it can foresee the packs to come. */
export interface CollatorState {
  version: 1;
  /** Ties the state to the cards and rules of the sources that it describes. */
  fingerprint: string;
  seed: string;
  run: number;
  /** Packs dealt so far. */
  dealt: number;
  random: RandomState;
  sources: { name: string; state: number[][] }[];
}

const word = z.int32();
const stateSchema = z.object({
  version: z.literal(1, 'must be 1, the collator state that this cardmill reads'),
  fingerprint: z.string(),
  seed: z.string(),
  run: z.int().min(0),
  dealt: z.int().min(0),
  random: z.tuple([word, word, word, word]),
  sources: z.array(z.object({ name: z.string(), state: z.array(z.array(z.int().min(0))) })),
});

const fingerprints = new WeakMap<Plan, string>();

/** Only what gives saved numbers their meaning counts, so a run can go on after a rate or a name is edited. */
function essenceOf(source: PlannedSource, plan: Plan): unknown[] {
  if (source.kind === 'mix') {
    const options = source.options.map((option) => [plan.sources[option.source]!.name, option.weight]);
    return source.by === 'chance' ? [] : [source.name, source.by, options];
  }
  if (source.kind !== 'belt' && source.kind !== 'cube' && source.kind !== 'run') return [];
  const entries = source.entries.map(({ card, copies }) => [plan.cards[card]!.id, copies]);
  const rules = source.kind === 'belt' ? [source.draw, source.windows, source.cover.map(Object.values)] : [];
  return [source.name, source.kind, entries, ...rules];
}

function fingerprintOf(plan: Plan): string {
  if (!fingerprints.has(plan)) {
    const essence = plan.sources.flatMap((source) => essenceOf(source, plan));
    const hash = Random.fromSeed(JSON.stringify(essence));
    fingerprints.set(plan, `${hash.uint32().toString(16)}-${hash.uint32().toString(16)}`);
  }
  return fingerprints.get(plan)!;
}

export type Progress = Pick<CollatorState, 'seed' | 'run' | 'dealt'>;

export function saveLine(plan: Plan, line: Line, progress: Progress): CollatorState {
  const sources = plan.sources.flatMap(({ name }, source) => {
    const state = line.started[source]?.save?.();
    return state ? [{ name, state }] : [];
  });
  return { version: 1, fingerprint: fingerprintOf(plan), ...progress, random: line.random.save(), sources };
}

export function restoreLine(plan: Plan, saved: unknown): Progress & { line: Line } {
  const { fingerprint, random, sources, ...progress } = checkDocument(documentOf(saved), stateSchema);
  if (fingerprint !== fingerprintOf(plan)) {
    throw new CardmillError({
      code: 'state-mismatch',
      message: 'the saved state was made with other cards or another recipe',
      cure: 'Resume it with the same list, recipe and assignment, or start a new run',
    });
  }
  const line = new Line(plan, new Random(random));
  for (const { name, state } of sources) {
    const source = plan.sources.findIndex((candidate) => candidate.name === name);
    if (source >= 0 && line.start(source).restore?.(state)) continue;
    const message = `the saved state of "${name}" is damaged`;
    throw new CardmillError({
      code: 'state-damaged',
      message,
      cure: 'Use an unedited copy, or start a new run',
    });
  }
  // Starting a source may have drawn from the random state.
  line.random.restore(random);
  return { ...progress, line };
}
