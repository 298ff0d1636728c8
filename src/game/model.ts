/**
 * A game's content once it is loaded: plain data, which a browser may be sent piece by piece. `content/load.ts`
 * reads it from files.
 */

import type { Problem } from '../core/errors.ts';
import type { BuiltCard } from '../dice/card.ts';
import type { Recipe } from '../packs/recipe/schema.ts';
import type { Effect, KeywordId, Trigger } from './effects.ts';
import type { Statuses } from './statuses.ts';

/** Five digits: `00001`. */
export type CardNumber = string;
/** Copies by card number: a deck or a collection. */
export type CardCounts = Record<CardNumber, number>;

export interface Art {
  /** A name in the game-icons set. */
  icon: string;
  /** The host's own picture, as a path inside the game's folder. It is shown in place of the icon. */
  image?: string;
}

export interface Colour {
  id: string;
  name: string;
  /** Stands for one energy of this colour in a written cost such as `2CC`. */
  letter: string;
  icon: string;
  hex: string;
  /** How this colour wins. */
  blurb: string;
}

export interface ColourRange {
  from: number;
  to: number;
  colours: string[];
}

export interface Cost {
  /** Payable in any colour. */
  any: number;
  /** A colour's id for each energy that must be of that colour. */
  pips: string[];
}

export const CARD_TYPES = ['attack', 'guard', 'hex', 'trick', 'rite'] as const;
export type CardType = (typeof CARD_TYPES)[number];

export interface GameCard extends Art {
  number: CardNumber;
  name: string;
  colours: string[];
  type: CardType;
  cost: Cost;
  keywords: KeywordId[];
  effects: Effect[];
  /** A rite stays in play and does this for the rest of the battle. */
  trigger?: Trigger;
  /** Generated from the effects. */
  text: string;
  flavour?: string;
  /** The content's default. It governs packs only: an owned card stays playable. */
  available: boolean;
}

export interface Relic extends Art {
  id: string;
  name: string;
  triggers: Trigger[];
  text: string;
  flavour?: string;
}

/** `heavy` is a monster's big attack. A contract gives each kind its rows. */
export const MOVE_KINDS = ['heavy', 'attack', 'defend', 'buff', 'debuff', 'deck', 'idle'] as const;
export type MoveKind = (typeof MOVE_KINDS)[number];

export interface Move {
  /** Also the outcome's name on the dice card. */
  id: string;
  name: string;
  kind: MoveKind;
  icon: string;
  effects: Effect[];
  text: string;
  /** Out of 108, as the dice card really rolls it. */
  chances: number;
}

/** One side of a monster's dice card. */
export interface MonsterSide {
  moves: Move[];
  /** What its contract means for a player who bends the dice. */
  temper: string;
  card: BuiltCard;
}

/** A monster as it is met at one stage: its numbers are already scaled. */
export interface Monster extends Art, MonsterSide {
  id: string;
  name: string;
  boss: boolean;
  /** A line of character that hints at its weakness. */
  blurb: string;
  hp: number;
  /** What it starts with. */
  statuses: Statuses;
  traits: (Trigger & { text: string })[];
  /** In a format 2 battle, the side that it turns to at half HP. Its moves have ids of their own. */
  wounded?: MonsterSide;
}

export const SCENERIES = [
  'forest',
  'fields',
  'marsh',
  'coast',
  'desert',
  'mountains',
  'volcano',
  'ice',
  'caves',
  'ruins',
  'city',
  'sky',
] as const;

export interface Region {
  id: string;
  name: string;
  blurb: string;
  hex: string;
  scenery: (typeof SCENERIES)[number];
  /** Icons to scatter over the backdrop. */
  motifs: string[];
  image?: string;
}

export interface Stage {
  id: string;
  name: string;
  region: string;
  /** A win at any one of these opens the stage; with none it is open from the start. */
  requires: string[];
  /** The fewest wins that open it: its step along the map. */
  depth: number;
  /** Its place, from 0, among the stages of its region at that depth. */
  lane: number;
  monster: Monster;
  /** The id of the pack type that each win pays. */
  pack: string;
  /** The ids of the relics that the first win gives. */
  relics: string[];
}

export interface BattleRules {
  hp: number;
  /** Cards in hand before the first round's draw. */
  openingHand: number;
  draw: number;
  /** A card drawn into a full hand is discarded. */
  handLimit: number;
  /** Generation that a battle starts with, in the deck's main colours. */
  startingGeneration: number;
  /** Channelling raises total generation to this, and then gives energy only. Cards can grow it further. */
  generationCap: number;
  /** Unspent energy kept for the next round, all pools together. */
  carryOver: number;
  startingNudges: number;
  /** The most tokens of each kind that a player can hold. */
  tokenLimit: number;
  /** The most cards, and the most bends, in one turn: this is what stops an endless combo. */
  playsPerTurn: number;
  /** The player loses when this round ends. */
  roundLimit: number;
}

export interface DeckRules {
  least: number;
  most: number;
  relicSlots: number;
}

export interface Shop {
  currency: string;
  /** Paid for each salvaged card. */
  salvage: number;
  offers: { pack: string; price: number }[];
}

export interface PackType {
  id: string;
  name: string;
  /** The starting number, if it is a distance pack. */
  near?: number;
  recipe: Recipe;
}

/** A checked content folder. Treat it as read-only: battles share its objects. */
export interface Game {
  title: string;
  /** A hash of what the files say, which comments, spacing and line endings don't alter. */
  version: string;
  colours: Colour[];
  ranges: ColourRange[];
  rules: BattleRules;
  deckRules: DeckRules;
  /** A new player's collection and deck. */
  starter: CardCounts;
  /** In order of number. */
  cards: Map<CardNumber, GameCard>;
  relics: Map<string, Relic>;
  regions: Region[];
  /** Easiest first. */
  stages: Map<string, Stage>;
  packs: Map<string, PackType>;
  shop: Shop;
  /** Every picture that the content names, as a path inside its folder. */
  images: string[];
  warnings: Problem[];
}

export function isUnlocked(stage: Pick<Stage, 'requires'>, beaten: ReadonlySet<string>): boolean {
  return stage.requires.length === 0 || stage.requires.some((id) => beaten.has(id));
}

/**
 * `random` takes any legal action, and ends its turn only when nothing else is left. `greedy` takes the one
 * action that looks best. `lookahead` searches the orders of its whole turn, through the monster's reply.
 */
export const BOT_NAMES = ['random', 'greedy', 'lookahead'] as const;
export type BotName = (typeof BOT_NAMES)[number];

/** Runs have one more: `simple` plays whatever it can, and bends only to get away from a heavy blow. */
export const RUN_BOT_NAMES = ['random', 'simple', 'greedy', 'lookahead'] as const;
export type RunBotName = (typeof RUN_BOT_NAMES)[number];
