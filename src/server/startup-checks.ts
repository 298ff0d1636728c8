/** What a host must hear of at start: a database that has gone missing, or that doesn't match how it is now served. */
import { existsSync, statSync } from 'node:fs';
import { CardmillError } from '../core/errors.ts';
import { databaseOf, readPrivate, type ServerOptions } from './base/options.ts';
import { CREATE_UNICODE_DATABASE, narrowEncodingOf } from './database/open.ts';
import { readSetting } from './database/store.ts';
import { describeContentChange } from './features/content-change.ts';
import type { Services } from './features/services.ts';

const RESTORE = 'restore a backup with `cardmill admin restore FILE --force`';

/**
 * Call it before the database is opened. The secret is made after the tables, so a folder that has one has had a
 * database. Gives what to say if that database then turns out to be new.
 */
export async function checkDataFolder(options: ServerOptions): Promise<string | undefined> {
  const hasSecret = Boolean(await readPrivate(options.data, 'secret'));
  const file = databaseOf({ data: options.data });
  const isEmpty = !options.database && existsSync(file) && statSync(file).size === 0;
  if (isEmpty && (hasSecret || options.secret)) {
    throw new CardmillError({
      code: 'damaged-database',
      file,
      message: 'the database file is empty, so its players would be missing',
      cure: `Put the real file back, or ${RESTORE}. To start afresh, delete it`,
    });
  }
  if (!hasSecret) return undefined;
  const cure =
    options.database && existsSync(file)
      ? 'To bring the players of its SQLite file along, stop the server and run `cardmill admin copy URL --force`.'
      : `If that is not what you meant, stop the server and put the database back, or ${RESTORE}.`;
  return `THE DATABASE IS MISSING. The data folder has been served before, but a new database has been made, with no players. ${cure}`;
}

/** Call it before this start's content and secret are recorded. */
export async function findMismatches({ store, game, keys }: Services): Promise<string[]> {
  const warnings = await describeContentChange(store.db, game);
  if (((await readSetting(store.db, 'secret-check')) ?? keys.check) !== keys.check) {
    warnings.push(
      "This is not the secret that the database was last served with, so addresses remembered under that one won't sign in here. Give every process the same CARDMILL_SECRET, or the same secret file.",
    );
  }
  // A new database like this is refused, but one that has players must still open.
  const encoding = await narrowEncodingOf(store.db);
  if (encoding) {
    warnings.push(
      `The database's encoding is ${encoding}, so names with other letters can't be saved. Move it with \`cardmill admin backup\` and \`restore\` to one made by: ${CREATE_UNICODE_DATABASE}`,
    );
  }
  return warnings;
}
