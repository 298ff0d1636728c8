import { CardmillError } from '../../core/errors.ts';
import { createCollator } from '../deal/collator.ts';
import { packOdds } from '../odds/odds.ts';
import type { Odds } from '../odds/types.ts';
import type { Plan } from '../plan/types.ts';
import { tallyPacks } from './checker.ts';
import { type AuditReport, auditReport } from './report.ts';
import { mergeTallies, type SeenPack, type Tally } from './tally.ts';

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
    // A finite run may end early, so its task is left room for more runs.
    firstRun: (at * size) / (plan.supply === null ? runLength : 1) + 1,
  }));
}

/** Deals packs on this thread, and checks them against every guarantee and against the odds. */
export function auditPlan(plan: Plan, options: AuditOptions): AuditReport {
  const odds = packOdds(plan);
  const [first, ...others] = auditTasks(plan, options);
  if (!first)
    throw new CardmillError({
      code: 'bad-option',
      message: 'an audit needs packs',
      cure: 'Ask for 1 or more',
    });
  const tally = others.reduce(
    (total, task) => mergeTallies(total, tallyTask(plan, task, odds)),
    tallyTask(plan, first, odds),
  );
  return auditReport(plan, tally, odds);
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
  for (let [run, left] = [firstRun, packs]; left > 0; run++) {
    const collator = createCollator(plan, { seed, run });
    for (let dealt = 0; dealt < runLength && left > 0; dealt++, left--) {
      let pack: SeenPack;
      try {
        pack = collator.next();
      } catch (error) {
        // A cube's last cards may not make a pack that keeps its rules.
        if (dealt > 0 && error instanceof CardmillError && error.code === 'ran-out') break;
        throw error;
      }
      yield pack;
    }
  }
}

function withoutGuarantees(plan: Plan): Plan {
  return {
    ...plan,
    unique: false,
    uniqueSlots: [],
    sources: plan.sources.map((source) => {
      if (source.kind === 'belt') return { ...source, cover: [], windows: source.windows.map(() => 0) };
      return 'balance' in source ? { ...source, balance: [] } : source;
    }),
    layouts: plan.layouts.map((layout) => ({
      ...layout,
      slots: layout.slots.map((slot) => ({ ...slot, balance: [], avoids: false })),
    })),
  };
}
