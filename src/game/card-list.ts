import type { CardList } from '../packs/card.ts';
import { totalCost } from './cost.ts';
import type { Game } from './game.ts';
import type { GameCard } from './model.ts';

/** The catalogue as a list to deal packs from. A card's id is its number, and its aspects are its colours' ids. */
export function gameCardList(
  game: Pick<Game, 'cards'>,
  isAvailable: (card: GameCard) => boolean = (card) => card.available,
): CardList {
  const cards = Array.from(game.cards.values(), (card) => ({
    id: card.number,
    number: card.number,
    name: card.name,
    type: card.type,
    aspects: card.colours,
    available: isAvailable(card),
    extra: { cost: String(totalCost(card.cost)) },
    printings: [{ extra: {} }],
  }));
  return { cards, warnings: [] };
}
