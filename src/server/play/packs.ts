import type { Pack, PackTerms } from '../../protocol/state.ts';
import { newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';

export type PackRow = Tables['packs'];

export function packOf({ id, type, name, near, source, stage }: PackRow): Pack {
  return { id, type, name, ...(near !== null && { near }), source, ...(stage !== null && { stage }) };
}

const insertPack = prepared(
  (
    db,
    id: string,
    account_id: string,
    type: string,
    name: string,
    near: number | null,
    source: Pack['source'],
    battle_id: string | null,
    stage: string | null,
    granted_at: number,
  ) =>
    db
      .insertInto('packs')
      .values({ id, account_id, type, name, near, source, battle_id, stage, granted_at })
      .returningAll(),
);

export async function givePack(
  tx: Db,
  account: string,
  { type, name, near }: PackTerms,
  source: Pack['source'],
  battle?: { id: string; stage: string },
): Promise<Pack> {
  const { id = null, stage = null } = battle ?? {};
  const [row] = await insertPack(
    tx,
    newId(),
    account,
    type,
    name,
    near ?? null,
    source,
    id,
    stage,
    Date.now(),
  );
  return packOf(row!);
}

const findPack = prepared((db, id: string) => db.selectFrom('packs').selectAll().where('id', '=', id));

export async function readPack(db: Db, account: string, id: string): Promise<PackRow> {
  const [row] = await findPack(db, id);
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
