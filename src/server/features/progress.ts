import { sql } from 'kysely';
import type { Game, Stage } from '../../game/model.ts';
import { isUnlocked } from '../../game/model.ts';
import type { Reward, State } from '../../protocol/state.ts';
import type { Db } from '../database/store.ts';
import { prepared } from '../database/store.ts';
import type { LiveBattle } from './battles.ts';
import { givePack } from './packs.ts';

const findWins = prepared((db, account: string) =>
  db.selectFrom('stage_wins').select(['stage', 'wins']).where('account_id', '=', account),
);
const findRelics = prepared((db, account: string) =>
  db.selectFrom('relics').select('relic').where('account_id', '=', account),
);
const countWin = prepared((db, account_id: string, stage: string) =>
  db
    .insertInto('stage_wins')
    .values({ account_id, stage, wins: 1 })
    .onConflict((conflict) =>
      conflict.columns(['account_id', 'stage']).doUpdateSet({ wins: sql`stage_wins.wins + 1` }),
    )
    .returning('wins'),
);

export async function readBeaten(db: Db, account: string): Promise<Set<string>> {
  return new Set((await findWins(db, account)).map(({ stage }) => stage));
}

/** A stage once beaten stays open, even if the content now puts another before it. */
export function isOpen(stage: Stage, beaten: ReadonlySet<string>): boolean {
  return beaten.has(stage.id) || isUnlocked(stage, beaten);
}

export async function readStages(db: Db, game: Game, account: string): Promise<State['stages']> {
  const wins = new Map((await findWins(db, account)).map((row) => [row.stage, row.wins]));
  const beaten = new Set(wins.keys());
  return Array.from(game.stages.values(), (stage) => ({
    id: stage.id,
    unlocked: isOpen(stage, beaten),
    wins: wins.get(stage.id) ?? 0,
  }));
}

export async function readRelics(db: Db, account: string): Promise<string[]> {
  return (await findRelics(db, account)).map(({ relic }) => relic).sort();
}

/** Pays what was promised at the battle's start, within the transaction that ends it. */
export async function payWin(
  tx: Db,
  game: Game,
  account: string,
  { id, setup, prize }: LiveBattle,
): Promise<Reward> {
  const { stage } = setup;
  const [counted] = await countWin(tx, account, stage);
  for (const relic of prize.relics) {
    await tx
      .insertInto('relics')
      .values({ account_id: account, relic })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return {
    pack: await givePack(tx, account, prize.pack, 'win', { id, stage }),
    relics: prize.relics,
    unlocked: counted!.wins === 1 ? openedBy(game, stage, await readBeaten(tx, account)) : [],
  };
}

function openedBy(game: Game, won: string, beaten: ReadonlySet<string>): string[] {
  const before = new Set([...beaten].filter((stage) => stage !== won));
  const opened = [...game.stages.values()].filter((stage) => isOpen(stage, beaten) && !isOpen(stage, before));
  return opened.map(({ id }) => id).filter((id) => id !== won);
}
