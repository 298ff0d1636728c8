/** The game's content and odds, over HTTP. None of it needs a session, but for the cards that a player owns. */
import { z } from 'zod';
import type { CardStats } from '../game/cards.ts';
import type {
  BattleRules,
  CardNumber,
  Colour,
  ColourRange,
  DeckRules,
  GameCard,
  Monster,
  Region,
  Relic,
  Stage,
} from '../game/model.ts';
import { cardNumber } from './fields.ts';
import type { PackTerms } from './state.ts';

const wholeNumber = z.coerce.number().int().min(1).max(99_999);

/** `GET /api/cards`: up to 200 numbers, or a range of up to 2,000. */
export const cardsQuerySchema = z.object({
  numbers: z
    .string()
    .transform((text) => text.split(','))
    .pipe(z.array(cardNumber).max(200))
    .optional(),
  from: wholeNumber.optional(),
  to: wholeNumber.optional(),
});

/** `GET /api/packs/:type/odds`. */
export const oddsQuerySchema = z.object({
  /** In place of the type's own starting number. */
  near: wholeNumber.optional(),
  /** Lists every card, however far. */
  all: z.stringbool().optional(),
});

export interface StageSummary extends Omit<Stage, 'monster' | 'pack'> {
  monster: Pick<Monster, 'id' | 'name' | 'icon' | 'image' | 'boss' | 'blurb' | 'hp'>;
  pack: PackTerms;
}

/** `GET /api/game`. */
export interface World {
  title: string;
  /** Of the content. */
  version: string;
  colours: Colour[];
  ranges: ColourRange[];
  /** How many cards there are. */
  cards: number;
  rules: BattleRules;
  deckRules: DeckRules;
  regions: Region[];
  stages: StageSummary[];
  relics: Omit<Relic, 'triggers'>[];
  shop: {
    currency: string;
    salvage: number;
    offers: { pack: PackTerms; price: number; description?: string | undefined }[];
  };
}

/** `GET /api/stages/:id`. */
export interface StageDetail extends Omit<Stage, 'pack'> {
  pack: PackTerms;
}

/** `GET /api/cards` and `GET /api/collection/cards` answer `{ cards: CardFace[] }`, in order of number. */
export interface CardFace extends Omit<GameCard, 'effects' | 'trigger'>, CardStats {
  /** Worth for its cost, about 1. */
  rating: number;
}

export interface OddsSummary {
  /** Cards in a pack. */
  size: number;
  /** Different cards that can come. */
  possible: number;
  /** For a distance pack. */
  distance?: {
    radius: number;
    /** Available cards within the radius, and the distance to the nearest of all. */
    within: number;
    nearest: number;
    /** Half the cards dealt lie within this distance. */
    median: number;
    /** The chance that a pack holds any card beyond the radius. */
    farPack: number;
  };
  warnings: string[];
  /** Why this pack can't be opened as things stand. */
  problem?: string;
}

/** `GET /api/packs/:type/odds`: the true odds, from the cards available now. */
export interface PackOdds extends OddsSummary {
  pack: PackTerms;
  /** Expected copies a pack. A distance pack lists the cards within its radius, or the likeliest if none is. */
  cards: { number: CardNumber; perPack: number }[];
  /** The cards not listed, all together. */
  rest: { cards: number; perPack: number };
}
