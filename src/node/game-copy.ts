import { cp, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CardmillError } from '../core/errors.ts';
import { explainFileError } from './files.ts';
import { packagePath } from './paths.ts';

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
    await cp(packagePath('schemas/game.schema.json'), join(dir, SCHEMA_COPY));
    for (const path of await readdir(dir, { recursive: true })) {
      if (path.startsWith('.') || !path.endsWith('.yaml')) continue;
      const text = await readFile(join(dir, path), 'utf8');
      await writeFile(join(dir, path), text.replace('../../schemas/game.schema.json', SCHEMA_COPY));
    }
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'EEXIST' ? taken : explainFileError(error, dir);
  }
}
