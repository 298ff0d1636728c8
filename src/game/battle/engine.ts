/** A battle as `(setup, state, action) → state + events`. Nothing here changes what it is given. */

import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { cardsOf } from '../card-number.ts';
import type { BattleEvent, BattleSetup, BattleStatus } from '../view.ts';
import { cardIn } from './cards.ts';
import { startingGeneration } from './energy.ts';
import { findLegal } from './legal.ts';
import { perform } from './perform.ts';
import { beginRound } from './round.ts';
import { type BattleState, copyState, finish } from './state.ts';

export interface Transition {
  state: BattleState;
  events: BattleEvent[];
}

export function startBattle(setup: BattleSetup, seed: string): Transition {
  const { rules, monster } = setup;
  const random = Random.fromSeed(seed, 'battle');
  const cards = random.shuffle(cardsOf(setup.deck));
  // No more Openers rise to the top than the first hand holds; the rest stay where they were shuffled.
  let room = rules.openingHand + rules.draw;
  const rises = cards.map((card) => cardIn(setup, card).keywords.includes('opener') && room-- > 0);
  const deck = [...cards.filter((_, at) => !rises[at]), ...cards.filter((_, at) => rises[at])];
  const state: BattleState = {
    format: 1,
    step: 0,
    round: 0,
    phase: 'relics',
    random: random.save(),
    roll: { column: 1, dice: [1, 1], d20: 1, move: '' },
    halved: { player: false, monster: false },
    player: { hp: rules.hp, maxHp: rules.hp, block: 0, statuses: {} },
    monster: { hp: monster.hp, maxHp: monster.hp, block: 0, statuses: { ...monster.statuses } },
    pools: setup.colours.map(() => 0),
    generation: startingGeneration(setup),
    channelled: false,
    raises: rules.generationCap - rules.startingGeneration,
    tokens: { nudge: rules.startingNudges, shift: 0, reroll: 0 },
    played: 0,
    bendsThisTurn: 0,
    bends: 0,
    deck,
    hand: [],
    discard: [],
    rites: [],
    outcome: null,
  };
  const events: BattleEvent[] = [];
  beginRound({ setup, state, events });
  return { state, events };
}

/** Takes one of the legal actions. Anything else throws, with the code `illegal-action`. */
export function act(setup: BattleSetup, before: BattleState, action: unknown): Transition {
  if (before.format !== 1 || setup.format !== 1) {
    const message = 'this battle was saved by a newer cardmill';
    throw new CardmillError({ code: 'newer-format', message, cure: 'Upgrade cardmill' });
  }
  const legal = findLegal(setup, before, action);
  if (!legal) throw illegal(before);
  const state = copyState(before);
  const events: BattleEvent[] = [];
  perform({ setup, state, events }, legal);
  return { state, events };
}

export function concede(before: BattleState): Transition {
  if (before.outcome) throw illegal(before);
  const after: Transition = { state: copyState(before), events: [] };
  after.state.step++;
  finish(after, 'monster', 'conceded');
  return after;
}

export function battleStatus({ outcome }: BattleState): BattleStatus {
  return !outcome ? 'active' : outcome.winner === 'player' ? 'won' : 'lost';
}

function illegal({ outcome }: BattleState): CardmillError {
  return new CardmillError({
    code: 'illegal-action',
    message: outcome ? 'the battle is over' : 'that action is not legal now',
    cure: outcome ? undefined : 'Choose one of the legal actions',
  });
}
