/** What a player can do with the account itself. */
import type { Account } from '../../protocol/session.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Db } from '../store/store.ts';
import { hashRecoveryKey } from './keys.ts';
import { writeAsPlayer } from './lock.ts';
import { requireRight, rightsOf } from './rights.ts';
import { signedOut } from './sessions.ts';
import type { Caller } from './visitor.ts';

const MOST_ADDRESSES = 20;

const ADDRESS_WARNING =
  'Anyone who shares this internet address, such as housemates, neighbours, or people on the same mobile or office ' +
  'network, will be signed in to your account without a key. They could play, open your packs, spend in the shop ' +
  'and change your decks.';

const tiesOf = (db: Db, account: string) =>
  db.selectFrom('addresses').select(['hash', 'opted_in']).where('account_id', '=', account).execute();

export async function describeAccount(db: Db, caller: Caller): Promise<Account> {
  const { session, visitor } = caller;
  const row = await db
    .selectFrom('accounts')
    .select(['created_at', 'key_saved'])
    .where('id', '=', session.account)
    .executeTakeFirst();
  if (!row) throw signedOut();
  const ties = (await tiesOf(db, session.account)).filter(
    (tie) => tie.opted_in || visitor.ipLogin === 'always',
  );
  return {
    id: session.account,
    createdAt: row.created_at,
    keySaved: row.key_saved === 1,
    via: session.via,
    ipLogin: visitor.ipLogin,
    addressRemembered: ties.some(({ hash }) => hash === visitor.addressHash),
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
  const { session, visitor } = caller;
  const privkey = keys.makeRecoveryKey(visitor.addressHash);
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
  const { session, visitor } = caller;
  await writeAsPlayer(store, session, async (tx) => {
    const others = (await tiesOf(tx, session.account)).filter(({ hash }) => hash !== visitor.addressHash);
    if (others.length >= MOST_ADDRESSES) {
      throw refusal(
        'too-many',
        `An account can remember ${MOST_ADDRESSES} addresses. Forget the others first.`,
      );
    }
    await tx
      .insertInto('addresses')
      .values({ hash: visitor.addressHash, account_id: session.account, opted_in: 1 })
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
