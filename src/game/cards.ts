/**
 * Card numbers, costs and the figures on a card's face, and the catalogue as a list for packs. The browser loads
 * this.
 */
import type { CardList } from '../packs/card.ts';
import type { CardCounts, CardNumber, Colour, Cost, Game, GameCard } from './model.ts';

export const HIGHEST_NUMBER = 99_999;

export function cardNumber(number: number): CardNumber {
  return String(number).padStart(5, '0');
}

/** Counts in order of number. An object's own order won't do: it puts `10001` before `00001`. */
export function sortedCounts(cards: CardCounts): [CardNumber, number][] {
  return Object.entries(cards).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Each copy, in order of number. */
export function cardsOf(counts: CardCounts): CardNumber[] {
  return sortedCounts(counts).flatMap(([card, count]) => Array<CardNumber>(count).fill(card));
}

export function totalCost(cost: Cost): number {
  return cost.any + cost.pips.length;
}

/** `2CC`: two of any colour and two of the colour whose letter is C. */
export function costText(cost: Cost, colours: readonly Colour[]): string {
  const pips = cost.pips.map((pip) => colours.find(({ id }) => id === pip)?.letter).join('');
  return cost.any > 0 || !pips ? `${cost.any}${pips}` : pips;
}

export interface CardStats {
  damage: number;
  block: number;
}

/** The figures on a card's face: what it deals and blocks whatever the state of the battle. */
export function cardStats({ effects }: Pick<GameCard, 'effects'>): CardStats {
  const stats = { damage: 0, block: 0 };
  for (const { op, amount, times = 1, per, if: condition } of effects) {
    if ((op === 'damage' || op === 'block') && !per && !condition) stats[op] += amount * times;
  }
  return stats;
}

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
