import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import { realpath, rename, rm, stat, writeFile } from 'node:fs/promises';
import { CardmillError } from '../core/errors.ts';
import { explainFileError, writeUserFile } from './files.ts';

/** Writes a stream under its name only once it is complete, so that a failure leaves an earlier file as it was. */
export async function writeWholeFile(
  file: string,
  chunks: AsyncIterable<Uint8Array> | string,
): Promise<void> {
  const present = await stat(file).catch(() => undefined);
  // A pipe or a device is written to, not replaced; a folder gets its explanation.
  if (present && !present.isFile()) return writeUserFile(file, chunks);
  const target = present ? await realpath(file) : file;
  const draft = `${target}.${randomUUID().slice(0, 8)}.part`;
  const interrupt = (signal: NodeJS.Signals) => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  try {
    await writeFile(draft, chunks, { mode: present?.mode ?? 0o666 });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw explainFileError(error, file);
  } finally {
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  }
}

export async function refuseToOverwrite(output: string, inputs: readonly string[]): Promise<void> {
  const [target, ...sources] = await Promise.all(
    [output, ...inputs].map((file) => realpath(file).catch(() => '')),
  );
  if (target && sources.includes(target)) {
    const message = 'this is a file that is being read, and would be overwritten';
    throw new CardmillError({ code: 'file', file: output, message, cure: 'Give --out another name' });
  }
}
