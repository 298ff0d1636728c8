/** A round: the roll, then relic effects, damage over time, the draw, the player's actions, the enemy's turn. */
import type { Effect } from '../effects.ts';
import type { Phase, Side } from '../view.ts';
import { channel, neediestColour, refill } from './energy.ts';
import { changeBlock, changeStatus, harm, heal } from './fighters.ts';
import { discardFleeting, draw } from './piles.ts';
import { fireBoth, noticeHalves, resolve } from './resolve.ts';
import { freshRoll, moveOf } from './rolls.ts';
import { type Battle, fighterOf, finish } from './state.ts';

/** False once the battle is over, which leaves the phase that it ended in. */
function enter({ state, events }: Battle, phase: Phase): boolean {
  if (state.outcome) return false;
  state.phase = phase;
  events?.push({ type: 'phase', phase });
  return true;
}

export function beginRound(battle: Battle): void {
  const { setup, state, events } = battle;
  if (state.round >= setup.rules.roundLimit) finish(battle, 'monster', 'rounds');
  if (state.outcome) return;
  state.round++;
  state.played = 0;
  state.bendsThisTurn = 0;
  state.channelled = false;
  state.roll = freshRoll(battle);
  events?.push({ type: 'round', round: state.round }, { type: 'roll', ...state.roll });
  changeBlock(battle, 'player', -state.player.block);
  refill(battle);

  enter(battle, 'relics');
  if (state.round === 1) fireBoth(battle, 'battle');
  fireBoth(battle, 'round');
  passTime(battle);
  noticeHalves(battle);

  if (!enter(battle, 'draw')) return;
  draw(battle, setup.rules.draw + (state.round === 1 ? setup.rules.openingHand : 0));
  enter(battle, 'actions');
}

/** Statuses take effect: the helpful ones after the relics, and then damage over time. */
export function passTime(battle: Battle): void {
  upkeep(battle, 'player');
  upkeep(battle, 'monster');
  if (!enter(battle, 'damage-over-time')) return;
  // The monster suffers first, so a race that would end level goes to the player.
  suffer(battle, 'monster');
  suffer(battle, 'player');
}

function upkeep(battle: Battle, side: Side): void {
  if (battle.state.outcome) return;
  const { fury, plating, regrowth } = fighterOf(battle.state, side).statuses;
  if (fury) changeStatus(battle, side, 'might', fury);
  if (plating) changeBlock(battle, side, plating);
  if (regrowth) {
    heal(battle, side, regrowth);
    changeStatus(battle, side, 'regrowth', -1);
  }
}

function suffer(battle: Battle, side: Side): void {
  const { state } = battle;
  const fighter = fighterOf(state, side);
  const { burn, poison, bleed, doom } = fighter.statuses;
  if (burn) harm(battle, side, burn, 'burn');
  if (poison) harm(battle, side, poison, 'poison');
  if (bleed) harm(battle, side, bleed, 'bleed');
  if (doom && fighter.hp <= doom) harm(battle, side, fighter.hp, 'doom');
  if (state.outcome) return;
  if (burn) changeStatus(battle, side, 'burn', -Math.ceil(burn / 2));
  if (poison) changeStatus(battle, side, 'poison', -1);
}

export function endActions(battle: Battle): void {
  const { state } = battle;
  if (!state.channelled && state.raises > 0) channel(battle, neediestColour(battle));
  discardFleeting(battle);
  changeStatus(battle, 'player', 'chill', -1);
  changeStatus(battle, 'player', 'jinx', -1);
  changeStatus(battle, 'monster', 'exposed', -1);
}

export function enemyTurn(battle: Battle, done?: Effect[]): void {
  const { setup, state, events } = battle;
  enter(battle, 'enemy');
  changeBlock(battle, 'monster', -state.monster.block);
  // What the move itself inflicts has yet to have its turn, so it doesn't fade now.
  const chilled = state.monster.statuses.chill;
  const exposed = state.player.statuses.exposed;
  events?.push({ type: 'move', move: state.roll.move });
  resolve(battle, moveOf(setup, state.roll).effects, { side: 'monster', hits: true }, done);
  if (state.outcome) return;
  if (chilled) changeStatus(battle, 'monster', 'chill', -1);
  if (exposed) changeStatus(battle, 'player', 'exposed', -1);
}
