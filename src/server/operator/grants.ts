import { randomUUID } from 'node:crypto';
import { sum } from '../../core/stats.ts';
import type { Grant } from '../../protocol/operator.ts';
import type { Pack } from '../../protocol/state.ts';
import { lockAccount } from '../accounts/lock.ts';
import { countCards, withoutZeros } from '../play/collection.ts';
import { findEntry, post } from '../play/ledger.ts';
import { givePack, packOf, readPack } from '../play/packs.ts';
import { refusal } from '../refusal.ts';
import { type Desk, recordAct } from './acts.ts';

/** Gives a player packs, cards or currency. */
export async function grant(
  { store, game, stock, hub, via }: Desk,
  given: Grant,
): Promise<{ packs: Pack[] }> {
  const { account, pack: type, count, currency } = given;
  const cards = given.cards === 'all' ? countCards(game.cards.keys()) : withoutZeros(given.cards ?? {});
  const copies = sum(Object.values(cards));
  const unknown = Object.keys(cards).find((card) => !game.cards.has(card));
  if (unknown) throw refusal('bad-request', `The game has no card ${unknown}.`);
  if (!type && !currency && copies === 0)
    throw refusal('bad-request', 'Name a pack, cards or currency to give.');
  const reference = given.request?.toLowerCase() ?? randomUUID();

  const packs = await store.write(async (tx) => {
    await lockAccount(tx, account);
    const packs: Pack[] = [];
    const earlier = await findEntry(tx, account, 'grant', reference);
    if (earlier) {
      for (const id of earlier.packs) packs.push(packOf(await readPack(tx, account, id)));
      return packs;
    }
    const terms = type === undefined ? undefined : (await stock.current(tx)).typeOf(type);
    while (terms && packs.length < count) packs.push(await givePack(tx, account, terms, 'grant'));
    await post(tx, account, { kind: 'grant', reference, cards, currency, packs: packs.map(({ id }) => id) });
    await recordAct(tx, via, 'grant', {
      account,
      ...(type && { type, count }),
      ...(copies > 0 && { cards: copies }),
      currency,
    });
    return packs;
  });
  hub.stateChanged(account);
  return { packs };
}
