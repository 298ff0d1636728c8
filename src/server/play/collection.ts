import { sql } from 'kysely';
import type { CardCounts, CardNumber } from '../../game/model.ts';
import { engineOf } from '../store/kysely.ts';
import { prepared } from '../store/prepared.ts';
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
