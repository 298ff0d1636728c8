import type { CardCounts } from '../../game/model.ts';
import { inChunks } from '../store/kysely.ts';
import type { Db } from '../store/store.ts';
import type { Tables } from '../store/tables.ts';
import { readCopies } from './collection.ts';

export interface Entry {
  kind: Tables['ledger']['kind'];
  /** The pack that was opened, or the request's UUID. The database takes each only once. */
  reference: string;
  /** Changes, up or down. */
  cards?: CardCounts;
  currency?: number;
  /** The ids of packs given with it. */
  packs?: string[];
}

/** The only way that a collection or a balance changes. Gives the copies now held of the entry's cards. */
export async function post(tx: Db, account: string, entry: Entry): Promise<CardCounts> {
  const { kind, reference, cards = {}, currency = 0, packs = [] } = entry;
  await tx
    .insertInto('ledger')
    .values({
      account_id: account,
      kind,
      reference,
      at: Date.now(),
      cards: JSON.stringify(cards),
      currency,
      packs: JSON.stringify(packs),
    })
    .execute();
  if (currency !== 0) {
    await tx
      .updateTable('accounts')
      .set((row) => ({ currency: row('currency', '+', currency) }))
      .where('id', '=', account)
      .execute();
  }

  const owned = await readCopies(tx, account, Object.keys(cards));
  for (const [card, change] of Object.entries(cards)) owned[card]! += change;
  const rows = Object.entries(owned).map(([card, copies]) => ({ account_id: account, card, copies }));
  for (const some of inChunks(rows.filter(({ copies }) => copies !== 0))) {
    await tx
      .insertInto('collections')
      .values(some)
      .onConflict((conflict) =>
        conflict
          .columns(['account_id', 'card'])
          .doUpdateSet((row) => ({ copies: row.ref('excluded.copies') })),
      )
      .execute();
  }
  for (const some of inChunks(rows.filter(({ copies }) => copies === 0).map(({ card }) => card))) {
    await tx.deleteFrom('collections').where('account_id', '=', account).where('card', 'in', some).execute();
  }
  return owned;
}

export async function findEntry(
  db: Db,
  account: string,
  kind: Entry['kind'],
  reference: string,
): Promise<Required<Entry> | undefined> {
  const row = await db
    .selectFrom('ledger')
    .select(['cards', 'currency', 'packs'])
    .where('account_id', '=', account)
    .where('kind', '=', kind)
    .where('reference', '=', reference)
    .executeTakeFirst();
  return (
    row && {
      kind,
      reference,
      cards: JSON.parse(row.cards),
      currency: row.currency,
      packs: JSON.parse(row.packs),
    }
  );
}

export async function readBalance(db: Db, account: string): Promise<number> {
  return (
    await db.selectFrom('accounts').select('currency').where('id', '=', account).executeTakeFirstOrThrow()
  ).currency;
}
