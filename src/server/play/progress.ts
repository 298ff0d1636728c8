import type { Game } from '../../game/game.ts';
import { isUnlocked } from '../../game/world.ts';
import type { Reward, State } from '../../protocol/state.ts';
import type { Db } from '../store/store.ts';
import type { LiveBattle } from './live-battle.ts';
import { givePack } from './packs.ts';

export async function readStages(db: Db, game: Game, account: string): Promise<State['stages']> {
  const rows = await db
    .selectFrom('stage_wins')
    .select(['stage', 'wins'])
    .where('account_id', '=', account)
    .execute();
  const wins = new Map(rows.map((row) => [row.stage, row.wins]));
  const beaten = new Set(wins.keys());
  // A stage once beaten stays open, even if the content now puts another before it.
  return Array.from(game.stages.values(), (stage) => ({
    id: stage.id,
    unlocked: beaten.has(stage.id) || isUnlocked(stage, beaten),
    wins: wins.get(stage.id) ?? 0,
  }));
}

export async function readRelics(db: Db, account: string): Promise<string[]> {
  const rows = await db.selectFrom('relics').select('relic').where('account_id', '=', account).execute();
  return rows.map(({ relic }) => relic).sort();
}

/** Pays what was promised at the battle's start, within the transaction that ends it. */
export async function payWin(
  tx: Db,
  game: Game,
  account: string,
  { id, setup, prize }: LiveBattle,
): Promise<Reward> {
  const { stage } = setup;
  const before = await readStages(tx, game, account);
  await tx
    .insertInto('stage_wins')
    .values({ account_id: account, stage, wins: 1 })
    .onConflict((conflict) =>
      conflict
        .columns(['account_id', 'stage'])
        .doUpdateSet((row) => ({ wins: row('stage_wins.wins', '+', 1) })),
    )
    .execute();
  for (const relic of prize.relics) {
    await tx
      .insertInto('relics')
      .values({ account_id: account, relic })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  const justBeaten = new Set([stage]);
  const opened = before.filter(
    (other) => !other.unlocked && isUnlocked(game.stages.get(other.id)!, justBeaten),
  );
  const pack = await givePack(tx, account, prize.pack, 'win', { id, stage });
  return { pack, relics: prize.relics, unlocked: opened.map((other) => other.id) };
}
