import { sql } from 'kysely';
import type { CardCounts } from '../../game/model.ts';
import { engineOf, inChunks } from '../store/kysely.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';
import { readCopies, withoutZeros } from './collection.ts';

export interface Entry {
  kind: Tables['ledger']['kind'];
  /** The pack that was opened, or the request's UUID. The database takes each only once. */
  reference: string;
  /** Changes, up or down. */
  cards?: CardCounts;
  currency?: number;
  /** The ids of packs given with it. */
  packs?: string[];
}

const insertEntry = prepared(
  (
    db,
    account_id: string,
    kind: Entry['kind'],
    reference: string,
    at: number,
    cards: string,
    currency: number,
    packs: string,
  ) => db.insertInto('ledger').values({ account_id, kind, reference, at, cards, currency, packs }),
);

// Without its `where`, SQLite would read `on conflict` as part of a join.
const setCopies = prepared((db, account: string, copies: string) => {
  const pairs = sql.raw(engineOf(db).kind === 'sqlite' ? 'json_each' : 'json_each_text');
  const query = sql`insert into collections (account_id, card, copies)
    select ${account}, key, cast(value as bigint) from ${pairs}(${copies}) where true
    on conflict (account_id, card) do update set copies = excluded.copies`;
  return { compile: () => query.compile(db) };
});

/** The only way that a collection or a balance changes. Gives the copies now held of the entry's cards. */
export async function post(tx: Db, account: string, entry: Entry): Promise<CardCounts> {
  const { kind, reference, cards = {}, currency = 0, packs = [] } = entry;
  await insertEntry(
    tx,
    account,
    kind,
    reference,
    Date.now(),
    JSON.stringify(cards),
    currency,
    JSON.stringify(packs),
  );
  if (currency !== 0) {
    await tx
      .updateTable('accounts')
      .set((row) => ({ currency: row('currency', '+', currency) }))
      .where('id', '=', account)
      .execute();
  }

  const numbers = Object.keys(cards);
  if (numbers.length === 0) return {};
  const owned = await readCopies(tx, account, numbers);
  for (const card of numbers) owned[card]! += cards[card]!;
  await setCopies(tx, account, JSON.stringify(withoutZeros(owned)));
  for (const some of inChunks(numbers.filter((card) => owned[card] === 0))) {
    await tx.deleteFrom('collections').where('account_id', '=', account).where('card', 'in', some).execute();
  }
  return owned;
}

export async function findEntry(
  db: Db,
  account: string,
  kind: Entry['kind'],
  reference: string,
): Promise<Required<Entry> | undefined> {
  const row = await db
    .selectFrom('ledger')
    .select(['cards', 'currency', 'packs'])
    .where('account_id', '=', account)
    .where('kind', '=', kind)
    .where('reference', '=', reference)
    .executeTakeFirst();
  return (
    row && {
      kind,
      reference,
      cards: JSON.parse(row.cards),
      currency: row.currency,
      packs: JSON.parse(row.packs),
    }
  );
}

export async function readBalance(db: Db, account: string): Promise<number> {
  return (
    await db.selectFrom('accounts').select('currency').where('id', '=', account).executeTakeFirstOrThrow()
  ).currency;
}
