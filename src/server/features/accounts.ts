import { randomUUID } from 'node:crypto';
import type { Account } from '../../protocol/account.ts';
import { refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import type { Db } from '../database/store.ts';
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
    await tx
      .insertInto('accounts')
      .values({ id, key_hash: hashRecoveryKey(privkey), key_saved: 0, currency: 0, created_at: Date.now() })
      .execute();
    await addLedgerEntry(tx, id, { kind: 'starter', reference: id, cards: game.starter });
    await writeDeck(tx, id, { id: newId(), name: 'Starter deck', cards: game.starter });
    if (client.ipLogin === 'always' && client.addressCounts) {
      await tx
        .insertInto('addresses')
        .values({ hash: client.addressHash, account_id: id, opted_in: 0 })
        .execute();
    }
    return { ...(await beginSession(tx, id, 'creation')), privkey };
  });
}

export async function signInByKey({ store }: Services, privkey: string): Promise<SignedIn> {
  const hash = hashRecoveryKey(privkey);
  const owner = async (db: Db) =>
    (await db.selectFrom('accounts').select('id').where('key_hash', '=', hash).executeTakeFirst())?.id;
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
    const ties = await db
      .selectFrom('addresses')
      .select('account_id')
      .where('hash', '=', client.addressHash)
      .where('opted_in', '>=', client.ipLogin === 'opt-in' ? 1 : 0)
      .limit(2)
      .execute();
    return ties.length === 1 ? ties[0]!.account_id : undefined;
  };
  return signInOwner(store, owner, 'address');
}

/** Asks again once the account is held, or a sign-in could slip past the replacement of its key. */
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

/** The address is untied too, or it would sign the same player straight back in. */
export async function signOut({ store, hub }: Services, { session, client }: Caller): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    await tx.deleteFrom('sessions').where('id', '=', session.id).execute();
    await tx
      .deleteFrom('addresses')
      .where('account_id', '=', session.account)
      .where('hash', '=', client.addressHash)
      .execute();
  });
  hub.sessionsChanged(session.account);
}

/** What a player can do with the account itself. */

const MAX_ADDRESSES = 20;

const ADDRESS_WARNING =
  'Anyone who shares this internet address, such as housemates, neighbours, or people on the same mobile or office ' +
  'network, will be signed in to your account without a key. They could play, open your packs, spend in the shop ' +
  'and change your decks.';

const tiesOf = (db: Db, account: string) =>
  db.selectFrom('addresses').select(['hash', 'opted_in']).where('account_id', '=', account).execute();

export async function describeAccount(db: Db, caller: Caller): Promise<Account> {
  const { session, client } = caller;
  const row = await db
    .selectFrom('accounts')
    .select(['created_at', 'key_saved'])
    .where('id', '=', session.account)
    .executeTakeFirst();
  if (!row) throw signedOut();
  const ties = (await tiesOf(db, session.account)).filter(
    (tie) => tie.opted_in || client.ipLogin === 'always',
  );
  return {
    id: session.account,
    createdAt: row.created_at,
    keySaved: row.key_saved === 1,
    via: session.via,
    ipLogin: client.ipLogin,
    addressRemembered: ties.some(({ hash }) => hash === client.addressHash),
    addresses: ties.length,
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
  await tx
    .updateTable('accounts')
    .set({ key_hash: hashRecoveryKey(privkey), key_saved: 0 })
    .where('id', '=', account)
    .execute();
  await tx.deleteFrom('sessions').where('account_id', '=', account).where('id', '!=', keptSession).execute();
  await tx.deleteFrom('addresses').where('account_id', '=', account).execute();
}

export async function replaceKey({ store, keys, hub }: Services, caller: Caller): Promise<string> {
  requireRight(caller, 'replaceKey');
  const { session, client } = caller;
  const privkey = keys.makeRecoveryKey(client.addressHash);
  await writeAsPlayer(store, session, (tx) => setRecoveryKey(tx, session.account, privkey, session.id));
  hub.sessionsChanged(session.account);
  return privkey;
}

export async function markKeySaved({ store }: Services, { session }: Caller): Promise<void> {
  await writeAsPlayer(store, session, (tx) =>
    tx.updateTable('accounts').set({ key_saved: 1 }).where('id', '=', session.account).execute(),
  );
}

export async function rememberAddress({ store }: Services, caller: Caller): Promise<void> {
  requireRight(caller, 'rememberAddress');
  const { session, client } = caller;
  await writeAsPlayer(store, session, async (tx) => {
    const others = (await tiesOf(tx, session.account)).filter(({ hash }) => hash !== client.addressHash);
    if (others.length >= MAX_ADDRESSES) {
      throw refusal(
        'too-many',
        `An account can remember ${MAX_ADDRESSES} addresses. Forget the others first.`,
      );
    }
    await tx
      .insertInto('addresses')
      .values({ hash: client.addressHash, account_id: session.account, opted_in: 1 })
      .onConflict((conflict) => conflict.columns(['hash', 'account_id']).doUpdateSet({ opted_in: 1 }))
      .execute();
  });
}

/** Those who came in by an address go with it, but for the one who asks. */
export async function forgetAddresses({ store, hub }: Services, { session }: Caller): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    await tx.deleteFrom('addresses').where('account_id', '=', session.account).execute();
    await tx
      .deleteFrom('sessions')
      .where('account_id', '=', session.account)
      .where('via', '=', 'address')
      .where('id', '!=', session.id)
      .execute();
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
    await tx.updateTable('incidents').set({ address_hash: null }).where('account_id', '=', account).execute();
    await tx.deleteFrom('accounts').where('id', '=', account).execute();
  });
  hub.sessionsChanged(account);
}
