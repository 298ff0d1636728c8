import type { FixedSource, Plan, RunSource } from '../plan/types.ts';
import type { ReadPack } from './contents.ts';
import { label, type Places, type Reading } from './places.ts';
import { type Check, newCheck, recordBreach } from './tally.ts';
import type { Watcher } from './watcher.ts';

/** Where a reader of the printed sheet may be: at an entry, so many rows down a stripe of some height. */
interface Cursor {
  entry: number;
  row: number;
  height: number;
}

/** Checks that print runs and fixed contents come in their printed order, by keeping every place they could be at. */
export function watchPrintRuns(plan: Plan, places: Places, checks: Check[]): Watcher[] {
  return plan.sources.flatMap((source, index) => {
    if (source.kind !== 'run' && source.kind !== 'fixed') return [];
    const check = newCheck(
      checks,
      'order',
      source.name,
      source.kind === 'run' ? 'cards follow the printed order' : 'the same cards every time',
    );
    const carriesOn = source.kind === 'run' && source.start === 'once';
    /** Undefined where the next card starts afresh; null where some cards went unseen. */
    let cursors: Cursor[] | undefined | null = null;
    const restart = () => {
      cursors = null;
    };
    const advance = (reading: Reading): Cursor[] => {
      const entries = new Set(reading.matches.map(({ entry }) => entry));
      if (cursors)
        return distinct(
          cursors.flatMap((cursor) => after(source, cursor)).filter(({ entry }) => entries.has(entry)),
        );
      const starts = [...entries].filter((entry) => cursors === null || mayStartAt(source, entry));
      return starts.flatMap((entry) => cursorsAt(source, entry));
    };
    const see = ({ seen, readings, layouts, ordered }: ReadPack) => {
      if (!ordered) return restart();
      for (const { slot, start } of places.shapes[layouts[0]!]!.slots) {
        if (!carriesOn) cursors = undefined;
        for (const reading of readings.slice(start, start + slot.count)) {
          if (reading.source !== index) {
            if (reading.matches.some(({ route }) => route.source === index)) restart();
            continue;
          }
          check.checked++;
          cursors = advance(reading);
          if (cursors.length > 0) continue;
          recordBreach(check, seen, `${label(plan.cards[reading.card]!)} is out of order in ${slot.name}`);
          restart();
        }
      }
    };
    return [{ see, restart }];
  });
}

function mayStartAt(source: RunSource | FixedSource, entry: number): boolean {
  return source.kind === 'fixed' ? entry === 0 : source.stripes !== undefined || entry % source.step === 0;
}

function heightsOf(source: RunSource | FixedSource): number[] {
  return (source.kind === 'run' && source.stripes?.heights.map(({ rows }) => rows)) || [1];
}

function cursorsAt(source: RunSource | FixedSource, entry: number): Cursor[] {
  return heightsOf(source).flatMap((height) =>
    Array.from({ length: height }, (_, row) => ({ entry, row, height })),
  );
}

/** Down the stripe's column, then to the top of the next column, and from the last to a new stripe below. */
function after(source: RunSource | FixedSource, { entry, row, height }: Cursor): Cursor[] {
  const { length } = source.entries;
  const wrap = (at: number) => ((at % length) + length) % length;
  const columns = (source.kind === 'run' && source.stripes?.columns) || length;
  if (row + 1 < height) return [{ entry: wrap(entry + columns), row: row + 1, height }];
  if ((entry + 1) % columns > 0) return [{ entry: wrap(entry + 1 - row * columns), row: 0, height }];
  return heightsOf(source).map((next) => ({ entry: wrap(entry + 1), row: 0, height: next }));
}

function distinct(cursors: Cursor[]): Cursor[] {
  if (cursors.length < 2) return cursors;
  return [
    ...new Map(cursors.map((cursor) => [`${cursor.entry} ${cursor.row} ${cursor.height}`, cursor])).values(),
  ];
}
