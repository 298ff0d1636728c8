import { sql } from 'kysely';
import { setRecoveryKey } from '../accounts/account.ts';
import { Keys } from '../accounts/keys.ts';
import { lockAccount } from '../accounts/lock.ts';
import { readPrivate } from '../data-folder.ts';
import { newToken } from '../ids.ts';
import { recordAct } from '../operator/acts.ts';
import type { Places } from '../options.ts';
import type { Db, Store } from '../store/store.ts';

/** The newest, with enough of each for a player to say which is theirs. */
export function listAccounts(db: Db, limit: number) {
  const newest = db
    .selectFrom('accounts')
    .select(['id', 'created_at'])
    .orderBy('created_at', 'desc')
    .limit(limit);
  return db
    .selectFrom(newest.as('a'))
    .select([
      'id',
      'created_at as createdAt',
      sql<number | null>`(select max(used_at) from sessions where account_id = a.id)`.as('seenAt'),
      sql<number>`(select coalesce(sum(wins), 0) from stage_wins where account_id = a.id)`.as('wins'),
      sql<number>`(select coalesce(sum(copies), 0) from collections where account_id = a.id)`.as('cards'),
    ])
    .orderBy('created_at', 'desc')
    .execute();
}

/** For a player who has lost theirs. Every session of the account ends. */
export async function issueRecoveryKey(store: Store, places: Places, account: string): Promise<string> {
  // Keys are never unsealed, so one sealed under a passing secret works as well.
  const keys = new Keys(places.secret ?? (await readPrivate(places.data, 'secret')) ?? newToken());
  const privkey = keys.makeRecoveryKey(keys.hashAddress('unknown'));
  await store.write(async (tx) => {
    await lockAccount(tx, account);
    await setRecoveryKey(tx, account, privkey);
    await recordAct(tx, 'command', 'account.new-key', { account });
  });
  store.announce(['sessions', account]);
  return privkey;
}
