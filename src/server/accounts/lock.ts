import { refusal } from '../refusal.ts';
import type { Db, Store } from '../store/store.ts';
import { requireSession, signedOut } from './sessions.ts';
import type { Session } from './visitor.ts';

/** SQLite has one writer, and so needs no row locks. */
async function lock(store: Store, tx: Db, account: string): Promise<boolean> {
  const query = tx.selectFrom('accounts').select('id').where('id', '=', account);
  return (
    (await (store.kind === 'postgres' ? query.forNoKeyUpdate() : query).executeTakeFirst()) !== undefined
  );
}

/**
 * A transaction that holds the account, so that no two tabs or processes change its things at once, and that
 * first checks the session: an open socket is no proof that it still stands.
 */
export function writeAsPlayer<T>(store: Store, session: Session, work: (tx: Db) => Promise<T>): Promise<T> {
  return store.write(async (tx) => {
    if (store.kind === 'postgres' && !(await lock(store, tx, session.account))) throw signedOut();
    await requireSession(tx, session);
    return work(tx);
  });
}

/** The same hold on an account, for a transaction that is not the player's own. */
export async function lockAccount(store: Store, tx: Db, account: string): Promise<void> {
  if (!(await lock(store, tx, account))) throw refusal('not-found', `There is no account ${account}.`);
}
