import { prepared } from './prepared.ts';
import type { Db } from './store.ts';
import type { Tables } from './tables.ts';

type Name = Tables['settings']['name'];

const findSetting = prepared((db, name: Name) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);

export async function readSetting(db: Db, name: Name): Promise<string | undefined> {
  return (await findSetting(db, name))[0]?.value;
}

export async function writeSetting(tx: Db, name: Name, value: string): Promise<void> {
  await tx
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** Sets it unless it has a value, and gives the value that stands. */
export async function settleSetting(tx: Db, name: Name, value: string): Promise<string> {
  await tx
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await readSetting(tx, name))!;
}
