/**
 * Carries out effects and triggers. No trigger can set itself off: `hurt` needs a hit, which a trigger
 * never makes, `half` comes once, and the rest follow the player's actions or the round.
 */

import { type Effect, HARMFUL, type Moment, type Trigger } from '../effects.ts';
import type { Fighter, Side } from '../view.ts';
import { cardIn } from './cards.ts';
import { gain } from './energy.ts';
import { changeBlock, changeStatus, cleanse, harm, heal, hitSize, negates } from './fighters.ts';
import { discardAtRandom, draw, mill, restore } from './piles.ts';
import { amountOf, colourFor, holds, type Source } from './reckon.ts';
import { type Battle, fighterOf, foeOf } from './state.ts';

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
      met = !condition || holds(battle, condition, source);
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
    perform(battle, effect, amount, source);
    noticeHalves(battle);
  }
}

function pierces({ card }: Source): boolean {
  return card?.keywords.includes('pierce') ?? false;
}

function perform(battle: Battle, effect: Effect, amount: number, source: Source): unknown {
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

export function noticeHalves(battle: Battle): void {
  noticeHalf(battle, 'monster', battle.state.monster);
  noticeHalf(battle, 'player', battle.state.player);
}

function noticeHalf(battle: Battle, side: Side, { hp, maxHp }: Fighter): void {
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
