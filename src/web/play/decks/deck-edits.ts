/** Editing and saving decks. Each change is stored in this browser at once, so unsaved work outlives a reload. */
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Deck } from '../../../protocol/state.ts';
import { attempt, failedWith } from '../../client/errors.ts';
import { send } from '../../client/socket.tsx';
import { persisted } from '../../client/storage.ts';
import { toast } from '../../ui/toast.tsx';
import { player, updatePlayer } from '../state/player.ts';

export function withCopies(counts: CardCounts, card: CardNumber, copies: number): CardCounts {
  const changed = { ...counts, [card]: copies };
  if (copies <= 0) delete changed[card];
  return changed;
}

export function sameCounts(a: CardCounts, b: CardCounts): boolean {
  return Object.keys({ ...a, ...b }).every((card) => (a[card] ?? 0) === (b[card] ?? 0));
}

/** An edited deck's `revision` is that of the saved deck that it began as, or one of these. */
export const NEVER_SAVED = 0;
/** Earlier releases didn't record it. */
export const UNKNOWN_REVISION = -1;

/** By account. */
const unsaved = persisted<Record<string, Deck[]>>('play.drafts', {});

export const unsavedDecks = (): Deck[] =>
  (unsaved.value[player().account.id] ?? []).map((deck) => ({
    ...deck,
    revision: deck.revision ?? UNKNOWN_REVISION,
  }));
export const unsavedDeck = (id: string) => unsavedDecks().find((deck) => deck.id === id);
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
  setUnsaved(unsavedDecks().filter((deck) => deck.id !== id));
}

export function editDeck(deck: Deck): void {
  if (same(deck, savedDeck(deck.id))) discardEdits(deck.id);
  else setUnsaved(replacing(unsavedDecks(), deck));
}

/** Whether saving these edits would overwrite a save that they didn't begin from. */
export function hasConflict(edited: Deck): boolean {
  const saved = savedDeck(edited.id);
  return saved !== undefined && saved.revision !== edited.revision && !same(edited, saved);
}

/** Saves over the deck as this page knows it. Answers false, and takes in the newer deck, if it has changed since. */
export async function saveDeck(sent: Deck): Promise<boolean> {
  const { id, name, cards } = sent;
  const revision = savedDeck(id)?.revision ?? NEVER_SAVED;
  try {
    const { deck } = await send('deck.save', { deck: { id, name, cards }, revision });
    updatePlayer({ decks: replacing(player().decks, deck) });
    // Changes made while the answer was on its way are still unsaved, and now begin from this save.
    const edited = unsavedDeck(id);
    if (same(sent, edited)) discardEdits(id);
    else if (edited && edited.revision === sent.revision) editDeck({ ...edited, revision: deck.revision });
    return true;
  } catch (error) {
    if (!failedWith(error, 'stale-deck')) throw error;
    const { deck } = error.answer;
    updatePlayer({
      decks: deck ? replacing(player().decks, deck) : player().decks.filter((other) => other.id !== id),
    });
    return false;
  }
}

export async function deleteDeck(id: string): Promise<void> {
  if (savedDeck(id)) await send('deck.delete', { deck: id });
  updatePlayer({ decks: player().decks.filter((deck) => deck.id !== id) });
  discardEdits(id);
}

let adding: Promise<unknown> = Promise.resolve();

/** Saves one more copy into a deck, and into its unsaved edits if it has any. Quick clicks wait their turn. */
export function addToDeck(id: string, card: CardNumber): Promise<unknown> {
  const added = (deck: Deck) => {
    const copies = Math.min((deck.cards[card] ?? 0) + 1, player().collection[card] ?? 0);
    return { ...deck, cards: withCopies(deck.cards, card, copies) };
  };
  async function add(): Promise<void> {
    const saved = savedDeck(id);
    if (!saved) return toast('That deck has been deleted.', 'bad');
    if (!(await saveDeck(added(saved)))) return add();
    const edited = unsavedDeck(id);
    if (edited) editDeck(added(edited));
  }
  adding = adding.then(() => attempt(add));
  return adding;
}

export function forgetUnsavedDecks(account: string): void {
  const { [account]: _, ...others } = unsaved.value;
  unsaved.value = others;
}
