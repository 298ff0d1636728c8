/**
 * An audit checks packs against every promise of a plan, and against its odds.
 *
 *     auditPlan(plan, { packs: 100_000, seed: 'friday' }).passed;
 *     await auditPackFile(plan, bytes); // packs made elsewhere
 *
 * This file deals the packs. The rest of the folder reads only them and the plan's data, and shares no code with dealing.
 */
import { CardmillError } from '../../core/errors.ts';
import { createCollator } from '../deal/collator.ts';
import { type Odds, oddsOverRounds, packOdds } from '../odds/odds.ts';
import type { Plan } from '../plan/types.ts';
import { createChecker, tallyPacks } from './checker.ts';
import { type Frequencies, isClear, testFrequencies } from './frequencies.ts';
import { type PackFile, readPackFile } from './pack-file.ts';
import { readerOf, readPack } from './positions.ts';
import { type Check, mergeTallies, type SeenPack, type Tally } from './tally.ts';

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

const MAX_RUN_LENGTH = 1000;
const MIN_RUN_LENGTH = 100;
const RUNS_WANTED = 100;
const TASKS_WANTED = 40;

export function auditTasks(plan: Plan, options: AuditOptions): AuditTask[] {
  const { packs } = options;
  const endless = Math.max(MIN_RUN_LENGTH, Math.min(MAX_RUN_LENGTH, Math.floor(packs / RUNS_WANTED)));
  const cycle = plan.rounds.length > 1 ? plan.rounds.length * plan.seats : 1;
  const wholeRounds = Math.ceil(endless / cycle) * cycle;
  const runLength = Math.max(
    1,
    Math.min(options.runLength ?? plan.supply ?? wholeRounds, plan.supply ?? Infinity),
  );
  // Each task starts by indexing the list, which must not outweigh its packs.
  const least = plan.supply === null ? 10_000 : 2000;
  const size =
    Math.ceil(Math.max(packs / TASKS_WANTED, least, 4 * plan.cards.length) / runLength) * runLength;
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
const plainPlans = new WeakMap<Plan, Plan>();

/** Deals a task's packs, the very ones that `open` gives for its seed and runs, and checks them. */
export function tallyTask(plan: Plan, task: AuditTask, odds?: Odds): Tally {
  if (!knownOdds.has(plan)) knownOdds.set(plan, odds ?? packOdds(plan));
  if (task.plain && !plainPlans.has(plan)) plainPlans.set(plan, withoutGuarantees(plan));
  return tallyPacks(
    plan,
    odds ?? knownOdds.get(plan)!,
    deal(task.plain ? plainPlans.get(plan)! : plan, task),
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
    layoutsBy: 'chance',
    sources: plan.sources.map((source) => {
      if (source.kind === 'belt') return { ...source, cover: [], windows: source.windows.map(() => 0) };
      if (!('balance' in source)) return source;
      const { kind, name, entries, unique, refill } = source;
      return { kind, name, entries, unique, refill, balance: [] };
    }),
    layouts: plan.layouts.map((layout) => ({
      ...layout,
      slots: layout.slots.map((slot) => ({
        ...slot,
        upgrades: slot.upgrades.map((tried) => tried.map(({ boot: _, ...upgrade }) => upgrade)),
        balance: [],
        avoids: false,
      })),
    })),
  };
}

const PACKS_SAMPLED = 200;

export interface PackFileOptions {
  file?: string | undefined;
  /** The cards or the packs are not in the order dealt, even if they look it. */
  unordered?: boolean | undefined;
}

/** Audits packs that were made elsewhere, or typed from real boxes. */
export async function auditPackFile(
  plan: Plan,
  input: PackFile,
  { file, unordered }: PackFileOptions = {},
): Promise<AuditReport> {
  const packs = readPackFile(input, plan, file);
  const sample: SeenPack[] = [];
  for (let next = await packs.next(); !next.done; next = await packs.next()) {
    if (sample.push(next.value) === PACKS_SAMPLED) break;
  }
  if (sample.length === 0) {
    throw new CardmillError({
      code: 'empty',
      file,
      message: 'there are no packs in it',
      cure: 'Check the file name',
    });
  }
  const odds = packOdds(plan);
  const checker = createChecker(plan, odds, !unordered && seemOrdered(plan, sample));
  for (const pack of sample) checker.add(pack);
  for await (const pack of packs) checker.add(pack);
  return auditReport(plan, checker.finish(), odds);
}

/** Packs are taken to be in the order dealt unless most of those that have the right cards have them in the wrong places. */
function seemOrdered(plan: Plan, packs: SeenPack[]): boolean {
  const reader = readerOf(plan);
  const layouts = [...plan.layouts.keys()];
  let lead = 0;
  for (const pack of packs) {
    const fits = (ordered: boolean) => readPack(reader, pack, layouts, ordered).layouts.length > 0;
    lead += fits(true) ? 1 : fits(false) ? -1 : 0;
  }
  return lead >= 0;
}

export interface AuditReport {
  version: 1;
  recipe: string;
  /** No promise was broken and no frequency failed. See `unchecked` for what that leaves open. */
  passed: boolean;
  packs: number;
  runs: number;
  checks: Check[];
  frequencies: Frequencies;
  /** What these packs could not show, and why. */
  unchecked: string[];
}

export function auditReport(plan: Plan, tally: Tally, odds: Odds = packOdds(plan)): AuditReport {
  const { packs, runs, checks } = tally;
  const frequencies = testFrequencies(plan, oddsOfRounds(plan, tally.rounds) ?? odds, tally);
  const passed = frequencies.failures.length === 0 && checks.every(({ breaches }) => breaches === 0);
  return {
    version: 1,
    recipe: plan.name,
    passed,
    packs,
    runs,
    checks,
    frequencies,
    unchecked: listUnchecked(tally, frequencies, odds),
  };
}

/** The odds count every round alike, which a run that stops part of the way through them does not. */
function oddsOfRounds(plan: Plan, packsByRound: number[]): Odds | undefined {
  return packsByRound.every((packs) => packs === packsByRound[0])
    ? undefined
    : oddsOverRounds(plan, packsByRound);
}

function listUnchecked(tally: Tally, { detectable }: Frequencies, { shortRuns }: Odds): string[] {
  const idle = tally.checks.filter(({ checked }) => checked === 0);
  const kinds = [...new Set(idle.map(({ kind }) => kind))];
  const unclear = tally.occurrences
    .filter((occurrence) => !isClear(occurrence))
    .map(({ subject }) => subject);
  const ofKind = (kind: string) => [
    ...new Set(idle.filter((check) => check.kind === kind).map(({ subject }) => subject)),
  ];
  const notes = [
    !tally.ordered && kinds.length > 0 && `${kinds.join(', ')}: the cards are not in the order dealt`,
    ...(tally.ordered ? kinds : []).map(
      (kind) => `${kind} of ${ofKind(kind).join(', ')}: too few of its cards were seen in a row`,
    ),
    tally.gaps > 0 && `what lies across ${tally.gaps} gaps in the pack numbers`,
    tally.unknownSources > 0 &&
      `belts around ${tally.unknownSources} cards that more than one source could have dealt`,
    tally.unknownVariants > 0 && `the rates of variants: ${tally.unknownVariants} cards have none given`,
    unclear.length > 0 && `the rates of ${unclear.join(', ')}: the packs don't show when they came up`,
    shortRuns !== undefined &&
      'the rates of layouts and upgrades: a cube sometimes runs out early, which changes them',
    detectable === null && "a typical card's rate: there are too few packs",
  ];
  return notes.filter((note) => note !== false);
}
