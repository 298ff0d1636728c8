import { suggestDeckInSteps } from '../../game/suggest-deck.ts';
import type { Fields } from '../../protocol/commands.ts';
import { requireSession } from '../accounts/sessions.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { readCollection } from './collection.ts';
import type { Player } from './player.ts';

/** Against the rate limit. */
const COST = 20;

export async function suggest(
  { store, game, turns }: Services,
  player: Player,
  { colours }: Fields<'deck.suggest'>,
) {
  const unknown = colours?.find((id) => !game.colours.some((colour) => colour.id === id));
  if (unknown) throw refusal('not-found', `There is no colour ${unknown}.`);
  player.spend(COST);
  const { account } = player.session;
  await requireSession(store.db, player.session);
  const owned = await turns.take(account, () => readCollection(store.db, account));
  const steps = suggestDeckInSteps(owned, (number) => game.cards.get(number), game.deckRules, { colours });
  for (;;) {
    const step = await turns.take(account, () => steps.next());
    if (step.done) return { cards: step.value };
  }
}
