import { compareText } from '../../../core/words.ts';
import type { CardSet, CardSetList } from '../../../protocol/card-store.ts';
import { quote } from '../../../tables/text.ts';
import { refusal } from '../../base/errors.ts';
import { digest, newId } from '../../base/ids.ts';
import type { Db } from '../../database/store.ts';
import type { Tables } from '../../database/tables.ts';
import { logOperatorAct } from '../operator-log.ts';
import { byName, lockContract } from './contracts.ts';

export async function findSet(db: Db, name: string): Promise<Tables['dice_sets']> {
  const set = await db.selectFrom('dice_sets').selectAll().where('name', '=', name).executeTakeFirst();
  if (!set) throw refusal('not-found', `There is no card set ${quote(name)}.`);
  return set;
}

/** Every write to a set starts here: writers then take turns, and a rebuild can tell that it is out of date. */
export async function touchSet(tx: Db, name: string, { make = false } = {}): Promise<void> {
  if (!make) await findSet(tx, name);
  const revision = newId();
  await tx
    .insertInto('dice_sets')
    .values({ name, contract: 'standard', revision })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ revision }))
    .execute();
}

function heads(db: Db) {
  return db.selectFrom('dice_sets').select((set) => [
    'name',
    'contract',
    set
      .selectFrom('dice_cards')
      .select((cards) => cards.fn.countAll<number>().as('count'))
      .whereRef('cardset', '=', 'dice_sets.name')
      .$asScalar()
      .as('cards'),
  ]);
}

export async function listSets(db: Db): Promise<CardSetList> {
  return { cardsets: (await heads(db).execute()).sort(byName) };
}

export async function describeSet(db: Db, name: string): Promise<CardSet> {
  await findSet(db, name);
  const head = await heads(db).where('name', '=', name).executeTakeFirstOrThrow();
  const rows = await db
    .selectFrom('dice_overrides')
    .select(['player', 'contract'])
    .where('cardset', '=', name)
    .execute();
  return { ...head, overrides: rows.sort((one, other) => compareText(one.player, other.player)) };
}

export async function chooseDefault(tx: Db, name: string, contract: string): Promise<CardSet> {
  await touchSet(tx, name, { make: true });
  await lockContract(tx, contract);
  await tx.updateTable('dice_sets').set({ contract }).where('name', '=', name).execute();
  return describeSet(tx, name);
}

export async function deleteSet(tx: Db, name: string): Promise<void> {
  const { cards } = await describeSet(tx, name);
  await tx.deleteFrom('dice_sets').where('name', '=', name).execute();
  await logOperatorAct(tx, 'route', 'dice.delete-set', { set: name, cards });
}

/** Without a contract, the player goes back to the set's default. */
export async function override(tx: Db, cardset: string, player: string, contract?: string): Promise<CardSet> {
  await touchSet(tx, cardset);
  await tx.deleteFrom('dice_overrides').where('cardset', '=', cardset).where('player', '=', player).execute();
  if (contract !== undefined) {
    const cards = tx.selectFrom('dice_cards').select('id').where('cardset', '=', cardset);
    if (!(await cards.where('player', '=', digest(player)).limit(1).executeTakeFirst())) {
      const cure = "Give a card's own id, or its name if it has none";
      throw refusal('not-found', `The set has no card of the player ${quote(player)}. ${cure}.`);
    }
    await lockContract(tx, contract);
    await tx.insertInto('dice_overrides').values({ cardset, player, contract }).execute();
  }
  return describeSet(tx, cardset);
}
