/** How a server is set up: its options, and its data folder with the SQLite file, the secret and the token. */
import { randomUUID } from 'node:crypto';
import { link, mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type ipaddr from 'ipaddr.js';
import { CardmillError } from '../../core/errors.ts';
import { explainFileError } from '../../node/files.ts';
import type { IpLogin } from '../../protocol/account.ts';
import { newToken } from './ids.ts';
import type { LimitSettings } from './limits.ts';

/** Where things are kept. `serve` and `admin` take the same. */
export interface DataPaths {
  data: string;
  /** A `postgres://` URL; without one, a SQLite file in the data folder. */
  database?: string;
  game?: string;
  /** In place of the files that the first start makes in the data folder. */
  secret?: string;
  operatorToken?: string;
}

export type AddressRange = [start: ipaddr.IPv4 | ipaddr.IPv6, bits: number];

export interface ServerOptions extends DataPaths {
  host: string;
  port: number;
  ipLogin?: IpLogin;
  trustProxy?: AddressRange[];
  publicUrl?: URL;
  tlsCert?: string;
  tlsKey?: string;
  rateLimit: boolean;
  limits?: LimitSettings;
  /** Unfinished drafts that one account may have made. 0 switches hosting off. */
  maxDrafts: number;
  incidentWebhook?: URL;
  logLevel: string;
}

type PrivateFile = 'secret' | 'operator-token';

export const databaseOf = ({ data, database }: DataPaths): string =>
  database ?? join(data, 'cardmill.sqlite');

export async function makeFolder(folder: string): Promise<void> {
  // Not `recursive`, which under /proc retries for ever.
  const make = () => mkdir(folder, { mode: 0o700 });
  try {
    await make().catch(async (error) => {
      if (error.code !== 'ENOENT' || dirname(folder) === folder) throw error;
      await makeFolder(dirname(folder));
      await make();
    });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') return;
    if (error instanceof CardmillError) throw error;
    const cure = 'Choose a folder that you may write to with --data';
    throw new CardmillError({
      code: 'file',
      file: folder,
      message: `the folder can't be made (${code})`,
      cure,
    });
  }
}

export async function readPrivate(data: string, name: PrivateFile): Promise<string | undefined> {
  const file = join(data, name);
  try {
    return (await readFile(file, 'utf8')).trim() || undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw explainFileError(error, file);
  }
}

/** Whole or not at all, and readable only by its owner. `move` puts the finished draft under its name. */
export async function writePrivate(
  data: string,
  name: PrivateFile,
  text: string,
  move = rename,
): Promise<void> {
  await makeFolder(data);
  const draft = join(data, `${name}.${randomUUID()}`);
  try {
    const handle = await open(draft, 'wx', 0o600);
    await handle
      .writeFile(`${text}\n`)
      .then(() => handle.sync())
      .finally(() => handle.close());
    await move(draft, join(data, name));
  } catch (error) {
    throw explainFileError(error, data);
  } finally {
    await rm(draft, { force: true }).catch(() => {});
  }
}

/** Processes that start together on one folder all get the first one's value. */
export async function readOrMakePrivate(data: string, name: PrivateFile): Promise<string> {
  const kept = await readPrivate(data, name);
  if (kept) return kept;
  await writePrivate(data, name, newToken(), (draft, file) =>
    link(draft, file).catch(async () => {
      if (!(await readPrivate(data, name))) await rename(draft, file);
    }),
  );
  return (await readPrivate(data, name))!;
}
