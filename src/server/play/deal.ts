import { CardmillError } from '../../core/errors.ts';
import { freshSeed, Random } from '../../core/random.ts';
import type { CardNumber } from '../../game/model.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import type { Plan } from '../../packs/plan/types.ts';
import type { Results } from '../../protocol/answers.ts';
import type { GameServices } from '../services.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import { spin } from '../world/wheel.ts';
import { countCards, readCopies } from './collection.ts';
import { post } from './ledger.ts';
import { type PackRow, packOf } from './packs.ts';

const markOpened = prepared(
  (db, id: string, opened_at: number, cards: string, fresh: string, edition: string) =>
    db.updateTable('packs').set({ opened_at, cards, fresh, edition }).where('id', '=', id),
);

/**
 * Opens a pack within the caller's transaction, which holds the account: the cards, the collection, the ledger and
 * the belts change together. A pack that is already open gives the cards that it gave.
 */
export async function unseal(services: GameServices, tx: Db, row: PackRow): Promise<Results['pack.open']> {
  const pack = packOf(row);
  if (row.cards !== null) {
    const cards = JSON.parse(row.cards);
    return { cards, fresh: JSON.parse(row.fresh!), pack, owned: await readCopies(tx, row.account_id, cards) };
  }

  const stock = await services.stock.current(tx);
  const dealer = stock.dealerOf(pack);
  const cards =
    'weights' in dealer
      ? spin(dealer, Random.fromSeed(freshSeed(16)))
      : await dealFromBelts(tx, pack.type, dealer);
  const counts = countCards(cards);
  const owned = await post(tx, row.account_id, { kind: 'opening', reference: pack.id, cards: counts });
  const fresh = [...new Set(cards)].filter((card) => owned[card] === counts[card]);
  await markOpened(
    tx,
    pack.id,
    Date.now(),
    JSON.stringify(cards),
    JSON.stringify(fresh),
    stock.editionOf(pack),
  );
  return { cards, fresh, pack, owned };
}

type Collator = ReturnType<typeof createCollator>;

const freshCollator = (plan: Plan) => createCollator(plan, { seed: freshSeed(16) });
const numbersOf = (collator: Collator): CardNumber[] => collator.next().cards.map(({ id }) => id);

async function dealFromBelts(tx: Db, type: string, plan: Plan): Promise<CardNumber[]> {
  // The upsert takes the row's lock, also when it is the first: one opening at a time moves these belts.
  const { state } = await tx
    .insertInto('belts')
    .values({ type, state: null })
    .onConflict((conflict) => conflict.column('type').doUpdateSet({ type }))
    .returning('state')
    .executeTakeFirstOrThrow();
  const collator = state === null ? freshCollator(plan) : resume(plan, state);
  const cards = numbersOf(collator);
  await tx
    .updateTable('belts')
    .set({ state: JSON.stringify(collator.save()) })
    .where('type', '=', type)
    .execute();
  return cards;
}

/** Belts loaded with other cards, or by another recipe, are replaced. */
function resume(plan: Plan, state: string): Collator {
  try {
    return createCollator(plan, { state: JSON.parse(state) });
  } catch (error) {
    if (error instanceof CardmillError && error.code === 'state-mismatch') return freshCollator(plan);
    throw error;
  }
}
