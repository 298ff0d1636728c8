/** Checks that what players hold is what they were dealt, from the stored rows alone. */

import { isDeepStrictEqual } from 'node:util';
import { type Db, raw } from '../../database/sql.ts';
import type { Store } from '../../database/store.ts';
import type { Tables } from '../../database/tables.ts';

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
      const accounts: { id: string; currency: number }[] = await db.all`
        select id, currency from accounts where id > ${after} order by id limit 1000`;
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
  const read = <Table extends keyof Tables>(table: Table, columns: string) =>
    db.all<Tables[Table]>`select ${raw(columns)} from ${raw(table)} where account_id = ${account}`;
  const ledger = await read('ledger', '*');
  const packs = await read('packs', 'id, source, battle_id, cards');
  const battles = await read('battles', 'id, stage, status');
  const runs = await read('runs', 'id, status, ending');
  const logs = new Set((await read('action_logs', 'id')).map(({ id }) => id));
  const stageWins = await read('stage_wins', 'stage, wins');
  const collection = await read('collections', 'card, copies');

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
  for (const source of ['purchase', 'grant', 'run']) {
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
    battles.filter(({ id }) => logs.has(id)).map(({ id }) => id),
    battles.filter(({ status }) => status === 'active').map(({ id }) => id),
    'a battle is half over',
  );

  const ended = runs.filter(({ status }) => status !== 'active');
  expect(
    new Map(entries('run').map(({ reference, packs }) => [reference, JSON.parse(packs).length])),
    new Map(ended.map(({ id, ending }) => [id, JSON.parse(ending ?? '{}').summary?.reward.length])),
    'finished runs and what they paid differ',
  );
  expect(
    runs.filter(({ id }) => logs.has(id)).map(({ id }) => id),
    runs.filter(({ status }) => status === 'active').map(({ id }) => id),
    'a run is half over',
  );

  totals.accounts++;
  totals.wins += won.length;
  totals.purchases += from('purchase').length;
  totals.grants += from('grant').length;
  totals.packs += packs.length;
  totals.opened += opened.length;
  totals.cards += collection.reduce((total, { copies }) => total + copies, 0);
}
