import { freshSeed } from '../../core/random.ts';
import { battleStatus, startBattle } from '../../game/battle/engine.ts';
import { createSetup } from '../../game/battle/setup.ts';
import type { Results } from '../../protocol/answers.ts';
import type { Fields } from '../../protocol/commands.ts';
import { newId } from '../ids.ts';
import { refusal } from '../refusal.ts';
import type { Services } from '../services.ts';
import type { Db } from '../store/store.ts';
import { termsOf } from '../world/stock.ts';
import { endBattle } from './battle-moves.ts';
import { changeState } from './change.ts';
import { readDeck, requireLegalDeck } from './decks.ts';
import { type LiveBattle, readLiveBattle, wholeViewOf } from './live-battle.ts';
import type { Player } from './player.ts';
import { readRelics, readStages } from './progress.ts';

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
    const live: LiveBattle = { id: newId(), setup, prize, state };
    await insertBattle(tx, account, live, seed);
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
  const stages = await readStages(tx, game, account);
  if (!stages.some(({ id, unlocked }) => id === stage.id && unlocked)) {
    throw refusal('stage-locked', `${stage.name} is not open yet. Win a stage that leads to it.`);
  }
  const { cards } = await readDeck(tx, account, fields.deck);
  await requireLegalDeck(tx, game, account, cards);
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

async function insertBattle(
  tx: Db,
  account: string,
  { id, setup, prize, state }: LiveBattle,
  seed: string,
): Promise<void> {
  await tx
    .insertInto('battles')
    .values({
      id,
      account_id: account,
      stage: setup.stage,
      enemy: setup.monster.name,
      status: 'active',
      seed,
      prize: JSON.stringify(prize),
      setup: JSON.stringify(setup),
      started_at: Date.now(),
    })
    .execute();
  await tx
    .insertInto('live_battles')
    .values({
      account_id: account,
      battle_id: id,
      step: state.step,
      state: JSON.stringify(state),
      actions: '',
    })
    .execute();
}
