import { CardmillError, type Problem } from '../../core/errors.ts';
import { freshSeed, Random } from '../../core/random.ts';
import type { CardList } from '../card.ts';
import type { Pack } from '../pack.ts';
import { type PlanOptions, planPacks } from '../plan/plan.ts';
import type { Plan } from '../plan/types.ts';
import { Line } from './line.ts';
import { type CollatorState, restoreLine, saveLine } from './state.ts';

export type { CollatorState };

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
  take(count: number): Pack[];
  save(): CollatorState;
}

/** Planning is the costly step: for many runs, call `planPacks` once and pass the plan. */
export function createCollator(from: CardList | Plan, options: CollatorOptions = {}): Collator {
  const plan = planOf(from, options);
  const start = options.state ? restoreLine(plan, options.state) : freshLine(plan, options);
  const { line, seed, run } = start;
  let dealt = start.dealt;
  let stoppedBy: CardmillError | undefined;

  function next(): Pack {
    // A pack that a cube could not fill has used up other cards, so the run ends there for good.
    if (stoppedBy) throw stoppedBy;
    try {
      const pack = line.deal(run, dealt + 1);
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
    take: (count) => Array.from({ length: count }, next),
    save: () => saveLine(plan, line, { seed, run, dealt }),
  };
}

function planOf(from: CardList | Plan, options: PlanOptions): Plan {
  if (!('layouts' in from)) return planPacks(from, options);
  if ((options.recipe ?? options.near ?? options.assignment) === undefined) return from;
  throw new CardmillError({
    code: 'two-recipes',
    message: 'a plan already has its recipe and assignment',
    cure: 'Give "recipe", "near" and "assignment" to planPacks, or pass the list in place of the plan',
  });
}

function freshLine(plan: Plan, { seed = freshSeed(16), run = 1 }: CollatorOptions) {
  if (!Number.isSafeInteger(run) || run < 0) {
    throw new CardmillError({
      code: 'bad-option',
      message: `there is no run ${run}`,
      cure: 'Give a whole number',
    });
  }
  return { seed: String(seed), run, dealt: 0, line: new Line(plan, Random.fromSeed(seed, run)) };
}
