import type { Game } from '../model.ts';
import { readGame } from './load.ts';

const texts = import.meta.glob<string>('../../../content/game/**/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});

let game: Game | undefined;

/** The built-in game, with no file system. It is loaded once and shared. */
export function builtInGame(): Game {
  const files = Object.entries(texts).map(([path, text]) => [path.replace(/^.*?content\/game\//, ''), text]);
  // Tests check its icons and recipes, which spares every start from doing so.
  game ??= readGame(Object.fromEntries(files), { tryRecipes: false });
  return game;
}
