import type { Game } from '../../game/game.ts';
import type { CardCounts, GameCard } from '../../game/model.ts';
import { cardRating } from '../../game/power.ts';
import { suggestDeck } from '../../game/suggest-deck.ts';
import type { Fields } from '../../protocol/commands.ts';
import { requireSession } from '../accounts/sessions.ts';
import { refusal } from '../refusal.ts';
import type { GameServices } from '../services.ts';
import { readCollection } from './collection.ts';
import type { Player } from './player.ts';

/** Of each colour or pair. Everyone waits while a deck is built, so a vast collection is thinned first. */
const BEST_KEPT = 120;
const COST = 20;

const rankings = new WeakMap<Game, GameCard[]>();

function bestFirst(game: Game): GameCard[] {
  if (!rankings.has(game)) {
    const rated = Array.from(game.cards.values(), (card) => ({ card, rating: cardRating(card) }));
    rankings.set(
      game,
      rated.sort((a, b) => b.rating - a.rating).map(({ card }) => card),
    );
  }
  return rankings.get(game)!;
}

function shortlist(game: Game, owned: CardCounts): CardCounts {
  const kept = Math.max(BEST_KEPT, game.deckRules.least);
  if (Object.keys(owned).length <= kept * game.colours.length) return owned;
  const taken = new Map<string, number>();
  const best: CardCounts = {};
  for (const { number, colours } of bestFirst(game)) {
    const count = owned[number] ? (taken.get(colours.join()) ?? 0) : kept;
    if (count === kept) continue;
    taken.set(colours.join(), count + 1);
    best[number] = owned[number]!;
  }
  return best;
}

export async function suggest(
  { store, game }: GameServices,
  player: Player,
  { colours }: Fields<'deck.suggest'>,
) {
  const unknown = colours?.find((id) => !game.colours.some((colour) => colour.id === id));
  if (unknown) throw refusal('not-found', `There is no colour ${unknown}.`);
  player.spend(COST);
  await requireSession(store.db, player.session);
  const owned = shortlist(game, await readCollection(store.db, player.session.account));
  return { cards: suggestDeck(owned, (number) => game.cards.get(number), game.deckRules, { colours }) };
}
