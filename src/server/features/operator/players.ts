/** What an operator does for players: listing them, issuing a lost key again, and giving them things. */

import { randomUUID } from 'node:crypto';
import { sum } from '../../../core/stats.ts';
import type { Grant } from '../../../protocol/operator.ts';
import type { Pack } from '../../../protocol/state.ts';
import { refusal } from '../../base/errors.ts';
import { newToken } from '../../base/ids.ts';
import { type DataPaths, readPrivate } from '../../base/options.ts';
import type { Db } from '../../database/sql.ts';
import type { Store } from '../../database/store.ts';
import { Keys } from '../../sessions/keys.ts';
import { lockAccount } from '../../sessions/sessions.ts';
import { setRecoveryKey } from '../accounts.ts';
import { addLedgerEntry, countCards, findEntry, withoutZeros } from '../ledger.ts';
import { logOperatorAct, type Operator } from '../operator-log.ts';
import { givePack, packOf, readPack } from '../packs.ts';

/** The newest, with enough of each for a player to say which is theirs. */
export function listAccounts(db: Db, limit: number) {
  return db.all<{ id: string; createdAt: number; seenAt: number | null; wins: number; cards: number }>`
    select id, created_at as "createdAt",
      (select max(used_at) from sessions where account_id = a.id) as "seenAt",
      (select coalesce(sum(wins), 0) from stage_wins where account_id = a.id) as wins,
      (select coalesce(sum(copies), 0) from collections where account_id = a.id) as cards
    from (select id, created_at from accounts order by created_at desc limit ${limit}) as a
    order by created_at desc`;
}

/** For a player who has lost theirs. Every session of the account ends. */
export async function issueRecoveryKey(store: Store, paths: DataPaths, account: string): Promise<string> {
  // Keys are never unsealed, so one sealed under a passing secret works as well.
  const keys = new Keys(paths.secret ?? (await readPrivate(paths.data, 'secret')) ?? newToken());
  const privkey = keys.makeRecoveryKey(keys.hashAddress('unknown'));
  await store.write(async (tx) => {
    await lockAccount(tx, account);
    await setRecoveryKey(tx, account, privkey);
    await logOperatorAct(tx, 'command', 'account.new-key', { account });
  });
  store.announce(['sessions', account]);
  return privkey;
}

/** Gives a player packs, cards or currency. */
export async function grant(
  { store, game, catalogue, hub, via }: Operator,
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
    const terms = type === undefined ? undefined : (await catalogue.current(tx)).typeOf(type);
    while (terms && packs.length < count) packs.push(await givePack(tx, account, terms, 'grant'));
    await addLedgerEntry(tx, account, {
      kind: 'grant',
      reference,
      cards,
      currency,
      packs: packs.map(({ id }) => id),
    });
    await logOperatorAct(tx, via, 'grant', {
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
