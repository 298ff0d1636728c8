import { costText } from '../cost.ts';
import type { Game } from '../game.ts';
import type { CardCounts } from '../model.ts';
import { cardWorth, costBudget } from '../power.ts';
import { type CardSums, cardLifts } from './card-lift.ts';

/** A deck has dozens of cards, so the usual two standard errors would name some by chance alone. */
const FAR_ERRORS = 3;
const FAIR_PRICES = [0.7, 1.45] as const;

/** Each card of a deck against its cost, best first: by play where that is clear, and otherwise by its price. */
export function judgeCards(game: Game, deck: CardCounts, sums: CardSums) {
  const lifts = new Map(cardLifts(sums).map((lift) => [lift.card, lift]));
  return Object.keys(deck)
    .sort()
    .map((number) => {
      const card = game.cards.get(number)!;
      const price = cardWorth(card) / costBudget(card.cost);
      const { lift = null, standardError = null } = lifts.get(number) ?? {};
      const errors = lift && standardError ? lift / standardError : 0;
      const measured = Math.abs(errors) > FAR_ERRORS ? Math.sign(errors) : 0;
      const direction = measured || Number(price > FAIR_PRICES[1]) - Number(price < FAIR_PRICES[0]);
      const verdict = direction > 0 ? 'strong' : direction < 0 ? 'weak' : null;
      return {
        number,
        name: card.name,
        cost: costText(card.cost, game.colours),
        price,
        lift,
        standardError,
        verdict,
      };
    })
    .sort((a, b) => (b.lift ?? 0) - (a.lift ?? 0));
}
