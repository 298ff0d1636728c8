import { createReadStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { CardmillError } from '../core/errors.ts';
import { checkLimit } from '../tables/limits.ts';

const REASONS: Record<string, [cause: string, cure: string]> = {
  ENOENT: ['there is no such file or folder', 'Check the path'],
  ENOTDIR: ['part of this path is not a folder', 'Check the path'],
  EISDIR: ['this is a folder, not a file', 'Name a file in it'],
  EACCES: ['permission is denied', 'Check who may read and write it'],
  EPERM: ['permission is denied', 'Check who may read and write it'],
  EROFS: ['the disk is read-only', 'Choose another place'],
  ENOSPC: ['the disk is full', 'Free some space'],
};

/** Puts a file system error in the user's terms; any other error is returned as it is. */
export function explainFileError(error: unknown, file: string): unknown {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ''];
  return reason ? new CardmillError({ code: 'file', file, message: reason[0], cure: reason[1] }) : error;
}

/** Reads a file that the user named; `-` is standard input. */
export async function readUserFile(file: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === '-'
      ? process.stdin
      : createReadStream(file, { highWaterMark: 2 ** 20 })) {
      chunks.push(chunk);
      size += chunk.length;
      checkLimit('bytes', size, file);
    }
  } catch (error) {
    throw explainFileError(error, file);
  }
  return Buffer.concat(chunks);
}

export async function writeUserFile(file: string, data: Parameters<typeof writeFile>[1]): Promise<void> {
  await writeFile(file, data).catch((error) => Promise.reject(explainFileError(error, file)));
}
