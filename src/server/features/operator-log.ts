import type { OperatorAct } from '../../protocol/operator.ts';
import { newId } from '../base/ids.ts';
import type { Db } from '../database/store.ts';
import type { GameServices } from './services.ts';

/** An operator at work, through a route or the command line. */
export interface Operator extends GameServices {
  via: OperatorAct['via'];
}

export interface Page {
  limit: number;
  before?: string;
}

/** Called in the act's own transaction, so that none goes unrecorded. */
export async function logOperatorAct(
  tx: Db,
  via: OperatorAct['via'],
  act: string,
  details: object = {},
): Promise<void> {
  await tx
    .insertInto('operator_acts')
    .values({ id: newId(), at: Date.now(), via, act, details: JSON.stringify(details) })
    .execute();
}

/** Given one row more than a page holds, the page and where the next begins. */
export function paged<Row extends { id: string }>(rows: Row[], { limit }: Page) {
  return { rows: rows.slice(0, limit), next: rows.length > limit ? rows[limit - 1]!.id : null };
}

export async function listActs(db: Db, page: Page): Promise<{ acts: OperatorAct[]; next: string | null }> {
  let query = db
    .selectFrom('operator_acts')
    .selectAll()
    .orderBy('id', 'desc')
    .limit(page.limit + 1);
  if (page.before) query = query.where('id', '<', page.before);
  const { rows, next } = paged(await query.execute(), page);
  return { acts: rows.map((row) => ({ ...row, details: JSON.parse(row.details) })), next };
}
