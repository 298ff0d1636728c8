import { signal } from '@preact/signals';
import type { CardCounts } from '../../../game/model.ts';
import type { Pack, State } from '../../../protocol/state.ts';

type Player = Omit<State, 'battle'>;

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
