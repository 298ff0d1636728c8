import { sql } from 'kysely';
import type { Game } from '../../game/game.ts';
import { engineOf, inChunks } from '../store/kysely.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Db } from '../store/store.ts';
import { Stock } from './stock.ts';

/**
 * Stores the content's cards and pack types beside the operator's overrides, so that a database or a backup says
 * by itself what its numbers mean. A card that has left the game keeps its row, since players may still own it.
 */
export async function storeCatalogue(tx: Db, game: Game): Promise<void> {
  if ((await readSetting(tx, 'catalogue')) === game.version) return;
  // First, since its lock makes processes that start together take turns.
  await writeSetting(tx, 'catalogue', game.version);

  const cards = Array.from(game.cards.values(), ({ number, name, colours, type, available }) => [
    number,
    name,
    colours.join(' '),
    type,
    Number(available),
  ]);
  const elements = sql.raw(engineOf(tx).kind === 'sqlite' ? 'json_each' : 'json_array_elements');
  await tx.updateTable('cards').set({ available: 0 }).execute();
  await sql`insert into cards
    select value->>0, value->>1, value->>2, value->>3, cast(value->>4 as integer)
    from ${elements}(${JSON.stringify(cards)}) where true
    on conflict (number) do update
    set name = excluded.name, colours = excluded.colours, type = excluded.type, available = excluded.available`.execute(
    tx,
  );

  const { types } = new Stock(game, { cards: new Map(), packs: [] });
  await tx.deleteFrom('pack_defaults').execute();
  for (const some of inChunks([...types.values()])) {
    await tx
      .insertInto('pack_defaults')
      .values(some.map(({ type, name, near, price }) => ({ id: type, name, near: near ?? null, price })))
      .execute();
  }
}
