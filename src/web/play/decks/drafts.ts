/** Decks being edited. Each change is kept in this browser at once, so unsaved work outlives a reload. */
import type { CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import { attempt } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { persisted } from '../../client/storage.ts';
import { sameCounts, withCopies } from '../cards/counts.ts';
import { player, updatePlayer } from '../state/player.ts';

/** By account. */
const drafts = persisted<Record<string, Deck[]>>('play.drafts', {});

export const allDrafts = () => drafts.value[player().account.id] ?? [];
export const draftOf = (id: string) => allDrafts().find((draft) => draft.id === id);
export const savedDeck = (id: string) => player().decks.find((deck) => deck.id === id);

function setDrafts(decks: Deck[]) {
  drafts.value = { ...drafts.value, [player().account.id]: decks };
}

const replacing = (decks: Deck[], deck: Deck) =>
  decks.some(({ id }) => id === deck.id)
    ? decks.map((other) => (other.id === deck.id ? deck : other))
    : [...decks, deck];

const same = (a: Deck, b?: Deck) => a.name === b?.name && sameCounts(a.cards, b.cards);

export function dropDraft(id: string): void {
  setDrafts(allDrafts().filter((draft) => draft.id !== id));
}

export function edit(deck: Deck): void {
  if (same(deck, savedDeck(deck.id))) dropDraft(deck.id);
  else setDrafts(replacing(allDrafts(), deck));
}

export async function saveDeck(sent: Deck): Promise<void> {
  const { deck } = await send('deck.save', { deck: sent });
  updatePlayer({ decks: replacing(player().decks, deck) });
  // Changes made while the answer was on its way are still unsaved.
  if (same(sent, draftOf(sent.id))) dropDraft(sent.id);
}

export async function deleteDeck(id: string): Promise<void> {
  if (savedDeck(id)) await send('deck.delete', { deck: id });
  updatePlayer({ decks: player().decks.filter((deck) => deck.id !== id) });
  dropDraft(id);
}

let adding: Promise<unknown> = Promise.resolve();

/** Saves one more copy into a deck, and into its draft if it has one. Quick clicks wait their turn. */
export function addToDeck(id: string, card: CardNumber): void {
  const added = (deck: Deck) => {
    const copies = Math.min((deck.cards[card] ?? 0) + 1, player().collection[card] ?? 0);
    return { ...deck, cards: withCopies(deck.cards, card, copies) };
  };
  adding = adding.then(() =>
    attempt(async () => {
      await saveDeck(added(savedDeck(id)!));
      const draft = draftOf(id);
      if (draft) edit(added(draft));
    }),
  );
}

export function forgetDrafts(account: string): void {
  const { [account]: _, ...others } = drafts.value;
  drafts.value = others;
}
