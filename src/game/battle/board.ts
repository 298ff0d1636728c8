/**
 * The dice and the cards that they are read on. The monster's roll is a column, 2d6 for the row, and a d20 for a
 * split cell. A format 2 battle also has a board: the player's etched column, and what effects have done to the
 * monster's card. No effect here takes a target: each works from the roll, which the player aims by bending.
 */
import { type CardResult, COLUMNS, ROLLS, rollWeight, throwDice } from '../../dice/card.ts';
import type { CardNumber, MonsterSide, Move, MoveKind } from '../model.ts';
import type { BattleSetup, BendAction, BoardChange, Roll } from '../view.ts';
import { type Battle, type BattleState, type Board, withRandom } from './state.ts';

type Dice = Roll['dice'];

const cellIndex = (column: number, row: number) => (column - 1) * ROLLS.length + row - 2;
const PRINTED_CELLS = Array.from({ length: COLUMNS }, () => ROLLS).flat();
const MAX_SCORCH = 999;
const MAX_LOCKED_ROLLS = 99;
const MILDEST_FIRST: readonly MoveKind[] = ['idle', 'defend', 'buff', 'deck', 'debuff', 'attack', 'heavy'];

export function freshBoard(etchings: BattleSetup['etchings'] = []): Board {
  return {
    etchings: ROLLS.map((row) => etchings.find((etching) => etching.row === row)?.card ?? null),
    spent: ROLLS.map(() => false),
    played: 0,
    playedThisTurn: [],
    cells: PRINTED_CELLS,
    swaps: 0,
    scorch: PRINTED_CELLS.map(() => 0),
    struck: [],
    lock: null,
    turned: false,
  };
}

const BARE_BOARD = freshBoard();

export function boardOf(state: BattleState): Board {
  return state.board ?? BARE_BOARD;
}

export function updateBoard(state: BattleState, changes: Partial<Board>): void {
  state.board = { ...boardOf(state), ...changes };
}

export function rowOf({ dice }: Roll): number {
  return dice[0] + dice[1];
}

/** The side of the monster's card that is face up. */
export function sideUp({ monster }: BattleSetup, state: BattleState): MonsterSide {
  return state.board?.turned ? monster.wounded! : monster;
}

export function moveOf({ monster }: BattleSetup, { move }: Pick<Roll, 'move'>): Move {
  const isRolled = ({ id }: Move) => id === move;
  return monster.moves.find(isRolled) ?? monster.wounded!.moves.find(isRolled)!;
}

function cellAt({ setup, state }: Battle, column: number, row: number): CardResult[] {
  const printed = boardOf(state).cells[cellIndex(column, row)]!;
  return sideUp(setup, state).card.columns[column - 1]!.rows.find(({ roll }) => roll === printed)!.results;
}

/** Turns one die by a pip. Turning the lower die up, or the higher one down, always leaves a face from 1 to 6. */
function stepped([first, second]: Dice, by: number, { lock }: Board): Dice {
  let turnsFirst = by > 0 ? first <= second : first >= second;
  const free = lock && (lock.die === 0 ? second : first) + by;
  if (free && free <= 6) turnsFirst = lock.die === 1;
  return turnsFirst ? [first + by, second] : [first, second + by];
}

/** Moves the dice past any rows that are struck out: the way that they were going, or else away from 7. */
function slid(dice: Dice, board: Board, by = dice[0] + dice[1] > 7 ? 1 : -1): Dice {
  return board.struck.includes(dice[0] + dice[1]) ? slid(stepped(dice, by, board), board, by) : dice;
}

function read(battle: Battle, column: number, dice: Dice, d20: number): Roll {
  const { outcome } = cellAt(battle, column, dice[0] + dice[1]).find(
    ({ from, to }) => from <= d20 && d20 <= to,
  )!;
  return { column, dice, d20, move: outcome };
}

/** Where a throw comes to rest, given a locked die and the rows struck out. */
function landed(thrown: Dice, state: BattleState): Dice {
  const board = boardOf(state);
  const { lock } = board;
  return slid(lock ? (thrown.with(lock.die, state.roll.dice[lock.die]) as Dice) : thrown, board);
}

export function freshRoll(battle: Battle): Roll {
  const { state } = battle;
  const { columnIndex, dice, d20 } = withRandom(state, throwDice);
  const roll = read(battle, columnIndex + 1, landed(dice, state), d20);
  const { lock } = boardOf(state);
  // A lock at 0 still shows, and counts as locked, on the last roll that it held for.
  if (lock) updateBoard(state, { lock: { ...lock, rolls: lock.rolls - 1 } });
  return roll;
}

/** A lock that has run out is let go before the next throw. */
export function releaseLock(state: BattleState): void {
  if (state.board?.lock?.rolls === 0) updateBoard(state, { lock: null });
}

/** Of the 36 throws of the next roll, how many end on each row from 2 to 12. */
export function rowWeights(before: BattleState): number[] {
  const state = { ...before };
  releaseLock(state);
  const weights = ROLLS.map(() => 0);
  for (let first = 1; first <= 6; first++) {
    for (let second = 1; second <= 6; second++) {
      const dice = landed([first, second], state);
      weights[dice[0] + dice[1] - 2]!++;
    }
  }
  return weights;
}

/** The roll after a bend. A nudge or a shift keeps the d20, so where it lands is known beforehand. */
export function bentRoll(battle: Battle, action: BendAction): Roll {
  if (action.type === 'reroll') {
    releaseLock(battle.state);
    return freshRoll(battle);
  }
  const { column, dice, d20 } = battle.state.roll;
  if (action.type === 'shift')
    return read(battle, ((column - 1 + action.by + COLUMNS) % COLUMNS) + 1, dice, d20);
  const board = boardOf(battle.state);
  return read(battle, column, slid(stepped(dice, action.by, board), board, action.by), d20);
}

/** Changes the board, reads the roll again if it may have changed, and tells the player. */
function change(
  battle: Battle,
  how: BoardChange,
  rows: number[],
  changes: Partial<Board>,
  dice?: Dice,
): void {
  const { state, events } = battle;
  updateBoard(state, changes);
  if (dice) state.roll = read(battle, state.roll.column, slid(dice, state.board!), state.roll.d20);
  events?.push({ type: 'board', how, rows, roll: state.roll });
}

/** A boss at half HP turns its card over. Scorch and struck rows stay, and swapped cells go with the old side. */
export function turnCardOver(battle: Battle): void {
  change(battle, 'turn', [], { turned: true, cells: PRINTED_CELLS }, battle.state.roll.dice);
}

export function scorchOn({ board, roll }: BattleState): number {
  return board ? board.scorch[cellIndex(roll.column, rowOf(roll))]! : 0;
}

export function scorch(battle: Battle, amount: number): void {
  const { roll } = battle.state;
  const scorched = boardOf(battle.state).scorch.map((marks, cell) => {
    const results = cellAt(battle, Math.floor(cell / ROLLS.length) + 1, PRINTED_CELLS[cell]!);
    return results.some(({ outcome }) => outcome === roll.move)
      ? Math.min(MAX_SCORCH, marks + amount)
      : marks;
  });
  change(battle, 'scorch', [rowOf(roll)], { scorch: scorched });
}

/** A cell is as mild as the kind of move that the d20 picks in it. Of equals, the least likely row is taken. */
export function swapWithMildest(battle: Battle): void {
  const { setup, state } = battle;
  const { column, dice, d20 } = state.roll;
  const { cells, swaps } = boardOf(state);
  const harshness = (row: number) =>
    10 * MILDEST_FIRST.indexOf(moveOf(setup, read(battle, column, [row, 0], d20)).kind) + rollWeight(row);
  const rolled = rowOf(state.roll);
  const mildest = ROLLS.reduce((best, row) => (harshness(row) < harshness(best) ? row : best), rolled);
  const [one, other] = [cellIndex(column, rolled), cellIndex(column, mildest)];
  const swapped = cells.with(one, cells[other]!).with(other, cells[one]!);
  change(battle, 'swap', [rolled, mildest], { cells: swapped, swaps: swaps + 1 }, dice);
}

export function turnDice(battle: Battle, turn: (dice: Dice) => Dice): void {
  change(battle, 'dice', [], {}, turn(battle.state.roll.dice));
}

export function lockHigherDie(battle: Battle, rolls: number): void {
  const [first, second] = battle.state.roll.dice;
  const total = Math.min(MAX_LOCKED_ROLLS, rolls + (boardOf(battle.state).lock?.rolls ?? 0));
  change(battle, 'lock', [], { lock: { die: first >= second ? 0 : 1, rolls: total } });
}

/** Returns the row. The outermost rows stay, so that every roll has somewhere to slide to. */
export function strikeRolledRow(battle: Battle): number | undefined {
  const { roll } = battle.state;
  const row = rowOf(roll);
  if (row === 2 || row === 12) return undefined;
  change(battle, 'strike', [row], { struck: [...boardOf(battle.state).struck, row] }, roll.dice);
  return row;
}

export function etchingOn({ etchings }: Board, row: number): CardNumber | null {
  return etchings[row - 2] ?? null;
}

export function isReady({ etchings, spent }: Board, row: number): boolean {
  return etchings[row - 2] !== null && !spent[row - 2];
}

/** A row plays once a turn at most, or an etching that renews and invokes would call itself without end. */
export function canPlayRow(board: Board, row: number): boolean {
  return isReady(board, row) && !board.playedThisTurn.includes(row);
}

export function readyRows(board: Board): number[] {
  return ROLLS.filter((row) => isReady(board, row));
}

/** Rows in order of distance from one row, then from another, then lowest first. */
function byDistance(rows: readonly number[], from: number, thenFrom: number): number[] {
  const distance = (row: number) => 20 * Math.abs(row - from) + Math.abs(row - thenFrom);
  return rows.toSorted((a, b) => distance(a) - distance(b));
}

export function nearestReady(state: BattleState): number | undefined {
  const board = boardOf(state);
  return byDistance(
    ROLLS.filter((row) => canPlayRow(board, row)),
    rowOf(state.roll),
    7,
  )[0];
}

function withRows<T>(values: readonly T[], rows: readonly number[], value: T): T[] {
  return values.map((old, at) => (rows.includes(at + 2) ? value : old));
}

export function spread(battle: Battle, count: number): void {
  const { state } = battle;
  const board = boardOf(state);
  const from = nearestReady(state);
  const free = ROLLS.filter((row) => !isReady(board, row) && !board.struck.includes(row));
  if (!from || free.length === 0) return;
  const rows = byDistance(free, from, rowOf(state.roll)).slice(0, count);
  const etchings = withRows(board.etchings, rows, etchingOn(board, from));
  change(battle, 'spread', rows, { etchings, spent: withRows(board.spent, rows, false) });
}

export function renew(battle: Battle, count: number): void {
  const { spent, struck } = boardOf(battle.state);
  const candidates = ROLLS.filter((row) => spent[row - 2] && !struck.includes(row));
  const rows = byDistance(candidates, rowOf(battle.state.roll), 7).slice(0, count);
  if (rows.length > 0) change(battle, 'renew', rows, { spent: withRows(spent, rows, false) });
}

export function smudge(battle: Battle, count: number): void {
  const board = boardOf(battle.state);
  const rows = byDistance(readyRows(board), 7, 7).slice(0, count);
  if (rows.length > 0) change(battle, 'smudge', rows, { spent: withRows(board.spent, rows, true) });
}

export function jostle(battle: Battle): void {
  const { etchings, spent } = boardOf(battle.state);
  const turned = <T>(values: readonly T[]) => [values.at(-1)!, ...values.slice(0, -1)];
  change(battle, 'jostle', [], { etchings: turned(etchings), spent: turned(spent) });
}
