/** Accounts: making one, signing in and out, recovery keys, remembered addresses and deletion. */

import { randomUUID } from 'node:crypto';
import type { Account } from '../../protocol/account.ts';
import { refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import { type Db, rowsOf } from '../database/sql.ts';
import { hashRecoveryKey } from '../sessions/keys.ts';
import {
  beginSession,
  type Caller,
  type ClientAddress,
  lockAccount,
  requireRight,
  rightsOf,
  type Session,
  signedOut,
  writeAsPlayer,
} from '../sessions/sessions.ts';
import { writeDeck } from './decks.ts';
import { addLedgerEntry } from './ledger.ts';
import type { Services } from './services.ts';

export interface SignedIn {
  session: Session;
  cookie: string;
  privkey?: string;
}

export function createAccount({ store, game, keys }: Services, client: ClientAddress): Promise<SignedIn> {
  const id = randomUUID();
  const privkey = keys.makeRecoveryKey(client.addressHash);
  return store.write(async (tx) => {
    const account = {
      id,
      key_hash: hashRecoveryKey(privkey),
      key_saved: 0,
      currency: 0,
      created_at: Date.now(),
    };
    await tx.run`insert into ${rowsOf('accounts', account)}`;
    await addLedgerEntry(tx, id, { kind: 'starter', reference: id, cards: game.starter });
    await writeDeck(tx, id, { id: newId(), name: 'Starter deck', cards: game.starter });
    if (client.ipLogin === 'always' && client.addressCounts) {
      await tx.run`insert into addresses (hash, account_id, opted_in) values (${client.addressHash}, ${id}, 0)`;
    }
    return { ...(await beginSession(tx, id, 'creation')), privkey };
  });
}

export async function signInByKey({ store }: Services, privkey: string): Promise<SignedIn> {
  const hash = hashRecoveryKey(privkey);
  const owner = async (db: Db) =>
    (await db.get<{ id: string }>`select id from accounts where key_hash = ${hash}`)?.id;
  const signedIn = await signInOwner(store, owner, 'key');
  if (signedIn) return signedIn;
  throw refusal(
    'wrong-key',
    'That recovery key fits no account. Check that it is whole, and that it is your newest.',
  );
}

export async function signInByAddress(
  { store }: Services,
  client: ClientAddress,
): Promise<SignedIn | undefined> {
  if (client.ipLogin === 'off' || !client.addressCounts) return undefined;
  const owner = async (db: Db) => {
    const addresses = await db.all<{ account_id: string }>`select account_id from addresses
      where hash = ${client.addressHash} and opted_in >= ${client.ipLogin === 'opt-in' ? 1 : 0} limit 2`;
    return addresses.length === 1 ? addresses[0]!.account_id : undefined;
  };
  return signInOwner(store, owner, 'address');
}

/** Asks again once the account is locked, or a sign-in could slip past the replacement of its key. */
async function signInOwner(
  store: Services['store'],
  owner: (db: Db) => Promise<string | undefined>,
  via: Session['via'],
): Promise<SignedIn | undefined> {
  const account = await owner(store.db);
  if (!account) return undefined;
  return store.write(async (tx) => {
    await lockAccount(tx, account);
    return (await owner(tx)) === account ? beginSession(tx, account, via) : undefined;
  });
}

/** The address is forgotten too, or it would sign the same player straight back in. */
export async function signOut({ store, hub }: Services, { session, client }: Caller): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    await tx.run`delete from sessions where id = ${session.id}`;
    await tx.run`delete from addresses where account_id = ${session.account} and hash = ${client.addressHash}`;
  });
  hub.sessionsChanged(session.account);
}

const MAX_ADDRESSES = 20;

const ADDRESS_WARNING =
  'Anyone who shares this internet address, such as housemates, neighbours, or people on the same mobile or office ' +
  'network, will be signed in to your account without a key. They could play, open your packs, spend in the shop ' +
  'and change your decks.';

const addressesOf = (db: Db, account: string) =>
  db.all`select hash, opted_in from addresses where account_id = ${account}`;

export async function describeAccount(db: Db, caller: Caller): Promise<Account> {
  const { session, client } = caller;
  const row = await db.get<{ created_at: number; key_saved: number }>`
    select created_at, key_saved from accounts where id = ${session.account}`;
  if (!row) throw signedOut();
  const addresses = (await addressesOf(db, session.account)).filter(
    (address) => address.opted_in || client.ipLogin === 'always',
  );
  return {
    id: session.account,
    createdAt: row.created_at,
    keySaved: row.key_saved === 1,
    via: session.via,
    ipLogin: client.ipLogin,
    addressRemembered: addresses.some(({ hash }) => hash === client.addressHash),
    addresses: addresses.length,
    addressWarning: ADDRESS_WARNING,
    may: rightsOf(caller),
  };
}

/** Shuts out whoever had the old key: their sessions end, and any address that they had remembered is forgotten. */
export async function setRecoveryKey(
  tx: Db,
  account: string,
  privkey: string,
  keptSession = '',
): Promise<void> {
  await tx.run`update accounts set key_hash = ${hashRecoveryKey(privkey)}, key_saved = 0 where id = ${account}`;
  await tx.run`delete from sessions where account_id = ${account} and id != ${keptSession}`;
  await tx.run`delete from addresses where account_id = ${account}`;
}

export async function replaceKey({ store, keys, hub }: Services, caller: Caller): Promise<string> {
  requireRight(caller, 'replaceKey');
  const { session, client } = caller;
  const privkey = keys.makeRecoveryKey(client.addressHash);
  await writeAsPlayer(store, session, (tx) => setRecoveryKey(tx, session.account, privkey, session.id));
  hub.sessionsChanged(session.account);
  return privkey;
}

export async function isCurrentKey(db: Db, account: string, privkey: string): Promise<boolean> {
  return Boolean(
    await db.get`select 1 from accounts where id = ${account} and key_hash = ${hashRecoveryKey(privkey)}`,
  );
}

/**
 * Only for whoever holds the current key. Without `privkey` the session must show that: replacing a key ends all
 * other sessions, so each one that did not come by address has been given the current key, or has given it.
 */
export async function markKeySaved(
  { store }: Services,
  { session }: Caller,
  privkey?: string,
): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    if (privkey === undefined && session.via === 'address') {
      throw refusal(
        'key-needed',
        'This browser has never had your recovery key, so it cannot have saved it.',
      );
    }
    if (privkey !== undefined && !(await isCurrentKey(tx, session.account, privkey))) {
      throw refusal(
        'old-key',
        'That recovery key has been replaced, and no longer works. Save the newest one.',
      );
    }
    await tx.run`update accounts set key_saved = 1 where id = ${session.account}`;
  });
}

export async function rememberAddress({ store }: Services, caller: Caller): Promise<void> {
  requireRight(caller, 'rememberAddress');
  const { session, client } = caller;
  await writeAsPlayer(store, session, async (tx) => {
    const others = (await addressesOf(tx, session.account)).filter(({ hash }) => hash !== client.addressHash);
    if (others.length >= MAX_ADDRESSES) {
      throw refusal(
        'too-many',
        `An account can remember ${MAX_ADDRESSES} addresses. Forget the others first.`,
      );
    }
    await tx.run`insert into addresses (hash, account_id, opted_in) values (${client.addressHash}, ${session.account}, 1)
      on conflict (hash, account_id) do update set opted_in = 1`;
  });
}

/** Sessions that began by address end too, except the caller's own. */
export async function forgetAddresses({ store, hub }: Services, { session }: Caller): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    await tx.run`delete from addresses where account_id = ${session.account}`;
    await tx.run`delete from sessions where account_id = ${session.account} and via = 'address' and id != ${session.id}`;
  });
  hub.sessionsChanged(session.account);
}

/** Everything of the player's goes. An incident stays for the operator, with nothing that points to anyone. */
export async function deleteAccount({ store, hub }: Services, caller: Caller, named: string): Promise<void> {
  requireRight(caller, 'deleteAccount');
  const { account } = caller.session;
  if (named !== account)
    throw refusal('conflict', 'This browser is now signed in to another account. Reload the page.');
  await writeAsPlayer(store, caller.session, async (tx) => {
    await tx.run`update incidents set address_hash = null where account_id = ${account}`;
    await tx.run`delete from accounts where id = ${account}`;
  });
  hub.sessionsChanged(account);
}
