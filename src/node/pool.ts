import { availableParallelism } from 'node:os';
import { pathToFileURL } from 'node:url';
import { Tinypool } from 'tinypool';
import { packagePath } from './paths.ts';

/**
 * Runs tasks on all cores and yields their results in order. `worker` names a file in `src/node/workers`
 * whose default export takes one task. Check input first: an error loses its class between threads.
 */
export async function* mapOnAllCores<Task, Result>(
  worker: string,
  tasks: readonly Task[],
): AsyncGenerator<Result> {
  const threads = Math.max(1, Math.min(availableParallelism(), tasks.length));
  const filename = pathToFileURL(packagePath('dist/workers', `${worker}.js`)).href;
  const pool = new Tinypool({ filename, minThreads: threads, maxThreads: threads });
  try {
    const results = tasks.map((task): Promise<Result> => pool.run(task));
    // A later task may fail before it is awaited, or be cancelled when the caller stops early.
    for (const result of results) result.catch(() => {});
    for (let next = results.shift(); next; next = results.shift()) yield await next;
  } finally {
    await pool.destroy();
  }
}
