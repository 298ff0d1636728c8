import type { Account, IpLogin } from '../../protocol/account.ts';
import { refusal } from '../base/errors.ts';
import { digest, newToken } from '../base/ids.ts';
import { type Db, engineOf, prepared, type Store } from '../database/store.ts';
import type { Tables } from '../database/tables.ts';

/** What a request shows of where it comes from. The address itself goes no further than the edge. */
export interface ClientAddress {
  addressHash: string;
  /** The mode in force for this request. */
  ipLogin: IpLogin;
  /** False when the address seen may be a proxy's, which everyone behind it shares. */
  addressCounts: boolean;
  /** The server is on loopback with no proxy or public URL set, and the request shows no sign of a proxy. */
  local: boolean;
}

export interface Session {
  id: string;
  account: string;
  via: Tables['sessions']['via'];
  usedAt: number;
}

/** A signed-in player, making a request. */
export interface Caller {
  session: Session;
  client: ClientAddress;
}

const DAY_MS = 86_400_000;
export const SESSION_LIFE_MS = 90 * DAY_MS;
const MAX_SESSIONS = 100;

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
      .limit(MAX_SESSIONS)
      .offset(MAX_SESSIONS - 1);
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
  if (session) touchSession(store, session);
  return session;
}

/** Puts off a session's expiry. Once a day is enough, and a failure leaves it for the next day. */
export function touchSession(store: Store, session: Session): void {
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

/** A session that came by address alone may be a neighbour's, so it can do nothing that can't be undone. */
export function rightsOf({ session, client }: Caller): Account['may'] {
  const owner = session.via !== 'address';
  return {
    replaceKey: owner,
    deleteAccount: owner,
    discard: owner || (client.local && client.ipLogin === 'always'),
    rememberAddress: owner && client.ipLogin !== 'off' && client.addressCounts,
  };
}

export function requireRight(caller: Caller, right: keyof Account['may']): void {
  if (rightsOf(caller)[right]) return;
  if (caller.session.via === 'address') {
    throw refusal(
      'key-needed',
      'You were signed in by your address alone. Sign in with your recovery key to do this.',
    );
  }
  const reason =
    caller.client.ipLogin === 'off'
      ? 'This server does not sign anyone in by address.'
      : "This server sees a proxy's address, not yours, so it can't remember it.";
  throw refusal('forbidden', reason);
}
