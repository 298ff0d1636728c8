/** All that is kept about a player, but for what would let its reader sign in or foresee a game under way. */

import type { Db } from '../database/sql.ts';
import type { Caller } from '../sessions/sessions.ts';
import { exportDrafts } from './drafts/hosting.ts';
import { exportRuns } from './runs/records.ts';
import type { Services } from './services.ts';
import { readState } from './state.ts';

const PAGE = 200;

/** Up to `PAGE` rows that follow `last`, which is a row that the same function gave. */
type ReadPage = (db: Db, account: string, last?: never) => Promise<object[]>;

/** The lists that grow for as long as a player plays. A feature that keeps a history adds its own. */
const HISTORIES: Record<string, ReadPage> = {
  openedPacks: readOpenedPacks,
  battles: readBattles,
  runs: (db, account, last?: { id: string }) => exportRuns(db, account, last?.id ?? '', PAGE),
  ledger: readLedger,
};

const parsed = (json: string | null) => (json === null ? null : JSON.parse(json));

/** The export's members. Each history is read a page at a time as it is sent, taking turns with other work. */
export async function exportAccount(services: Services, caller: Caller): Promise<Record<string, unknown>> {
  const { store, scheduler } = services;
  const { account } = caller.session;
  const present = await scheduler.run(account, () =>
    store.snapshot(async (tx) => ({
      ...(await readState(services, tx, caller)),
      ...(await readTraces(tx, account)),
    })),
  );
  async function* pagesOf(readPage: ReadPage) {
    let last: object | undefined;
    do {
      const rows: object[] = await scheduler.run(account, () => readPage(store.db, account, last as never));
      yield rows;
      last = rows[PAGE - 1];
    } while (last);
  }
  const histories = Object.entries(HISTORIES).map(([name, readPage]) => [name, pagesOf(readPage)]);
  return {
    version: 1,
    exportedAt: Date.now(),
    ...present,
    ...Object.fromEntries(histories),
    drafts: exportDrafts(services, caller.session),
  };
}

async function readTraces(db: Db, account: string) {
  const addresses = await db.all`select hash from addresses where account_id = ${account}`;
  return {
    sessions: await db.all`select via, used_at as "usedAt" from sessions where account_id = ${account}`,
    addressHashes: addresses.map(({ hash }) => hash),
    incidents: await db.all`
      select reference, at, pack_id as pack, address_hash as "addressHash", resolved_at as "resolvedAt"
      from incidents where account_id = ${account}`,
  };
}

async function readOpenedPacks(db: Db, account: string, last?: { id: string; openedAt: number }) {
  const rows = await db.all<{ cards: string }>`
    select id, type, name, near, source, stage, granted_at as "grantedAt", opened_at as "openedAt", cards
    from packs where account_id = ${account} and (opened_at, id) > (${last?.openedAt ?? 0}, ${last?.id ?? ''})
    order by opened_at, id limit ${PAGE}`;
  return rows.map((pack) => ({ ...pack, cards: parsed(pack.cards) }));
}

async function readBattles(db: Db, account: string, last?: { id: string }) {
  const rows = await db.all<{ replay: string | null }>`
    select id, stage, enemy, status, started_at as "startedAt", ended_at as "endedAt", replay
    from battles where account_id = ${account} and id > ${last?.id ?? ''} order by id limit ${PAGE}`;
  return rows.map((battle) => ({ ...battle, replay: parsed(battle.replay) }));
}

async function readLedger(db: Db, account: string, last?: { kind: string; reference: string }) {
  const rows = await db.all<{ cards: string; packs: string }>`
    select kind, reference, at, cards, currency, packs
    from ledger where account_id = ${account} and (kind, reference) > (${last?.kind ?? ''}, ${last?.reference ?? ''})
    order by kind, reference limit ${PAGE}`;
  return rows.map((entry) => ({ ...entry, cards: parsed(entry.cards), packs: parsed(entry.packs) }));
}
