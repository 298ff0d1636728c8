import { sql } from 'kysely';
import type { CardCounts, CardNumber } from '../../game/model.ts';
import { type Db, engineOf, inChunks, prepared } from '../database/store.ts';
import type { Tables } from '../database/tables.ts';

/** The whole collection. It comes as one text, which for 20,000 cards is several times faster than rows. */
export async function readCollection(db: Db, account: string): Promise<CardCounts> {
  const { pairs } = await db
    .selectFrom('collections')
    .select(sql<string | null>`string_agg('"' || card || '":' || copies, ',')`.as('pairs'))
    .where('account_id', '=', account)
    .executeTakeFirstOrThrow();
  return JSON.parse(`{${pairs ?? ''}}`);
}

// The cards go as one JSON list, so that one statement serves for any number of them.
const findCopies = prepared((db, account: string, cards: string) =>
  db
    .selectFrom('collections')
    .select(['card', 'copies'])
    .where('account_id', '=', account)
    .where(
      'card',
      'in',
      engineOf(db).kind === 'sqlite'
        ? sql<string>`(select value from json_each(${cards}))`
        : sql<string>`(select json_array_elements_text(${cards}))`,
    ),
);

/** The copies owned of these cards, 0 included. Its cost doesn't grow with the collection. */
export async function readCopies(db: Db, account: string, cards: readonly CardNumber[]): Promise<CardCounts> {
  const copies: CardCounts = {};
  for (const card of cards) copies[card] = 0;
  for (const row of await findCopies(db, account, JSON.stringify(cards))) copies[row.card] = row.copies;
  return copies;
}

export function countCards(cards: Iterable<CardNumber>): CardCounts {
  const counts: CardCounts = {};
  for (const card of cards) counts[card] = (counts[card] ?? 0) + 1;
  return counts;
}

export function withoutZeros(cards: CardCounts): CardCounts {
  return Object.fromEntries(Object.entries(cards).filter(([, copies]) => copies !== 0));
}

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
export async function addLedgerEntry(tx: Db, account: string, entry: Entry): Promise<CardCounts> {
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
