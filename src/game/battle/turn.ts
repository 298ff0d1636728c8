import { amountOf, colourFor, conditionHolds, type Source } from '../conditions.ts';
import { type Effect, HARMFUL, type Moment, type Trigger } from '../effects.ts';
import type { CardNumber } from '../model.ts';
import { changeBlock, changeStatus, cleanse, harm, heal, hitSize, negates } from '../statuses.ts';
import type { Action, BendAction, Fighter, Phase, Side } from '../view.ts';
import { channel, gain, neediestColour, pay, refill } from './energy.ts';
import { bentRoll, freshRoll, moveOf } from './rolls.ts';
import {
  type Battle,
  cardIn,
  colourIndex,
  discardAtRandom,
  discardFleeting,
  draw,
  fighterOf,
  finish,
  foeOf,
  mill,
  restore,
} from './state.ts';

/** Carries out an action that is known to be legal, in place. */
export function perform(battle: Battle, action: Action): void {
  battle.state.step++;
  if (action.type === 'play') play(battle, action.card);
  else if (action.type === 'channel') channel(battle, colourIndex(battle.setup, action.colour));
  else if (action.type !== 'end-turn') bend(battle, action);
  else {
    endActions(battle);
    enemyTurn(battle);
    beginRound(battle);
  }
}

/** Returns the colours paid. */
export function play(battle: Battle, number: CardNumber, done?: Effect[]): string[] {
  const { setup, state, events } = battle;
  const card = cardIn(setup, number);
  state.hand.splice(state.hand.indexOf(number), 1);
  const paid = pay(battle, card.cost);
  events?.push({ type: 'play', card: number, paid });
  resolve(battle, card.effects, { side: 'player', hits: true, card }, done);
  fireBoth(battle, card.type === 'attack' ? 'attack' : 'spell');
  state.played++;
  if (card.trigger) state.rites.push(number);
  else if (card.keywords.includes('rebound')) state.deck.unshift(number);
  else state.discard.push(number);
  return paid;
}

function bend(battle: Battle, action: BendAction): void {
  const { state, events } = battle;
  state.tokens[action.type]--;
  state.roll = bentRoll(battle, action);
  state.bends++;
  state.bendsThisTurn++;
  events?.push({ type: 'bend', how: action.type, ...state.roll });
  fireBoth(battle, 'bend');
}

/** A round: the roll, then relic effects, damage over time, the draw, the player's actions, the enemy's turn. */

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
  tickStatuses(battle);
  fireHalfHpTriggers(battle);

  if (!enter(battle, 'draw')) return;
  draw(battle, setup.rules.draw + (state.round === 1 ? setup.rules.openingHand : 0));
  enter(battle, 'actions');
}

/** Statuses take effect: the helpful ones after the relics, and then damage over time. */
export function tickStatuses(battle: Battle): void {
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

/**
 * Carries out effects and triggers. No trigger can set itself off: `hurt` needs a hit, which a trigger
 * never makes, `half` comes once, and the rest follow the player's actions or the round.
 */

/** `done` collects the effects that took place, with the amounts that they came to. */
export function resolve(battle: Battle, effects: readonly Effect[], source: Source, done?: Effect[]): void {
  let condition: Effect['if'];
  let met = true;
  for (const effect of effects) {
    // A forecast runs on past a lethal blow, so that it can show the whole move.
    if (battle.state.outcome && !done) return;
    // Neighbours with one condition are one sentence on the card, so it is read once for them all.
    if (effect.if !== condition) {
      condition = effect.if;
      met = !condition || conditionHolds(battle, condition, source);
    }
    const amount = met ? amountOf(battle, effect, source) : 0;
    if (amount === 0) continue;
    if (done) {
      const isHit = effect.op === 'damage' && source.hits;
      const { op, times, reversed } = effect;
      done.push({
        op,
        amount: isHit ? hitSize(battle, source.side, amount, pierces(source)) : amount,
        times,
        reversed,
      });
    }
    if (battle.state.outcome) continue;
    applyEffect(battle, effect, amount, source);
    fireHalfHpTriggers(battle);
  }
}

function pierces({ card }: Source): boolean {
  return card?.keywords.includes('pierce') ?? false;
}

function applyEffect(battle: Battle, effect: Effect, amount: number, source: Source): unknown {
  const { setup, state, events } = battle;
  const { side } = source;
  const foe = foeOf(side);
  const { op } = effect;
  switch (op) {
    case 'damage':
      return strike(battle, amount, effect.times ?? 1, source);
    case 'block':
      return changeBlock(battle, side, amount);
    case 'heal':
      return heal(battle, side, amount);
    case 'lose':
      return harm(battle, side, amount, 'self');
    case 'cleanse':
      return cleanse(battle, side);
    case 'shatter':
      return changeBlock(battle, foe, -fighterOf(state, foe).block);
    case 'draw':
      return draw(battle, amount);
    case 'mill':
      return mill(battle, amount);
    case 'discard':
      return discardAtRandom(battle, amount);
    case 'restore':
      return restore(battle, amount);
    case 'energy':
    case 'grow':
      return gain(battle, op, colourFor(battle, effect, source), amount);
    case 'nudge':
    case 'shift':
    case 'reroll': {
      const gained = Math.min(amount, setup.rules.tokenLimit - state.tokens[op]);
      state.tokens[op] += gained;
      return (
        gained > 0 && events?.push({ type: 'token', token: op, amount: gained, total: state.tokens[op] })
      );
    }
    default: {
      const harmful = HARMFUL.includes(op);
      const target = harmful === Boolean(effect.reversed) ? side : foe;
      if (harmful && target === foe && negates(battle, foe, 'ward')) return;
      return changeStatus(battle, target, op, amount);
    }
  }
}

function strike(battle: Battle, base: number, times: number, source: Source): void {
  const { state } = battle;
  const { side } = source;
  const foe = foeOf(side);
  if (!source.hits) {
    harm(battle, foe, base * times, 'effect', true);
    return;
  }
  const piercing = pierces(source);
  const size = hitSize(battle, side, base, piercing);
  for (let left = times; left > 0 && !state.outcome; left--) {
    if (negates(battle, foe, 'veil')) continue;
    const through = harm(battle, foe, size, 'hit', !piercing);
    if (state.outcome) return;
    if (source.card?.keywords.includes('leech')) heal(battle, side, Math.floor(through / 2));
    const thorns = fighterOf(state, foe).statuses.thorns;
    if (thorns) harm(battle, side, thorns, 'thorns', true);
    if (through > 0) fire(battle, foe, 'hurt');
  }
}

export function fireHalfHpTriggers(battle: Battle): void {
  fireHalfHpTrigger(battle, 'monster', battle.state.monster);
  fireHalfHpTrigger(battle, 'player', battle.state.player);
}

function fireHalfHpTrigger(battle: Battle, side: Side, { hp, maxHp }: Fighter): void {
  const { state } = battle;
  if (hp * 2 > maxHp || state.halved[side]) return;
  state.halved = { ...state.halved, [side]: true };
  fire(battle, side, 'half');
}

/** Sets off one side's triggers: relics in the order equipped, then rites in the order played. */
function fire(battle: Battle, side: Side, when: Moment): void {
  const { setup, state, events } = battle;
  const run = (trigger: Trigger, from: 'relic' | 'rite' | 'trait', id: string) => {
    if (trigger.when !== when || state.outcome) return;
    const card = from === 'rite' ? cardIn(setup, id) : undefined;
    const announced = events?.push({ type: 'trigger', source: from, id, when });
    resolve(battle, trigger.effects, { side, hits: false, card });
    // A trigger that came to nothing isn't worth showing.
    if (events && events.length === announced) events.pop();
  };
  if (side === 'monster') {
    for (const trait of setup.monster.traits) run(trait, 'trait', setup.monster.id);
    return;
  }
  for (const relic of setup.relics) for (const trigger of relic.triggers) run(trigger, 'relic', relic.id);
  for (const rite of state.rites) run(cardIn(setup, rite).trigger!, 'rite', rite);
}

export function fireBoth(battle: Battle, when: Moment): void {
  fire(battle, 'player', when);
  fire(battle, 'monster', when);
}
