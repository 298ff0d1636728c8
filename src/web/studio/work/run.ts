/** Runs jobs in Web Workers, one to a worker, so that any of them can be stopped. */
import { CardmillError } from '../../../core/errors.ts';
import type { ReportProgress } from './job-tools.ts';
import type { InputOf, JobName, OutputOf, Reply } from './jobs.ts';

export interface JobControl {
  signal?: AbortSignal;
  report?: ReportProgress;
}

const MAX_IDLE = 3;
/** A cancelled job may finish within this, which spares a worker that has its code and files loaded. */
const GRACE_MS = 400;

const idle: Worker[] = [];

export function run<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  { signal, report }: JobControl = {},
): Promise<OutputOf<Name>> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const worker = idle.pop() ?? new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    let timer = 0;
    const cancel = () => {
      timer = window.setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal?.reason);
    };
    const finish = (isSound: boolean) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      if (isSound && idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
    };
    signal?.addEventListener('abort', cancel);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('progress' in data) return signal?.aborted || report?.(data.progress);
      // A worker remembers an import that failed, so it gets no second job after a surprise.
      finish('output' in data || data.problems[0]?.code !== 'unexpected');
      if ('output' in data) return resolve(data.output as OutputOf<Name>);
      return reject(new CardmillError(data.problems));
    };
    worker.onerror = () => {
      finish(false);
      const cure = 'Check the connection to the server, and try again';
      reject(new CardmillError({ code: 'unexpected', message: 'the background worker stopped', cure }));
    };
    worker.postMessage({ name, input });
  });
}

const MAX_WORKERS = 6;

/** Runs a job for each input, on as many cores as can be spared. The outputs are in the order of the inputs. */
export async function runEach<Name extends JobName>(
  name: Name,
  inputs: readonly InputOf<Name>[],
  signal: AbortSignal,
  onDone: (input: InputOf<Name>) => void,
): Promise<OutputOf<Name>[]> {
  const outputs: OutputOf<Name>[] = [];
  const waiting = inputs.entries();
  const work = async () => {
    for (const [at, input] of waiting) {
      outputs[at] = await run(name, input, { signal });
      onDone(input);
    }
  };
  const workers = Math.max(1, Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 1));
  await Promise.all(Array.from({ length: workers }, work));
  return outputs;
}
