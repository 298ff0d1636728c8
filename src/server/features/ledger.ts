/** What players own. A collection or a balance changes only through `addLedgerEntry`, which records why. */
import type { CardCounts, CardNumber } from '../../game/model.ts';
import { type Db, listOf, raw } from '../database/sql.ts';
import type { Tables } from '../database/tables.ts';

export interface LedgerEntry {
  kind: Tables['ledger']['kind'];
  /** The pack that was opened, or the request's UUID. The database takes each only once. */
  reference: string;
  /** Changes, up or down. */
  cards?: CardCounts;
  currency?: number;
  /** The ids of packs given with it. */
  packs?: string[];
}

/** The caller's transaction must have locked the account. Gives the copies now held of the entry's cards. */
export async function addLedgerEntry(tx: Db, account: string, entry: LedgerEntry): Promise<CardCounts> {
  const { kind, reference, cards = {}, currency = 0, packs = [] } = entry;
  await tx.run`insert into ledger (account_id, kind, reference, at, cards, currency, packs)
    values (${account}, ${kind}, ${reference}, ${Date.now()}, ${JSON.stringify(cards)}, ${currency}, ${JSON.stringify(packs)})`;
  if (currency !== 0)
    await tx.run`update accounts set currency = currency + ${currency} where id = ${account}`;
  const numbers = Object.keys(cards);
  if (numbers.length === 0) return {};

  const owned = await readCopies(tx, account, numbers);
  for (const card of numbers) owned[card]! += cards[card]!;
  const pairs = raw(tx.kind === 'sqlite' ? 'json_each' : 'json_each_text');
  // Without its `where`, SQLite would read `on conflict` as part of a join.
  await tx.run`insert into collections (account_id, card, copies)
    select ${account}, key, cast(value as bigint) from ${pairs}(${JSON.stringify(withoutZeros(owned))}) where true
    on conflict (account_id, card) do update set copies = excluded.copies`;
  const gone = numbers.filter((card) => owned[card] === 0);
  if (gone.length > 0)
    await tx.run`delete from collections where account_id = ${account} and card in ${listOf(tx, gone)}`;
  return owned;
}

export async function findEntry(
  db: Db,
  account: string,
  kind: LedgerEntry['kind'],
  reference: string,
): Promise<Required<LedgerEntry> | undefined> {
  const row = await db.get<Tables['ledger']>`
    select * from ledger where account_id = ${account} and kind = ${kind} and reference = ${reference}`;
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
  return (await db.get<{ currency: number }>`select currency from accounts where id = ${account}`)!.currency;
}

/** The whole collection. It comes as one JSON object, which for 20,000 cards is several times faster than rows. */
export async function readCollection(db: Db, account: string): Promise<CardCounts> {
  const asObject = raw(db.kind === 'sqlite' ? 'json_group_object' : 'json_object_agg');
  const row = await db.get<{ json: string | null }>`
    select cast(${asObject}(card, copies) as text) as json from collections where account_id = ${account}`;
  return JSON.parse(row?.json ?? '{}');
}

/** The copies owned of these cards, 0 included. Its cost doesn't grow with the collection. */
export async function readCopies(db: Db, account: string, cards: readonly CardNumber[]): Promise<CardCounts> {
  const rows = await db.all<Tables['collections']>`
    select card, copies from collections where account_id = ${account} and card in ${listOf(db, cards)}`;
  const copies: CardCounts = {};
  for (const card of cards) copies[card] = 0;
  for (const row of rows) copies[row.card] = row.copies;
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
