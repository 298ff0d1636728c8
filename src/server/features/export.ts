/** All that is kept about a player, but for what would let its reader sign in or foresee a live battle. */
import { sql } from 'kysely';
import type { Db } from '../database/store.ts';
import type { Caller } from '../sessions/sessions.ts';
import type { Services } from './services.ts';
import { readState } from './state.ts';

const ROWS_A_PIECE = 200;

const parsed = (json: string | null) => (json === null ? null : JSON.parse(json));

/** One JSON object, in pieces: a player's history has no end, so it is read a page at a time, each in its turn. */
export async function exportAccount(
  { store, game, scheduler }: Services,
  caller: Caller,
): Promise<AsyncIterable<string>> {
  const { account } = caller.session;
  const readPresent = () =>
    store.snapshot(async (tx) => ({
      ...(await readState(tx, game, caller)),
      ...(await readTraces(tx, account)),
    }));
  const present = { version: 1, exportedAt: Date.now(), ...(await scheduler.run(account, readPresent)) };

  async function* list<Row>(name: string, readPage: (db: Db, account: string, last?: Row) => Promise<Row[]>) {
    yield `,"${name}":[`;
    let last: Row | undefined;
    do {
      const rows = await scheduler.run(account, () => readPage(store.db, account, last));
      if (rows.length > 0) yield (last ? ',' : '') + JSON.stringify(rows).slice(1, -1);
      last = rows[ROWS_A_PIECE - 1];
    } while (last);
    yield ']';
  }

  async function* pieces() {
    yield JSON.stringify(present).slice(0, -1);
    yield* list('openedPacks', readOpenedPacks);
    yield* list('battles', readBattles);
    yield* list('ledger', readLedger);
    yield '}';
  }
  return pieces();
}

async function readTraces(db: Db, account: string) {
  const owned = ['account_id', '=', account] as const;
  const sessions = db.selectFrom('sessions').select(['via', 'used_at as usedAt']);
  const addresses = db.selectFrom('addresses').select('hash');
  const incidents = db
    .selectFrom('incidents')
    .select([
      'reference',
      'at',
      'pack_id as pack',
      'address_hash as addressHash',
      'resolved_at as resolvedAt',
    ]);
  return {
    sessions: await sessions.where(...owned).execute(),
    addressHashes: (await addresses.where(...owned).execute()).map(({ hash }) => hash),
    incidents: await incidents.where(...owned).execute(),
  };
}

async function readOpenedPacks(db: Db, account: string, last?: { id: string; openedAt: number | null }) {
  const rows = await db
    .selectFrom('packs')
    .select([
      'id',
      'type',
      'name',
      'near',
      'source',
      'stage',
      'granted_at as grantedAt',
      'opened_at as openedAt',
      'cards',
    ])
    .where('account_id', '=', account)
    .where(sql<boolean>`(opened_at, id) > (${last?.openedAt ?? 0}, ${last?.id ?? ''})`)
    .orderBy('opened_at')
    .orderBy('id')
    .limit(ROWS_A_PIECE)
    .execute();
  return rows.map((pack) => ({ ...pack, cards: parsed(pack.cards) }));
}

async function readBattles(db: Db, account: string, last?: { id: string }) {
  const rows = await db
    .selectFrom('battles')
    .select(['id', 'stage', 'enemy', 'status', 'started_at as startedAt', 'ended_at as endedAt', 'replay'])
    .where('account_id', '=', account)
    .where('id', '>', last?.id ?? '')
    .orderBy('id')
    .limit(ROWS_A_PIECE)
    .execute();
  return rows.map((battle) => ({ ...battle, replay: parsed(battle.replay) }));
}

async function readLedger(db: Db, account: string, last?: { kind: string; reference: string }) {
  const rows = await db
    .selectFrom('ledger')
    .select(['kind', 'reference', 'at', 'cards', 'currency', 'packs'])
    .where('account_id', '=', account)
    .where(sql<boolean>`(kind, reference) > (${last?.kind ?? ''}, ${last?.reference ?? ''})`)
    .orderBy('kind')
    .orderBy('reference')
    .limit(ROWS_A_PIECE)
    .execute();
  return rows.map((entry) => ({ ...entry, cards: parsed(entry.cards), packs: parsed(entry.packs) }));
}
