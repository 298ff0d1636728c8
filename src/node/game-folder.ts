/**
 * A game as a folder of files: reading it, reading its runs, and copying one of the games in `content/` to start
 * from.
 */

import { cp, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { CardmillError } from '../core/errors.ts';
import { builtInGame } from '../game/content/built-in.ts';
import { builtInRunSet } from '../game/content/built-in-run.ts';
import { parseGame } from '../game/content/load.ts';
import { parseRunSet } from '../game/content/run-set.ts';
import { IMAGE_FILE } from '../game/content/sources.ts';
import type { Game } from '../game/model.ts';
import type { RunSet } from '../game/run/model.ts';
import { explainFileError, readUserFile } from './files.ts';
import { loadIcons } from './icons.ts';
import { packagePath } from './paths.ts';

const CONTENT_FILE = /\.(?:ya?ml|json)$/i;
/** Hidden files, editors' and archivers' leavings, and installed packages. */
const IGNORED = /^[.~]|^__MACOSX$|^node_modules$/;
const MAX_FILES = 50_000;
const MAX_DEPTH = 8;

/** The folder that a game's picture paths are relative to; without `dir`, the built-in game's. */
export function gameFolder(dir?: string): string {
  return dir === undefined ? packagePath('content/game') : resolve(dir);
}

/** Reads and checks a game's folder; without `dir`, the built-in game. */
export async function loadGameFolder(dir?: string): Promise<Game> {
  if (dir === undefined) return builtInGame();
  const { files, options } = await readFolder(dir);
  return parseGame(files, options);
}

/** Reads and checks the runs of a game's folder. Without any, it has the built-in ones if they fit it, or else none. */
export async function loadRunFolder(game: Game, dir?: string): Promise<RunSet | undefined> {
  if (dir === undefined) return builtInRunSet(game);
  const { files, options } = await readFolder(dir);
  const own = parseRunSet(files, game, options);
  try {
    return own ?? builtInRunSet(game);
  } catch (error) {
    if (error instanceof CardmillError) return undefined;
    throw error;
  }
}

async function readFolder(dir: string) {
  const root = gameFolder(dir);
  const folder = dir.replace(/(?<=.)[\\/]+$/, '');
  if ((await stat(root).catch(() => undefined))?.isFile()) {
    const message = 'this is a file, and a game is a folder';
    throw new CardmillError({
      code: 'no-game',
      file: folder,
      message,
      cure: 'Name the folder that holds it',
    });
  }
  const paths: string[] = [];
  await listFiles(root, [], paths).catch((error) => Promise.reject(explainFileError(error, folder)));
  const files: Record<string, Uint8Array> = {};
  for (const path of paths.filter((name) => CONTENT_FILE.test(name)))
    files[path] = await readUserFile(join(root, path));
  if (Object.keys(files).length === 0) {
    const cure = 'Name a game’s folder, or make one with `cardmill game init`';
    throw new CardmillError({
      code: 'no-game',
      file: folder,
      message: 'this folder has no YAML files',
      cure,
    });
  }
  const images = new Set(paths.filter((path) => IMAGE_FILE.test(path)));
  return { files, options: { folder, images, icons: new Set((await loadIcons()).keys()) } };
}

async function listFiles(root: string, inside: string[], paths: string[]): Promise<void> {
  for (const entry of await readdir(join(root, ...inside), { withFileTypes: true })) {
    if (IGNORED.test(entry.name)) continue;
    const path = [...inside, entry.name];
    const target = entry.isSymbolicLink() ? await stat(join(root, ...path)).catch(() => undefined) : entry;
    if (paths.length >= MAX_FILES || path.length > MAX_DEPTH) {
      const message = `the folder holds more than ${MAX_FILES} files, or folders more than ${MAX_DEPTH} deep`;
      throw new CardmillError({
        code: 'too-large',
        file: root,
        message,
        cure: 'Give the game a folder of its own',
      });
    }
    if (target?.isDirectory()) await listFiles(root, path, paths);
    else if (target?.isFile()) paths.push(path.join('/'));
  }
}

/** The loader skips it, as it does any hidden file. */
const SCHEMA_COPY = '.game.schema.json';

/** Copies one of the games in `content/` to a folder that holds nothing yet but hidden files. */
export async function copyGame(game: 'game' | 'small-game', dir: string): Promise<void> {
  const taken = new CardmillError({
    code: 'not-empty',
    file: dir,
    message: 'something is there already, and nothing was written',
    cure: 'Name a new or empty folder',
  });
  try {
    await mkdir(dir, { recursive: true });
    if ((await readdir(dir)).some((name) => !name.startsWith('.'))) throw taken;
    await cp(packagePath('content', game), dir, { recursive: true });
    if (game === 'game') await cp(packagePath('content/run'), join(dir, 'run'), { recursive: true });
    await cp(packagePath('schemas/game.schema.json'), join(dir, SCHEMA_COPY));
    for (const path of await readdir(dir, { recursive: true })) {
      if (path.startsWith('.') || !path.endsWith('.yaml')) continue;
      const text = await readFile(join(dir, path), 'utf8');
      const schema = `${dirname(path) === '.' ? '' : '../'}${SCHEMA_COPY}`;
      await writeFile(join(dir, path), text.replace('../../schemas/game.schema.json', schema));
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? taken : explainFileError(error, dir);
  }
}
