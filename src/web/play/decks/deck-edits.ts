/** Editing and saving decks. Each change is stored in this browser at once, so unsaved work outlives a reload. */
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import { attempt } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { persisted } from '../../client/storage.ts';
import { player, updatePlayer } from '../state/player.ts';

export function withCopies(counts: CardCounts, card: CardNumber, copies: number): CardCounts {
  const changed = { ...counts, [card]: copies };
  if (copies <= 0) delete changed[card];
  return changed;
}

function sameCounts(a: CardCounts, b: CardCounts): boolean {
  return Object.keys({ ...a, ...b }).every((card) => (a[card] ?? 0) === (b[card] ?? 0));
}

/** Decks being edited. Each change is kept in this browser at once, so unsaved work outlives a reload. */

/** By account. */
const unsaved = persisted<Record<string, Deck[]>>('play.drafts', {});

export const unsavedDecks = () => unsaved.value[player().account.id] ?? [];
export const unsavedDeck = (id: string) => unsavedDecks().find((draft) => draft.id === id);
export const savedDeck = (id: string) => player().decks.find((deck) => deck.id === id);

function setUnsaved(decks: Deck[]) {
  unsaved.value = { ...unsaved.value, [player().account.id]: decks };
}

const replacing = (decks: Deck[], deck: Deck) =>
  decks.some(({ id }) => id === deck.id)
    ? decks.map((other) => (other.id === deck.id ? deck : other))
    : [...decks, deck];

const same = (a: Deck, b?: Deck) => a.name === b?.name && sameCounts(a.cards, b.cards);

export function discardEdits(id: string): void {
  setUnsaved(unsavedDecks().filter((draft) => draft.id !== id));
}

export function editDeck(deck: Deck): void {
  if (same(deck, savedDeck(deck.id))) discardEdits(deck.id);
  else setUnsaved(replacing(unsavedDecks(), deck));
}

export async function saveDeck(sent: Deck): Promise<void> {
  const { deck } = await send('deck.save', { deck: sent });
  updatePlayer({ decks: replacing(player().decks, deck) });
  // Changes made while the answer was on its way are still unsaved.
  if (same(sent, unsavedDeck(sent.id))) discardEdits(sent.id);
}

export async function deleteDeck(id: string): Promise<void> {
  if (savedDeck(id)) await send('deck.delete', { deck: id });
  updatePlayer({ decks: player().decks.filter((deck) => deck.id !== id) });
  discardEdits(id);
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
      const draft = unsavedDeck(id);
      if (draft) editDeck(added(draft));
    }),
  );
}

export function forgetUnsavedDecks(account: string): void {
  const { [account]: _, ...others } = unsaved.value;
  unsaved.value = others;
}
