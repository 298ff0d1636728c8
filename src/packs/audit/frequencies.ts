/** Counts cards and groups of cards as packs go by, and then tests each count against the odds. */
import { quantile } from '../../core/stats.ts';
import type { Card } from '../card.ts';
import type { Odds, Rate } from '../odds/odds.ts';
import type { Plan } from '../plan/types.ts';
import { binomialPValue, chanceOfAtLeast, countPValue, scoreOf, studentPValue } from './chances.ts';
import { type CardReading, label, type ReadPack, readerOf, type Watcher } from './positions.ts';
import { Counter, type Counts, type Occurrence, type Tally } from './tally.ts';

/**
 * What is counted. A row is a card or a group of cards, since a small fault in many cards shows only in their sum.
 * Each row has a cell for all variants together, and then one for each.
 */
interface Cells {
  variants: string[];
  /** The plan's cards come first, in its order. */
  rows: string[];
  /** By card: its own row, and those of its groups. */
  rowsOf: number[][];
  width: number;
  /** The same, flat for speed: the first cell of each of a card's rows, and where each card's begin. */
  firstCells: Int32Array;
  starts: Int32Array;
}

const knownCells = new WeakMap<Plan, Cells>();

export function cellsOf(plan: Plan): Cells {
  if (!knownCells.has(plan)) knownCells.set(plan, makeCells(plan));
  return knownCells.get(plan)!;
}

function makeCells(plan: Plan): Cells {
  const slots = plan.layouts.flatMap((layout) => layout.slots);
  const entries = plan.sources.flatMap((source) => (source.kind === 'mix' ? [] : source.entries));
  const named = [...slots, ...slots.flatMap((slot) => slot.upgrades.flat()), ...entries].map(
    ({ variant }) => variant,
  );
  const distinct = [...new Set(named)].filter((variant) => variant !== undefined);
  const variants = distinct.length > 1 ? distinct : [];
  const rows = plan.cards.map(label);
  const groups = new Map<string, number>();
  const rowOf = (group: string) => {
    if (!groups.has(group)) groups.set(group, rows.push(group) - 1);
    return groups.get(group)!;
  };
  const hasAspects = plan.cards.some(({ aspects }) => aspects.length > 0);
  const rowsOf = plan.cards.map((card, at) => [at, ...groupsOf(card, plan, hasAspects).map(rowOf)]);
  const width = variants.length + 1;
  const starts = new Int32Array(rowsOf.length + 1);
  for (const [card, own] of rowsOf.entries()) starts[card + 1] = starts[card]! + own.length;
  return {
    variants,
    rows,
    rowsOf,
    width,
    starts,
    firstCells: Int32Array.from(rowsOf.flat(), (row) => row * width),
  };
}

function groupsOf({ rarity, aspects, number }: Card, plan: Plan, hasAspects: boolean): string[] {
  const groups = ['all cards'];
  const kind = rarity ? `${rarity} cards` : 'cards';
  if (rarity) groups.push(kind);
  if (hasAspects)
    groups.push(`${kind} with ${aspects.length > 1 ? 'several aspects' : (aspects[0] ?? 'no aspect')}`);
  for (const source of plan.sources) {
    const distance =
      source.kind === 'distance' ? Math.abs(Number.parseInt(number ?? '', 10) - source.start) : Number.NaN;
    if (Number.isNaN(distance)) continue;
    let [near, far] = [0, 5];
    while (distance > far) [near, far] = [far + 1, far * 2];
    groups.push(`cards ${near} to ${far} from the start of ${source.name}`);
  }
  return groups;
}

export function newCounts({ rows, width }: Cells): Counts {
  const zeros = () => new Float64Array(rows.length * width);
  return { total: zeros(), packSquares: zeros(), runSquares: zeros(), runProducts: zeros() };
}

/**
 * This runs for every card of every pack, so it counts as little as it can: each row's total, and the cells of the less
 * usual variants. The cell of the usual variant is what is left of the total.
 */
export function watchCounts(cells: Cells, tally: Tally): Watcher {
  const { rows, starts, firstCells, variants, width } = cells;
  const { total, packSquares, runSquares, runProducts } = tally.counts;
  // Exact spellings come last and win, as a recipe may have both `foil` and `Foil`.
  const columns = new Map([
    ...variants.map((variant, at) => [variant.toLowerCase(), at + 1] as const),
    ...variants.map((variant, at) => [variant, at + 1] as const),
  ]);
  const columnOf = (variant = '') => columns.get(variant) ?? columns.get(variant.toLowerCase()) ?? 0;
  const usual = width > 1 ? Math.max(1, columnOf('Normal')) : 0;
  const inPack = new Int32Array(rows.length * width);
  const touched = new Int32Array(rows.length + 1);
  /** By cell. That of the usual variant holds the count of all the others. */
  const unusual = new Counter(inPack.length);
  const inRun = new Counter(inPack.length);
  const squaresInRun = new Float64Array(inPack.length);
  let runLength = 0;

  const addUnusual = ({ card, variant, column }: CardReading) => {
    if (variant === undefined) tally.unknownVariants++;
    for (let at = starts[card]!; at < starts[card + 1]!; at++) {
      unusual.add(firstCells[at]! + usual);
      if (column > 0) unusual.add(firstCells[at]! + column);
    }
  };
  const see = ({ readings }: ReadPack) => {
    runLength++;
    let size = 0;
    for (const reading of readings) {
      const { card } = reading;
      if (card < 0) continue;
      if (reading.column < 0) reading.column = columnOf(reading.variant);
      if (reading.column !== usual) addUnusual(reading);
      for (let at = starts[card]!, end = starts[card + 1]!; at < end; at++) {
        const cell = firstCells[at]!;
        // A cell joins `touched` when its count was 0. A branch for that would be mispredicted half the time.
        touched[size] = cell;
        size += (inPack[cell]!++ - 1) >>> 31;
      }
    }
    for (let at = 0; at < unusual.size; at++) {
      const cell = unusual.touched[at]!;
      const count = unusual.of[cell]!;
      // For the usual variant this is (all − others)² less all², and all² is added when the run ends.
      packSquares[cell]! += count * (cell % width === usual ? count - 2 * inPack[cell - usual]! : count);
      inRun.add(cell, count);
    }
    unusual.clear();
    for (let at = 0; at < size; at++) {
      const cell = touched[at]!;
      const count = inPack[cell]!;
      inPack[cell] = 0;
      squaresInRun[cell]! += count * count;
      inRun.add(cell, count);
    }
  };
  const addRun = (cell: number, count: number) => {
    total[cell]! += count;
    runSquares[cell]! += count * count;
    runProducts[cell]! += count * runLength;
  };
  const restart = (newRun: boolean) => {
    if (!newRun || runLength === 0) return;
    for (let at = 0; at < inRun.size; at++) {
      const cell = inRun.touched[at]!;
      const column = cell % width;
      if (column === 0 || column !== usual) addRun(cell, inRun.of[cell]!);
      if (column > 0) continue;
      packSquares[cell]! += squaresInRun[cell]!;
      if (usual > 0) {
        packSquares[cell + usual]! += squaresInRun[cell]!;
        addRun(cell + usual, inRun.of[cell]! - inRun.of[cell + usual]!);
      }
      squaresInRun[cell] = 0;
    }
    inRun.clear();
    tally.runs++;
    tally.runLengthSquares += runLength * runLength;
    runLength = 0;
  };
  return { see, restart };
}

/** The chance that true packs fail the frequency tests, all taken together. */
const FALSE_ALARM = 0.0001;
const MIN_RUNS = 30;
const MIN_COPIES = 100;
/** A count that hardly varies gives a poor estimate of how it varies. */
const MIN_DISPERSION = 0.1;

export interface FrequencyTest {
  subject: string;
  observed: number;
  expected: number;
  /** The chance of a count this far out, before correcting for the number of tests. */
  pValue: number;
}

export interface Frequencies {
  tested: number;
  falseAlarm: number;
  /** A test fails below this: the false alarm rate shared out among the tests. */
  threshold: number;
  /** The worst first. */
  failures: FrequencyTest[];
  worst: FrequencyTest | null;
  /** The error in a typical card's rate that would be caught nine times in ten; null if not even its absence would. */
  detectable: number | null;
  /** Each card that can come or came, all variants together. */
  cards: (FrequencyTest & { id: string })[];
}

export function testFrequencies(plan: Plan, odds: Odds, tally: Tally): Frequencies {
  const cells = cellsOf(plan);
  const { rows, variants, width } = cells;
  const { rates, errors } = expectedRates(plan, odds, cells);
  const clumps = largestClumps(plan);
  const tests = odds.shortRuns ? [] : tally.occurrences.filter(isClear).map(testOccurrence);
  const cards: Frequencies['cards'] = [];
  const noises: [expected: number, noise: number][] = [];
  for (const [cell, rate] of rates.entries()) {
    const [row, column] = [Math.floor(cell / width), cell % width];
    const [observed, expected] = [tally.counts.total[cell]!, rate * tally.packs];
    if ((observed === 0 && expected === 0) || (column > 0 && tally.unknownVariants > 0)) continue;
    const card = plan.cards[row];
    const spread = spreadOf(tally, cell, expected, card ? clumps.card : clumps.pack);
    // A simulated figure has an error of its own.
    const error = errors[cell]! * tally.packs;
    const mean = expected || error;
    const dispersion = spread.dispersion + (mean && error ** 2 / mean);
    let pValue = countPValue(observed, mean, dispersion);
    if (spread.freedom > 0 && pValue < 0.01) {
      pValue = Math.max(
        pValue,
        studentPValue((observed - mean) / Math.sqrt(dispersion * mean), spread.freedom),
      );
    }
    const test = {
      subject: column ? `${rows[row]} (${variants[column - 1]})` : rows[row]!,
      observed,
      expected,
      pValue,
    };
    tests.push(test);
    if (!card || column > 0) continue;
    cards.push({ id: card.id, ...test });
    if (expected > 0) noises.push([expected, Math.sqrt(dispersion / expected)]);
  }
  const threshold = FALSE_ALARM / Math.max(1, tests.length);
  // The far cards of a distance pack are most of its list, but not typical of what it deals.
  const commonest = noises.reduce((most, [expected]) => Math.max(most, expected), 0);
  const usual = noises.flatMap(([expected, noise]) => (expected > commonest / 1000 ? [noise] : []));
  const detectable = (scoreOf(threshold) + scoreOf(0.2)) * quantile(usual, 0.5);
  const deviation = ({ observed, expected }: FrequencyTest) =>
    Math.abs(observed - expected) / Math.sqrt(expected + 1);
  tests.sort((a, b) => a.pValue - b.pValue || deviation(b) - deviation(a));
  return {
    tested: tests.length,
    falseAlarm: FALSE_ALARM,
    threshold,
    failures: tests.filter(({ pValue }) => pValue < threshold),
    worst: tests[0] ?? null,
    detectable: detectable < 1 ? detectable : null,
    cards,
  };
}

export function isClear({ trials, unclear }: Occurrence): boolean {
  return trials > 0 && unclear === 0;
}

function testOccurrence({ subject, observed, expected, trials, ceiling }: Occurrence): FrequencyTest {
  const pValue = (ceiling ? chanceOfAtLeast : binomialPValue)(observed, trials, expected / trials);
  return { subject, observed, expected, pValue };
}

function expectedRates(plan: Plan, odds: Odds, { rows, rowsOf, variants, width }: Cells) {
  const [rates, errors] = [new Float64Array(rows.length * width), new Float64Array(rows.length * width)];
  const stated = new Map(odds.cards.map((card) => [card.id, card]));
  for (const [at, { id }] of plan.cards.entries()) {
    const card = stated.get(id);
    const add = ({ perPack, interval }: Rate, column: number) => {
      const error = interval ? (interval[1] - interval[0]) / (2 * scoreOf(0.05)) : 0;
      for (const row of rowsOf[at]!) {
        rates[row * width + column]! += perPack;
        errors[row * width + column] = Math.hypot(errors[row * width + column]!, error);
      }
    };
    if (card) add(card, 0);
    for (const rate of width > 1 && card ? card.variants : []) {
      const column = variants.indexOf(rate.variant) + 1;
      if (column > 0) add(rate, column);
    }
  }
  return { rates, errors };
}

/**
 * A count's variance over its mean. Belts make it far less than 1, and cards that come together more.
 * Runs are independent, so with enough of them it is measured between runs; otherwise between packs, and never below 1.
 */
function spreadOf(
  tally: Tally,
  cell: number,
  expected: number,
  clump: number,
): { dispersion: number; freedom: number } {
  const { packs, runs, counts } = tally;
  const observed = counts.total[cell]!;
  if (observed === 0) return { dispersion: clump, freedom: 0 };
  const rate = observed / packs;
  if (runs >= MIN_RUNS && Math.min(observed, expected) >= MIN_COPIES) {
    const squares =
      counts.runSquares[cell]! - 2 * rate * counts.runProducts[cell]! + rate * rate * tally.runLengthSquares;
    // A few long runs among many short ones count as few.
    const effectiveRuns = (packs * packs) / tally.runLengthSquares;
    if (effectiveRuns >= MIN_RUNS - 1e-9) {
      const dispersion = (squares * effectiveRuns) / (effectiveRuns - 1) / observed;
      return { dispersion: Math.max(MIN_DISPERSION, dispersion), freedom: effectiveRuns - 1 };
    }
  }
  const measured = counts.packSquares[cell]! / observed - (packs < MIN_COPIES ? 0 : rate);
  return { dispersion: Math.max(1, measured), freedom: 0 };
}

/** How many copies of a card, and how many cards, may come all at once. A count of 0 can't show it. */
function largestClumps(plan: Plan): { card: number; pack: number } {
  const shares = plan.sources.map((source) => {
    if (source.kind === 'mix') return 0;
    const copies = new Map<number, number>();
    let [most, total] = [0, 0];
    for (const entry of source.entries) {
      copies.set(entry.card, (copies.get(entry.card) ?? 0) + entry.copies);
      most = Math.max(most, copies.get(entry.card)!);
      total += entry.copies;
    }
    return most / total;
  });
  const { layouts, anywhere } = readerOf(plan);
  return {
    card: anywhere.routes.reduce(
      (most, { slot, source }) => Math.max(most, Math.ceil(slot.count * shares[source]!)),
      1,
    ),
    pack: layouts.reduce((most, { positions }) => Math.max(most, positions.length), 1),
  };
}
