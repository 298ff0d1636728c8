/**
 * Sessions: beginning and finding one, what it may do, and `writeAsPlayer`, the transaction in which a player's
 * things are changed.
 */

import type { Account, IpLogin } from '../../protocol/account.ts';
import { refusal } from '../base/errors.ts';
import { digest, newToken } from '../base/ids.ts';
import { type Db, forUpdate, rowsOf } from '../database/sql.ts';
import type { Store, Work } from '../database/store.ts';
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
  readonly session: Session;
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
    // Only old sessions of the same kind are deleted, so that sign-ins by address can't push out the owner's.
    await tx.run`delete from sessions where id in (
      select id from sessions where account_id = ${account} and via = ${via}
      order by used_at desc limit ${MAX_SESSIONS} offset ${MAX_SESSIONS - 1}
    )`;
  }
  await tx.run`insert into ${rowsOf('sessions', { id: session.id, account_id: account, via, used_at: session.usedAt })}`;
  return { session, cookie };
}

export async function findSession(store: Store, cookie: string | undefined): Promise<Session | undefined> {
  if (!cookie) return undefined;
  const session = await store.db.get<Session>`select id, account_id as account, via, used_at as "usedAt"
    from sessions where id = ${digest(cookie)} and used_at > ${Date.now() - SESSION_LIFE_MS}`;
  if (session) touchSession(store, session);
  return session;
}

/** Puts off a session's expiry. Once a day is enough, and a failure leaves it for the next day. */
export function touchSession(store: Store, session: Session): void {
  const now = Date.now();
  if (now - session.usedAt < DAY_MS) return;
  session.usedAt = now;
  store.write((tx) => tx.run`update sessions set used_at = ${now} where id = ${session.id}`).catch(() => {});
}

export async function requireSession(db: Db, session: Session): Promise<void> {
  if (!(await db.get`select 1 from sessions where id = ${session.id}`)) throw signedOut();
}

export async function sweepSessions(store: Store): Promise<void> {
  await store.write((tx) => tx.run`delete from sessions where used_at <= ${Date.now() - SESSION_LIFE_MS}`);
}

const lock = (tx: Db, account: string) =>
  tx.get`select 1 from accounts where id = ${account} ${forUpdate(tx)}`;

/**
 * A transaction that locks the account, so that no two tabs or processes change its things at once, and that
 * first checks the session: an open socket is no proof that it has not ended.
 */
export function writeAsPlayer<T>(store: Store, session: Session, work: Work<T>): Promise<T> {
  return store.write(async (tx) => {
    if (store.kind === 'postgres') await lock(tx, session.account);
    await requireSession(tx, session);
    return work(tx);
  });
}

/** The same lock on an account, for a transaction that is not the player's own. */
export async function lockAccount(tx: Db, account: string): Promise<void> {
  if (!(await lock(tx, account))) throw refusal('not-found', `There is no account ${account}.`);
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
