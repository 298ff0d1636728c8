/** The log of what operators have done. */

import type { OperatorAct } from '../../protocol/operator.ts';
import { newId } from '../base/ids.ts';
import { type Db, empty, raw, rowsOf, sql } from '../database/sql.ts';
import type { Tables } from '../database/tables.ts';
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
  const row = { id: newId(), at: Date.now(), via, act, details: JSON.stringify(details) };
  await tx.run`insert into ${rowsOf('operator_acts', row)}`;
}

/** One page of a table's rows that meet a condition, newest first, and where the next page begins. */
export async function readPage<Table extends 'operator_acts' | 'incidents'>(
  db: Db,
  table: Table,
  { limit, before }: Page,
  condition = sql`true`,
) {
  const rows = await db.all<Tables[Table]>`select * from ${raw(table)}
    where ${condition} ${before ? sql`and id < ${before}` : empty} order by id desc limit ${limit + 1}`;
  return { rows: rows.slice(0, limit), next: rows.length > limit ? rows[limit - 1]!.id : null };
}

export async function listActs(db: Db, page: Page): Promise<{ acts: OperatorAct[]; next: string | null }> {
  const { rows, next } = await readPage(db, 'operator_acts', page);
  return { acts: rows.map((row) => ({ ...row, details: JSON.parse(row.details) })), next };
}
