/** Card sets: each has a default contract, players' overrides of it, and a revision that changes with every write. */
import { compareText } from '../../../core/words.ts';
import type { CardSet, CardSetList } from '../../../protocol/card-store.ts';
import { quote } from '../../../tables/text.ts';
import { refusal } from '../../base/errors.ts';
import { digest, newId } from '../../base/ids.ts';
import { type Db, forUpdate, sql } from '../../database/sql.ts';
import type { Tables } from '../../database/tables.ts';
import { logOperatorAct } from '../operator-log.ts';
import { byName, lockContract } from './contracts.ts';

type Head = CardSetList['cardsets'][number];

const HEADS = sql`select name, contract, (select count(*) from dice_cards where cardset = name) as cards, revision
  from dice_sets`;

export async function findSet(db: Db, name: string): Promise<Tables['dice_sets']> {
  const set = await db.get<Tables['dice_sets']>`select * from dice_sets where name = ${name}`;
  if (!set) throw refusal('not-found', `There is no card set ${quote(name)}.`);
  return set;
}

/** Every write to a set starts here, so that writers take turns and its revision changes. */
export async function touchSet(tx: Db, name: string, { make = false } = {}): Promise<void> {
  if (!make) await findSet(tx, name);
  await tx.run`insert into dice_sets (name, contract, revision) values (${name}, 'standard', ${newId()})
    on conflict (name) do update set revision = excluded.revision`;
}

/** Locks a set, making it if need be, and refuses unless it is at `revision`. Null means that it must be new. */
export async function lockSet(tx: Db, name: string, revision: string | null | undefined): Promise<CardSet> {
  const made =
    await tx.run`insert into dice_sets (name, contract, revision) values (${name}, 'standard', ${newId()})
    on conflict do nothing`;
  await tx.run`select 1 from dice_sets where name = ${name} ${forUpdate(tx)}`;
  const set = await describeSet(tx, name);
  if (revision === undefined || revision === (made ? null : set.revision)) return set;
  const cause =
    revision === null ? 'already exists' : `has been ${made ? 'deleted' : 'changed'} since it was opened`;
  throw refusal('stale-revision', `The card set ${quote(name)} ${cause}. Nothing was saved.`);
}

export async function listSets(db: Db): Promise<CardSetList> {
  return { cardsets: (await db.all<Head>`${HEADS}`).sort(byName) };
}

export async function describeSet(db: Db, name: string): Promise<CardSet> {
  await findSet(db, name);
  const head = await db.get<Head>`${HEADS} where name = ${name}`;
  const rows = await db.all<
    CardSet['overrides'][number]
  >`select player, contract from dice_overrides where cardset = ${name}`;
  return { ...head!, overrides: rows.sort((one, other) => compareText(one.player, other.player)) };
}

export async function chooseDefault(tx: Db, name: string, contract: string): Promise<CardSet> {
  await touchSet(tx, name, { make: true });
  await lockContract(tx, contract);
  await tx.run`update dice_sets set contract = ${contract} where name = ${name}`;
  return describeSet(tx, name);
}

export async function deleteSet(tx: Db, name: string): Promise<void> {
  const { cards } = await describeSet(tx, name);
  await tx.run`delete from dice_sets where name = ${name}`;
  await logOperatorAct(tx, 'route', 'dice.delete-set', { set: name, cards });
}

export async function changeOverride(
  tx: Db,
  cardset: string,
  player: string,
  contract: string | null,
): Promise<CardSet> {
  await touchSet(tx, cardset);
  await setOverride(tx, cardset, player, contract);
  return describeSet(tx, cardset);
}

/** With null, the player goes back to the set's default. The set must be locked. */
export async function setOverride(
  tx: Db,
  cardset: string,
  player: string,
  contract: string | null,
): Promise<void> {
  await tx.run`delete from dice_overrides where cardset = ${cardset} and player = ${player}`;
  if (contract === null) return;
  if (
    !(await tx.get`select 1 from dice_cards where cardset = ${cardset} and player = ${digest(player)} limit 1`)
  ) {
    const cure = "Give a card's own id, or its name if it has none";
    throw refusal('not-found', `The set has no card of the player ${quote(player)}. ${cure}.`);
  }
  await lockContract(tx, contract);
  await tx.run`insert into dice_overrides (cardset, player, contract) values (${cardset}, ${player}, ${contract})`;
}
