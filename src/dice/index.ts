/**
 * Dice cards: three columns of 2d6 rows, with d20 splits, that roll exactly what they state.
 *
 *     import { baseball, builtInContract, CardBuilder } from 'cardmill/dice';
 *     const card = new CardBuilder(baseball).build({ name, kind: 'batter', chances }, builtInContract('clutch'));
 *     card.fitted; // what enumerating the dice gives
 *
 * For another game, pass a `Vocabulary` and a `CardContract` of your own. For a season:
 *
 *     const { records } = await readSeason([{ name: 'Batting.csv', content }]);
 *     const cards = records.map((record) => buildPlayerCard(record, { contract: 'auto' }));
 *     const [away, home] = makeTeams(cards);
 *     const { state, events } = playGame(createGameSetup(away, home, { seed: 'friday' }));
 */
export { CardmillError, type Problem } from '../core/errors.ts';
export { Random } from '../core/random.ts';
export {
  buildPlayerCard,
  builtInContract,
  contractNames,
  type PlayerBuildOptions,
} from './baseball/build.ts';
export { actInGame, legalGameActions, resumeGame, startGame } from './baseball/game/engine.ts';
export { findTeam, makeTeams, type Team } from './baseball/game/league.ts';
export { createGameSetup } from './baseball/game/lineup.ts';
export { managerAction, playGame } from './baseball/game/manager.ts';
export {
  type ReplayReport,
  type ReplayTotals,
  replayReport,
  replaySeasons,
} from './baseball/game/replay.ts';
export { boxScore, gameEventText } from './baseball/game/report.ts';
export type {
  GameAction,
  GameEvent,
  GameSetup,
  GameState,
  SavedGame,
} from './baseball/game/state.ts';
export type {
  Clamping,
  PlayerCard,
  PlayerDetails,
  PlayerRecord,
  StatLine,
} from './baseball/player.ts';
export { parsePlayerRecords } from './baseball/record-file.ts';
export { readSeason, type Season, type SeasonFile, type SeasonOptions } from './baseball/season/season.ts';
export {
  expectedLine,
  type Matchup,
  type PlateAppearance,
  rollPlateAppearance,
  simulateLine,
} from './baseball/simulate.ts';
export { baseball } from './baseball/vocabulary.ts';
export { type BuildOptions, CardBuilder } from './builder.ts';
export type { BuiltCard, CardColumn, CardRecord, CardResult, CardRow, Chances } from './card.ts';
export { type DiceThrow, resultAt, rollCard } from './card.ts';
export { checkBuiltCard, parseBuiltCards } from './card-file.ts';
export type { CardContract, PlayRule } from './contract.ts';
export { makeContract, parseContract } from './contract.ts';
export type { CardKind, Outcome, Vocabulary } from './vocabulary.ts';
