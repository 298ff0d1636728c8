import { checkDeck } from '../../game/deck.ts';
import type { CardCounts, Game } from '../../game/model.ts';
import { suggestDeckInSteps } from '../../game/suggest-deck.ts';
import type { Fields } from '../../protocol/socket.ts';
import type { Deck } from '../../protocol/state.ts';
import { refusal, refusalFor } from '../base/errors.ts';
import { type Db, prepared } from '../database/store.ts';
import { requireRight, requireSession } from '../sessions/sessions.ts';
import { readCollection, readCopies, withoutZeros } from './ledger.ts';
import { changeState, type GameServices, type Player, type Services } from './services.ts';

const MAX_DECKS = 100;

const decksOf = (db: Db, account: string) => db.selectFrom('decks').where('account_id', '=', account);

export async function readDecks(db: Db, account: string): Promise<Deck[]> {
  const rows = await decksOf(db, account)
    .select(['id', 'name', 'cards'])
    .orderBy('created_at')
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...row, cards: JSON.parse(row.cards) }));
}

const selectDeck = prepared((db, account: string, id: string) =>
  decksOf(db, account).select(['id', 'name', 'cards']).where('id', '=', id),
);

async function findDeck(db: Db, account: string, id: string): Promise<Deck | undefined> {
  const [row] = await selectDeck(db, account, id);
  return row && { ...row, cards: JSON.parse(row.cards) };
}

export async function readDeck(db: Db, account: string, id: string): Promise<Deck> {
  const deck = await findDeck(db, account, id);
  if (!deck) throw refusal('not-found', 'You have no such deck.');
  return deck;
}

export async function writeDeck(tx: Db, account: string, deck: Deck): Promise<{ deck: Deck }> {
  const others = await decksOf(tx, account).select('id').where('id', '!=', deck.id).execute();
  if (others.length >= MAX_DECKS)
    throw refusal('too-many', `You can keep ${MAX_DECKS} decks. Delete one first.`);
  const content = { name: deck.name, cards: JSON.stringify(deck.cards) };
  await tx
    .insertInto('decks')
    .values({ account_id: account, id: deck.id, created_at: Date.now(), ...content })
    .onConflict((conflict) => conflict.columns(['account_id', 'id']).doUpdateSet(content))
    .execute();
  return { deck };
}

/** Checked at each battle as well as at saving, since the content may have changed between. */
export function requireLegalDeck(game: Game, cards: CardCounts, owned: CardCounts): void {
  const problems = checkDeck(cards, owned, game.deckRules);
  const gone = Object.keys(cards).filter((card) => owned[card] && !game.cards.has(card));
  if (gone.length > 0) {
    const message = `These cards are no longer in the game: ${gone.join(', ')}`;
    problems.push({ code: 'cards-not-in-game', message, cure: 'Take them out of the deck', cards: gone });
  }
  if (problems.length > 0) throw refusalFor(problems);
}

export function saveDeck(services: GameServices, player: Player, { deck }: Fields<'deck.save'>) {
  const cards = withoutZeros(deck.cards);
  return changeState(services, player, async (tx, account) => {
    requireLegalDeck(services.game, cards, await readCopies(tx, account, Object.keys(cards)));
    return writeDeck(tx, account, { ...deck, cards });
  });
}

export function renameDeck(services: GameServices, player: Player, { deck, name }: Fields<'deck.rename'>) {
  return changeState(services, player, async (tx, account) =>
    writeDeck(tx, account, { ...(await readDeck(tx, account, deck)), name }),
  );
}

/** A copy that is already there is left as it is: it may have been edited since. */
export function copyDeck(services: GameServices, player: Player, { deck, to, name }: Fields<'deck.copy'>) {
  return changeState(services, player, async (tx, account) => {
    const copy = await findDeck(tx, account, to);
    return copy
      ? { deck: copy }
      : writeDeck(tx, account, { ...(await readDeck(tx, account, deck)), id: to, name });
  });
}

/** Salvage spares what saved decks need, so with one deck kept a player can always fight. */
export function deleteDeck(services: GameServices, player: Player, { deck }: Fields<'deck.delete'>) {
  requireRight(player, 'discard');
  return changeState(services, player, async (tx, account) => {
    await tx.deleteFrom('decks').where('account_id', '=', account).where('id', '=', deck).execute();
    const left = await decksOf(tx, account).select('id').limit(1).executeTakeFirst();
    if (!left)
      throw refusal('last-deck', "This is your only deck, so it can't be deleted. Make another first.");
    return {};
  });
}

/** Against the rate limit. */
const COST = 20;

export async function suggest(
  { store, game, scheduler }: Services,
  player: Player,
  { colours }: Fields<'deck.suggest'>,
) {
  const unknown = colours?.find((id) => !game.colours.some((colour) => colour.id === id));
  if (unknown) throw refusal('not-found', `There is no colour ${unknown}.`);
  player.spend(COST);
  const { account } = player.session;
  await requireSession(store.db, player.session);
  const owned = await scheduler.run(account, () => readCollection(store.db, account));
  const steps = suggestDeckInSteps(owned, (number) => game.cards.get(number), game.deckRules, { colours });
  for (;;) {
    const step = await scheduler.run(account, () => steps.next());
    if (step.done) return { cards: step.value };
  }
}
