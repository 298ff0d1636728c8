import type { Problem } from '../../core/errors.ts';
import type { Card } from '../card.ts';

/**
 * A recipe applied to a card list and found to be possible: which cards each source holds, and what each
 * position of a pack promises. Dealing, odds and audits all start from it. It is plain data.
 */
export interface Plan {
  /** The recipe's name. */
  name: string;
  /** The list's available cards. */
  cards: Card[];
  /** Packs in a box. */
  box: number;
  /** No card twice in a pack, whatever the variant. */
  unique: boolean;
  /** No card twice among the slots that have one of these names. */
  uniqueSlots: string[];
  /** Only those that a slot can reach. */
  sources: PlannedSource[];
  /** The cards that splits, or an assignment, gave to each of their belts. */
  shared: { name: string; cards: number[] }[];
  layouts: PlannedLayout[];
  /** For the first round, the second and so on, repeating: a whole weight for each layout. */
  rounds: number[][];
  /** Packs in each round. */
  seats: number;
  /** `bag`: each round's layouts are drawn without replacement, until its weights are used up. */
  layoutsBy: 'chance' | 'bag';
  /** Packs that a run's cubes have cards for; null when it is endless. Their rules may end it sooner. */
  supply: number | null;
  warnings: Problem[];
}

export interface Entry {
  /** An index into `Plan.cards`. */
  card: number;
  /** A whole number: the print count, or the weight. */
  copies: number;
  variant?: string;
}

export interface BeltSource {
  kind: 'belt';
  name: string;
  entries: Entry[];
  /** For each entry: it never recurs within this many cards. */
  windows: number[];
  cover: { aspect: string; every: number }[];
  /** One draw's worth: the belt refills when no more than this is left. */
  draw: number;
  /** A boot, as indexes into `entries`, that can follow itself: the proof that the rules can be met. */
  proof: number[];
}

export interface SheetSource {
  kind: 'sheet' | 'cube';
  name: string;
  entries: Entry[];
  /** No entry twice in one slot. */
  unique: boolean;
  /** Nor two entries of one card, or of one name. Present only where the source has such entries. */
  uniqueBy?: 'card' | 'name';
  /** The colours asked for; `PlannedSlot.balance` has those that are promised. */
  balance: string[];
  /** Present where the colours come first, because balance can't keep every card's rate. */
  forcesBalance?: true;
  refill: boolean;
}

export interface RunSource {
  kind: 'run';
  name: string;
  /** In printed order, one copy each; a card may stand several times. */
  entries: Entry[];
  start: 'each-pack' | 'once';
  step: number;
  /**
   * Entries are rows of a grid, whose last row may be short. A stripe is read down each column, left to right, and
   * the next lies below.
   */
  stripes?: { columns: number; heights: { rows: number; weight: number }[] };
}

export interface FixedSource {
  kind: 'fixed';
  name: string;
  /** In order, one copy each. */
  entries: Entry[];
}

export interface DistanceSource {
  kind: 'distance';
  name: string;
  entries: Entry[];
  start: number;
  radius: number;
  /** A pack holds a card beyond the radius less often than this; null when no card is within it. */
  tail: number | null;
}

export interface MixSource {
  kind: 'mix';
  name: string;
  /** `source` is an index into `Plan.sources`; weights are whole and above zero. */
  options: { source: number; weight: number }[];
  by: 'chance' | 'belt' | 'turn' | 'box';
  per: 'card' | 'slot';
}

/** A source that holds cards. Its name is the `source` of the cards that it deals. */
export type CardSource = BeltSource | SheetSource | RunSource | FixedSource | DistanceSource;
export type PlannedSource = CardSource | MixSource;

export interface PlannedUpgrade {
  name: string;
  chance: number;
  /** Present where it is on a belt: it comes up `hits` times in each boot of `length` tries. */
  boot?: { hits: number; length: number };
  /** An index into `Plan.sources`; absent when only the variant changes. */
  source?: number;
  variant?: string;
}

export interface PlannedSlot {
  name: string;
  /** An index into `Plan.sources`. */
  source: number;
  count: number;
  /** A card's variant is its upgrade's, else its entry's, else this. */
  variant: string;
  /** For each card of the slot, the upgrades in the order they are tried; the first that comes up wins. */
  upgrades: PlannedUpgrade[][];
  /** Aspects that the slot always holds, through colour balance. */
  balance: string[];
  /** Its sheets must pass over cards that the pack already holds. */
  avoids: boolean;
}

export interface PlannedLayout {
  name: string;
  slots: PlannedSlot[];
}
