/**
 * A draft in progress: pure functions over plain data. Seats are counted from 1, and left is the next seat up.
 *
 *     let state = startDraft(setup, dealDraft(setup, 'friday'));
 *     const { pack } = viewDraft(state, 1);
 *     state = applyPick(state, 1, { cards: [pack[0].key] });
 */
import { CardmillError } from '../core/errors.ts';
import { type BoosterTable, booster, startBooster } from './booster.ts';
import { type GridTable, grid, startGrid } from './grid.ts';
import {
  checkPick,
  type DraftPick,
  type PickRecord,
  type Procedure,
  type TableView,
  WAITING,
} from './procedure.ts';
import type { DraftCard, DraftMode, DraftSetup } from './setup.ts';
import { startWinston, type WinstonTable, winston } from './winston.ts';

/** Sealed has no picking: each seat keeps the packs that it opens. */
interface SealedTable {
  seats: number;
}

type Table = BoosterTable | SealedTable | GridTable | WinstonTable;

/** It holds every card of the draft, so show players only what `viewDraft` gives. */
export interface DraftState {
  mode: DraftMode;
  seats: { pool: DraftCard[]; picks: PickRecord[] }[];
  /** The procedure's own. Its shape may change between releases: store the deal and the picks. */
  table: unknown;
}

/** All that one seat may know. */
export interface SeatView extends TableView {
  mode: DraftMode;
  status: 'picking' | 'building';
  /** Null for a spectator. */
  seat: number | null;
  /** How many picks this seat has made. */
  step: number;
  pool: DraftCard[];
}

const sealed: Procedure<SealedTable> = {
  isOver: () => true,
  view: ({ seats }) => ({ round: 1, rounds: 1, queues: Array(seats).fill(0), ...WAITING }),
  apply() {
    throw new Error('A sealed draft never offers a pick.');
  },
};

const PROCEDURES: Record<DraftMode, Procedure<Table>> = { booster, sealed, grid, winston };

/** `packs` is what `dealDraft` gave. */
export function startDraft(setup: DraftSetup, packs: readonly DraftCard[][]): DraftState {
  const { mode } = setup;
  const seats = Array.from({ length: setup.seats }, (_, seat) => {
    const opened = mode === 'sealed' ? packs.filter((_, at) => at % setup.seats === seat) : [];
    return {
      pool: opened.flat(),
      picks: opened.map((saw, at) => ({ round: at + 1, pick: 1, saw, took: saw })),
    };
  });
  const tables = {
    booster: () => startBooster(setup, packs),
    sealed: () => ({ seats: setup.seats }),
    grid: () => startGrid(packs),
    winston: () => startWinston(packs[0]!),
  };
  return { mode, seats, table: tables[mode]() };
}

export const isPickingOver = ({ mode, table }: DraftState): boolean =>
  PROCEDURES[mode].isOver(table as Table);

function seatOf({ seats }: DraftState, seat: number) {
  const found = seats[seat - 1];
  if (found) return found;
  const cure = `Give from 1 to ${seats.length}`;
  throw new CardmillError({ code: 'bad-option', message: `there is no seat ${seat}`, cure });
}

/** The one function that decides what a seat sees. With `null` it gives a spectator's view, which has no card. */
export function viewDraft(state: DraftState, seat: number | null): SeatView {
  const { mode, table } = state;
  const own = seat === null ? undefined : seatOf(state, seat);
  return Object.assign(PROCEDURES[mode].view(table as Table, seat === null ? null : seat - 1), {
    mode,
    status: isPickingOver(state) ? ('building' as const) : ('picking' as const),
    seat,
    step: own?.picks.length ?? 0,
    pool: own?.pool ?? [],
  });
}

/** The state after a pick. One that the seat's view doesn't offer is refused with `no-pack` or `illegal-pick`. */
export function applyPick(state: DraftState, seat: number, pick: DraftPick): DraftState {
  const { pool, picks } = seatOf(state, seat);
  const procedure = PROCEDURES[state.mode];
  checkPick(procedure.view(state.table as Table, seat - 1), pick);
  const { table, record } = procedure.apply(state.table as Table, seat - 1, pick);
  const seats = state.seats.with(seat - 1, { pool: pool.concat(record.took), picks: picks.concat(record) });
  return { mode: state.mode, seats, table };
}
