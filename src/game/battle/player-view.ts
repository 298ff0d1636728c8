/** What the player may see. Forecasts run the real rules on a copy, so they can't differ from what happens. */

import { sum } from '../../core/stats.ts';
import { ROLLS } from '../../dice/card.ts';
import { effectsText } from '../card-text.ts';
import { totalCost } from '../cards.ts';
import { CONDITIONS } from '../conditions.ts';
import type { Effect, Op } from '../effects.ts';
import { outcomeText } from '../event-text.ts';
import type { CardNumber, GameCard, Move } from '../model.ts';
import { HAVING, type Statuses, totalStacks } from '../statuses.ts';
import type { BattleSetup, BattleView, BendAction, BoardView, Fighter, HandCard, Intent } from '../view.ts';
import { canPlayRow, etchingOn, rowOf, rowWeights } from './board.ts';
import { canPay } from './energy.ts';
import { battleStatus, legalActions } from './engine.ts';
import { type Battle, type BattleState, type Board, cardIn, copyState } from './state.ts';
import { endActions, enemyTurn, perform, play, tickStatuses } from './turn.ts';

export function playerView(setup: BattleSetup, state: BattleState): BattleView {
  const legal = legalActions(setup, state);
  const previewed = legal.filter((action) => action.type === 'nudge' || action.type === 'shift');
  const view: BattleView = {
    step: state.step,
    status: battleStatus(state),
    legal,
    round: state.round,
    phase: state.phase,
    player: fighterView(state.player),
    monster: fighterView(state.monster),
    energy: setup.colours.map(({ id }, index) => ({
      colour: id,
      pool: state.pools[index]!,
      generation: state.generation[index]!,
    })),
    channel: state.channelled ? 'used' : state.raises > 0 ? 'raise' : 'surge',
    tokens: { ...state.tokens },
    intent: forecast(setup, state),
    bends: previewed.map((action) => ({ action, intent: forecast(setup, state, action) })),
    hand: handView(setup, state),
    deck: state.deck.length,
    roundsLeft: Math.min(
      Math.floor(state.deck.length / setup.rules.draw),
      setup.rules.roundLimit - state.round,
    ),
    discard: state.discard.slice(),
    rites: state.rites.slice(),
  };
  if (state.outcome) view.outcome = { ...state.outcome, text: outcomeText(state.outcome, setup) };
  if (state.board) view.board = boardView(state, state.board);
  return view;
}

function boardView(state: BattleState, board: Board): BoardView {
  const weights = rowWeights(state);
  const acrossColumns = (cells: readonly number[], at: number) =>
    [0, 1, 2].map((column) => cells[column * ROLLS.length + at]!);
  const rows = ROLLS.map((row, at) => ({
    row,
    weight: weights[at]!,
    etching: etchingOn(board, row),
    spent: board.spent[at]!,
    struck: board.struck.includes(row),
    scorch: acrossColumns(board.scorch, at),
    printed: acrossColumns(board.cells, at),
  }));
  return { rows, lock: board.lock, turned: board.turned };
}

function fighterView({ hp, maxHp, block, statuses }: Fighter): Fighter {
  const held: Statuses = {};
  for (const status in statuses) {
    const stacks = statuses[status as keyof Statuses];
    if (stacks) held[status as keyof Statuses] = stacks;
  }
  return { hp, maxHp, block, statuses: held };
}

/** A copy to try things on. No count or condition reads which cards are drawn, so nothing hidden shows. */
function trial(setup: BattleSetup, state: BattleState): Battle {
  return { setup, state: copyState(state) };
}

function totalOf(done: readonly Effect[], wanted: Op): number {
  let total = 0;
  for (const { op, amount, times = 1 } of done) if (op === wanted) total += amount * times;
  return total;
}

function forecast(setup: BattleSetup, state: BattleState, bend?: BendAction): Intent {
  const battle = trial(setup, state);
  if (bend) perform(battle, bend);
  const { roll, board } = battle.state;
  const { hp } = battle.state.player;
  const monsterHp = battle.state.monster.hp;
  const done: Effect[] = [];
  endActions(battle);
  const move = enemyTurn(battle, done);
  const { player, monster, outcome } = battle.state;
  const loss = Math.max(0, hp - player.hp);
  const dealt = Math.max(0, monsterHp - monster.hp);
  const ticks = totalStacks(player, HAVING.damageOverTime);
  if (player.hp <= totalStacks(player, HAVING.pending)) tickStatuses(battle);
  const intent: Intent = {
    column: roll.column,
    dice: [roll.dice[0], roll.dice[1]],
    d20: roll.d20,
    move: move.id,
    text: intentText(move, done),
    damage: totalOf(done, 'damage'),
    hits: done.reduce((hits, { op, times = 1 }) => hits + (op === 'damage' ? times : 0), 0),
    loss,
    ticks,
    lethal: !state.outcome && battleStatus(battle.state) === 'lost',
  };
  if (!board || state.outcome) return intent;
  intent.dealt = dealt;
  if (canPlayRow(board, rowOf(roll))) intent.etching = etchingOn(board, rowOf(roll))!;
  if (outcome?.winner === 'player') intent.wins = true;
  return intent;
}

function intentText({ effects, text }: Move, done: readonly Effect[]): string {
  const isAsPrinted = (effect: Effect, at: number) =>
    !effect.if && !effect.per && effect.amount === done[at]?.amount;
  return effects.every(isAsPrinted) ? text : effectsText(done, { voice: 'monster' });
}

function handView(setup: BattleSetup, state: BattleState): HandCard[] {
  const hand: HandCard[] = [];
  for (const card of state.hand) hand.push(hand[state.hand.indexOf(card)] ?? handCard(setup, state, card));
  return hand;
}

function handCard(setup: BattleSetup, state: BattleState, number: CardNumber): HandCard {
  const card = cardIn(setup, number);
  const seen: HandCard = { card: number };
  if (state.outcome) return { ...seen, why: 'The battle is over.' };
  const source = { side: 'player', hits: true, card } as const;
  const conditional = card.effects.find((effect) => effect.if);
  if (conditional) seen.primed = CONDITIONS[conditional.if!].holds({ setup, state }, source);
  if (state.played >= setup.rules.playsPerTurn) {
    return { ...seen, why: `You can play at most ${setup.rules.playsPerTurn} cards in a turn.` };
  }
  if (!canPay(setup, state.pools, card.cost)) return explainShortfall(setup, state, card, seen);
  const battle = trial(setup, state);
  const done: Effect[] = [];
  seen.pay = play(battle, number, done);
  const damage = totalOf(done, 'damage');
  const block = totalOf(done, 'block');
  const status = battleStatus(battle.state);
  if (damage > 0) seen.damage = damage;
  if (block > 0) seen.block = block;
  if (status !== 'active') seen.ends = status;
  else if (battle.state.roll !== state.roll) seen.intent = forecast(setup, battle.state);
  return seen;
}

function explainShortfall(
  { colours }: BattleSetup,
  state: BattleState,
  { cost }: GameCard,
  seen: HandCard,
): HandCard {
  const parts: string[] = [];
  let others = totalCost(cost) - sum(state.pools);
  let coloured = 0;
  let lacking: string | undefined;
  for (let index = 0; index < colours.length; index++) {
    const { id, name } = colours[index]!;
    let missing = -state.pools[index]!;
    for (const pip of cost.pips) if (pip === id) missing++;
    if (missing <= 0) continue;
    parts.push(`${missing} more ${name}`);
    coloured += missing;
    lacking = id;
  }
  others = Math.max(0, others - coloured);
  if (others > 0) parts.push(`${others} more energy of any colour`);
  seen.why = `Needs ${parts.join(' and ')}.`;
  if (!state.channelled && coloured + others === 1)
    seen.channel = lacking ? [lacking] : colours.map(({ id }) => id);
  return seen;
}
