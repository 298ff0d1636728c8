import { createCollator } from '../deal/collator.ts';
import { packOdds } from '../odds/odds.ts';
import type { Odds } from '../odds/types.ts';
import type { Plan } from '../plan/types.ts';
import { tallyPacks } from './checker.ts';
import type { SeenPack, Tally } from './tally.ts';

export interface AuditOptions {
  /** In all. */
  packs: number;
  seed: string;
  /** Packs in each fresh run. By default a finite list is dealt to its end, and an endless one for up to 1,000. */
  runLength?: number | undefined;
  /** Deal from plainly shuffled belts and unbalanced sheets, to show what the guarantees are worth. */
  plain?: boolean | undefined;
}

/** Some whole runs of an audit. How an audit is cut up doesn't depend on the machine, so nor does its result. */
export interface AuditTask extends AuditOptions {
  runLength: number;
  firstRun: number;
}

const LONGEST_RUN = 1000;
const SHORTEST_RUN = 100;
const RUNS_WANTED = 100;
const TASKS_WANTED = 40;

export function auditTasks(plan: Plan, options: AuditOptions): AuditTask[] {
  const { packs } = options;
  const endless = Math.max(SHORTEST_RUN, Math.min(LONGEST_RUN, Math.floor(packs / RUNS_WANTED)));
  const wholeRounds = Math.ceil(endless / plan.rounds.length) * plan.rounds.length;
  const runLength = Math.max(
    1,
    Math.min(options.runLength ?? plan.supply ?? wholeRounds, plan.supply ?? Infinity),
  );
  // Each task starts by indexing the list, which must not outweigh its packs.
  const size = Math.ceil(Math.max(packs / TASKS_WANTED, 2000, 4 * plan.cards.length) / runLength) * runLength;
  return Array.from({ length: Math.ceil(packs / size) }, (_, at) => ({
    ...options,
    packs: Math.min(size, packs - at * size),
    runLength,
    firstRun: (at * size) / runLength + 1,
  }));
}

const knownOdds = new WeakMap<Plan, Odds>();

/** Deals a task's packs, the very ones that `open` gives for its seed and runs, and checks them. */
export function tallyTask(plan: Plan, task: AuditTask, odds?: Odds): Tally {
  if (!knownOdds.has(plan)) knownOdds.set(plan, odds ?? packOdds(plan));
  return tallyPacks(
    plan,
    odds ?? knownOdds.get(plan)!,
    deal(task.plain ? withoutGuarantees(plan) : plan, task),
  );
}

function* deal(plan: Plan, { packs, seed, runLength, firstRun }: AuditTask): Generator<SeenPack> {
  for (let [run, left] = [firstRun, packs]; left > 0; run++, left -= runLength) {
    const collator = createCollator(plan, { seed, run });
    for (let pack = Math.min(runLength, left); pack > 0; pack--) yield collator.next();
  }
}

function withoutGuarantees(plan: Plan): Plan {
  return {
    ...plan,
    sources: plan.sources.map((source) => {
      if (source.kind === 'belt') return { ...source, cover: [], windows: source.windows.map(() => 0) };
      return 'balance' in source ? { ...source, balance: [] } : source;
    }),
    layouts: plan.layouts.map((layout) => ({
      ...layout,
      slots: layout.slots.map((slot) => ({ ...slot, balance: [] })),
    })),
  };
}
