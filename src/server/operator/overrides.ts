import type { Db } from '../store/store.ts';
import type { Stock } from '../world/stock.ts';
import { readStock, reviseStock } from '../world/stock-keeper.ts';
import { type Desk, recordAct } from './acts.ts';

/** Changes the overrides, records that, and gives the new stock. Every process uses it from its next opening. */
export async function changeOverrides(
  { store, game, hub, via }: Desk,
  act: string,
  details: object,
  work: (tx: Db, before: Stock) => Promise<unknown>,
): Promise<Stock> {
  const stock = await store.write(async (tx) => {
    await reviseStock(tx);
    await work(tx, await readStock(tx, game));
    await recordAct(tx, via, act, details);
    return readStock(tx, game);
  });
  hub.worldChanged();
  return stock;
}
