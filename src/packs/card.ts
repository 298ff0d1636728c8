import type { Problem } from '../core/errors.ts';
import type { RecipeInput } from './recipe/schema.ts';

/** One way a card is printed. */
export interface Printing {
  /** `Normal`, `Foil`, `Hyperspace` and so on; absent where the list doesn't say. */
  variant?: string;
  /** The collector number of this printing. */
  number?: string;
  /** The row's other columns, such as its own image address. */
  extra: Record<string, string>;
}

export interface Card {
  /** Names the card, whatever the variant. */
  id: string;
  name: string;
  subtitle?: string;
  set?: string;
  /** The collector number of the Normal printing, padded as in the id. */
  number?: string;
  type?: string;
  /** Spelled out and capitalised: `C` and `common` are read as `Common`. */
  rarity?: string;
  /** Aspects or colours in the list's order, each once; empty for a neutral card. */
  aspects: string[];
  /** An unavailable card is never dealt. */
  available: boolean;
  /** Copies on a belt or sheet, where the list has a count column. */
  count?: number;
  /** The list's other columns, such as cost and image address, by header in lower case. */
  extra: Record<string, string>;
  /** The Normal printing comes first. */
  printings: Printing[];
}

/** Plain data: it survives `structuredClone` and JSON. */
export interface CardList {
  /** In order of id, so that nothing depends on the order of the rows. */
  cards: Card[];
  /** The set code, where all the cards share one. */
  set?: string;
  /** The file's name, for messages. */
  file?: string;
  /** The recipe that the file itself gives, as MTGJSON and Draftmancer files do. */
  recipe?: RecipeInput;
  /** The line of the file where each of that recipe's sources stands, for messages. */
  sourceLines?: Record<string, number | undefined>;
  warnings: Problem[];
}
