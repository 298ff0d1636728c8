import { totalCost } from '../../../game/cards.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { searchText, searchWords } from '../../ui/search.ts';
import { sortedBy } from '../../ui/sort.ts';

/** This cost stands for itself and all above it. */
export const TOP_COST = 6;

export interface Filters {
  words: string;
  /** With any chosen, a card must have no other colour. */
  colours: string[];
  type: string;
  cost: string;
}

export const costStep = ({ cost }: Pick<CardFace, 'cost'>) => Math.min(TOP_COST, totalCost(cost));

const searchable = new WeakMap<CardFace, string>();

function textOf(card: CardFace): string {
  let text = searchable.get(card);
  if (text === undefined) {
    text = searchText(`${card.number} ${card.name} ${card.type} ${card.text}`);
    searchable.set(card, text);
  }
  return text;
}

export function filterCards(cards: CardFace[], { words, colours, type, cost }: Filters): CardFace[] {
  const wanted = searchWords(words);
  return cards.filter(
    (card) =>
      (!type || card.type === type) &&
      (!cost || costStep(card) === Number(cost)) &&
      (colours.length === 0 || card.colours.every((colour) => colours.includes(colour))) &&
      wanted.every((word) => textOf(card).includes(word)),
  );
}

export const ORDERS = {
  newest: 'Newest first',
  number: 'By number',
  cost: 'By cost',
  name: 'By name',
  rating: 'Strongest first',
  copies: 'Most copies first',
};
export type Order = keyof typeof ORDERS;

/** `pulled` is the latest cards from packs, oldest first. Ties keep the order given. */
export function sortCards(
  cards: CardFace[],
  order: Order,
  owned: CardCounts,
  pulled: CardNumber[],
): CardFace[] {
  const when = new Map(pulled.map((number, at) => [number, at + 1]));
  const keyOf = {
    newest: (card: CardFace) => -(when.get(card.number) ?? 0),
    number: (card: CardFace) => card.number,
    cost: (card: CardFace) => totalCost(card.cost),
    name: (card: CardFace) => searchText(card.name),
    rating: (card: CardFace) => -card.rating,
    copies: (card: CardFace) => -(owned[card.number] ?? 0),
  }[order];
  return sortedBy(cards, keyOf);
}
