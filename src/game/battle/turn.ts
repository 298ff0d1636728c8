/**
 * Carries out actions, in place. A round is the roll, relic effects, damage over time, the draw, the player's
 * actions and the enemy's turn.
 *
 * No trigger can set itself off without end: `hurt` needs a hit, which a trigger makes only by playing an etching,
 * a row plays only once a turn, `half` comes once, and the rest follow the player's actions or the round.
 */
import { CONDITIONS, COUNTS, type Moment, type Source } from '../conditions.ts';
import { EFFECTS, type Effect, pierces, type Trigger, type TurnSteps } from '../effects.ts';
import type { CardNumber, Move } from '../model.ts';
import {
  changeStatus,
  expireBlock,
  HAVING,
  harm,
  hitSize,
  runHooks,
  STATUSES,
  type StatusId,
  spendStack,
  takeDamageOverTime,
  totalStacks,
} from '../statuses.ts';
import type { Action, BendAction, Fighter, Phase, Side } from '../view.ts';
import {
  bentRoll,
  canPlayRow,
  etchingOn,
  freshRoll,
  moveOf,
  releaseLock,
  rowOf,
  scorchOn,
  turnCardOver,
  updateBoard,
} from './board.ts';
import { channel, neediestColour, pay, refill } from './energy.ts';
import {
  type Battle,
  cardIn,
  colourIndex,
  discardFleeting,
  draw,
  fighterOf,
  finish,
  gainTokens,
} from './state.ts';

const STEPS: TurnSteps = { fire, playEtching };

/** The action must be known to be legal. */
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
  const source: Source = { side: 'player', hits: true, card };
  if (card.effects.length > 0 && spendStack(battle, 'player', 'repeat-card'))
    resolve(battle, card.effects, source, done);
  resolve(battle, card.effects, source, done);
  fireBoth(battle, card.type === 'attack' ? 'attack' : 'spell');
  state.played++;
  if (card.trigger) state.rites.push(number);
  else if (card.keywords.includes('rebound')) state.deck.unshift(number);
  else state.discard.push(number);
  return paid;
}

/** Plays a row's etching if it is ready. It is no card from the hand, so it counts toward no Combo. */
function playEtching(battle: Battle, row: number): void {
  const { setup, state, events } = battle;
  const { board } = state;
  if (!board || state.outcome || !canPlayRow(board, row)) return;
  const card = cardIn(setup, etchingOn(board, row)!);
  updateBoard(state, {
    spent: board.spent.with(row - 2, true),
    played: board.played + 1,
    playedThisTurn: [...board.playedThisTurn, row],
  });
  events?.push({ type: 'etching', row, card: card.number });
  resolve(battle, card.effects, { side: 'player', hits: true, card, etched: true });
  fireBoth(battle, card.type === 'attack' ? 'attack' : 'spell');
  fireBoth(battle, 'etching');
  if (!state.outcome) runHooks(battle, 'player', 'afterEtching');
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
  if (state.board) updateBoard(state, { playedThisTurn: [] });
  releaseLock(state);
  state.roll = freshRoll(battle);
  events?.push({ type: 'round', round: state.round }, { type: 'roll', ...state.roll });
  expireBlock(battle, 'player');
  refill(battle, totalStacks(state.player, HAVING.drainsEnergy));
  for (const id of HAVING.drainsEnergy) changeStatus(battle, 'player', id, -Infinity);
  if (setup.nudgesPerRound && state.round > 1) gainTokens(battle, 'nudge', setup.nudgesPerRound);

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
  if (battle.state.outcome) return;
  runHooks(battle, 'player', 'upkeep');
  runHooks(battle, 'monster', 'upkeep');
  enter(battle, 'damage-over-time');
  // The monster suffers first, so a race that would end level goes to the player.
  sufferDamageOverTime(battle, 'monster');
  sufferDamageOverTime(battle, 'player');
}

function sufferDamageOverTime(battle: Battle, side: Side): void {
  takeDamageOverTime(battle, side);
  runHooks(battle, side, 'afterDamageOverTime');
  if (battle.state.outcome) return;
  const { statuses } = fighterOf(battle.state, side);
  for (const id of HAVING.damageOverTime) {
    if (statuses[id]) changeStatus(battle, side, id, -STATUSES[id].damageOverTime!(statuses[id]));
  }
}

function fade(battle: Battle, side: Side, ids: readonly StatusId[]): void {
  for (const id of ids) changeStatus(battle, side, id, -1);
}

export function endActions(battle: Battle): void {
  const { state } = battle;
  if (!state.channelled && state.raises > 0) channel(battle, neediestColour(battle));
  discardFleeting(battle);
  fireBoth(battle, 'end');
  playEtching(battle, rowOf(state.roll));
  fireHalfHpTriggers(battle);
  if (state.outcome) return;
  fade(battle, 'player', HAVING.ownTurnFade);
  fade(battle, 'monster', HAVING.foeTurnFade);
}

/** Returns the move, which may not be the one that was rolled if the monster has just turned its card over. */
export function enemyTurn(battle: Battle, done?: Effect[]): Move {
  const { setup, state, events } = battle;
  const scorch = scorchOn(state);
  if (enter(battle, 'enemy') || done) expireBlock(battle, 'monster');
  if (scorch > 0) {
    harm(battle, 'monster', scorch, 'scorch');
    fireHalfHpTriggers(battle);
  }
  const move = moveOf(setup, state.roll);
  // A forecast shows the move even if the monster won't live to make it.
  if (state.outcome && !done) return move;
  // What the move itself inflicts has yet to have its turn, so it doesn't fade now.
  const own = HAVING.ownTurnFade.filter((id) => state.monster.statuses[id]);
  const inflicted = HAVING.foeTurnFade.filter((id) => state.player.statuses[id]);
  events?.push({ type: 'move', move: move.id });
  resolve(battle, move.effects, { side: 'monster', hits: true }, done);
  if (state.outcome) return move;
  fade(battle, 'monster', own);
  fade(battle, 'player', inflicted);
  return move;
}

/** `done` collects the effects that took place, with the amounts that they came to. */
function resolve(battle: Battle, effects: readonly Effect[], source: Source, done?: Effect[]): void {
  let condition: Effect['if'];
  let met = true;
  for (const effect of effects) {
    // A forecast runs on past a lethal blow, so that it can show the whole move.
    if (battle.state.outcome && !done) return;
    // Neighbours with one condition are one sentence on the card, so it is read once for them all.
    if (effect.if !== condition) {
      condition = effect.if;
      met = !condition || CONDITIONS[condition].holds(battle, source);
    }
    if (!met) continue;
    const { op, per, every = 1 } = effect;
    const amount = per ? effect.amount * Math.floor(COUNTS[per].of(battle, source) / every) : effect.amount;
    if (amount === 0) continue;
    if (done) {
      const isHit = op === 'damage' && source.hits;
      const size = isHit ? hitSize(battle, source.side, amount, pierces(source)) : amount;
      done.push({ op, amount: size, times: effect.times, reversed: effect.reversed });
    }
    if (battle.state.outcome) continue;
    EFFECTS[op].apply(battle, amount, source, effect, STEPS);
    fireHalfHpTriggers(battle);
  }
}

function fireHalfHpTriggers(battle: Battle): void {
  fireIfHalved(battle, 'monster', battle.state.monster);
  fireIfHalved(battle, 'player', battle.state.player);
}

function fireIfHalved(battle: Battle, side: Side, { hp, maxHp }: Fighter): void {
  const { setup, state } = battle;
  if (hp * 2 > maxHp || state.halved[side]) return;
  state.halved = { ...state.halved, [side]: true };
  if (side === 'monster' && setup.monster.wounded && !state.outcome) turnCardOver(battle);
  fire(battle, side, 'half');
}

/** Sets off one side's triggers: relics in the order equipped, then rites in the order played. */
function fire(battle: Battle, side: Side, when: Moment): void {
  const { setup, state } = battle;
  if (side === 'monster') {
    for (const trait of setup.monster.traits)
      if (trait.when === when) runTrigger(battle, trait, 'trait', setup.monster.id);
    return;
  }
  for (const { triggers, id } of setup.relics)
    for (const trigger of triggers) if (trigger.when === when) runTrigger(battle, trigger, 'relic', id);
  for (const rite of state.rites) {
    const trigger = cardIn(setup, rite).trigger!;
    if (trigger.when === when) runTrigger(battle, trigger, 'rite', rite);
  }
}

function runTrigger(
  battle: Battle,
  { when, effects }: Trigger,
  from: 'relic' | 'rite' | 'trait',
  id: string,
): void {
  const { setup, state, events } = battle;
  if (state.outcome) return;
  const card = from === 'rite' ? cardIn(setup, id) : undefined;
  const announced = events?.push({ type: 'trigger', source: from, id, when });
  resolve(battle, effects, { side: from === 'trait' ? 'monster' : 'player', hits: false, card });
  // A trigger that came to nothing isn't worth showing.
  if (events && events.length === announced) events.pop();
}

function fireBoth(battle: Battle, when: Moment): void {
  fire(battle, 'player', when);
  fire(battle, 'monster', when);
}
