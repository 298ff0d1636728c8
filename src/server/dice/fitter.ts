import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { packagePath } from '../../node/paths.ts';
import type { FitJob, FitResult } from '../../node/workers/dice-store.ts';
import { refusal } from '../refusal.ts';

const MOST_WAITING = 200;
const IDLE_MS = 30_000;

/** Fits cards on one thread of its own, so that no number of previews can hold up a battle. */
export class Fitter {
  private pool: Tinypool | undefined;
  private waiting = 0;

  fit(jobs: FitJob[]): Promise<FitResult[]> {
    const filename = pathToFileURL(packagePath('dist/workers/dice-store.js')).href;
    this.pool ??= new Tinypool({ filename, minThreads: 0, maxThreads: 1, idleTimeout: IDLE_MS });
    return this.pool.run(jobs);
  }

  /** For work that anyone may ask for: it is refused when the queue is long. */
  async fitUnlessBusy(job: FitJob): Promise<FitResult> {
    if (this.waiting >= MOST_WAITING) {
      throw refusal('unavailable', 'Too many previews are waiting. Try again in a moment.', {
        retryAfterMs: 1000,
      });
    }
    this.waiting++;
    const [result] = await this.fit([job]).finally(() => this.waiting--);
    return result!;
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}
