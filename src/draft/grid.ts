/**
 * Grid draft, for two. Nine cards lie face up; one player takes a row or a column, the other takes one of what is
 * left, and the rest are discarded. The first pick alternates.
 */
import { keysOf, type Procedure, WAITING } from './procedure.ts';
import type { DraftCard } from './setup.ts';

export interface GridTable {
  grids: DraftCard[][];
  /** Picks so far, by both players: two for each grid. */
  picks: number;
  /** The keys that the first pick took from this grid. */
  taken: readonly number[];
}

/** The places of each row, then of each column. */
export const GRID_LINES: readonly (readonly number[])[] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
];

export const startGrid = (grids: readonly DraftCard[][]): GridTable => ({
  grids: [...grids],
  picks: 0,
  taken: [],
});

const isOver = ({ grids, picks }: GridTable) => picks === 2 * grids.length;

function placesOf({ grids, picks, taken }: GridTable): (DraftCard | null)[] {
  return grids[Math.floor(picks / 2)]!.map((card) => (taken.includes(card.key) ? null : card));
}

export const grid: Procedure<GridTable> = {
  isOver,

  view(table, seat) {
    const rounds = table.grids.length;
    if (isOver(table)) return { round: rounds, rounds, queues: [0, 0], ...WAITING };
    const at = Math.floor(table.picks / 2);
    const turn = (at + table.picks) % 2;
    const shared = { round: at + 1, rounds, queues: [1 - turn, turn], ...WAITING };
    if (seat === null) return shared;
    const places = placesOf(table);
    if (seat !== turn) return { ...shared, grid: places };
    const choices = GRID_LINES.map((line) => keysOf(line.flatMap((place) => places[place] ?? []))).filter(
      ({ length }) => length > 0,
    );
    const pack = places.filter((card) => card !== null);
    return { ...shared, grid: places, pack, pick: (table.picks % 2) + 1, take: choices[0]!.length, choices };
  },

  apply(table, _seat, { cards }) {
    const { grids, picks } = table;
    const saw = placesOf(table).filter((card) => card !== null);
    const took = saw.filter(({ key }) => cards.includes(key));
    return {
      table: { grids, picks: picks + 1, taken: picks % 2 === 0 ? keysOf(took) : [] },
      record: { round: Math.floor(picks / 2) + 1, pick: (picks % 2) + 1, saw, took },
    };
  },
};
