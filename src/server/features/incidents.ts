/** Makes a failed opening known: in the database, the log and the webhook. */

import { randomInt } from 'node:crypto';
import type { Pack } from '../../protocol/state.ts';
import { newId } from '../base/ids.ts';
import { errorDetails } from '../base/monitoring.ts';
import { type Db, rowsOf } from '../database/sql.ts';
import type { Tables } from '../database/tables.ts';
import type { Services } from './services.ts';

type PackRow = Tables['packs'];

export interface FailedOpening {
  account: string;
  addressHash: string;
  /** As far as it is known without the database. */
  pack: Pick<Pack, 'id'> & Partial<Pack>;
  /** Absent if the database failed before the pack was read. */
  row?: PackRow;
}

/** No I, L, O or U: a player may have to read it out. */
const LETTERS = '0123456789ABCDEFGHJKMNPQRSTVWXYZ';

function newReference(): string {
  const letters = Array.from({ length: 10 }, () => LETTERS[randomInt(LETTERS.length)]).join('');
  return `${letters.slice(0, 5)}-${letters.slice(5)}`;
}

/** Never fails. Gives the reference, which is that of the pack's open incident if it has one. */
export async function reportIncident(
  { store, game, log, webhook, metrics }: Services,
  opening: FailedOpening,
  cause: unknown,
): Promise<string> {
  const { account, addressHash, row } = opening;
  const error = errorDetails(cause);
  const at = Date.now();
  const { pack } = opening;
  const enemy =
    (await enemyOf(store.db, row).catch(() => null)) ??
    game.stages.get(pack.stage ?? '')?.monster.name ??
    null;
  const fresh = newReference();

  const record = (tx: Db) =>
    tx.get<{ reference: string }>`insert into ${rowsOf('incidents', {
      id: newId(),
      reference: fresh,
      account_id: account,
      address_hash: addressHash,
      pack_id: pack.id,
      pack: JSON.stringify(pack),
      enemy,
      error: JSON.stringify(error),
      attempts: 1,
      at,
      last_at: at,
    })}
      on conflict (pack_id) where resolved_at is null
      do update set attempts = incidents.attempts + 1, last_at = excluded.last_at, error = excluded.error
      returning reference`;
  const stored = row && (await store.write(record).catch(() => undefined));

  const reference = stored?.reference ?? fresh;
  const incident = {
    reference,
    at,
    account,
    addressHash,
    pack,
    enemy,
    error,
    inDatabase: stored !== undefined,
  };
  log.error({ incident }, 'a pack failed to open');
  metrics.incidents.inc();
  if (reference === fresh) {
    webhook?.send(
      `cardmill incident ${reference}: a pack failed to open (${error.message.slice(0, 500)})`,
      incident,
    );
  }
  return reference;
}

async function enemyOf(db: Db, row: PackRow | undefined): Promise<string | null> {
  if (!row?.battle_id) return null;
  return (
    (await db.get<{ enemy: string }>`select enemy from battles where id = ${row.battle_id}`)?.enemy ?? null
  );
}
