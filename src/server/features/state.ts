/** All that a player has, as `sync` and the export give it. */
import type { Fields } from '../../protocol/socket.ts';
import type { State } from '../../protocol/state.ts';
import type { Db } from '../database/sql.ts';
import { type Caller, requireSession } from '../sessions/sessions.ts';
import { describeAccount } from './accounts.ts';
import { hasPlayableDeck } from './content-change.ts';
import { ensurePlayableDeck, readChosenDeck, readDecks } from './decks.ts';
import { readBalance, readCollection } from './ledger.ts';
import { wholeViewOf } from './live-battle.ts';
import { readRetriedPacks, readUnopenedPacks } from './packs.ts';
import { readRelics, readStages } from './progress.ts';
import { viewOf } from './runs/live-run.ts';
import { notePacks, type Player, type Services } from './services.ts';

export async function readState(services: Services, db: Db, caller: Caller, have?: string[]): Promise<State> {
  const { game } = services;
  const { account } = caller.session;
  await requireSession(db, caller.session);
  const battle = await services.battles.readActive(db, account);
  const run = await services.runs.readActive(db, account);
  return {
    account: await describeAccount(db, caller),
    collection: await readCollection(db, account),
    decks: await readDecks(db, account),
    chosenDeck: await readChosenDeck(db, account),
    packs: await readUnopenedPacks(db, account),
    retried: await readRetriedPacks(db, account),
    stages: await readStages(db, game, account),
    relics: (await readRelics(db, account)).filter((relic) => game.relics.has(relic)),
    currency: await readBalance(db, account),
    battle: battle ? wholeViewOf(battle, have) : null,
    run: run ? viewOf(run) : null,
  };
}

export async function sync(
  services: Services,
  player: Player,
  { have }: Fields<'sync'>,
): Promise<{ state: State }> {
  const read = () => services.store.snapshot((tx) => readState(services, tx, player, have));
  let state = await read();
  if (!hasPlayableDeck(services.game, state.decks))
    state = await ensurePlayableDeck(services, player).then(read);
  notePacks(player, state.packs);
  return { state };
}
