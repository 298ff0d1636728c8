/** What the signed-in player owns, and the deck and relics that they fight with. */
import { signal } from '@preact/signals';
import type { CardCounts, CardNumber } from '../../../game/model.ts';
import type { Pack, State } from '../../../protocol/state.ts';
import { send } from '../../client/socket.tsx';
import { persisted } from '../../client/storage.ts';
import { world } from './world.ts';

type Player = Omit<State, 'battle' | 'run'>;

/** Null while nobody is signed in. */
export const signedIn = signal<Player | null>(null);

/** For the screens, which are shown only to a player who is signed in. */
export const player = () => signedIn.value!;

export function updatePlayer(changes: Partial<Player>): void {
  if (signedIn.value) signedIn.value = { ...signedIn.value, ...changes };
}

/** The collection with the given counts in place of its own. */
export function collectionWith(owned: CardCounts): CardCounts {
  const collection = { ...player().collection, ...owned };
  for (const number in owned) if (!owned[number]) delete collection[number];
  return collection;
}

export function addPack(pack: Pack): void {
  updatePlayer({ packs: [...player().packs.filter(({ id }) => id !== pack.id), pack] });
}

/** Earlier releases kept the choice of deck in the browser. It stands until the server has one. */
const localDeckChoice = persisted<string | null>('play.deck', null);
/** Until the player picks, the newest relics are worn. */
export const relicChoice = persisted<string[] | null>('play.relics', null);

export function chosenDeck() {
  const { decks, chosenDeck } = player();
  return decks.find(({ id }) => id === (chosenDeck ?? localDeckChoice.value)) ?? decks[0]!;
}

/** Makes it the deck to fight with, on every device. */
export async function chooseDeck(deck: string): Promise<void> {
  const before = player().chosenDeck;
  updatePlayer({ chosenDeck: deck });
  try {
    await send('deck.choose', { deck });
    // A sync that was already on its way may have put the old choice back.
    updatePlayer({ chosenDeck: deck });
  } catch (error) {
    updatePlayer({ chosenDeck: before });
    throw error;
  }
}

export function chosenRelics(): string[] {
  const owned = player().relics.filter((id) => world().relics.some((relic) => relic.id === id));
  const { relicSlots } = world().deckRules;
  const chosen = relicChoice.value?.filter((id) => owned.includes(id)) ?? owned.toReversed();
  return chosen.slice(0, relicSlots);
}

export const lastFought = persisted<string | null>('play.stage', null);

const MAX_NEW_CARDS = 1000;
/** By account, oldest first: cards whose first copy came from a pack opened in this browser. */
const firstCopies = persisted<Record<string, CardNumber[]>>('play.new', {});

export function newCards(): CardNumber[] {
  const { account, collection } = player();
  return (firstCopies.value[account.id] ?? []).filter((number) => number in collection);
}

export function noteNewCards(numbers: CardNumber[]): void {
  const noted = [...new Set([...newCards(), ...numbers])].slice(-MAX_NEW_CARDS);
  firstCopies.value = { ...firstCopies.value, [player().account.id]: noted };
}

export function forgetNewCards(account: string): void {
  const { [account]: _, ...others } = firstCopies.value;
  firstCopies.value = others;
}
