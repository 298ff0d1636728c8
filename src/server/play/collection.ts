import { sql } from 'kysely';
import type { CardCounts, CardNumber } from '../../game/model.ts';
import { inChunks } from '../store/kysely.ts';
import type { Db } from '../store/store.ts';

/** The whole collection. It comes as one text, which for 20,000 cards is several times faster than rows. */
export async function readCollection(db: Db, account: string): Promise<CardCounts> {
  const { pairs } = await db
    .selectFrom('collections')
    .select(sql<string | null>`string_agg('"' || card || '":' || copies, ',')`.as('pairs'))
    .where('account_id', '=', account)
    .executeTakeFirstOrThrow();
  return JSON.parse(`{${pairs ?? ''}}`);
}

/** The copies owned of these cards, 0 included. Its cost doesn't grow with the collection. */
export async function readCopies(db: Db, account: string, cards: readonly CardNumber[]): Promise<CardCounts> {
  const copies: CardCounts = Object.fromEntries(cards.map((card) => [card, 0]));
  for (const some of inChunks(Object.keys(copies))) {
    const query = db.selectFrom('collections').select(['card', 'copies']).where('account_id', '=', account);
    for (const row of await query.where('card', 'in', some).execute()) copies[row.card] = row.copies;
  }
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
