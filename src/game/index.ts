/**
 * The card game as pure rules over JSON data.
 *
 *     const game = builtInGame(); // or parseGame({ 'game.yaml': text })
 *     const setup = createSetup(game, { stage: 'the-granary', deck: game.starter });
 *     let { state } = startBattle(setup, 'friday');
 *     while (battleStatus(state) === 'active') state = act(setup, state, legalActions(setup, state)[0]).state;
 *
 * Show a player the setup, `playerView` and the events, never the state. `run/run.ts` shows how a run is played.
 */
export { CardmillError, type Problem } from '../core/errors.ts';
export {
  act,
  type BattleChoice,
  battleStatus,
  concede,
  createSetup,
  legalActions,
  startBattle,
  type Transition,
} from './battle/engine.ts';
export { playerView } from './battle/player-view.ts';
export { makeReplay, parseReplay, type Replay, replayBattle, replaySetup } from './battle/replay.ts';
export type { BattleState } from './battle/state.ts';
export { type Bot, createBot } from './bots/bots.ts';
export { createRunBot, type RunBot } from './bots/runs.ts';
export { gameCardList } from './cards.ts';
export { builtInGame } from './content/built-in.ts';
export { builtInRunSet } from './content/built-in-run.ts';
export { type ParseGameOptions, parseGame } from './content/load.ts';
export { parseRunSet } from './content/run-set.ts';
export { checkDeck, type DeckProblem } from './deck.ts';
export { makeDeckText, parseDeckText } from './deck-text.ts';
export type { Effect, Trigger } from './effects.ts';
export { eventText } from './event-text.ts';
export type { BotName, CardCounts, Game, GameCard, Monster, PackType, Relic, Stage } from './model.ts';
export type { RunAction, RunChoice, RunGuide, RunSet, RunSetup, RunView } from './run/model.ts';
export { runGuide } from './run/packs.ts';
export { makeRunReplay, parseRunReplay, type RunReplay, replayRun, runReplaySetup } from './run/replay.ts';
export {
  abandonRun,
  actInRun,
  createRunSetup,
  legalRunActions,
  type RunState,
  runStatus,
  startRun,
} from './run/run.ts';
export { runView } from './run/view.ts';
export { type DeckWish, suggestDeck } from './suggest-deck.ts';
export type { Action, BattleEvent, BattleSetup, BattleView } from './view.ts';
