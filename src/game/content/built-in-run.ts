import type { Game } from '../model.ts';
import type { RunSet } from '../run/model.ts';
import { builtInGame } from './built-in.ts';
import { parseRunSet } from './run-set.ts';

const texts = import.meta.glob<string>('../../../content/run/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

const sets = new WeakMap<Game, RunSet>();

/** The built-in runs, with no file system. They borrow cards from a game, and throw if it lacks what they need. */
export function builtInRunSet(game: Game = builtInGame()): RunSet {
  if (!sets.has(game)) sets.set(game, parseRunSet(texts, game)!);
  return sets.get(game)!;
}
