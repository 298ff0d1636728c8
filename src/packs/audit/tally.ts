/** What an audit has seen so far, as plain data that threads can each make and then merge. */

/** A card as a file or a collator gives it. Only the id is needed. */
export interface SeenCard {
  readonly id: string;
  readonly slot?: string | undefined;
  readonly source?: string | undefined;
  readonly variant?: string | undefined;
}

export interface SeenPack {
  run: number | string;
  pack: number;
  layout?: string | undefined;
  /** Where it stands in a file. */
  line?: number | undefined;
  cards: readonly SeenCard[];
}

export interface Breach {
  run: number | string;
  pack: number;
  line?: number;
  message: string;
}

export type CheckKind =
  | 'contents'
  | 'repeats'
  | 'colours'
  | 'spacing'
  | 'coverage'
  | 'fairness'
  | 'supply'
  | 'order'
  | 'rotation'
  | 'drought';

/** One promise, and how it fared. */
export interface Check {
  kind: CheckKind;
  /** The source that makes the promise, or `pack`. */
  subject: string;
  promise: string;
  checked: number;
  breaches: number;
  /** The first few. */
  examples: Breach[];
}

/** Something that comes up by chance in a pack, such as an upgrade or a layout. */
export interface Occurrence {
  subject: string;
  observed: number;
  expected: number;
  trials: number;
  /** Trials in which the cards didn't show whether it came up. */
  unclear: number;
  /** The promise is only that it comes no more often than expected. */
  ceiling: boolean;
}

/** For each cell (see `frequencies.ts`): its count, and the sums that say how much that count varies. */
export interface Counts {
  total: Float64Array;
  packSquares: Float64Array;
  runSquares: Float64Array;
  /** The sum over runs of the count times the run's length. */
  runProducts: Float64Array;
}

/** What was seen in some whole runs. Plain data, so that threads can each make one. */
export interface Tally {
  packs: number;
  runs: number;
  runLengthSquares: number;
  /** Packs in each of the plan's rounds. */
  rounds: number[];
  /** Cards whose variant was not given. */
  unknownVariants: number;
  /** Cards that more than one source could have dealt. */
  unknownSources: number;
  /** Places where packs were missing from a run. */
  gaps: number;
  ordered: boolean;
  checks: Check[];
  occurrences: Occurrence[];
  counts: Counts;
}

const MAX_EXAMPLES = 3;

export function newCheck(checks: Check[], kind: CheckKind, subject: string, promise: string): Check {
  const check = { kind, subject, promise, checked: 0, breaches: 0, examples: [] };
  checks.push(check);
  return check;
}

export function recordBreach(check: Check, { run, pack, line }: SeenPack, message: string): void {
  check.breaches++;
  if (check.examples.length < MAX_EXAMPLES)
    check.examples.push({ run, pack, ...(line && { line }), message });
}

/** Two tallies of one plan as one. */
export function mergeTallies(a: Tally, b: Tally): Tally {
  const added = (key: keyof Counts) => a.counts[key].map((value, at) => value + b.counts[key][at]!);
  return {
    packs: a.packs + b.packs,
    runs: a.runs + b.runs,
    runLengthSquares: a.runLengthSquares + b.runLengthSquares,
    rounds: a.rounds.map((packs, at) => packs + b.rounds[at]!),
    unknownVariants: a.unknownVariants + b.unknownVariants,
    unknownSources: a.unknownSources + b.unknownSources,
    gaps: a.gaps + b.gaps,
    ordered: a.ordered && b.ordered,
    checks: a.checks.map((check, at) => ({
      ...check,
      checked: check.checked + b.checks[at]!.checked,
      breaches: check.breaches + b.checks[at]!.breaches,
      examples: [...check.examples, ...b.checks[at]!.examples].slice(0, MAX_EXAMPLES),
    })),
    occurrences: a.occurrences.map((one, at) => {
      const other = b.occurrences[at]!;
      return {
        ...one,
        observed: one.observed + other.observed,
        expected: one.expected + other.expected,
        trials: one.trials + other.trials,
        unclear: one.unclear + other.unclear,
      };
    }),
    counts: {
      total: added('total'),
      packSquares: added('packSquares'),
      runSquares: added('runSquares'),
      runProducts: added('runProducts'),
    },
  };
}

/** Counts that are cleared in the time it took to make them, however many items there are. */
export class Counter {
  readonly of: Float64Array;
  readonly touched: Int32Array;
  /** How many of `touched` are in use. */
  size = 0;

  constructor(items: number) {
    this.of = new Float64Array(items);
    this.touched = new Int32Array(items);
  }

  add(item: number, amount = 1): number {
    const before = this.of[item]!;
    if (before === 0) this.touched[this.size++] = item;
    this.of[item] = before + amount;
    return before + amount;
  }

  clear(): void {
    while (this.size > 0) this.of[this.touched[--this.size]!] = 0;
  }
}
