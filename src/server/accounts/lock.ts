import { refusal } from '../refusal.ts';
import { engineOf } from '../store/kysely.ts';
import { prepared } from '../store/prepared.ts';
import type { Db, Store } from '../store/store.ts';
import { requireSession } from './sessions.ts';
import type { Session } from './visitor.ts';

/** SQLite has one writer, and so needs no row locks. */
const lock = prepared((db, account: string) =>
  db
    .selectFrom('accounts')
    .select('id')
    .where('id', '=', account)
    .$if(engineOf(db).kind === 'postgres', (query) => query.forNoKeyUpdate()),
);

/**
 * A transaction that holds the account, so that no two tabs or processes change its things at once, and that
 * first checks the session: an open socket is no proof that it still stands.
 */
export function writeAsPlayer<T>(store: Store, session: Session, work: (tx: Db) => Promise<T>): Promise<T> {
  return store.write(async (tx) => {
    if (store.kind === 'postgres') await lock(tx, session.account);
    await requireSession(tx, session);
    return work(tx);
  });
}

/** The same hold on an account, for a transaction that is not the player's own. */
export async function lockAccount(tx: Db, account: string): Promise<void> {
  if ((await lock(tx, account)).length === 0) throw refusal('not-found', `There is no account ${account}.`);
}
