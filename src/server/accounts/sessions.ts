import { digest, newToken } from '../ids.ts';
import { refusal } from '../refusal.ts';
import { prepared } from '../store/prepared.ts';
import type { Db, Store } from '../store/store.ts';
import type { Session } from './visitor.ts';

const DAY_MS = 86_400_000;
export const SESSION_LIFE_MS = 90 * DAY_MS;
const MOST_SESSIONS = 100;

export const signedOut = () => refusal('signed-out', 'You are not signed in. Sign in again to go on.');

/** Gives the session and the value of its cookie, which is not stored. */
export async function beginSession(tx: Db, account: string, via: Session['via']) {
  const cookie = newToken();
  const session: Session = { id: digest(cookie), account, via, usedAt: Date.now() };
  if (via !== 'creation') {
    // Only those of the same kind make way, so that a neighbour can't crowd out the owner's.
    const alike = tx
      .selectFrom('sessions')
      .select('id')
      .where('account_id', '=', account)
      .where('via', '=', via);
    const surplus = alike
      .orderBy('used_at', 'desc')
      .limit(MOST_SESSIONS)
      .offset(MOST_SESSIONS - 1);
    await tx.deleteFrom('sessions').where('id', 'in', surplus).execute();
  }
  await tx
    .insertInto('sessions')
    .values({ id: session.id, account_id: account, via, used_at: session.usedAt })
    .execute();
  return { session, cookie };
}

export async function findSession(store: Store, cookie: string | undefined): Promise<Session | undefined> {
  if (!cookie) return undefined;
  const session = await store.db
    .selectFrom('sessions')
    .select(['id', 'account_id as account', 'via', 'used_at as usedAt'])
    .where('id', '=', digest(cookie))
    .where('used_at', '>', Date.now() - SESSION_LIFE_MS)
    .executeTakeFirst();
  if (session) noteUse(store, session);
  return session;
}

/** Puts off a session's expiry. Once a day is enough, and a failure leaves it for the next day. */
export function noteUse(store: Store, session: Session): void {
  const now = Date.now();
  if (now - session.usedAt < DAY_MS) return;
  session.usedAt = now;
  store
    .write((tx) => tx.updateTable('sessions').set({ used_at: now }).where('id', '=', session.id).execute())
    .catch(() => {});
}

const findById = prepared((db, id: string) => db.selectFrom('sessions').select('id').where('id', '=', id));

export async function requireSession(db: Db, session: Session): Promise<void> {
  if ((await findById(db, session.id)).length === 0) throw signedOut();
}

export async function sweepSessions(store: Store): Promise<void> {
  await store.write((tx) =>
    tx
      .deleteFrom('sessions')
      .where('used_at', '<=', Date.now() - SESSION_LIFE_MS)
      .execute(),
  );
}
