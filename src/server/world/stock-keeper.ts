import { randomUUID } from 'node:crypto';
import type { Game } from '../../game/game.ts';
import { readSetting, writeSetting } from '../store/settings.ts';
import type { Db } from '../store/store.ts';
import { Stock } from './stock.ts';

/** Keeps the stock in memory, but asks the database at each use whether it still holds. */
export class StockKeeper {
  private readonly game: Game;
  private kept: { revision: string | undefined; stock: Stock } | undefined;

  constructor(game: Game) {
    this.game = game;
  }

  async current(db: Db): Promise<Stock> {
    let revision = await readSetting(db, 'overrides');
    while (!this.kept || this.kept.revision !== revision) {
      const stock = await readStock(db, this.game);
      // If the overrides changed while they were read, these may be half old and half new.
      const before = revision;
      revision = await readSetting(db, 'overrides');
      if (revision === before) this.kept = { revision, stock };
    }
    return this.kept.stock;
  }
}

export async function readStock(db: Db, game: Game): Promise<Stock> {
  const cards = await db.selectFrom('card_availability').selectAll().execute();
  const packs = await db.selectFrom('pack_types').selectAll().orderBy('id').execute();
  return new Stock(game, {
    cards: new Map(cards.map(({ card, available }) => [card, available === 1])),
    packs,
  });
}

/** Comes first in a transaction that changes overrides: its lock makes such transactions take turns. */
export function reviseStock(tx: Db): Promise<void> {
  return writeSetting(tx, 'overrides', randomUUID());
}
