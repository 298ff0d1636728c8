/** How good a position is for the player, in points of damage to the monster. */
import { sum } from '../../core/stats.ts';
import { CHANCES } from '../../dice/card.ts';
import { pipsOf } from '../battle/energy.ts';
import { type BattleState, copyState } from '../battle/state.ts';
import { endActions, enemyTurn } from '../battle/turn.ts';
import { triggerWorth } from '../power.ts';
import type { BattleSetup, Fighter } from '../view.ts';

export const DECISIVE = 1e6;

/** What one side's statuses are worth depends on how the other side fights. */
interface Style {
  hits: number;
  damage: number;
}

const PLAYER_STYLE: Style = { hits: 2.2, damage: 18 };
const HAND_CARD = 3;
const SPARE_ENERGY = 2.5;
const ROUND_SHORT = 25;

/** Fixed at the start of a search, so that the positions in it are measured alike. */
export class Evaluator {
  private readonly setup: BattleSetup;
  /** The rounds that the battle is expected to go on for. */
  private readonly horizon: number;
  /** Points of the monster's HP that one of the player's is worth. */
  private readonly rate: number;
  private readonly monster: Style = { hits: 0, damage: 0 };
  /** Each colour's share of the coloured costs still to be paid. */
  private readonly demand: number[];

  constructor(setup: BattleSetup, state: BattleState) {
    const { monster, player } = state;
    this.setup = setup;
    const left = monster.hp - (monster.statuses.doom ?? 0);
    const pace = Math.max(20, (1.4 * (monster.maxHp - left)) / state.round, monster.maxHp / 11);
    this.horizon = Math.max(1, Math.min(9, left / pace));
    this.rate = Math.max(0.5, Math.min(4, (0.75 * (left + 20)) / (player.hp + 10)));
    for (const { effects, chances } of setup.monster.moves) {
      for (const { op, amount, times = 1, per } of effects) {
        if (op !== 'damage') continue;
        this.monster.hits += (times * chances) / CHANCES;
        this.monster.damage +=
          ((amount * (per ? 5 : 1) + (monster.statuses.might ?? 0)) * times * chances) / CHANCES;
      }
    }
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
    const { player, monster, outcome, tokens } = state;
    if (outcome) return outcome.winner === 'player' ? 2 * DECISIVE : -2 * DECISIVE - monster.hp;
    if (fallsNextRound(monster)) return DECISIVE;
    const { horizon, rate, setup } = this;
    const { rules } = setup;
    if (fallsNextRound(player) || state.deck.length < rules.draw) return -DECISIVE - monster.hp;

    const own =
      this.health(player, this.monster) +
      this.monster.damage * 0.3 * Math.min(horizon, tokens.nudge + tokens.shift + tokens.reroll);
    // The last few HP are worth more than the first: they are the margin for a bad roll.
    const danger = Math.max(0, 2 * this.monster.damage - player.hp);
    let value = rate * (own - 0.5 * danger - this.offence(monster, player, this.monster));
    value -=
      this.health(monster, PLAYER_STYLE) + 0.8 * monster.block - this.offence(player, monster, PLAYER_STYLE);
    value += HAND_CARD * Math.min(state.hand.length, rules.handLimit - rules.draw);
    value += SPARE_ENERGY * (Math.min(sum(state.pools), rules.carryOver) - (player.statuses.sap ?? 0));
    value += tokens.nudge + tokens.shift + tokens.reroll - 3 * (player.statuses.jinx ?? 0);
    value -= ROUND_SHORT * Math.max(0, horizon + 1 - state.deck.length / rules.draw);
    for (const rite of state.rites) value += (triggerWorth(setup.cards[rite]!.trigger!) * horizon) / 4;
    for (let colour = 0; colour < this.demand.length; colour++) {
      const generation = state.generation[colour]!;
      value += horizon * (1.8 * generation + 7 * this.demand[colour]! * Math.sqrt(generation));
    }
    return value;
  }

  /** HP, with what its statuses will add or take away against a foe of this style. */
  private health({ hp, statuses }: Fighter, foe: Style): number {
    const { burn = 0, poison = 0, bleed = 0, doom = 0, exposed = 0 } = statuses;
    const { regrowth = 0, plating = 0, hide = 0, veil = 0, ward = 0 } = statuses;
    const { horizon } = this;
    const losses = burn * Math.min(1.7, horizon) + this.fading(poison) + bleed * horizon + 0.95 * doom;
    const lasting = horizon * (0.7 * plating + hide * foe.hits);
    const gains =
      0.8 * this.fading(regrowth) + lasting + (veil * foe.damage) / Math.max(1, foe.hits) + 2 * ward;
    return hp + gains - losses - 0.45 * foe.damage * Math.min(exposed, horizon);
  }

  /** The damage that a fighter's statuses will add to its own. */
  private offence({ statuses }: Fighter, foe: Fighter, style: Style): number {
    const { might = 0, fury = 0, thorns = 0, chill = 0 } = statuses;
    const { horizon } = this;
    const foeHits = style === PLAYER_STYLE ? this.monster.hits : PLAYER_STYLE.hits;
    const added = horizon * ((might + (fury * (horizon + 1)) / 2) * style.hits + thorns * foeHits);
    return Math.min(foe.hp, added) - (style.damage / 3) * Math.min(chill, horizon);
  }

  /** The total of stacks that drop by one a round. */
  private fading(stacks: number): number {
    const rounds = Math.min(stacks, this.horizon);
    return rounds * (stacks - (rounds - 1) / 2);
  }
}

function fallsNextRound({ hp, statuses }: Fighter): boolean {
  const { burn = 0, poison = 0, bleed = 0, doom = 0, regrowth = 0 } = statuses;
  return hp + regrowth <= burn + poison + bleed + doom;
}
