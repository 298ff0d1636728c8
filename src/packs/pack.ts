import type { Card, Printing } from './card.ts';

/** A card in a pack. It is frozen, and shared between packs. */
export interface DealtCard {
  readonly id: string;
  readonly name: string;
  readonly slot: string;
  /** The belt or sheet that dealt it. */
  readonly source: string;
  readonly variant: string;
  /** The card as the list has it. It is not enumerable, so JSON holds only the fields above. */
  readonly card: Card;
  /** The list's row for this variant, or else the Normal one. Not enumerable. */
  readonly printing: Printing;
}

export interface Pack {
  run: number;
  /** Counted from 1 within its run. */
  pack: number;
  /** Counted from 1. Present where the recipe has several rounds, each of several packs. */
  round?: number;
  /** Present where the recipe has several layouts. */
  layout?: string;
  cards: DealtCard[];
}
