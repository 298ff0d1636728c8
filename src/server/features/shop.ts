/** The shop: buying a pack, and salvaging spare cards for currency. Each request is carried out only once. */

import { isDeepStrictEqual } from 'node:util';
import { sum } from '../../core/stats.ts';
import type { CardCounts } from '../../game/model.ts';
import type { Fields } from '../../protocol/socket.ts';
import { refusal, refusalFor } from '../base/errors.ts';
import type { Db } from '../database/sql.ts';
import { requireRight } from '../sessions/sessions.ts';
import { readDecks } from './decks.ts';
import { addLedgerEntry, findEntry, readBalance, readCopies, withoutZeros } from './ledger.ts';
import { givePack, packOf, readPack } from './packs.ts';
import type { GameServices } from './services.ts';
import { changeState, notePacks, type Player } from './services.ts';

const reused = () =>
  refusal('request-reused', 'This request id was used for something else. Make a new one.');

export async function buyPack(services: GameServices, player: Player, fields: Fields<'shop.buy'>) {
  const reference = fields.request.toLowerCase();
  const bought = await changeState(services, player, async (tx, account) => {
    const balance = await readBalance(tx, account);
    const earlier = await findEntry(tx, account, 'purchase', reference);
    if (earlier) {
      const pack = packOf(await readPack(tx, account, earlier.packs[0]!));
      if (pack.type !== fields.pack) throw reused();
      return { pack, currency: balance };
    }

    const { currency } = services.game.shop;
    const catalogue = await services.catalogue.current(tx);
    const type = catalogue.types.get(fields.pack);
    if (!type || type.price === null) throw refusal('not-found', 'The shop does not sell that pack.');
    if (!catalogue.canDeal(type)) {
      throw refusal(
        'sold-out',
        "That pack's cards are not available just now, so it is not for sale. You have paid nothing.",
      );
    }
    const { price } = type;
    if ((fields.price ?? price) !== price)
      throw refusal('price-changed', `That pack now costs ${price} ${currency}.`);
    if (balance < price)
      throw refusal('too-poor', `That pack costs ${price} ${currency}, and you have ${balance}.`);
    const pack = await givePack(tx, account, type, 'purchase');
    await addLedgerEntry(tx, account, { kind: 'purchase', reference, currency: -price, packs: [pack.id] });
    return { pack, currency: balance - price };
  });
  notePacks(player, [...player.packs, bought.pack]);
  return bought;
}

export function salvageCards(services: GameServices, player: Player, fields: Fields<'cards.salvage'>) {
  requireRight(player, 'discard');
  const reference = fields.request.toLowerCase();
  const given = withoutZeros(fields.cards);
  const count = sum(Object.values(given));
  if (count === 0) throw refusal('bad-request', 'Name at least one card to salvage.');
  const cards = Object.fromEntries(Object.entries(given).map(([card, copies]) => [card, -copies]));

  return changeState(services, player, async (tx, account) => {
    const balance = await readBalance(tx, account);
    const earlier = await findEntry(tx, account, 'salvage', reference);
    if (earlier) {
      if (!isDeepStrictEqual(earlier.cards, cards)) throw reused();
      return {
        gained: earlier.currency,
        currency: balance,
        owned: await readCopies(tx, account, Object.keys(cards)),
      };
    }

    await requireSpare(tx, account, given);
    const gained = count * services.game.shop.salvage;
    const owned = await addLedgerEntry(tx, account, { kind: 'salvage', reference, cards, currency: gained });
    return { gained, currency: balance + gained, owned };
  });
}

async function requireSpare(db: Db, account: string, cards: CardCounts): Promise<void> {
  const numbers = Object.keys(cards);
  const owned = await readCopies(db, account, numbers);
  const lacking = numbers.filter((card) => owned[card]! < cards[card]!);
  if (lacking.length > 0) {
    throw refusalFor([
      { code: 'cards-not-owned', message: "You don't own that many copies", cards: lacking },
    ]);
  }
  const problems = (await readDecks(db, account)).flatMap((deck) => {
    const needed = Object.keys(deck.cards).filter(
      (card) => card in cards && owned[card]! - cards[card]! < deck.cards[card]!,
    );
    const message = `Your deck "${deck.name}" needs ${needed.join(', ')}`;
    return needed.length > 0
      ? [{ code: 'cards-in-deck', message, cure: 'Salvage only spare copies', cards: needed }]
      : [];
  });
  if (problems.length > 0) throw refusalFor(problems);
}
