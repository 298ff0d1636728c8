import type { Game } from '../../game/game.ts';
import type { State } from '../../protocol/state.ts';
import { describeAccount } from '../accounts/account.ts';
import { requireSession } from '../accounts/sessions.ts';
import type { Caller } from '../accounts/visitor.ts';
import type { GameServices } from '../services.ts';
import type { Db } from '../store/store.ts';
import { readCollection } from './collection.ts';
import { readDecks } from './decks.ts';
import { readBalance } from './ledger.ts';
import { readLiveBattle, wholeViewOf } from './live-battle.ts';
import { readUnopenedPacks } from './packs.ts';
import { notePacks, type Player } from './player.ts';
import { readRelics, readStages } from './progress.ts';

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
