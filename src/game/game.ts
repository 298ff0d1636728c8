import type { Problem } from '../core/errors.ts';
import type { Recipe } from '../packs/recipe/schema.ts';
import type {
  BattleRules,
  CardCounts,
  CardNumber,
  Colour,
  ColourRange,
  DeckRules,
  GameCard,
  Region,
  Relic,
  Shop,
  Stage,
} from './model.ts';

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
