import type { Pack, PackTerms } from '../../protocol/state.ts';
import { newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import type { Db } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';

export type PackRow = Tables['packs'];

export function packOf({ id, type, name, near, source, stage }: PackRow): Pack {
  return { id, type, name, ...(near !== null && { near }), source, ...(stage !== null && { stage }) };
}

export async function givePack(
  tx: Db,
  account: string,
  { type, name, near }: PackTerms,
  source: Pack['source'],
  battle?: { id: string; stage: string },
): Promise<Pack> {
  const row = await tx
    .insertInto('packs')
    .values({
      id: newId(),
      account_id: account,
      type,
      name,
      near: near ?? null,
      source,
      battle_id: battle?.id ?? null,
      stage: battle?.stage ?? null,
      granted_at: Date.now(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  return packOf(row);
}

export async function readPack(db: Db, account: string, id: string): Promise<PackRow> {
  const row = await db.selectFrom('packs').selectAll().where('id', '=', id).executeTakeFirst();
  if (row?.account_id !== account) throw refusal('not-found', 'You have no such pack.');
  return row;
}

export async function readUnopenedPacks(db: Db, account: string): Promise<Pack[]> {
  const unopened = db
    .selectFrom('packs')
    .selectAll()
    .where('account_id', '=', account)
    .where('opened_at', 'is', null);
  return (await unopened.orderBy('id').execute()).map(packOf);
}
