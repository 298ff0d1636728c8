/** What each way of drafting has to supply, and the types that they share. Seats are counted from 0 here. */
import { CardmillError } from '../core/errors.ts';
import type { Direction } from './rules.ts';
import type { DraftCard } from './setup.ts';

/** What a seat does with the cards before it, by their keys. */
export interface DraftPick {
  /** In Grid, a row or a column. In Winston, the whole pile, or nothing to leave it. */
  cards: readonly number[];
  /** Cards to remove from the draft, where the round burns any. */
  burn?: readonly number[] | undefined;
}

/** A pick as it was made. */
export interface PickRecord {
  /** Both are counted from 1. */
  round: number;
  pick: number;
  saw: DraftCard[];
  took: DraftCard[];
  burned?: DraftCard[];
  /** In Winston: the pile was left, and `took` is the top card of the stack, which is also the last of `saw`. */
  blind?: true;
}

/** The part of a view that depends on the procedure. */
export interface TableView {
  /** Counted from 1. Cards that are drafted first are a round of their own, and each grid is one. */
  round: number;
  rounds: number;
  /** For cards that are drafted first: `Leaders`. */
  roundName?: string;
  /** Left is the next seat up. */
  pass?: Direction;
  /** The cards to choose from; null while the seat waits. */
  pack: DraftCard[] | null;
  /** Which pick from this pack it is, counted from 1; 0 while the seat waits. */
  pick: number;
  /** How many cards to take, and how many to burn. Where there are `choices`, the size of the first. */
  take: number;
  burn: number;
  /** In Grid and Winston, every pick that may be made. */
  choices?: number[][];
  /** For each seat, how many packs wait for it. In Grid and Winston, 1 for the seat whose turn it is. */
  queues: number[];
  /** In Grid, the nine places row by row. They lie face up, so both players see them. */
  grid?: (DraftCard | null)[];
  /** In Winston, how many cards each pile and the stack have, and which pile is being looked at, from 0. */
  winston?: { piles: number[]; pile: number; stack: number };
}

export interface Procedure<Table> {
  isOver(table: Table): boolean;
  /** `seat` is null for someone who only watches. */
  view(table: Table, seat: number | null): TableView;
  /** The pick has been checked against the view. */
  apply(table: Table, seat: number, pick: DraftPick): { table: Table; record: PickRecord };
}

export const WAITING = { pack: null, pick: 0, take: 0, burn: 0 } as const;

export const keysOf = (cards: readonly DraftCard[]): number[] => cards.map(({ key }) => key);

/** Refuses a pick that the view doesn't offer. The error names no card. */
export function checkPick(view: TableView, { cards, burn = [] }: DraftPick): void {
  const refuse = (message: string) => new CardmillError({ code: 'illegal-pick', message });
  const { pack, choices } = view;
  if (!pack) throw new CardmillError({ code: 'no-pack', message: 'there is nothing to pick from just now' });
  const keys = [...cards, ...burn];
  if (keys.some((key, at) => keys.indexOf(key) !== at)) throw refuse('a card is named twice');
  if (!keys.every((key) => pack.some((card) => card.key === key)))
    throw refuse('that card is not in this pack');
  if (burn.length !== view.burn) throw refuse(`this pick burns ${view.burn}, not ${burn.length}`);
  const isThis = (choice: number[]) =>
    choice.length === cards.length && choice.every((key) => cards.includes(key));
  if (choices && !choices.some(isThis)) throw refuse('those cards are not one of the choices');
  if (!choices && cards.length !== view.take)
    throw refuse(`this pick takes ${view.take}, not ${cards.length}`);
}
