import { randomUUID } from 'node:crypto';
import { newId } from '../ids.ts';
import { writeDeck } from '../play/decks.ts';
import { post } from '../play/ledger.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Db } from '../store/store.ts';
import { hashRecoveryKey } from './keys.ts';
import { lockAccount, writeAsPlayer } from './lock.ts';
import { beginSession } from './sessions.ts';
import type { Caller, Session, Visitor } from './visitor.ts';

export interface SignedIn {
  session: Session;
  cookie: string;
  privkey?: string;
}

export function createAccount({ store, game, keys }: Services, visitor: Visitor): Promise<SignedIn> {
  const id = randomUUID();
  const privkey = keys.makeRecoveryKey(visitor.addressHash);
  return store.write(async (tx) => {
    await tx
      .insertInto('accounts')
      .values({ id, key_hash: hashRecoveryKey(privkey), key_saved: 0, currency: 0, created_at: Date.now() })
      .execute();
    await post(tx, id, { kind: 'starter', reference: id, cards: game.starter });
    await writeDeck(tx, id, { id: newId(), name: 'Starter deck', cards: game.starter });
    if (visitor.ipLogin === 'always' && visitor.addressCounts) {
      await tx
        .insertInto('addresses')
        .values({ hash: visitor.addressHash, account_id: id, opted_in: 0 })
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

export async function signInByAddress({ store }: Services, visitor: Visitor): Promise<SignedIn | undefined> {
  if (visitor.ipLogin === 'off' || !visitor.addressCounts) return undefined;
  const owner = async (db: Db) => {
    const ties = await db
      .selectFrom('addresses')
      .select('account_id')
      .where('hash', '=', visitor.addressHash)
      .where('opted_in', '>=', visitor.ipLogin === 'opt-in' ? 1 : 0)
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
export async function signOut({ store, hub }: Services, { session, visitor }: Caller): Promise<void> {
  await writeAsPlayer(store, session, async (tx) => {
    await tx.deleteFrom('sessions').where('id', '=', session.id).execute();
    await tx
      .deleteFrom('addresses')
      .where('account_id', '=', session.account)
      .where('hash', '=', visitor.addressHash)
      .execute();
  });
  hub.sessionsChanged(session.account);
}
