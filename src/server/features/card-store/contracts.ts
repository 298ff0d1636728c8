/** The contracts that the card store knows: the built-in ones, and those that an operator has saved. */
import { isDeepStrictEqual } from 'node:util';
import { suggest } from '../../../core/suggest.ts';
import { builtInContract, contractNames } from '../../../dice/baseball/build.ts';
import { baseball } from '../../../dice/baseball/vocabulary.ts';
import type { CardContract } from '../../../dice/contract.ts';
import { checkContract } from '../../../dice/contract.ts';
import { label } from '../../../protocol/fields.ts';
import { documentOf } from '../../../tables/document.ts';
import { quote } from '../../../tables/text.ts';
import { check, refusal } from '../../base/errors.ts';
import type { Db } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';

type ContractRow = Tables['dice_contracts'];

const MAX_CONTRACTS = 500;
const RESERVED_NAMES = [...contractNames, 'auto'];

export const asContract = (value: unknown): CardContract => checkContract(documentOf(value), baseball);

export async function savedContracts(db: Db): Promise<CardContract[]> {
  const rows = await db.all<ContractRow>`select name, body from dice_contracts`;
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
  const row = await db.get<ContractRow>`select body from dice_contracts where name = ${name}`;
  if (row) return asContractAsSaved(row.body);
  const saved = await db.all<ContractRow>`select name from dice_contracts`;
  const cure = suggest(name, [...contractNames, ...saved.map((each) => each.name)]);
  throw refusal(code, `There is no contract ${quote(name)}. ${cure}`);
}

/** Checks that a name can be used, and keeps its contract from being deleted until the transaction ends. */
export async function lockContract(tx: Db, name: string): Promise<void> {
  if (RESERVED_NAMES.includes(check(label(100), name))) return;
  await tx.run`update dice_contracts set name = name where name = ${name}`;
  await findContract(tx, name, 'unknown-contract');
}

export async function saveContract(tx: Db, contract: CardContract): Promise<void> {
  const { name } = contract;
  refuseReserved(name);
  const body = JSON.stringify({ version: 1, ...contract });
  await tx.run`insert into dice_contracts (name, body) values (${name}, ${body})
    on conflict (name) do update set body = excluded.body`;
  if ((await tx.all`select name from dice_contracts`).length > MAX_CONTRACTS) {
    throw refusal('too-large', `The store holds at most ${MAX_CONTRACTS} contracts. Delete one first.`);
  }
}

/** Other sets may share a contract, so one that differs from the saved one of its name is refused without `replace`. */
export async function addContract(tx: Db, contract: CardContract, replace = false): Promise<void> {
  const name = check(label(100), contract.name);
  await tx.run`update dice_contracts set name = name where name = ${name}`;
  const row = await tx.get<ContractRow>`select body from dice_contracts where name = ${name}`;
  if (
    row &&
    !replace &&
    !isDeepStrictEqual(asContractAsSaved(row.body), asContractAsSaved(JSON.stringify(contract)))
  ) {
    throw refusal(
      'conflict',
      `The store has another contract named ${quote(name)}. Rename yours, or replace that one.`,
    );
  }
  await saveContract(tx, { ...contract, name });
}

export async function deleteContract(tx: Db, name: string): Promise<void> {
  refuseReserved(name);
  await findContract(tx, name);
  // Deleting first waits for anyone who is choosing this contract, so the check that follows sees their choice.
  await tx.run`delete from dice_contracts where name = ${name}`;
  const user = await tx.get<{ name: string }>`select name from dice_sets where contract = ${name}
    union select cardset from dice_overrides where contract = ${name}`;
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
