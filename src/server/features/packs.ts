/** Players' packs: giving one, and opening it. A pack's cards are dealt when it is opened, from those available then. */
import { CardmillError } from '../../core/errors.ts';
import { freshSeed } from '../../core/random.ts';
import type { CardCounts } from '../../game/model.ts';
import { createCollator, remembersPacks } from '../../packs/deal/collator.ts';
import type { Plan } from '../../packs/plan/types.ts';
import type { Fields, Results } from '../../protocol/socket.ts';
import type { OpenedPack, Pack, PackTerms, State } from '../../protocol/state.ts';
import { describeFailure, refusal } from '../base/errors.ts';
import { newId } from '../base/ids.ts';
import { type Db, listOf, rowsOf } from '../database/sql.ts';
import type { Tables } from '../database/tables.ts';
import { type FailedOpening, reportIncident } from './incidents.ts';
import { addLedgerEntry, countCards, readCopies } from './ledger.ts';
import { changeState, type GameServices, type Player, type Services } from './services.ts';

type PackRow = Tables['packs'];
type Collator = ReturnType<typeof createCollator>;

/** Against the rate limit: for each command that opens packs, and for each pack of many. */
const OPENING_COST = 4;
const COST_A_PACK = 0.25;

export function packOf({ id, type, name, near, source, stage }: Pick<PackRow, keyof Pack>): Pack {
  return { id, type, name, ...(near !== null && { near }), source, ...(stage !== null && { stage }) };
}

export async function givePack(
  tx: Db,
  account: string,
  { type, name, near }: PackTerms,
  source: Pack['source'],
  battle?: { id: string; stage: string },
): Promise<Pack> {
  const row = {
    id: newId(),
    account_id: account,
    type,
    name,
    near: near ?? null,
    source,
    battle_id: battle?.id ?? null,
    stage: battle?.stage ?? null,
    granted_at: Date.now(),
  };
  await tx.run`insert into ${rowsOf('packs', row)}`;
  return packOf(row);
}

export async function readPack(db: Db, account: string, id: string): Promise<PackRow> {
  const row = await db.get<PackRow>`select * from packs where id = ${id}`;
  if (row?.account_id !== account) throw refusal('not-found', 'You have no such pack.');
  return row;
}

export async function readUnopenedPacks(db: Db, account: string): Promise<Pack[]> {
  const rows = await db.all<PackRow>`select id, type, name, near, source, stage from packs
    where account_id = ${account} and opened_at is null order by id`;
  return rows.map(packOf);
}

const contentsOf = (row: PackRow): OpenedPack => ({
  cards: JSON.parse(row.cards!),
  fresh: JSON.parse(row.fresh!),
  pack: packOf(row),
});

export async function readRetriedPacks(db: Db, account: string): Promise<State['retried']> {
  const rows = await db.all<PackRow & { reference: string }>`select packs.*, reference
    from incidents join packs on packs.id = pack_id
    where incidents.account_id = ${account} and unseen = 1 order by incidents.id`;
  return rows.map((row) => ({ ...contentsOf(row), reference: row.reference }));
}

/**
 * Opens packs within the caller's transaction, which has locked the account: the cards, the collection, the ledger
 * and the belts change together. A pack that is already open gives the cards that it gave.
 */
export async function openPacks(
  services: GameServices,
  tx: Db,
  rows: PackRow[],
): Promise<{ opened: OpenedPack[]; owned: CardCounts }> {
  const catalogue = await services.catalogue.current(tx);
  // One type's packs may have been promised different starting numbers, and then differ in plan.
  const belts = new Map<string, { plan: Plan; collator: Collator }>();
  const saveBelts = (type: string) =>
    tx.run`update belts set state = ${JSON.stringify(belts.get(type)!.collator.save())} where type = ${type}`;
  const opened: OpenedPack[] = [];
  const owned: CardCounts = {};
  for (const row of rows) {
    if (row.cards !== null) {
      opened.push(contentsOf(row));
      Object.assign(owned, await readCopies(tx, row.account_id, opened.at(-1)!.cards));
      continue;
    }
    const pack = packOf(row);
    const plan = catalogue.planOf(pack);
    if (remembersPacks(plan) && belts.get(pack.type)?.plan !== plan) {
      if (belts.has(pack.type)) await saveBelts(pack.type);
      belts.set(pack.type, { plan, collator: await lockBelts(tx, pack.type, plan) });
    }
    const collator = remembersPacks(plan)
      ? belts.get(pack.type)!.collator
      : createCollator(plan, { seed: freshSeed(16) });
    const cards = collator.next().cards.map(({ id }) => id);
    const counts = countCards(cards);
    Object.assign(
      owned,
      await addLedgerEntry(tx, row.account_id, { kind: 'opening', reference: pack.id, cards: counts }),
    );
    const fresh = [...new Set(cards)].filter((card) => owned[card] === counts[card]);
    await tx.run`update packs
      set opened_at = ${Date.now()}, cards = ${JSON.stringify(cards)}, fresh = ${JSON.stringify(fresh)},
        edition = ${catalogue.oddsVersionOf(pack)}
      where id = ${pack.id}`;
    opened.push({ cards, fresh, pack });
  }
  for (const type of belts.keys()) await saveBelts(type);
  return { opened, owned };
}

/** All players draw from the same belts. Those loaded with other cards, or by another recipe, are replaced. */
async function lockBelts(tx: Db, type: string, plan: Plan): Promise<Collator> {
  // The upsert takes the row's lock, also when it is the first: one transaction at a time moves these belts.
  const { state } = (await tx.get<Tables['belts']>`insert into belts (type) values (${type})
    on conflict (type) do update set type = excluded.type returning state`)!;
  try {
    if (state !== null) return createCollator(plan, { state: JSON.parse(state) });
  } catch (error) {
    if (!(error instanceof CardmillError && error.code === 'state-mismatch')) throw error;
  }
  return createCollator(plan, { seed: freshSeed(16) });
}

/** Opens the player's own packs in one transaction. `onRead` is told of each before any is dealt. */
async function openOwnPacks(
  services: Services,
  player: Player,
  ids: string[],
  onRead?: (row: PackRow) => void,
) {
  const rows: PackRow[] = [];
  const result = await changeState(services, player, async (tx, account) => {
    rows.length = 0;
    for (const id of ids) rows.push(await readPack(tx, account, id));
    for (const row of rows) onRead?.(row);
    await tx.run`update incidents
      set unseen = 0, resolved_at = coalesce(resolved_at, ${Date.now()}),
        note = case when resolved_at is null then 'The player has since opened the pack.' else note end
      where account_id = ${account} and pack_id in ${listOf(tx, ids)}`;
    return openPacks(services, tx, rows);
  });
  player.packs = player.packs.filter(({ id }) => !ids.includes(id));
  services.metrics.packs.inc(rows.filter(({ cards }) => cards === null).length);
  return result;
}

/** Any failure but the player's own, such as naming a pack that isn't theirs, is an incident. */
export async function openOnePack(
  services: Services,
  player: Player,
  { pack }: Fields<'pack.open'>,
): Promise<Results['pack.open']> {
  const opening: FailedOpening = {
    account: player.session.account,
    addressHash: player.client.addressHash,
    pack: player.packs.find(({ id }) => id === pack) ?? { id: pack },
  };
  player.spend(OPENING_COST);
  try {
    const { opened, owned } = await openOwnPacks(services, player, [pack], (row) =>
      Object.assign(opening, { row, pack: packOf(row) }),
    );
    return { ...opened[0]!, owned };
  } catch (error) {
    if (!opening.row && error instanceof CardmillError) throw error;
    const reference = await reportIncident(services, opening, error);
    const message = `This pack could not be opened. The administrator knows of it, under the reference ${reference}. You keep the pack, and can try it again later.`;
    throw refusal('pack-failed', message, { reference });
  }
}

/** A pack that can't be opened is listed as failed, and doesn't keep the others shut. */
export async function openManyPacks(
  services: Services,
  player: Player,
  fields: Fields<'packs.open'>,
): Promise<Results['packs.open']> {
  const ids = [...new Set(fields.packs)];
  player.spend(OPENING_COST + ids.length * COST_A_PACK);
  try {
    return { ...(await openOwnPacks(services, player, ids)), failed: [] };
  } catch (error) {
    if (['signed-out', 'unavailable'].includes(describeFailure(error).error.code)) throw error;
  }
  // Nothing was opened. One at a time, each failure gets its own incident.
  const result: Results['packs.open'] = { opened: [], owned: {}, failed: [] };
  for (const pack of ids) {
    try {
      const { owned, ...opened } = await openOnePack(services, player, { pack });
      result.opened.push(opened);
      Object.assign(result.owned, owned);
    } catch (error) {
      result.failed.push({ pack, error: describeFailure(error).error });
    }
  }
  return result;
}
