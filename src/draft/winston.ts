/**
 * Winston draft, for two. A player looks at three face-down piles in turn, and takes one or adds a card from the
 * stack to it and goes on. After leaving the third, they take the top card of the stack unseen.
 */
import { keysOf, type Procedure, WAITING } from './procedure.ts';
import type { DraftCard } from './setup.ts';

export interface WinstonTable {
  /** The top card comes first. */
  stack: DraftCard[];
  piles: DraftCard[][];
  /** Turns so far, by both players. */
  turns: number;
  /** The pile being looked at; -1 when all are empty. */
  pile: number;
}

const PILES = 3;

export function startWinston(cards: readonly DraftCard[]): WinstonTable {
  return { stack: cards.slice(PILES), piles: cards.slice(0, PILES).map((card) => [card]), turns: 0, pile: 0 };
}

/** Piles stay empty once the stack has run out. */
const nextPile = (piles: DraftCard[][], after: number) =>
  piles.findIndex(({ length }, at) => at > after && length > 0);

export const winston: Procedure<WinstonTable> = {
  isOver: ({ pile }) => pile < 0,

  view({ stack, piles, turns, pile }, seat) {
    const turn = turns % 2;
    const shared = {
      round: 1,
      rounds: 1,
      queues: pile < 0 ? [0, 0] : [1 - turn, turn],
      winston: { piles: piles.map(({ length }) => length), pile, stack: stack.length },
      ...WAITING,
    };
    if (pile < 0 || seat !== turn) return shared;
    const pack = piles[pile]!;
    // A turn always ends with a card, so the last pile may be left only if there is one to add and one to take.
    const mayLeave = nextPile(piles, pile) >= 0 || stack.length >= 2;
    const choices = mayLeave ? [keysOf(pack), []] : [keysOf(pack)];
    return { ...shared, pack, pick: pile + 1, take: pack.length, choices };
  },

  apply({ stack: before, piles: pilesBefore, turns, pile }, _seat, { cards }) {
    const saw = pilesBefore[pile]!;
    const isTaken = cards.length > 0;
    const piles = pilesBefore.with(pile, [...(isTaken ? [] : saw), ...before.slice(0, 1)]);
    const stack = before.slice(1);
    const record = { round: 1, pick: pile + 1, saw, took: isTaken ? saw : [] };
    const nextTurn = { stack, piles, turns: turns + 1, pile: nextPile(piles, -1) };
    if (isTaken) return { table: nextTurn, record };
    if (nextPile(piles, pile) >= 0)
      return { table: { stack, piles, turns, pile: nextPile(piles, pile) }, record };
    const top = stack[0]!;
    return {
      table: { ...nextTurn, stack: stack.slice(1) },
      record: { ...record, saw: [...saw, top], took: [top], blind: true },
    };
  },
};
