/**
 * A collator deals the packs of one run, and can be saved and resumed.
 *
 *     const collator = createCollator(plan, { seed: 'friday' });
 *     collator.take(24);
 *     createCollator(plan, { state: collator.save() }).next(); // pack 25
 */

import * as z from 'zod';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { freshSeed, Random, type RandomState } from '../../core/random.ts';
import { checkDocument, documentOf } from '../../tables/document.ts';
import type { CardList } from '../card.ts';
import type { Pack } from '../pack.ts';
import { roundOf, shuffledChoicesOf } from '../plan/draws.ts';
import { type PlanOptions, planPacks } from '../plan/plan.ts';
import type { Plan, PlannedSource } from '../plan/types.ts';
import type { Resumable } from './dealers.ts';
import { PackRun } from './pack-run.ts';

export interface CollatorOptions extends PlanOptions {
  /** Any text. Without one, a seed is chosen; read it from the collator. */
  seed?: string | number | undefined;
  /** Runs of one seed are independent, each on fresh belts. A whole number; 1 if absent. */
  run?: number | undefined;
  /** Goes on from `save()`, in place of `seed` and `run`. */
  state?: CollatorState | undefined;
}

/** Deals the packs of one run. */
export interface Collator {
  readonly plan: Plan;
  readonly seed: string;
  readonly warnings: readonly Problem[];
  next(): Pack;
  /** The next pack, with the layout of this round instead of its own. Rounds count from 1, and repeat. */
  nextInRound(round: number): Pack;
  take(count: number): Pack[];
  save(): CollatorState;
}

/** Planning is the costly step: for many runs, call `planPacks` once and pass the plan. */
export function createCollator(from: CardList | Plan, options: CollatorOptions = {}): Collator {
  const plan = planOf(from, options);
  const start = options.state ? restoreRun(plan, options.state) : startRun(plan, options);
  const { packRun, seed, run } = start;
  let dealt = start.dealt;
  let stoppedBy: CardmillError | undefined;

  const hasRounds = plan.rounds.length > 1;
  const next = () => deal(hasRounds ? roundOf(plan, dealt + 1) : 0);

  function nextInRound(round: number): Pack {
    if (Number.isSafeInteger(round) && round >= 1) return deal((round - 1) % plan.rounds.length);
    throw new CardmillError({
      code: 'bad-option',
      message: `there is no round ${round}`,
      cure: 'Count from 1',
    });
  }

  function deal(round: number): Pack {
    // A pack that a cube could not fill has used up other cards, so the run ends there for good.
    if (stoppedBy) throw stoppedBy;
    try {
      const pack = packRun.deal(run, dealt + 1, round);
      dealt++;
      return pack;
    } catch (error) {
      if (!(error instanceof CardmillError)) throw error;
      const problem = error.problems[0]!;
      stoppedBy = new CardmillError({
        ...problem,
        message: `pack ${dealt + 1} can't be dealt: ${problem.message}`,
      });
      throw stoppedBy;
    }
  }

  return {
    plan,
    seed,
    warnings: plan.warnings,
    next,
    nextInRound,
    take: (count) => Array.from({ length: count }, next),
    save: () => saveRun(plan, packRun, { seed, run, dealt }),
  };
}

function planOf(from: CardList | Plan, options: PlanOptions): Plan {
  if (!('layouts' in from)) return planPacks(from, options);
  if ((options.recipe ?? options.near ?? options.assignment ?? options.seats) === undefined) return from;
  throw new CardmillError({
    code: 'two-recipes',
    message: 'a plan already has its recipe and assignment',
    cure: 'Give "recipe", "near", "assignment" and "seats" to planPacks, or pass the list in place of the plan',
  });
}

function startRun(plan: Plan, { seed = freshSeed(16), run = 1 }: CollatorOptions) {
  if (!Number.isSafeInteger(run) || run < 0) {
    throw new CardmillError({
      code: 'bad-option',
      message: `there is no run ${run}`,
      cure: 'Give a whole number',
    });
  }
  return { seed: String(seed), run, dealt: 0, packRun: new PackRun(plan, Random.fromSeed(seed, run)) };
}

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
  /** The belts of upgrades and the bags of layouts, where the recipe has any. */
  choices?: { name: string; state: number[][] }[];
}

const word = z.int32();
const namedStates = z.array(z.object({ name: z.string(), state: z.array(z.array(z.int().min(0))) }));
const stateSchema = z.object({
  version: z.literal(1, 'must be 1, the collator state that this cardmill reads'),
  fingerprint: z.string(),
  seed: z.string(),
  run: z.int().min(0),
  dealt: z.int().min(0),
  random: z.tuple([word, word, word, word]),
  sources: namedStates,
  choices: namedStates.default([]),
});

const fingerprints = new WeakMap<Plan, string>();

/** Only what gives saved numbers their meaning counts, so a run can go on after a rate or a name is edited. */
function fingerprintParts(source: PlannedSource, plan: Plan): unknown[] {
  if (source.kind === 'mix') {
    const options = source.options.map((option) => [plan.sources[option.source]!.name, option.weight]);
    return source.by === 'chance' ? [] : [source.name, source.by, options];
  }
  if (source.kind !== 'belt' && source.kind !== 'cube' && source.kind !== 'run') return [];
  const entries = source.entries.map(({ card, copies }) => [plan.cards[card]!.id, copies]);
  const rules = source.kind === 'belt' ? [source.draw, source.windows, source.cover.map(Object.values)] : [];
  const twins = source.kind === 'cube' && source.uniqueBy ? [source.uniqueBy] : [];
  return [source.name, source.kind, entries, ...rules, ...twins];
}

/** False where every pack is independent of those before it, so that there is no point in saving a run. */
export function remembersPacks(plan: Plan): boolean {
  const hasMemory = (source: PlannedSource) =>
    source.kind === 'mix'
      ? source.by !== 'chance'
      : source.kind === 'belt' ||
        source.kind === 'cube' ||
        (source.kind === 'run' && source.start === 'once');
  return plan.rounds.length > 1 || plan.sources.some(hasMemory) || shuffledChoicesOf(plan).length > 0;
}

function fingerprintOf(plan: Plan): string {
  if (!fingerprints.has(plan)) {
    const parts = plan.sources.flatMap((source) => fingerprintParts(source, plan));
    parts.push(...shuffledChoicesOf(plan).map(({ name, weights }) => [name, weights]));
    const hash = Random.fromSeed(JSON.stringify(parts));
    fingerprints.set(plan, `${hash.uint32().toString(16)}-${hash.uint32().toString(16)}`);
  }
  return fingerprints.get(plan)!;
}

type Progress = Pick<CollatorState, 'seed' | 'run' | 'dealt'>;

function saveRun(plan: Plan, packRun: PackRun, progress: Progress): CollatorState {
  const sources = plan.sources.flatMap(({ name }, source) => {
    const state = packRun.started[source]?.save?.();
    return state ? [{ name, state }] : [];
  });
  const choices = packRun.choices.flatMap(({ name }, choice) => {
    const state = packRun.choosers[choice]?.save?.();
    return state ? [{ name, state }] : [];
  });
  return {
    version: 1,
    fingerprint: fingerprintOf(plan),
    ...progress,
    random: packRun.random.save(),
    sources,
    ...(choices.length > 0 && { choices }),
  };
}

function restoreRun(plan: Plan, saved: unknown): Progress & { packRun: PackRun } {
  const { fingerprint, random, sources, choices, ...progress } = checkDocument(
    documentOf(saved),
    stateSchema,
  );
  if (fingerprint !== fingerprintOf(plan)) {
    throw new CardmillError({
      code: 'state-mismatch',
      message: 'the saved state was made with other cards or another recipe',
      cure: 'Resume it with the same list, recipe and assignment, or start a new run',
    });
  }
  const packRun = new PackRun(plan, new Random(random));
  const restore = (
    states: typeof sources,
    among: { name: string }[],
    start: (index: number) => Resumable,
  ) => {
    for (const { name, state } of states) {
      const index = among.findIndex((candidate) => candidate.name === name);
      if (index >= 0 && start(index).restore?.(state)) continue;
      const message = `the saved state of "${name}" is damaged`;
      throw new CardmillError({
        code: 'state-damaged',
        message,
        cure: 'Use an unedited copy, or start a new run',
      });
    }
  };
  restore(sources, plan.sources, (source) => packRun.start(source));
  restore(choices, packRun.choices, (choice) => packRun.chooser(choice));
  // Starting a source may have drawn from the random state.
  packRun.random.restore(random);
  return { ...progress, packRun };
}
