/** A run's deck and column: their rules, and the suggestions that stand one press away. */
import type { Problem } from '../../core/errors.ts';
import { rollWeight } from '../../dice/card.ts';
import { cardsOf, totalCost } from '../cards.ts';
import { checkDeck, deckSize } from '../deck.ts';
import type { CardCounts, CardNumber } from '../model.ts';
import { cardRating, etchingWorth } from '../power.ts';
import { suggestDeck } from '../suggest-deck.ts';
import type { Etching } from '../view.ts';
import type { RunCard, RunSet, RunView } from './model.ts';

/** HP is carried from fight to fight, so a run's deck spends more on staying alive than the campaign's. */
const DEFENCE = 0.3;
/** A rare gains this much merit for each card of its archetype in the deck, up to a whole family's worth. */
const KINSHIP = 0.04;
const FAMILY = 12;

export function addCounts(...all: CardCounts[]): CardCounts {
  const total: CardCounts = {};
  for (const counts of all) for (const card in counts) total[card] = (total[card] ?? 0) + counts[card]!;
  for (const card in total) if (total[card]! <= 0) delete total[card];
  return total;
}

function minus(counts: CardCounts, others: CardCounts): CardCounts {
  return addCounts(counts, Object.fromEntries(Object.entries(others).map(([card, count]) => [card, -count])));
}

export function checkRunDeck(
  { rules }: Pick<RunSet, 'rules'>,
  deck: CardCounts,
  pool: CardCounts,
): Problem[] {
  const problems: Problem[] = checkDeck(deck, pool, { ...rules.deck, relicSlots: 0 });
  const { copies } = rules.deck;
  const over = Object.keys(deck).filter((card) => deck[card]! > copies);
  if (problems.length > 0 || over.length === 0) return problems;
  const message = `a run's deck holds at most ${copies} of a card, and this one has more of ${over.join(', ')}`;
  return [{ code: 'too-many-copies', message, cure: 'Remove those copies' }];
}

function copiesOf(set: RunSet, counts: CardCounts): RunCard[] {
  return Object.keys(counts).flatMap((card) => Array<RunCard>(counts[card]!).fill(set.cards[card]!));
}

/** The two colours that most of these cards have. */
export function mainColours(set: RunSet, counts: CardCounts): string[] {
  const cards = copiesOf(set, counts);
  return set.colours
    .map(({ id }) => ({ id, count: cards.filter(({ colours }) => colours.includes(id)).length }))
    .sort((a, b) => b.count - a.count)
    .slice(0, 2)
    .map(({ id }) => id);
}

/** The ids of the archetypes that these cards have rares of, the most first. */
export function archetypesOf(set: RunSet, counts: CardCounts): { id: string; count: number }[] {
  const cards = copiesOf(set, counts);
  return set.archetypes
    .map(({ id }) => ({ id, count: cards.filter(({ archetype }) => archetype === id).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
}

/**
 * The best deck from the present one and the new cards. No other card comes in, so what the player left out stays
 * out. The first deck is the smallest allowed, in the colours of the new cards.
 */
export function suggestBuild(
  set: RunSet,
  deck: CardCounts,
  fresh: CardCounts,
  isFirst: boolean,
): NonNullable<RunView['build']> {
  const { least, most, copies } = set.rules.deck;
  const offered = Object.entries(addCounts(deck, fresh)).map(([card, count]) => [
    card,
    Math.min(copies, count),
  ]);
  const families = archetypesOf(set, deck);
  const bonus = ({ number }: { number: CardNumber }) =>
    KINSHIP * Math.min(FAMILY, families.find(({ id }) => id === set.cards[number]!.archetype)?.count ?? 0);
  const suggestion = addCounts(
    suggestDeck(
      Object.fromEntries(offered),
      (card) => set.cards[card],
      { least, most, relicSlots: 0 },
      {
        colours: mainColours(set, isFirst ? fresh : deck),
        size: isFirst ? least : deckSize(deck),
        defence: DEFENCE,
        bonus,
      },
    ),
  );
  const ratings = new Map(offered.map(([card]) => [card, cardRating(set.cards[card!]!)]));
  const cost = (card: CardNumber) => totalCost(set.cards[card]!.cost);
  // A card stands beside a weak one of about its own cost.
  const pair = (adds: CardCounts, from: CardCounts, suggested: boolean) => {
    const left = cardsOf(from);
    return cardsOf(adds).flatMap((add) => {
      const misfit = (card: CardNumber) =>
        ratings.get(card)! + 0.25 * Math.abs(cost(card) - cost(add)) + (card === add ? 9 : 0);
      const misfits = left.map(misfit);
      const [remove] = left.splice(misfits.indexOf(Math.min(...misfits)), 1);
      return remove ? { add, remove, suggested } : [];
    });
  };
  const added = minus(suggestion, deck);
  const removed = minus(deck, suggestion);
  const passed = minus(minus(Object.fromEntries(offered), deck), added);
  return { suggestion, swaps: [...pair(added, removed, true), ...pair(passed, minus(deck, removed), false)] };
}

/** What an etching adds to a battle: the card's worth, by about how often a player who bends reaches its row. */
export function etchingValue(set: RunSet, { row, card }: Etching): number {
  return (etchingWorth(set.cards[card]!) * rollWeight(row)) / (rollWeight(row) + 4);
}

/** The choice that adds most to the column, if any adds to it. */
export function suggestEtching(
  set: RunSet,
  column: readonly Etching[],
  choices: readonly Etching[],
): Etching | null {
  let best: Etching | null = null;
  let most = 0;
  for (const { row, card } of choices) {
    const replaced = column.find((etching) => etching.row === row);
    const gain = etchingValue(set, { row, card }) - (replaced ? etchingValue(set, replaced) : 0);
    if (gain <= most) continue;
    best = { row, card };
    most = gain;
  }
  return best;
}
