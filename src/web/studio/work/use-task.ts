import { useEffect, useRef, useState } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { problemsOf } from '../common/problems.ts';
import type { Progress } from './job-tools.ts';
import type { InputOf, JobName, OutputOf } from './jobs.ts';
import { type JobControl, run } from './run.ts';

type Work<Value> = (control: Required<JobControl>) => Promise<Value>;

interface State<Value> {
  /** The latest result. It stays while newer work is running, so that the page doesn't blink. */
  value?: Value | undefined;
  running: boolean;
  progress?: Progress;
  problems?: readonly Problem[];
  cancelled?: boolean;
}

export interface Task<Value> extends State<Value> {
  /** Cancels what is running. */
  start(work: Work<Value>): void;
  cancel(): void;
  retry(): void;
  /** Forgets why the work failed. */
  dismiss(): void;
}

/** Slow work that a component starts, watches and can cancel. It ends when the component goes. */
export function useTask<Value>(): Task<Value> {
  const [state, setState] = useState<State<Value>>({ running: false });
  const latest = useRef<{ controller: AbortController; work: Work<Value> } | undefined>(undefined);
  useEffect(() => () => latest.current?.controller.abort(), []);

  async function start(work: Work<Value>) {
    latest.current?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    latest.current = { controller, work };
    const set = (next: State<Value>) => signal.aborted || setState(({ value }) => ({ value, ...next }));
    set({ running: true });
    try {
      const value = await work({ signal, report: (progress) => set({ running: true, progress }) });
      set({ running: false, value });
    } catch (error) {
      set({ running: false, value: undefined, problems: problemsOf(error) });
    }
  }

  return {
    ...state,
    start,
    retry: () => latest.current && start(latest.current.work),
    dismiss: () => setState({ running: false }),
    cancel() {
      latest.current?.controller.abort();
      setState({ running: false, cancelled: true });
    },
  };
}

/** Does the work now, and again whenever `key` changes. `delay` lets typing settle first. */
export function useResult<Value>(key: string, work: Work<Value>, delay = 0): Task<Value> {
  const task = useTask<Value>();
  const started = useRef<string | undefined>(undefined);
  useEffect(() => {
    const wait = started.current === undefined ? 0 : delay;
    started.current = key;
    task.start(async (control) => {
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      control.signal.throwIfAborted();
      return work(control);
    });
  }, [key]);
  return started.current === key ? task : { ...task, running: true };
}

const lastResults = new Map<string, { key: string; value: unknown }>();

/** Keeps the last result under each name, so that coming back to a tab costs nothing. */
export async function cached<Value>(name: string, key: string, work: () => Promise<Value>): Promise<Value> {
  const last = lastResults.get(name);
  if (last?.key === key) return last.value as Value;
  const value = await work();
  lastResults.set(name, { key, value });
  return value;
}

/** A worker's result for this input, kept up to date. */
export function useJob<Name extends JobName>(
  name: Name,
  input: InputOf<Name>,
  delay = 0,
): Task<OutputOf<Name>> {
  const key = JSON.stringify([input]);
  return useResult(key, (control) => cached(name, key, () => run(name, input, control)), delay);
}
