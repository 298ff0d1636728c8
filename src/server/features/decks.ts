/** A player's saved decks, and the commands that change them or suggest one. */
import { isDeepStrictEqual } from 'node:util';
import { checkDeck, deckSize } from '../../game/deck.ts';
import type { CardCounts, Game } from '../../game/model.ts';
import { suggestDeckInSteps } from '../../game/suggest-deck.ts';
import type { Fields } from '../../protocol/socket.ts';
import type { Deck } from '../../protocol/state.ts';
import { refusal, refusalFor } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import type { Db } from '../database/sql.ts';
import { requireRight, requireSession } from '../sessions/sessions.ts';
import { hasPlayableDeck, repairDeck } from './content-change.ts';
import { addLedgerEntry, readCollection, readCopies, withoutZeros } from './ledger.ts';
import { changeState, type GameServices, type Player, type Services } from './services.ts';

const MAX_DECKS = 100;

type DeckRow = Omit<Deck, 'cards'> & { cards: string };

const deckOf = (row: DeckRow): Deck => ({ ...row, cards: JSON.parse(row.cards) });

export async function readDecks(db: Db, account: string): Promise<Deck[]> {
  const rows = await db.all<DeckRow>`
    select id, name, cards, revision from decks where account_id = ${account} order by created_at, id`;
  return rows.map(deckOf);
}

async function findDeck(db: Db, account: string, id: string): Promise<Deck | undefined> {
  const row = await db.get<DeckRow>`
    select id, name, cards, revision from decks where account_id = ${account} and id = ${id}`;
  return row && deckOf(row);
}

export async function readChosenDeck(db: Db, account: string): Promise<string | null> {
  const row = await db.get<{ id: string }>`select decks.id from accounts
    join decks on account_id = accounts.id and decks.id = chosen_deck where accounts.id = ${account}`;
  return row?.id ?? null;
}

export async function readDeck(db: Db, account: string, id: string): Promise<Deck> {
  const deck = await findDeck(db, account, id);
  if (!deck) throw refusal('not-found', 'You have no such deck.');
  return deck;
}

/** A save that changes nothing keeps its revision, so that it is safe to repeat. */
export async function writeDeck(
  tx: Db,
  account: string,
  { id, name, cards }: Omit<Deck, 'revision'>,
  expected?: number,
): Promise<{ deck: Deck }> {
  const stored = await findDeck(tx, account, id);
  if (stored?.name === name && isDeepStrictEqual(stored.cards, cards)) return { deck: stored };
  const revision = stored?.revision ?? 0;
  if (expected !== undefined && expected !== revision) {
    const message = `This deck has been ${stored ? 'changed' : 'deleted'} elsewhere since you began to edit it.`;
    throw refusal('stale-deck', message, { deck: stored ?? null });
  }
  if (!stored && (await tx.all`select id from decks where account_id = ${account}`).length >= MAX_DECKS) {
    throw refusal('too-many', `You can keep ${MAX_DECKS} decks. Delete one first.`);
  }
  const deck = { id, name, cards, revision: revision + 1 };
  await upsertDeck(tx, account, deck);
  return { deck };
}

async function upsertDeck(
  tx: Db,
  account: string,
  { id, name, cards, revision }: Required<Deck>,
): Promise<void> {
  await tx.run`insert into decks (account_id, id, name, cards, created_at, revision)
    values (${account}, ${id}, ${name}, ${JSON.stringify(cards)}, ${Date.now()}, ${revision})
    on conflict (account_id, id) do update
    set name = excluded.name, cards = excluded.cards, revision = excluded.revision`;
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

export function saveDeck(services: GameServices, player: Player, { deck, revision }: Fields<'deck.save'>) {
  const cards = withoutZeros(deck.cards);
  return changeState(services, player, async (tx, account) => {
    requireLegalDeck(services.game, cards, await readCopies(tx, account, Object.keys(cards)));
    return writeDeck(tx, account, { ...deck, cards }, revision);
  });
}

export function renameDeck(services: GameServices, player: Player, { deck, name }: Fields<'deck.rename'>) {
  return changeState(services, player, async (tx, account) =>
    writeDeck(tx, account, { ...(await readDeck(tx, account, deck)), name }),
  );
}

export function chooseDeck(services: GameServices, player: Player, { deck }: Fields<'deck.choose'>) {
  return changeState(services, player, async (tx, account) => {
    await readDeck(tx, account, deck);
    await tx.run`update accounts set chosen_deck = ${deck} where id = ${account}`;
    return {};
  });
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
    const others = (await readDecks(tx, account)).filter(({ id }) => id !== deck);
    if (!hasPlayableDeck(services.game, others)) {
      const what = others.length === 0 ? 'This is your only deck' : 'None of your other decks is legal';
      throw refusal('last-deck', `${what}, so this one can't be deleted. Make another first.`);
    }
    await tx.run`delete from decks where account_id = ${account} and id = ${deck}`;
    return {};
  });
}

/**
 * Gives a legal deck to a player whom a change of content has left without one, and the starter's cards if it needs
 * them. Their own decks stay as they are, in case the old content comes back.
 */
export async function ensurePlayableDeck(services: GameServices, player: Player): Promise<void> {
  const { game, store } = services;
  if (hasPlayableDeck(game, await readDecks(store.db, player.session.account))) return;
  await changeState(services, player, async (tx, account) => {
    const decks = await readDecks(tx, account);
    if (hasPlayableDeck(game, decks)) return;
    const chosen = await readChosenDeck(tx, account);
    const old = decks.find(({ id }) => id === chosen) ?? decks[0];
    const { cards, granted } = repairDeck(game, old?.cards ?? {}, await readCollection(tx, account));
    const id = newId();
    if (deckSize(granted) > 0)
      await addLedgerEntry(tx, account, { kind: 'grant', reference: id, cards: granted });
    await upsertDeck(tx, account, { id, name: 'Deck for the new rules', cards, revision: 1 });
    await tx.run`update accounts set chosen_deck = ${id} where id = ${account}`;
  });
}

/** Against the rate limit. */
const SUGGESTION_COST = 20;

export async function suggestDeck(services: Services, player: Player, { colours }: Fields<'deck.suggest'>) {
  const { store, game, scheduler } = services;
  const unknown = colours?.find((id) => !game.colours.some((colour) => colour.id === id));
  if (unknown) throw refusal('not-found', `There is no colour ${unknown}.`);
  player.spend(SUGGESTION_COST);
  const { account } = player.session;
  await requireSession(store.db, player.session);
  await ensurePlayableDeck(services, player);
  const owned = await scheduler.run(account, () => readCollection(store.db, account));
  const steps = suggestDeckInSteps(owned, (number) => game.cards.get(number), game.deckRules, { colours });
  for (;;) {
    const step = await scheduler.run(account, () => steps.next());
    if (step.done) return { cards: step.value };
  }
}
