/** What a change of the game's content does to players: whom it affects, and a legal deck for any who has none left. */

import { counted } from '../../core/words.ts';
import { checkDeck, deckSize } from '../../game/deck.ts';
import type { CardCounts, Game } from '../../game/model.ts';
import type { Deck } from '../../protocol/state.ts';
import { type Db, listOf } from '../database/sql.ts';
import { readSetting } from '../database/store.ts';

/** A saved deck's cards are owned, so only the content can have made it illegal. */
function isPlayable(game: Game, cards: CardCounts): boolean {
  return (
    checkDeck(cards, cards, game.deckRules).length === 0 &&
    Object.keys(cards).every((card) => game.cards.has(card))
  );
}

export const hasPlayableDeck = (game: Game, decks: readonly Pick<Deck, 'cards'>[]): boolean =>
  decks.some(({ cards }) => isPlayable(game, cards));

/**
 * A legal deck that keeps what it can of an old one, and is filled from the collection and then from the starter
 * deck. `granted` is the starter's cards that the player doesn't own.
 */
export function repairDeck(
  game: Game,
  old: CardCounts,
  owned: CardCounts,
): { cards: CardCounts; granted: CardCounts } {
  const { least, most } = game.deckRules;
  const cards: CardCounts = {};
  const fill = (source: CardCounts, size: number) => {
    let room = size - deckSize(cards);
    for (const [card, copies] of Object.entries(source)) {
      const added = game.cards.has(card) ? Math.min(room, copies - (cards[card] ?? 0)) : 0;
      if (added <= 0) continue;
      cards[card] = (cards[card] ?? 0) + added;
      room -= added;
    }
  };
  fill(old, most);
  fill(owned, least);
  fill(game.starter, least);
  const lacking = Object.entries(cards).map(([card, copies]) => [card, copies - (owned[card] ?? 0)] as const);
  return { cards, granted: Object.fromEntries(lacking.filter(([, copies]) => copies > 0)) };
}

/** Warnings for the host. Call it before the new content is stored. */
export async function describeContentChange(db: Db, game: Game): Promise<string[]> {
  if (((await readSetting(db, 'content')) ?? game.version) === game.version) return [];
  const owners = await ownersOfChangedCards(db, game);
  const { withIllegalDeck, withLegalDeck } = await sortByDecks(db, game);
  const stuck = [...withIllegalDeck].filter((account) => !withLegalDeck.has(account));
  const affected = new Set([...owners, ...withIllegalDeck]).size;
  const warnings = await describeUnknownPacks(db, game);
  if (affected === 0) return warnings;
  return [
    `The game's content is not what this database was last served with, and that affects ${counted(affected, 'player')}: ` +
      `${owners.length} with cards that are gone or renamed, ${withIllegalDeck.size} with a deck that is no longer legal, ` +
      `and ${stuck.length} with no legal deck, who get one when they next play. Their cards and decks are kept. ` +
      'If this is a mistake, stop the server and start it with the usual --game.',
    ...warnings,
  ];
}

async function ownersOfChangedCards(db: Db, game: Game): Promise<string[]> {
  const known = await db.all<{ number: string; name: string }>`select number, name from cards`;
  const changed = known
    .filter(({ number, name }) => game.cards.get(number)?.name !== name)
    .map(({ number }) => number);
  const rows = await db.all<{ account_id: string }>`
    select distinct account_id from collections where card in ${listOf(db, changed)}`;
  return rows.map((row) => row.account_id);
}

async function sortByDecks(db: Db, game: Game) {
  const [withLegalDeck, withIllegalDeck] = [new Set<string>(), new Set<string>()];
  type Row = { account_id: string; id: string; cards: string };
  for (let last: Omit<Row, 'cards'> | undefined = { account_id: '', id: '' }; last; ) {
    const decks: Row[] = await db.all`select account_id, id, cards from decks
      where (account_id, id) > (${last.account_id}, ${last.id}) order by account_id, id limit 1000`;
    for (const deck of decks) {
      (isPlayable(game, JSON.parse(deck.cards)) ? withLegalDeck : withIllegalDeck).add(deck.account_id);
    }
    last = decks.at(-1);
  }
  return { withLegalDeck, withIllegalDeck };
}

/** A database has the recipes of past pack types only if it was served with them since it began to keep recipes. */
async function describeUnknownPacks(db: Db, game: Game): Promise<string[]> {
  const rows = await db.all<{ type: string; packs: number }>`select type, count(*) as packs from packs
    where opened_at is null and near is null and type not in (select id from pack_recipes) group by type`;
  return rows
    .filter(({ type }) => !game.packs.has(type))
    .map(
      ({ type, packs }) =>
        `Players hold ${counted(packs, 'unopened pack')} of the type ${type}, whose recipe is not known. Start the server once with content that has this type, and they will open from then on.`,
    );
}
