import { suggest } from '../../../core/suggest.ts';
import { builtInContract, contractNames } from '../../../dice/baseball/contracts.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { checkContract } from '../../../dice/contract-file.ts';
import { documentOf } from '../../../tables/document.ts';
import { quote } from '../../../tables/text.ts';
import { refusal } from '../../base/errors.ts';
import type { Db } from '../../database/store.ts';

const MAX_CONTRACTS = 500;
const RESERVED_NAMES = [...contractNames, 'auto'];

export const asContract = (value: unknown): CardContract => checkContract(documentOf(value), baseball);

export async function savedContracts(db: Db): Promise<CardContract[]> {
  const rows = await db.selectFrom('dice_contracts').select(['name', 'body']).execute();
  return rows.sort(byName).map(({ body }) => asContractAsSaved(body));
}

export const byName = (one: { name: string }, other: { name: string }): number =>
  one.name < other.name ? -1 : 1;

function asContractAsSaved(body: string): CardContract {
  const { version: _version, ...contract } = JSON.parse(body);
  return contract;
}

export async function findContract(db: Db, name: string, code = 'not-found'): Promise<CardContract> {
  if (contractNames.includes(name)) return builtInContract(name);
  const row = await db
    .selectFrom('dice_contracts')
    .select('body')
    .where('name', '=', name)
    .executeTakeFirst();
  if (row) return asContractAsSaved(row.body);
  const saved = await db.selectFrom('dice_contracts').select('name').execute();
  const cure = suggest(name, [...contractNames, ...saved.map((each) => each.name)]);
  throw refusal(code, `There is no contract ${quote(name)}. ${cure}`);
}

/** Checks that a name can be used, and keeps its contract from being deleted until the transaction ends. */
export async function lockContract(tx: Db, name: string): Promise<void> {
  if (RESERVED_NAMES.includes(name)) return;
  await tx.updateTable('dice_contracts').set({ name }).where('name', '=', name).execute();
  await findContract(tx, name, 'unknown-contract');
}

export async function saveContract(tx: Db, contract: CardContract): Promise<void> {
  const { name } = contract;
  refuseReserved(name);
  const body = JSON.stringify({ version: 1, ...contract });
  await tx
    .insertInto('dice_contracts')
    .values({ name, body })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ body }))
    .execute();
  if ((await tx.selectFrom('dice_contracts').select('name').execute()).length > MAX_CONTRACTS) {
    throw refusal('too-large', `The store holds at most ${MAX_CONTRACTS} contracts. Delete one first.`);
  }
}

export async function deleteContract(tx: Db, name: string): Promise<void> {
  refuseReserved(name);
  await findContract(tx, name);
  // Deleting first waits for anyone who is choosing this contract, so the check that follows sees their choice.
  await tx.deleteFrom('dice_contracts').where('name', '=', name).execute();
  const user = await tx
    .selectFrom('dice_sets')
    .select('name')
    .where('contract', '=', name)
    .union(tx.selectFrom('dice_overrides').select('cardset as name').where('contract', '=', name))
    .executeTakeFirst();
  if (user) {
    throw refusal('conflict', `The card set ${quote(user.name)} uses this contract. Give it another first.`);
  }
}

function refuseReserved(name: string): void {
  if (RESERVED_NAMES.includes(name)) {
    throw refusal(
      'conflict',
      `${quote(name)} is built in and can't be changed. Save yours under another name.`,
    );
  }
}
