/** Finds damage to a SQLite file, such as a copy that was cut short, and moves a damaged one out of the way. */
import { closeSync, existsSync, openSync, readSync, renameSync, statSync } from 'node:fs';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';
import { DatabaseFault } from '../base/errors.ts';
import { SqliteConnection, takeServerLock } from './sqlite.ts';

/** The header gives the size of a page at byte 16, in units of 256 bytes. */
const MIN_PAGE_BYTES = 512;
const HEADER_BYTES = 18;

const CUT_SHORT = 'it has been cut short';

const sizeOf = (file: string) => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

export const isDamageFault = (error: unknown): boolean =>
  error instanceof DatabaseFault && /^SQLITE_(?:CORRUPT|NOTADB)/.test(error.code);

export function damagedError(file: string, cause: string): CardmillError {
  return new CardmillError({
    code: 'damaged-database',
    file,
    message: `the database is damaged (${cause})`,
    cure: "Restore a backup with `cardmill admin restore FILE --force`, which sets this file aside. Without one, the sqlite3 program's .recover may save most of it",
  });
}

/**
 * Whether the file ends within a page. SQLite would read the missing part as zeros, with no error. A write-ahead
 * log may hold the whole page, as after a full disk, and then this can't tell. Call it before the file is opened:
 * closing a file frees all of the process's locks on it.
 */
export function isCutShort(file: string): boolean {
  if (sizeOf(file) === 0 || sizeOf(`${file}-wal`) > 0) return false;
  const header = Buffer.alloc(HEADER_BYTES);
  const descriptor = openSync(file, 'r');
  readSync(descriptor, header);
  closeSync(descriptor);
  if (!header.toString('latin1').startsWith('SQLite format 3')) return false;
  return sizeOf(file) % Math.max(MIN_PAGE_BYTES, header.readUInt16LE(16) * 256) !== 0;
}

/** The quick check, made at every opening. */
export function requireWholeFile(file: string): void {
  if (isCutShort(file)) throw damagedError(file, CUT_SHORT);
}

/** Reads the whole file, and gives the first damage that it finds. */
async function findDamage(file: string): Promise<string | undefined> {
  if (sizeOf(file) === 0) return undefined;
  if (isCutShort(file)) return CUT_SHORT;
  const connection = new SqliteConnection(file, true);
  try {
    const { integrity_check: verdict } = (await connection.db.get`pragma integrity_check(1)`)!;
    if (verdict !== 'ok') return String(verdict).split('\n').at(-1);
    // That checks the structure alone. No stored text holds a run of zero bytes, so one marks contents that were lost.
    for (const { name } of await connection.db.all`select name from sqlite_master where type = 'table'`) {
      for (const rows of connection.scan(String(name))) {
        const values = rows.flatMap(Object.values);
        if (values.some((value) => typeof value === 'string' && value.includes('\0\0\0\0')))
          return `rows of ${name} are partly blank`;
      }
    }
    return undefined;
  } catch (error) {
    if (isDamageFault(error)) return (error as Error).message;
    // Any other fault, such as a folder that may not be written, is for whoever opens the database next to explain.
    if (error instanceof DatabaseFault) return undefined;
    throw error;
  } finally {
    connection.raw.close();
  }
}

export async function requireUndamaged(file: string): Promise<void> {
  const damage = await findDamage(file).catch((error) => Promise.reject(explainFileError(error, file)));
  if (damage) throw damagedError(file, damage);
}

/** Renames a damaged file and its log, and gives the new name. Nothing is deleted. */
export async function setAsideIfDamaged(file: string, allowed: boolean): Promise<string | undefined> {
  const damage = await findDamage(file).catch((error) => Promise.reject(explainFileError(error, file)));
  if (!damage) return undefined;
  if (!allowed) throw damagedError(file, damage);
  const release = takeServerLock(file);
  if (!release) {
    throw new CardmillError({
      code: 'not-empty',
      file,
      message: 'a server is using this database',
      cure: 'Stop it first',
    });
  }
  const aside = `${file}.damaged-${new Date().toISOString().replace(/\D/g, '')}`;
  for (const suffix of ['-shm', '-wal', ''])
    if (existsSync(file + suffix)) renameSync(file + suffix, aside + suffix);
  release();
  return aside;
}
