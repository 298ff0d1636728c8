import { suggestDeck } from '../../game/suggest-deck.ts';
import type { Fields } from '../../protocol/commands.ts';
import { requireSession } from '../accounts/sessions.ts';
import { refusal } from '../refusal.ts';
import type { GameServices } from '../services.ts';
import { readCollection } from './collection.ts';
import type { Player } from './player.ts';

/** Against the rate limit: everyone waits while a deck is built. */
const COST = 20;

export async function suggest(
  { store, game }: GameServices,
  player: Player,
  { colours }: Fields<'deck.suggest'>,
) {
  const unknown = colours?.find((id) => !game.colours.some((colour) => colour.id === id));
  if (unknown) throw refusal('not-found', `There is no colour ${unknown}.`);
  player.spend(COST);
  await requireSession(store.db, player.session);
  const owned = await readCollection(store.db, player.session.account);
  return { cards: suggestDeck(owned, (number) => game.cards.get(number), game.deckRules, { colours }) };
}
