import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const BYTES = 64 * 2 ** 20;

/** A file system of 64 MB in memory, if this machine lets us mount one. */
export function mountSmallDisk() {
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-disk-'));
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', `size=${BYTES}`, 'tmpfs', folder]).status !== 0) {
    rmdirSync(folder);
    return undefined;
  }
  chmodSync(folder, 0o755);
  const ballast = join(folder, 'ballast');
  return {
    folder,
    fill() {
      try {
        writeFileSync(ballast, Buffer.alloc(BYTES));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
    },
    free: () => rmSync(ballast),
    /** Lazily, since PostgreSQL may still have files open there. */
    unmount() {
      spawnSync('umount', ['-l', folder]);
      rmdirSync(folder);
    },
  };
}
