/** Reads strangers' lists and recipes, and deals from them, on a thread of its own with caps on time and memory. */
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { packagePath } from '../../../node/paths.ts';
import type { DraftJobs, Outcome } from '../../../node/workers/draft.ts';
import { refusal, refusalFor } from '../../base/errors.ts';
import { FairScheduler } from '../../base/throttle.ts';

const CAPS = { seconds: 30, megabytes: 512 };
const IDLE_MS = 60_000;
const MAX_PROBLEMS = 20;

export class Planner {
  private readonly caps: typeof CAPS;
  private readonly turns = new FairScheduler(0);
  private pool: Tinypool | undefined;

  constructor(caps = CAPS) {
    this.caps = caps;
  }

  run<Name extends keyof DraftJobs>(account: string, name: Name, input: Parameters<DraftJobs[Name]>[0]) {
    const { seconds, megabytes } = this.caps;
    const job = async (): Promise<Awaited<ReturnType<DraftJobs[Name]>>> => {
      this.pool ??= new Tinypool({
        filename: pathToFileURL(packagePath('dist/workers/draft.js')).href,
        minThreads: 0,
        maxThreads: 1,
        idleTimeout: IDLE_MS,
        resourceLimits: { maxOldGenerationSizeMb: megabytes },
      });
      const signal = AbortSignal.timeout(seconds * 1000);
      const outcome: Outcome = await this.pool.run({ name, input }, { signal }).catch((error) => {
        if (!signal.aborted && error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
        const cap = signal.aborted ? `${seconds} seconds` : `${megabytes} MB of memory`;
        throw refusal(
          'too-costly',
          `This list and recipe need more than ${cap}. Use a smaller list or a simpler recipe.`,
        );
      });
      if ('problems' in outcome) throw refusalFor(outcome.problems.slice(0, MAX_PROBLEMS));
      return outcome.result as never;
    };
    // Each account queues one job at a time for the thread, and a job's time starts only when it has the thread.
    return this.turns.run(account, () => this.turns.run('the thread', job));
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }
}
