import { sql } from 'kysely';
import type { Incident, Retried } from '../../../protocol/operator.ts';
import type { Pack } from '../../../protocol/state.ts';
import { refusal } from '../../base/errors.ts';
import { errorDetails } from '../../base/log.ts';
import type { Db } from '../../database/store.ts';
import type { Tables } from '../../database/tables.ts';
import { lockAccount } from '../../sessions/sessions.ts';
import { closeIncidentOfPack } from '../incidents.ts';
import { addLedgerEntry } from '../ledger.ts';
import { logOperatorAct, type Operator, type Page, paged } from '../operator-log.ts';
import { givePack, packOf, readPack, unseal } from '../packs.ts';

function incidentOf(row: Tables['incidents']): Incident {
  const { reference, at, attempts, enemy, note, granted } = row;
  return {
    reference,
    at,
    attempts,
    lastAt: row.last_at,
    account: row.account_id,
    addressHash: row.address_hash,
    pack: JSON.parse(row.pack),
    enemy,
    error: JSON.parse(row.error),
    status: row.resolved_at === null ? 'open' : 'resolved',
    resolvedAt: row.resolved_at,
    note,
    granted,
  };
}

export async function listIncidents(db: Db, page: Page & { status: Incident['status'] | 'all' }) {
  let query = db
    .selectFrom('incidents')
    .selectAll()
    .orderBy('id', 'desc')
    .limit(page.limit + 1);
  if (page.before) query = query.where('id', '<', page.before);
  if (page.status !== 'all')
    query = query.where('resolved_at', page.status === 'open' ? 'is' : 'is not', null);
  const { rows, next } = paged(await query.execute(), page);
  return { incidents: rows.map(incidentOf), next };
}

export async function readIncident(db: Db, typed: string): Promise<Incident> {
  const reference = typed.toUpperCase().replace(/[^\w-]/g, '');
  const row = await db
    .selectFrom('incidents')
    .selectAll()
    .where('reference', '=', reference)
    .executeTakeFirst();
  if (row) return incidentOf(row);
  throw refusal(
    'not-found',
    `There is no incident ${reference}. If the database was the fault, it is only in the log.`,
  );
}

async function readOwnedIncident(db: Db, typed: string) {
  const incident = await readIncident(db, typed);
  if (incident.account === null) throw refusal('conflict', 'That account has been deleted.');
  return { ...incident, account: incident.account };
}

const change = (tx: Db, reference: string) => tx.updateTable('incidents').where('reference', '=', reference);

/** Opens the pack for its owner, which resolves the incident. */
export async function retryIncident(operator: Operator, typed: string): Promise<Retried> {
  const { store, hub, via } = operator;
  const { reference, account, pack } = await readOwnedIncident(store.db, typed);
  try {
    const retried = await store.write(async (tx) => {
      await lockAccount(tx, account);
      const { cards } = await unseal(operator, tx, await readPack(tx, account, pack.id));
      await closeIncidentOfPack(tx, pack.id, 'The operator opened the pack.');
      await logOperatorAct(tx, via, 'incident.retry', { reference, cards });
      return { incident: await readIncident(tx, reference), cards };
    });
    hub.stateChanged(account);
    return retried;
  } catch (cause) {
    const error = errorDetails(cause);
    return store.write(async (tx) => {
      await change(tx, reference)
        .set({ attempts: sql`attempts + 1`, last_at: Date.now(), error: JSON.stringify(error) })
        .execute();
      await logOperatorAct(tx, via, 'incident.retry', { reference, failed: error.message });
      return { incident: await readIncident(tx, reference), cards: null };
    });
  }
}

/** Gives another pack in amends, once. The player keeps the one that failed. */
export async function grantForIncident(
  operator: Operator,
  typed: string,
  type?: string,
): Promise<{ incident: Incident; pack: Pack }> {
  const { store, catalogue, hub, via } = operator;
  const { reference, account } = await readOwnedIncident(store.db, typed);
  const result = await store.write(async (tx) => {
    await lockAccount(tx, account);
    const incident = await readIncident(tx, reference);
    if (incident.granted) return { incident, pack: packOf(await readPack(tx, account, incident.granted)) };
    const terms = type === undefined ? incident.pack : (await catalogue.current(tx)).typeOf(type);
    const pack = await givePack(tx, account, terms, 'grant');
    await addLedgerEntry(tx, account, { kind: 'grant', reference, packs: [pack.id] });
    await change(tx, reference).set({ granted: pack.id }).execute();
    await logOperatorAct(tx, via, 'incident.grant', { reference, account, pack: pack.id, type: pack.type });
    return { incident: { ...incident, granted: pack.id }, pack };
  });
  hub.stateChanged(account);
  return result;
}

export function resolveIncident(
  { store, via }: Pick<Operator, 'store' | 'via'>,
  typed: string,
  note?: string,
): Promise<Incident> {
  return store.write(async (tx) => {
    const { reference } = await readIncident(tx, typed);
    const { numUpdatedRows } = await change(tx, reference)
      .set({ resolved_at: Date.now(), note: note ?? null })
      .where('resolved_at', 'is', null)
      .executeTakeFirst();
    if (numUpdatedRows > 0n) await logOperatorAct(tx, via, 'incident.resolve', { reference, note });
    return readIncident(tx, reference);
  });
}
