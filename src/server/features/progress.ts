/** How far a player has come in the campaign: stages won and open, relics, and what a win pays. */

import type { Game, Stage } from '../../game/model.ts';
import { isUnlocked } from '../../game/model.ts';
import type { Reward, State } from '../../protocol/state.ts';
import type { Db } from '../database/sql.ts';
import type { LiveBattle } from './live-battle.ts';
import { givePack } from './packs.ts';

const findWins = (db: Db, account: string) =>
  db.all<{ stage: string; wins: number }>`select stage, wins from stage_wins where account_id = ${account}`;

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
  const rows = await db.all<{ relic: string }>`select relic from relics where account_id = ${account}`;
  return rows.map(({ relic }) => relic).sort();
}

/** Pays what was promised at the battle's start, within the transaction that ends it. */
export async function payWin(tx: Db, game: Game, { id, account, setup, prize }: LiveBattle): Promise<Reward> {
  const { stage } = setup;
  const counted =
    await tx.get`insert into stage_wins (account_id, stage, wins) values (${account}, ${stage}, 1)
    on conflict (account_id, stage) do update set wins = stage_wins.wins + 1 returning wins`;
  for (const relic of prize.relics) {
    await tx.run`insert into relics (account_id, relic) values (${account}, ${relic}) on conflict do nothing`;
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
