import type { PackTypeChange, PackTypeInfo } from '../../protocol/operator.ts';
import { refusal } from '../refusal.ts';
import type { Desk } from './acts.ts';
import { changeOverrides } from './overrides.ts';

const NEW_ID = /^[a-z\d][a-z\d_-]{0,63}$/i;
const MOST_TYPES = 2000;

/** Packs already promised, in a battle or unopened, keep their name and starting number. */
export async function setPackType(desk: Desk, id: string, change: PackTypeChange): Promise<PackTypeInfo> {
  const stock = await changeOverrides(desk, 'pack-type.set', { type: id, ...change }, (tx, before) => {
    const { near, name, price } = change;
    const type = before.types.get(id);
    const fault = faultOf(id, type, change);
    if (fault) throw refusal('bad-request', fault);
    if (near !== undefined && !before.game.ranges.some(({ from, to }) => near >= from && near <= to)) {
      throw refusal('bad-request', `The game's numbers don't reach ${near}.`);
    }
    if (!type && before.types.size >= MOST_TYPES)
      throw refusal('too-many', `There can be ${MOST_TYPES} pack types.`);

    const set = { name, near, ...(price !== undefined && { price_set: 1, price }) };
    return tx
      .insertInto('pack_types')
      .values({ id, price_set: 0, ...set })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(set))
      .execute();
  });
  return stock.typeOf(id);
}

function faultOf(id: string, type: PackTypeInfo | undefined, change: PackTypeChange): string | undefined {
  if (Object.values(change).every((value) => value === undefined))
    return 'Give a name, a starting number or a price.';
  if (type) {
    const misfit = change.near !== undefined && type.near === undefined;
    return misfit ? `${type.name} is not a distance pack, so it has no starting number.` : undefined;
  }
  if (!NEW_ID.test(id))
    return 'The id of a new pack type is up to 64 letters, digits, dashes and underscores.';
  return change.near === undefined
    ? `There is no pack type ${id}. To add it, give its starting number.`
    : undefined;
}

/** Gives one type, or all, back to the content. A type that the operator added is removed. */
export async function resetPackTypes(desk: Desk, id?: string): Promise<PackTypeInfo[]> {
  const stock = await changeOverrides(desk, 'pack-type.reset', { type: id }, (tx, before) => {
    const all = tx.deleteFrom('pack_types');
    return (id === undefined ? all : all.where('id', '=', before.typeOf(id).type)).execute();
  });
  return [...stock.types.values()];
}
