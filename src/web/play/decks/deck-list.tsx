import { useRef } from 'preact/hooks';
import { totalCost } from '../../../game/cards.ts';
import { deckSize } from '../../../game/deck.ts';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import type { CardFace } from '../../../protocol/world.ts';
import { attempt } from '../../client/errors.ts';
import { classes } from '../../ui/classes.ts';
import { Glyph, Icon } from '../../ui/icon.tsx';
import { tip } from '../../ui/tooltip.tsx';
import { CostPips, cardTones, Pip } from '../art/card.tsx';
import { explainCard } from '../art/rules-text.tsx';
import { countKeys } from '../cards/card-grid.tsx';
import { costStep, TOP_COST } from '../cards/search.ts';
import { chooseDeck, chosenDeck, player } from '../state/player.ts';
import { world } from '../state/world.ts';

interface Props {
  deck: Deck;
  faces: Map<CardNumber, CardFace>;
}

type Shaped = Pick<CardFace, 'cost' | 'colours'>;

/** The cost curve and the colours. */
export function DeckShape({
  cards,
  faceOf,
}: {
  cards: CardCounts;
  faceOf(number: CardNumber): Shaped | undefined;
}) {
  const count = (test: (card: Shaped) => boolean) =>
    Object.entries(cards).reduce((sum, [number, copies]) => {
      const card = faceOf(number);
      return card && test(card) ? sum + copies : sum;
    }, 0);
  const curve = Array.from({ length: TOP_COST + 1 }, (_, cost) => count((card) => costStep(card) === cost));
  const colours = world().colours.map((colour) => ({
    ...colour,
    cards: count((card) => card.colours.includes(colour.id)),
  }));
  return (
    <div class="deck-shape">
      <ol class="curve" aria-label="Cost curve">
        {curve.map((cards, cost) => (
          <li key={cost} style={{ '--share': cards / Math.max(1, ...curve) }}>
            <span>
              {cards}
              <span class="sr-only"> of cost</span>
            </span>
            <b>
              {cost}
              {cost === TOP_COST && '+'}
            </b>
          </li>
        ))}
      </ol>
      <ul class="deck-colours" aria-label="Colours">
        {colours
          .filter(({ cards }) => cards > 0)
          .map(({ id, name, cards }) => (
            <li key={id}>
              <Pip colour={id} /> {name} <b>{cards}</b>
            </li>
          ))}
      </ul>
    </div>
  );
}

export function DeckList({
  deck,
  faces,
  onChange,
}: Props & { onChange(card: CardNumber, by: 1 | -1): void }) {
  const list = useRef<HTMLUListElement>(null);
  const lastClicked = useRef<CardNumber>(undefined);
  const costOf = (number: CardNumber) => (faces.has(number) ? totalCost(faces.get(number)!.cost) : -1);
  const numbers = Object.keys(deck.cards)
    .sort()
    .sort((a, b) => costOf(a) - costOf(b));
  if (numbers.length === 0) {
    return (
      <p class="waiting muted">An empty deck. Pick cards from your collection, or ask for a suggestion.</p>
    );
  }
  return (
    <ul ref={list} class="deck-list" aria-label="Cards in the deck">
      {numbers.map((number, at) => {
        const card = faces.get(number);
        const copies = deck.cards[number]!;
        const owned = player().collection[number] ?? 0;
        const name = card?.name ?? `No. ${number}`;
        const change = (by: 1 | -1) => {
          // The row is about to go, and would take the keyboard's focus with it.
          const neighbour = list.current!.children[at + 1] ?? list.current!.children[at - 1];
          if (copies + by === 0)
            neighbour?.querySelector<HTMLElement>('.less')?.focus({ preventScroll: true });
          onChange(number, by);
        };
        const onClick = (by: 1 | -1) => (event: MouseEvent) => {
          // When a last copy goes, the next row slides under the second half of a double click.
          if (event.detail > 1 && lastClicked.current !== number) return;
          lastClicked.current = number;
          change(by);
        };
        return (
          <li key={number} class={classes(copies > owned && 'unowned')} style={card && cardTones(card)}>
            <b class="copies">{copies}</b>
            <button
              type="button"
              class="deck-card explained"
              onKeyDown={countKeys(change)}
              {...tip(...(card ? explainCard(card) : []))}
            >
              {card && <Icon name={card.icon} />}
              <span>
                {name} {copies > owned && `(you own ${owned})`}
              </span>
              {card && <CostPips cost={card.cost} />}
            </button>
            <button type="button" class="less" aria-label={`Remove one ${name}`} onClick={onClick(-1)}>
              <Glyph name="minus" />
            </button>
            <button
              type="button"
              tabIndex={-1}
              aria-label={`Add one ${name}`}
              disabled={copies >= owned}
              onClick={onClick(1)}
            >
              <Glyph name="plus" />
            </button>
          </li>
        );
      })}
    </ul>
  );
}

/** Picks the deck that the player fights with. */
export function DeckChoice() {
  return (
    <select
      class="grow"
      aria-label="Deck"
      value={chosenDeck().id}
      onChange={({ currentTarget }) => attempt(() => chooseDeck(currentTarget.value))}
    >
      {player().decks.map(({ id, name, cards }) => (
        <option key={id} value={id}>
          {name} ({deckSize(cards)})
        </option>
      ))}
    </select>
  );
}
