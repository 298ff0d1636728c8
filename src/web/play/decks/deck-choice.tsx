import { deckSize } from '../../../game/deck.ts';
import { chosenDeck, deckChoice } from '../state/loadout.ts';
import { player } from '../state/player.ts';

/** Picks the deck that the player fights with. */
export function DeckChoice() {
  return (
    <select
      class="grow"
      aria-label="Deck"
      value={chosenDeck().id}
      onChange={({ currentTarget }) => {
        deckChoice.value = currentTarget.value;
      }}
    >
      {player().decks.map(({ id, name, cards }) => (
        <option key={id} value={id}>
          {name} ({deckSize(cards)})
        </option>
      ))}
    </select>
  );
}
