/** Looks up a setup's cards, which one view does a hundred times. A Map is several times quicker than the record. */
import type { CardNumber, GameCard } from '../model.ts';
import type { BattleSetup } from '../view.ts';

interface Index {
  setup: BattleSetup;
  cards: Map<CardNumber, GameCard>;
  /** The coloured energy that the whole deck asks for, by colour. */
  deckPips: number[];
}

const indexes = new WeakMap<BattleSetup, Index>();
let latest: Index | undefined;

function indexOf(setup: BattleSetup): Index {
  if (latest?.setup !== setup) latest = indexes.get(setup) ?? makeIndex(setup);
  return latest;
}

function makeIndex(setup: BattleSetup): Index {
  const index: Index = { setup, cards: new Map(), deckPips: setup.colours.map(() => 0) };
  for (const number in setup.cards) {
    const card = setup.cards[number]!;
    index.cards.set(number, card);
    for (const pip of card.cost.pips) index.deckPips[colourIndex(setup, pip)]! += setup.deck[number] ?? 0;
  }
  indexes.set(setup, index);
  return index;
}

export function cardIn(setup: BattleSetup, number: CardNumber): GameCard {
  return indexOf(setup).cards.get(number)!;
}

export function deckPips(setup: BattleSetup): readonly number[] {
  return indexOf(setup).deckPips;
}

export function colourIndex({ colours }: BattleSetup, colour: string): number {
  let index = 0;
  while (colours[index]!.id !== colour) index++;
  return index;
}
