/**
 * The rules of a deck. The browser checks with the same code as the server.
 */
import type { Problem } from '../core/errors.ts';
import { sortedCounts } from './cards.ts';
import type { CardCounts, CardNumber, DeckRules } from './model.ts';

export interface DeckProblem extends Problem {
  /** The cards at fault, where the rule is about particular ones. */
  cards?: CardNumber[];
}

const MAX_CARDS_NAMED = 8;

export function deckSize(cards: CardCounts): number {
  return Object.values(cards).reduce((size, count) => size + count, 0);
}

function listed(cards: CardNumber[]): string {
  const more = cards.length - MAX_CARDS_NAMED;
  return cards.slice(0, MAX_CARDS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
}

/** Every rule that a deck breaks; none if it may be played. */
export function checkDeck(deck: CardCounts, owned: CardCounts, rules: DeckRules): DeckProblem[] {
  const entries = sortedCounts(deck);
  const where = (test: (count: number, card: CardNumber) => boolean) =>
    entries.filter(([card, count]) => test(count, card)).map(([card]) => card);

  const miscounted = where((count) => !Number.isSafeInteger(count) || count < 0);
  if (miscounted.length > 0) {
    const message = `a card's count must be a whole number of 0 or more, and isn't for ${listed(miscounted)}`;
    return [{ code: 'bad-count', message, cure: 'Correct the counts', cards: miscounted }];
  }

  const problems: DeckProblem[] = [];
  const size = deckSize(deck);
  const message = `a deck holds ${rules.least} to ${rules.most} cards, and this one has ${size}`;
  if (size < rules.least)
    problems.push({ code: 'deck-too-small', message, cure: `Add ${rules.least - size}` });
  if (size > rules.most)
    problems.push({ code: 'deck-too-large', message, cure: `Remove ${size - rules.most}` });

  const unowned = where((count, card) => count > (Object.hasOwn(owned, card) ? owned[card]! : 0));
  if (unowned.length > 0) {
    problems.push({
      code: 'cards-not-owned',
      message: `a deck holds only cards that you own, and this one has too many of ${listed(unowned)}`,
      cure: 'Remove those copies',
      cards: unowned,
    });
  }
  return problems;
}
