import { CardmillError } from '../../core/errors.ts';
import { freshSeed, Random } from '../../core/random.ts';
import type { CardNumber } from '../../game/model.ts';
import { createCollator } from '../../packs/deal/collator.ts';
import type { Plan } from '../../packs/plan/types.ts';
import type { Fields, Results } from '../../protocol/socket.ts';
import type { Pack, PackTerms } from '../../protocol/state.ts';
import { refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import { type Db, prepared } from '../database/store.ts';
import type { Tables } from '../database/tables.ts';
import { spin } from '../world/wheel.ts';
import { closeIncidentOfPack, type FailedOpening, reportIncident } from './incidents.ts';
import { addLedgerEntry, countCards, readCopies } from './ledger.ts';
import { changeState, type GameServices, type Player, type Services } from './services.ts';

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

  const catalogue = await services.catalogue.current(tx);
  const dealer = catalogue.dealerOf(pack);
  const cards =
    'weights' in dealer
      ? spin(dealer, Random.fromSeed(freshSeed(16)))
      : await dealFromBelts(tx, pack.type, dealer);
  const counts = countCards(cards);
  const owned = await addLedgerEntry(tx, row.account_id, {
    kind: 'opening',
    reference: pack.id,
    cards: counts,
  });
  const fresh = [...new Set(cards)].filter((card) => owned[card] === counts[card]);
  await markOpened(
    tx,
    pack.id,
    Date.now(),
    JSON.stringify(cards),
    JSON.stringify(fresh),
    catalogue.oddsVersionOf(pack),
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

/** Any failure but the player's own, such as naming a pack that isn't theirs, is an incident. */
export async function openPack(
  services: Services,
  player: Player,
  { pack }: Fields<'pack.open'>,
): Promise<Results['pack.open']> {
  const opening: FailedOpening = {
    account: player.session.account,
    addressHash: player.client.addressHash,
    pack: player.packs.find(({ id }) => id === pack) ?? { id: pack },
  };
  player.spend(4);
  try {
    const opened = await changeState(services, player, async (tx, account) => {
      opening.row = await readPack(tx, account, pack);
      opening.pack = packOf(opening.row);
      const result = await unseal(services, tx, opening.row);
      await closeIncidentOfPack(tx, pack, 'The player has since opened the pack.');
      return result;
    });
    player.packs = player.packs.filter(({ id }) => id !== pack);
    if (opening.row?.cards === null) services.metrics.packs.inc();
    return opened;
  } catch (error) {
    if (!opening.row && error instanceof CardmillError) throw error;
    const reference = await reportIncident(services, opening, error);
    const message = `This pack could not be opened. The administrator knows of it, under the reference ${reference}. You keep the pack, and can try it again later.`;
    throw refusal('pack-failed', message, { reference });
  }
}
