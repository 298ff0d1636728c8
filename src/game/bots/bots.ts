/**
 * Players for simulation: `createBot` makes one and `playBattle` has it play. None looks at the draw order or the
 * battle's random state.
 */
import { CardmillError } from '../../core/errors.ts';
import { Random } from '../../core/random.ts';
import { suggest } from '../../core/suggest.ts';
import { legalActions, startBattle } from '../battle/engine.ts';
import { type BattleState, colourIndex, copyState, deckPips } from '../battle/state.ts';
import { perform } from '../battle/turn.ts';
import { BOT_NAMES, type BotName, type CardNumber } from '../model.ts';
import type { Action, BattleSetup } from '../view.ts';
import { DECISIVE, Evaluator } from './evaluator.ts';

/** Chooses an action in a battle that isn't over. It must be asked at every step, as it may be following a plan. */
export type Bot = (setup: BattleSetup, state: BattleState) => Action;

const BEAM_WIDTH = 4;

export function createBot(name: BotName, seed: string): Bot {
  if (!BOT_NAMES.includes(name)) {
    const cure = suggest(String(name), BOT_NAMES);
    throw new CardmillError({ code: 'bad-option', message: `there is no bot "${name}"`, cure });
  }
  const random = Random.fromSeed(seed, 'bot');
  if (name === 'random') {
    return (setup, state) => {
      const legal = legalActions(setup, state);
      return legal[legal.length > 1 ? random.below(legal.length - 1) : 0]!;
    };
  }
  let plan: Action[] = [];
  let expectedStep = -1;
  return (setup, state) => {
    if (plan.length === 0 || state.step !== expectedStep)
      plan = search(setup, guessSecrets(state, random), name === 'greedy');
    expectedStep = state.step + 1;
    return plan.shift()!;
  };
}

/** The state with its secrets replaced by a guess. */
function guessSecrets(state: BattleState, random: Random): BattleState {
  const copy = copyState(state);
  random.shuffle(copy.deck.sort());
  copy.random = Random.fromSeed(random.uint32()).save();
  return copy;
}

interface SearchNode {
  state: BattleState;
  value: number;
  /** Up to the first action whose result was a guess, after which the bot must think again. */
  actions: Action[];
  guessed: boolean;
}

/** A beam search through the orders of this turn's actions; a greedy one sees one action at a time. */
function search(setup: BattleSetup, start: BattleState, greedy: boolean): Action[] {
  const evaluator = new Evaluator(setup, start);
  const root: SearchNode = {
    state: start,
    value: evaluator.afterEnemyTurn(start),
    actions: [],
    guessed: false,
  };
  let best = root;
  let beam = [root];
  while (beam.length > 0 && best.value <= DECISIVE) {
    const next: SearchNode[] = [];
    for (const line of beam) {
      for (const action of worthTrying(setup, line.state, greedy)) {
        const state = copyState(line.state);
        perform({ setup, state }, action);
        const value = evaluator.afterEnemyTurn(state);
        // Two orders of the same actions mostly come to the same; one of them is enough.
        if (next.some((other) => other.value === value && other.state.played === state.played)) continue;
        // A card that draws and goes back into the deck leaves the deck's size as it was.
        const drew = state.hand.length > line.state.hand.length - Number(action.type === 'play');
        const guessed =
          line.guessed || drew || state.random !== start.random || state.deck.length !== start.deck.length;
        next.push({
          state,
          value,
          actions: line.guessed ? line.actions : [...line.actions, action],
          guessed,
        });
      }
    }
    next.sort((a, b) => b.value - a.value);
    if (next[0] && next[0].value > best.value) best = next[0];
    if (greedy) return best === root ? [idle(next)] : best.actions;
    // Channelling rarely looks good by itself, as ending the turn does it anyway, so it has a place of its own.
    const channelled = next
      .slice(BEAM_WIDTH)
      .filter(({ state }) => state.channelled && !beam[0]!.state.channelled);
    beam = [...next.slice(0, BEAM_WIDTH), ...channelled.slice(0, 2)];
  }
  return best.guessed || best.state.outcome ? best.actions : [...best.actions, { type: 'end-turn' }];
}

/**
 * A run has a dozen battles, so its search is kept small. It tries only the two colours that are needed most,
 * and looking ahead it channels first, which costs it no play.
 */
function worthTrying(setup: BattleSetup, state: BattleState, greedy: boolean): Action[] {
  const actions = legalActions(setup, state).slice(0, -1);
  if (!state.board || state.channelled) return actions;
  const demand = (action: Action) =>
    action.type === 'channel' ? deckPips(setup)[colourIndex(setup, action.colour)]! : 0;
  const [neediest, ...others] = actions.filter(({ type }) => type === 'channel');
  const channels = neediest ? [neediest, ...others.sort((a, b) => demand(b) - demand(a)).slice(0, 1)] : [];
  return greedy ? [...actions.filter(({ type }) => type !== 'channel'), ...channels] : channels;
}

/** With nothing better to do, channel: it may make a card playable. */
function idle(lines: SearchNode[]): Action {
  return (
    lines.map(({ actions }) => actions[0]!).find(({ type }) => type === 'channel') ?? { type: 'end-turn' }
  );
}

export interface PlayedBattle {
  state: BattleState;
  /** With the seed, these replay it. */
  actions: Action[];
  /** The whole deck as it was shuffled, top card first. */
  order: CardNumber[];
}

export function playBattle(setup: BattleSetup, seed: string, bot: Bot): PlayedBattle {
  const { state } = startBattle(setup, seed);
  const order = [...state.discard, ...state.hand, ...state.deck.toReversed()];
  const actions: Action[] = [];
  while (!state.outcome) {
    const action = bot(setup, state);
    actions.push(action);
    perform({ setup, state }, action);
  }
  return { state, actions, order };
}
