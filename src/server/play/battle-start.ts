import { freshSeed } from '../../core/random.ts';
import { battleStatus, startBattle } from '../../game/battle/engine.ts';
import { createSetup } from '../../game/battle/setup.ts';
import type { Results } from '../../protocol/answers.ts';
import type { Fields } from '../../protocol/commands.ts';
import { newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import { prepared } from '../store/prepared.ts';
import type { Db } from '../store/store.ts';
import { termsOf } from '../world/stock.ts';
import { endBattle } from './battle-end.ts';
import { changeState } from './change.ts';
import { readDeck, requireLegalDeck } from './decks.ts';
import { type LiveBattle, readLiveBattle, wholeViewOf } from './live-battle.ts';
import type { Player } from './player.ts';
import { isOpen, readBeaten, readRelics } from './progress.ts';
import { setupJson } from './setup-json.ts';

const insertBattle = prepared(
  (db, id: string, account_id: string, stage: string, enemy: string, started_at: number) =>
    db.insertInto('battles').values({ id, account_id, stage, enemy, status: 'active', started_at }),
);
const insertSetup = prepared((db, account_id: string, seed: string, prize: string, setup: string) =>
  db.insertInto('battle_setups').values({ account_id, seed, prize, setup }),
);
const insertLive = prepared((db, account_id: string, battle_id: string) =>
  db.insertInto('live_battles').values({ account_id, battle_id, step: 0, actions: '' }),
);

export async function beginBattle(
  services: Services,
  player: Player,
  fields: Fields<'battle.start'>,
): Promise<Results['battle.start']> {
  const { live, ...result } = await changeState(services, player, async (tx, account) => {
    const current = await readLiveBattle(tx, account);
    if (current) return { live: current, battle: wholeViewOf(current), events: [], resumed: true };

    const { setup, prize } = await prepare(services, tx, account, fields);
    const seed = freshSeed(16);
    const { state, events } = startBattle(setup, seed);
    const live: LiveBattle = { id: newId(), setup, prize, seed, state, actions: '' };
    await insertBattle(tx, live.id, account, setup.stage, setup.monster.name, Date.now());
    await insertSetup(tx, account, seed, JSON.stringify(prize), setupJson(setup));
    await insertLive(tx, account, live.id);
    // A relic may end it before the player has acted.
    if (battleStatus(state) === 'active') return { live, battle: wholeViewOf(live), events, resumed: false };
    const ending = await endBattle(tx, services.game, account, live);
    return { live: undefined, battle: { ...ending, setup, prize }, events, resumed: false };
  });
  player.battle = live;
  return result;
}

async function prepare({ game, stock }: Services, tx: Db, account: string, fields: Fields<'battle.start'>) {
  const stage = game.stages.get(fields.stage);
  if (!stage) throw refusal('not-found', 'There is no such stage.');
  if (!isOpen(stage, await readBeaten(tx, account))) {
    throw refusal('stage-locked', `${stage.name} is not open yet. Win a stage that leads to it.`);
  }
  const { cards } = await readDeck(tx, account, fields.deck);
  // A saved deck's cards are owned: that was checked as it was saved, and salvage spares them.
  requireLegalDeck(game, cards, cards);
  const owned = await readRelics(tx, account);
  const relics = [...new Set(fields.relics)];
  if (relics.some((relic) => !owned.includes(relic)))
    throw refusal('relic-not-owned', "You don't have that relic.");

  const pack = termsOf((await stock.current(tx)).typeOf(stage.pack));
  return {
    setup: createSetup(game, { stage: stage.id, deck: cards, relics }),
    prize: { pack, relics: stage.relics.filter((relic) => !owned.includes(relic)) },
  };
}
