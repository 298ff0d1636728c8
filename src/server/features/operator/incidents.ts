/** What an operator does about a pack that failed to open: read its incident, retry, make amends, resolve. */

import type { Incident, Retried } from '../../../protocol/operator.ts';
import type { Pack } from '../../../protocol/state.ts';
import { refusal } from '../../base/errors.ts';
import { errorDetails } from '../../base/monitoring.ts';
import { type Db, sql } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';
import { lockAccount } from '../../sessions/sessions.ts';
import { addLedgerEntry } from '../ledger.ts';
import { logOperatorAct, type Operator, type Page, readPage } from '../operator-log.ts';
import { givePack, openPacks, packOf, readPack } from '../packs.ts';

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
  const condition = {
    open: sql`resolved_at is null`,
    resolved: sql`resolved_at is not null`,
    all: sql`true`,
  };
  const { rows, next } = await readPage(db, 'incidents', page, condition[page.status]);
  return { incidents: rows.map(incidentOf), next };
}

/** A reference is read out and typed in, so case, spaces and the dash don't matter, and O, I and L are digits. */
export async function readIncident(db: Db, typed: string): Promise<Incident> {
  const letters = typed
    .toUpperCase()
    .replace(/[^A-Z\d]/g, '')
    .replaceAll('O', '0')
    .replace(/[IL]/g, '1');
  const reference = `${letters.slice(0, 5)}-${letters.slice(5)}`;
  const row = await db.get<Tables['incidents']>`select * from incidents where reference = ${reference}`;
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

/** Opens the pack for its owner, which resolves the incident. */
export async function retryIncident(operator: Operator, typed: string, note?: string): Promise<Retried> {
  const { store, hub, via } = operator;
  const { reference, account, pack } = await readOwnedIncident(store.db, typed);
  try {
    const retried = await store.write(async (tx) => {
      await lockAccount(tx, account);
      const row = await readPack(tx, account, pack.id);
      const { cards } = (await openPacks(operator, tx, [row])).opened[0]!;
      if (row.cards === null) await tx.run`update incidents set unseen = 1 where reference = ${reference}`;
      await tx.run`update incidents set resolved_at = ${Date.now()}, note = ${note ?? 'The operator opened the pack.'}
        where pack_id = ${pack.id} and resolved_at is null`;
      await logOperatorAct(tx, via, 'incident.retry', { reference, cards });
      return { incident: await readIncident(tx, reference), cards };
    });
    hub.stateChanged(account);
    return retried;
  } catch (cause) {
    const error = errorDetails(cause);
    return store.write(async (tx) => {
      await tx.run`update incidents
        set attempts = attempts + 1, last_at = ${Date.now()}, error = ${JSON.stringify(error)}
        where reference = ${reference}`;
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
    await tx.run`update incidents set granted = ${pack.id} where reference = ${reference}`;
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
    const resolved = await tx.run`update incidents set resolved_at = ${Date.now()}, note = ${note ?? null}
      where reference = ${reference} and resolved_at is null`;
    if (resolved > 0) await logOperatorAct(tx, via, 'incident.resolve', { reference, note });
    return readIncident(tx, reference);
  });
}
