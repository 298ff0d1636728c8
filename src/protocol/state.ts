/** What a player has. Times here and throughout the protocol are milliseconds since 1970. */
import type { CardCounts, CardNumber } from '../game/model.ts';
import type { BattleSetup, BattleView } from '../game/view.ts';
import type { Account } from './account.ts';
import type { Run } from './run.ts';
import type { PartHashes } from './setup-parts.ts';

export interface Deck {
  id: string;
  name: string;
  cards: CardCounts;
  /** Goes up with each change. `deck.save` may name the one that an edit began from. */
  revision: number;
}

/** A kind of pack, as it is promised. */
export interface PackTerms {
  /** The id of the pack type. */
  type: string;
  name: string;
  /** The starting number of a distance pack. Once promised, it stays, whatever becomes of the type. */
  near?: number;
}

export interface Pack extends PackTerms {
  id: string;
  source: 'win' | 'purchase' | 'grant' | 'run';
  /** Where it was won. */
  stage?: string;
}

export interface OpenedPack {
  pack: Pack;
  cards: CardNumber[];
  /** Those that the player didn't own before. */
  fresh: CardNumber[];
}

/** What a win will pay, fixed when the battle starts. */
export interface Prize {
  pack: PackTerms;
  /** Those that the player doesn't have yet. */
  relics: string[];
}

/** What a win paid. */
export interface Reward {
  pack: Pack;
  relics: string[];
  /** The stages that this win opened. */
  unlocked: string[];
}

export interface Battle extends BattleView {
  id: string;
  stage: string;
  /** Once it is won. */
  reward?: Reward;
}

/** A battle with the parts that never change, which are sent at its start and with `sync`, not with each action. */
export interface WholeBattle extends Battle {
  /** If the command named parts in `have`, it lacks those; see `SetupParts`. */
  setup: BattleSetup;
  parts?: PartHashes;
  prize: Prize;
}

export interface State {
  account: Account;
  collection: CardCounts;
  /** Oldest first. */
  decks: Deck[];
  /** The id last given to `deck.choose`, if that deck still exists. */
  chosenDeck: string | null;
  /** The unopened ones, oldest first. */
  packs: Pack[];
  /** Packs that the operator opened after an incident. Each is listed until `pack.open` has been sent for it. */
  retried: (OpenedPack & { reference: string })[];
  /** Easiest first. */
  stages: { id: string; unlocked: boolean; wins: number }[];
  relics: string[];
  currency: number;
  battle: WholeBattle | null;
  run: Run | null;
}
