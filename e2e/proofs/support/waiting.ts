import { setTimeout as sleep } from 'node:timers/promises';

/** Long enough for a very busy machine: it bounds a proof, and judges no speed. */
const TIMEOUT_MS = 120_000;

export async function until(what: string, done: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + TIMEOUT_MS;
  let pauseMs = 10;
  while (!(await done())) {
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(pauseMs);
    pauseMs = Math.min(250, pauseMs * 1.2);
  }
}
