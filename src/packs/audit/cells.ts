import type { Card } from '../card.ts';
import type { Plan } from '../plan/types.ts';
import type { ReadPack } from './contents.ts';
import { Counter } from './counter.ts';
import { label } from './places.ts';
import type { Counts, Tally } from './tally.ts';
import type { Watcher } from './watcher.ts';

/**
 * What is counted. A row is a card or a group of cards, since a small fault in many cards shows only in their sum.
 * Each row has a cell for all variants together, and then one for each.
 */
export interface Cells {
  variants: string[];
  /** The plan's cards come first, in its order. */
  rows: string[];
  /** By card: its own row, and those of its groups. */
  rowsOf: number[][];
  width: number;
}

export function cellsOf(plan: Plan): Cells {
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
  return { variants, rows, rowsOf, width: variants.length + 1 };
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

export function watchCounts({ rows, rowsOf, variants, width }: Cells, tally: Tally): Watcher {
  const { total, packSquares, runSquares, runProducts } = tally.counts;
  const [inPack, inRun] = [new Counter(rows.length * width), new Counter(rows.length * width)];
  // Exact spellings come last and win, as a recipe may have both `foil` and `Foil`.
  const columns = new Map([
    ...variants.map((variant, at) => [variant.toLowerCase(), at + 1] as const),
    ...variants.map((variant, at) => [variant, at + 1] as const),
  ]);
  let runLength = 0;
  const see = ({ readings }: ReadPack) => {
    runLength++;
    for (const { card, variant } of readings) {
      if (card < 0) continue;
      if (variant === undefined && width > 1) tally.unknownVariants++;
      const column =
        variant === undefined || width === 1
          ? 0
          : (columns.get(variant) ?? columns.get(variant.toLowerCase()));
      for (const row of rowsOf[card]!) {
        inPack.add(row * width);
        if (column) inPack.add(row * width + column);
      }
    }
    for (let at = 0; at < inPack.size; at++) {
      const cell = inPack.touched[at]!;
      const count = inPack.of[cell]!;
      packSquares[cell]! += count * count;
      inRun.add(cell, count);
    }
    inPack.clear();
  };
  const restart = (newRun: boolean) => {
    if (!newRun || runLength === 0) return;
    for (const cell of inRun.touched.subarray(0, inRun.size)) {
      const count = inRun.of[cell]!;
      total[cell]! += count;
      runSquares[cell]! += count * count;
      runProducts[cell]! += count * runLength;
    }
    inRun.clear();
    tally.runs++;
    tally.runLengthSquares += runLength * runLength;
    runLength = 0;
  };
  return { see, restart };
}
