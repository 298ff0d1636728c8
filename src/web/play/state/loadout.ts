import { persisted } from '../../client/storage.ts';
import { player } from './player.ts';
import { world } from './world.ts';

export const deckChoice = persisted<string | null>('play.deck', null);
/** Until the player picks, the newest relics are worn. */
export const relicChoice = persisted<string[] | null>('play.relics', null);

export function chosenDeck() {
  const { decks } = player();
  return decks.find(({ id }) => id === deckChoice.value) ?? decks[0]!;
}

export function chosenRelics(): string[] {
  const owned = player().relics.filter((id) => world().relics.some((relic) => relic.id === id));
  const { relicSlots } = world().deckRules;
  const chosen = relicChoice.value?.filter((id) => owned.includes(id)) ?? owned.toReversed();
  return chosen.slice(0, relicSlots);
}

export const lastFought = persisted<string | null>('play.stage', null);
