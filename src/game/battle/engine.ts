/**
 * A battle as `(setup, state, action) → state + events`: make a setup with `createSetup`, call `startBattle`, and
 * give `act` one of the `legalActions` until it is over. Nothing here changes what it is given.
 */

import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../core/suggest.ts';
import { cardsOf, sortedCounts } from '../cards.ts';
import { checkDeck } from '../deck.ts';
import type { CardCounts, CardNumber, Game } from '../model.ts';
import { HAVING, totalStacks } from '../statuses.ts';
import type { Action, BattleEvent, BattleSetup, BattleStatus, BendAction } from '../view.ts';
import { freshBoard, rowOf } from './board.ts';
import { canPay, neediestColour, startingGeneration } from './energy.ts';
import { type BattleState, cardIn, copyState, finish } from './state.ts';
import { beginRound, perform } from './turn.ts';

export interface BattleChoice {
  stage: string;
  deck: CardCounts;
  relics?: readonly string[] | undefined;
}

export function lookUp<T>(items: ReadonlyMap<string, T>, kind: string, id: string): T {
  const item = items.get(id);
  if (item !== undefined) return item;
  const cure = kind === 'card' ? 'Check its number' : suggest(id, items.keys());
  throw new CardmillError({ code: `unknown-${kind}`, message: `the game has no ${kind} "${id}"`, cure });
}

/** Gathers all that a battle needs from the game. Whether the player owns the cards is the caller's affair. */
export function createSetup(game: Game, { stage, deck, relics = [] }: BattleChoice): BattleSetup {
  const { monster } = lookUp(game.stages, 'stage', stage);
  const problems = checkDeck(deck, deck, game.deckRules);
  if (problems.length > 0) throw new CardmillError(problems);
  const { relicSlots } = game.deckRules;
  if (relics.length > relicSlots || new Set(relics).size < relics.length) {
    const message = `a battle takes at most ${relicSlots} relics, each once`;
    throw new CardmillError({ code: 'too-many-relics', message, cure: 'Take some off' });
  }
  const counts = sortedCounts(deck).filter(([, count]) => count > 0);
  return {
    format: 1,
    content: game.version,
    stage,
    rules: game.rules,
    colours: game.colours,
    monster,
    relics: relics.map((id) => lookUp(game.relics, 'relic', id)),
    deck: Object.fromEntries(counts),
    cards: Object.fromEntries(counts.map(([number]) => [number, lookUp(game.cards, 'card', number)])),
  };
}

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
    format: setup.format,
    step: 0,
    round: 0,
    phase: 'relics',
    random: random.save(),
    roll: { column: 1, dice: [1, 1], d20: 1, move: '' },
    halved: { player: false, monster: false },
    player: { hp: setup.hp ?? rules.hp, maxHp: rules.hp, block: 0, statuses: {} },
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
  if (setup.format > 1) state.board = freshBoard(setup.etchings);
  const events: BattleEvent[] = [];
  beginRound({ setup, state, events });
  return { state, events };
}

/** Takes one of the legal actions. Anything else throws, with the code `illegal-action`. */
export function act(setup: BattleSetup, before: BattleState, action: unknown): Transition {
  if ((setup.format !== 1 && setup.format !== 2) || before.format !== setup.format) {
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

/**
 * Plays come first, then the channel that the hand needs most, and `end-turn` last. Each action uses
 * something up, so any run of them ends the battle.
 */
export function legalActions(setup: BattleSetup, state: BattleState): Action[] {
  if (state.outcome) return [];
  const { hand } = state;
  const actions: Action[] = [];
  for (let at = 0; at < hand.length; at++) {
    const card = hand[at]!;
    if (hand.indexOf(card) === at && canPlay(setup, state, card)) actions.push({ type: 'play', card });
  }
  if (!state.channelled) {
    const { colours } = setup;
    const first = neediestColour({ setup, state });
    for (let at = 0; at < colours.length; at++) {
      actions.push({ type: 'channel', colour: colours[(first + at) % colours.length]!.id });
    }
  }
  actions.push(...legalBends(setup, state), { type: 'end-turn' });
  return actions;
}

function canPlay(setup: BattleSetup, state: BattleState, card: CardNumber): boolean {
  return state.played < setup.rules.playsPerTurn && canPay(setup, state.pools, cardIn(setup, card).cost);
}

function legalBends(
  { rules }: BattleSetup,
  { player, tokens, roll, bendsThisTurn }: BattleState,
): BendAction[] {
  const bends: BendAction[] = [];
  if (totalStacks(player, HAVING.stopsBends) > 0 || bendsThisTurn >= rules.playsPerTurn) return bends;
  if (tokens.nudge > 0 && rowOf(roll) > 2) bends.push({ type: 'nudge', by: -1 });
  if (tokens.nudge > 0 && rowOf(roll) < 12) bends.push({ type: 'nudge', by: 1 });
  if (tokens.shift > 0) bends.push({ type: 'shift', by: -1 }, { type: 'shift', by: 1 });
  if (tokens.reroll > 0) bends.push({ type: 'reroll' });
  return bends;
}

/** The legal action with just these fields, in whatever order. */
function findLegal(setup: BattleSetup, state: BattleState, asked: unknown): Action | undefined {
  if (state.outcome || typeof asked !== 'object' || asked === null) return undefined;
  const action = named(setup, state, asked as Record<string, unknown>);
  return action && Object.keys(action).length === Object.keys(asked).length ? action : undefined;
}

function named(setup: BattleSetup, state: BattleState, asked: Record<string, unknown>): Action | undefined {
  const { type } = asked;
  if (type === 'end-turn') return { type };
  if (type === 'play') {
    const card = state.hand.find((held) => held === asked.card);
    return card && canPlay(setup, state, card) ? { type, card } : undefined;
  }
  if (type === 'channel') {
    const colour = setup.colours.find(({ id }) => id === asked.colour)?.id;
    return colour && !state.channelled ? { type, colour } : undefined;
  }
  return legalBends(setup, state).find(
    (bend) => bend.type === type && (bend.type === 'reroll' || bend.by === asked.by),
  );
}
