/** Checks that what players hold is what they were dealt, from the stored rows alone. */
import { isDeepStrictEqual } from 'node:util';
import type { Db, Store } from '../../database/store.ts';

export interface Books {
  totals: Record<'accounts' | 'wins' | 'purchases' | 'grants' | 'packs' | 'opened' | 'cards', number>;
  faults: { account: string; fault: string }[];
}

export function checkBooks(store: Store): Promise<Books> {
  return store.snapshot(async (db) => {
    const books: Books = {
      totals: { accounts: 0, wins: 0, purchases: 0, grants: 0, packs: 0, opened: 0, cards: 0 },
      faults: [],
    };
    for (let after: string | undefined = ''; after !== undefined; ) {
      const page = db.selectFrom('accounts').select(['id', 'currency']).orderBy('id').limit(1000);
      const accounts: { id: string; currency: number }[] = await page.where('id', '>', after).execute();
      for (const { id, currency } of accounts) await checkAccount(db, id, currency, books);
      after = accounts.at(-1)?.id;
    }
    return books;
  });
}

function tally(entries: Iterable<readonly [string, number]>): Map<string, number> {
  const counts = new Map<string, number>();
  for (const [key, count] of entries) counts.set(key, (counts.get(key) ?? 0) + count);
  return new Map([...counts].filter(([, count]) => count !== 0));
}

const once = (keys: (string | null)[]) => tally(keys.map((key) => [key ?? '', 1]));

async function checkAccount(
  db: Db,
  account: string,
  currency: number,
  { totals, faults }: Books,
): Promise<void> {
  const owned = ['account_id', '=', account] as const;
  const ledger = await db
    .selectFrom('ledger')
    .selectAll()
    .where(...owned)
    .execute();
  const packs = await db
    .selectFrom('packs')
    .select(['id', 'source', 'battle_id', 'cards'])
    .where(...owned)
    .execute();
  const battles = await db
    .selectFrom('battles')
    .select(['id', 'stage', 'status'])
    .where(...owned)
    .execute();
  const live = await db
    .selectFrom('live_battles')
    .select('battle_id')
    .where(...owned)
    .execute();
  const stageWins = await db
    .selectFrom('stage_wins')
    .select(['stage', 'wins'])
    .where(...owned)
    .execute();
  const collection = await db
    .selectFrom('collections')
    .select(['card', 'copies'])
    .where(...owned)
    .execute();

  const expect = (found: unknown, wanted: unknown, fault: string) => {
    if (!isDeepStrictEqual(found, wanted)) faults.push({ account, fault });
  };
  const entries = (kind: string) => ledger.filter((entry) => entry.kind === kind);
  const cardsOf = (rows: typeof ledger) =>
    rows.flatMap(({ cards }) => Object.entries<number>(JSON.parse(cards)));
  const from = (source: string) => packs.filter((pack) => pack.source === source);
  const won = battles.filter(({ status }) => status === 'won');
  const opened = packs.filter(({ cards }) => cards !== null);
  const pulled = once(opened.flatMap(({ cards }) => JSON.parse(cards!)));

  expect(entries('starter').length, 1, 'there is not just one starter collection');
  expect(
    once(from('win').map((pack) => pack.battle_id)),
    once(won.map(({ id }) => id)),
    'wins and their packs differ',
  );
  for (const source of ['purchase', 'grant']) {
    const listed = once(entries(source).flatMap((entry) => JSON.parse(entry.packs)));
    expect(once(from(source).map(({ id }) => id)), listed, `${source}s and their packs differ`);
  }
  expect(
    once(entries('opening').map(({ reference }) => reference)),
    once(opened.map(({ id }) => id)),
    'opened packs and the ledger differ',
  );
  expect(tally(cardsOf(entries('opening'))), pulled, "opened packs' cards and the ledger differ");
  expect(
    tally(collection.map(({ card, copies }) => [card, copies])),
    tally([...pulled, ...cardsOf(ledger.filter(({ kind }) => kind !== 'opening'))]),
    'the collection is not the starter, opened packs and grants, less salvage',
  );
  expect(
    currency,
    ledger.reduce((total, entry) => total + entry.currency, 0),
    'the balance and the ledger differ',
  );
  expect(
    tally(stageWins.map(({ stage, wins }) => [stage, wins])),
    once(won.map(({ stage }) => stage)),
    'progress and wins differ',
  );
  expect(
    live.map((row) => row.battle_id),
    battles.filter(({ status }) => status === 'active').map(({ id }) => id),
    'a battle is half over',
  );

  totals.accounts++;
  totals.wins += won.length;
  totals.purchases += from('purchase').length;
  totals.grants += from('grant').length;
  totals.packs += packs.length;
  totals.opened += opened.length;
  totals.cards += collection.reduce((total, { copies }) => total + copies, 0);
}
