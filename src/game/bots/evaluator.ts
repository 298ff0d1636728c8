/** How good a position is for the player, in points of damage to the monster. */

import { sum } from '../../core/stats.ts';
import { CHANCES, ROLLS, rollWeight } from '../../dice/card.ts';
import { etchingOn, isReady, sideUp } from '../battle/board.ts';
import { pipsOf } from '../battle/energy.ts';
import { type BattleState, type Board, cardIn, copyState } from '../battle/state.ts';
import { endActions, enemyTurn } from '../battle/turn.ts';
import type { GameCard } from '../model.ts';
import { etchingWorth, triggerWorth } from '../power.ts';
import { HAVING, type Outlook, STATUSES, type StatusId, totalStacks } from '../statuses.ts';
import type { BattleSetup, Fighter } from '../view.ts';

export const DECISIVE = 1e6;

const PLAYER_TURN = { hits: 2.2, damage: 18 };
const HAND_CARD = 3;
const SPARE_ENERGY = 2.5;
const ROUND_SHORT = 25;
/** HP that is carried to the next battle is worth at least this much of the monster's. */
const CARRIED_HP_RATE = 2;

/** Fixed at the start of a search, so that the positions in it are measured alike. */
export class Evaluator {
  private readonly setup: BattleSetup;
  /** The rounds that the battle is expected to go on for. */
  private readonly horizon: number;
  /** Points of the monster's HP that one of the player's is worth. */
  private readonly rate: number;
  private readonly player: Outlook;
  private readonly monster: Outlook;
  /** Each colour's share of the coloured costs still to be paid. */
  private readonly demand: number[];
  /** What `weigh` found last. Bots call it millions of times, so it makes no object. */
  private health = 0;
  private offence = 0;
  private points = 0;

  constructor(setup: BattleSetup, state: BattleState) {
    const { monster, player } = state;
    this.setup = setup;
    const left = monster.hp - (monster.statuses.doom ?? 0);
    const pace = Math.max(
      20,
      (1.4 * (monster.maxHp - left)) / state.round,
      monster.maxHp / (state.board ? 7 : 11),
    );
    this.horizon = Math.max(1, Math.min(9, left / pace));
    const minRate = setup.hp === undefined ? 0.5 : CARRIED_HP_RATE;
    this.rate = Math.max(minRate, Math.min(4, (0.75 * (left + 20)) / (player.hp + 10)));
    const turn = { hits: 0, damage: 0 };
    const bonus = totalStacks(monster, HAVING.hitBonus);
    for (const { effects, chances } of sideUp(setup, state).moves) {
      for (const { op, amount, times = 1, per } of effects) {
        if (op !== 'damage') continue;
        turn.hits += (times * chances) / CHANCES;
        turn.damage += ((amount * (per ? 5 : 1) + bonus) * times * chances) / CHANCES;
      }
    }
    this.player = { rounds: this.horizon, own: PLAYER_TURN, foe: turn };
    this.monster = { rounds: this.horizon, own: turn, foe: PLAYER_TURN };
    const pips = pipsOf(setup, [...state.deck, ...state.hand, ...state.hand]);
    const total = sum(pips) || 1;
    this.demand = pips.map((count) => count / total);
  }

  /** The position once the turn has ended and the monster has made its move. */
  afterEnemyTurn(before: BattleState): number {
    if (before.outcome) return this.asItStands(before);
    const battle = { setup: this.setup, state: copyState(before) };
    endActions(battle);
    enemyTurn(battle);
    return this.asItStands(battle.state);
  }

  private asItStands(state: BattleState): number {
    const { player, monster, outcome, tokens, board } = state;
    const { horizon, rate, setup } = this;
    const { rules } = setup;
    if (outcome) return outcome.winner === 'player' ? 2 * DECISIVE : -2 * DECISIVE - monster.hp;
    if (fallsNextRound(monster)) return DECISIVE - (setup.hp === undefined ? 0 : player.maxHp - player.hp);
    if (fallsNextRound(player) || state.deck.length < rules.draw) return -DECISIVE - monster.hp;

    const blow = this.monster.own.damage;
    const income = setup.nudgesPerRound ?? 0;
    const bends = Math.min(tokens.nudge, rules.tokenLimit - income) + tokens.shift + tokens.reroll;
    this.weigh(monster, player, this.monster);
    const { health: monsterHealth, offence: monsterOffence } = this;
    this.weigh(player, monster, this.player);
    const own = this.health + blow * (income > 0 ? 0.12 : 0.3) * Math.min(horizon, bends);
    // The last few HP are worth more than the first: they are the margin for a bad roll.
    const danger = Math.max(0, 2 * blow - player.hp);
    let value = rate * (own - 0.5 * danger - monsterOffence);
    value -= monsterHealth + 0.8 * monster.block - this.offence;
    value += HAND_CARD * Math.min(state.hand.length, rules.handLimit - rules.draw);
    value += SPARE_ENERGY * Math.min(sum(state.pools), rules.carryOver) + bends + this.points;
    value -= ROUND_SHORT * Math.max(0, horizon + 1 - state.deck.length / rules.draw);
    for (const rite of state.rites) value += (worthInPlay(cardIn(setup, rite)) * horizon) / 4;
    for (let colour = 0; colour < this.demand.length; colour++) {
      const generation = state.generation[colour]!;
      value += horizon * (1.8 * generation + 7 * this.demand[colour]! * Math.sqrt(generation));
    }
    if (!board) return value;
    if (player.statuses.bastion) value += 0.5 * rate * Math.min(player.block, 2 * blow);
    return value + this.boardValue(board);
  }

  /** A fighter's HP with what its statuses will add or take away, and the damage that they will add to its own. */
  private weigh({ hp, statuses }: Fighter, foe: Fighter, outlook: Outlook): void {
    let added = 0;
    let lost = 0;
    this.health = hp;
    this.points = 0;
    for (const id in statuses) {
      const stacks = statuses[id as StatusId];
      if (!stacks) continue;
      const { health, offence, points } = STATUSES[id as StatusId];
      if (health) this.health += health(stacks, outlook);
      if (points) this.points += points * stacks;
      const damage = offence?.(stacks, outlook) ?? 0;
      if (damage > 0) added += damage;
      else lost += damage;
    }
    this.offence = Math.min(foe.hp, added) + lost;
  }

  /** What the ready etchings, the Scorch and a lock should bring in the rounds to come. */
  private boardValue(board: Board): number {
    const rounds = this.horizon - 0.5;
    let value =
      1.5 * Math.min(board.lock?.rolls ?? 0, rounds) + rounds * (board.swaps + 0.5 * board.struck.length);
    for (let at = 0; at < ROLLS.length; at++) {
      const row = at + 2;
      // A player who can bend lands on a row that is worth it more often than the dice would.
      const chance = (1.3 * rounds * rollWeight(row)) / 36;
      value += (chance * (board.scorch[at]! + board.scorch[at + 11]! + board.scorch[at + 22]!)) / 3;
      if (isReady(board, row))
        value += worthInPlay(cardIn(this.setup, etchingOn(board, row)!)) * Math.min(0.45, 0.6 * chance);
    }
    return value;
  }
}

function fallsNextRound({ hp, statuses }: Fighter): boolean {
  let needed = 0;
  for (const id of HAVING.pending) needed += (statuses[id] ?? 0) * STATUSES[id].pending!;
  return hp <= needed;
}

const worths = new WeakMap<GameCard, number>();

/** What a rite's trigger is worth, or any other card as an etching. */
function worthInPlay(card: GameCard): number {
  let worth = worths.get(card);
  if (worth === undefined) {
    worth = card.trigger ? triggerWorth(card.trigger) : etchingWorth(card);
    worths.set(card, worth);
  }
  return worth;
}
