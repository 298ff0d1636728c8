import type { Game } from '../../game/model.ts';
import type { State } from '../../protocol/state.ts';
import type { Db } from '../database/store.ts';
import type { Caller } from '../sessions/sessions.ts';
import { requireSession } from '../sessions/sessions.ts';
import { describeAccount } from './accounts.ts';
import { readLiveBattle, wholeViewOf } from './battles.ts';
import { readDecks } from './decks.ts';
import { readBalance, readCollection } from './ledger.ts';
import { readUnopenedPacks } from './packs.ts';
import { readRelics, readStages } from './progress.ts';
import type { GameServices } from './services.ts';
import { notePacks, type Player } from './services.ts';

export async function readState(db: Db, game: Game, caller: Caller): Promise<State> {
  const { account } = caller.session;
  await requireSession(db, caller.session);
  const battle = await readLiveBattle(db, account);
  return {
    account: await describeAccount(db, caller),
    collection: await readCollection(db, account),
    decks: await readDecks(db, account),
    packs: await readUnopenedPacks(db, account),
    stages: await readStages(db, game, account),
    relics: (await readRelics(db, account)).filter((relic) => game.relics.has(relic)),
    currency: await readBalance(db, account),
    battle: battle ? wholeViewOf(battle) : null,
  };
}

export async function sync({ store, game }: GameServices, player: Player): Promise<{ state: State }> {
  const state = await store.snapshot((tx) => readState(tx, game, player));
  notePacks(player, state.packs);
  return { state };
}
