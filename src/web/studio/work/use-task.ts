/**
 * Slow work that a component starts, watches and can cancel.
 *
 *     const odds = useJob('packs.odds', setup); // follows `setup`
 *     const saving = useTask<void>(); // <Button onClick={() => saving.start(save)}>
 *
 * `value` always answers the present question, so a button that uses it can't act on an earlier one.
 */
import { signal } from '@preact/signals';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { Problem } from '../../../core/errors.ts';
import { problemsOf } from '../common/problems.ts';
import type { Progress } from './job-tools.ts';
import type { InputOf, JobName, OutputOf } from './jobs.ts';
import { type JobControl, run } from './run.ts';

export interface TaskControl extends Required<JobControl> {
  /** Call it before a write. It throws if the task was cancelled, and afterwards the task can't be. */
  commit(): void;
}

type Work<Value> = (control: TaskControl) => Promise<Value>;

interface State<Value> {
  /** Names the question that the work answers. */
  key?: string | undefined;
  /** The answer to it. It stays while the same question is asked again, even if that fails. */
  value?: Value | undefined;
  /** The last answer to any question. Show it so that the page doesn't blink, but never act on it. */
  latest?: Value | undefined;
  running: boolean;
  committed?: boolean;
  progress?: Progress;
  problems?: readonly Problem[];
  cancelled?: boolean;
}

export interface Task<Value> extends State<Value> {
  /** Cancels what is running. The promise never rejects; a button waits for it. */
  start(work: Work<Value>, key?: string): Promise<void>;
  /** Starts a request that the server finishes whether or not anyone waits, so it can't be cancelled. */
  write(request: () => Promise<Value>): Promise<void>;
  cancel(): void;
  retry(): void;
  /** Forgets why the work failed. */
  dismiss(): void;
}

/** Made outside a component, a task goes on while its tab is closed. Call the result for its present state. */
export function createTask<Value>(): () => Task<Value> {
  const state = signal<State<Value>>({ running: false });
  let last: { controller: AbortController; work: Work<Value> } | undefined;

  async function start(work: Work<Value>, key?: string) {
    last?.controller.abort();
    const controller = new AbortController();
    const { signal } = controller;
    last = { controller, work };
    const before = state.peek();
    const value = key !== undefined && key === before.key ? before.value : undefined;
    state.value = { key, value, latest: before.latest, running: true };
    const update = (changes: Partial<State<Value>>) => {
      if (!signal.aborted) state.value = { ...state.peek(), ...changes };
    };
    const commit = () => {
      signal.throwIfAborted();
      update({ committed: true });
    };
    try {
      const value = await work({ signal, commit, report: (progress) => update({ progress }) });
      update({ running: false, value, latest: value });
    } catch (error) {
      update({ running: false, latest: value, problems: problemsOf(error) });
    }
  }

  const actions = {
    start,
    write: (request: () => Promise<Value>) =>
      start(({ commit }) => {
        commit();
        return request();
      }),
    retry() {
      if (last) start(last.work, state.peek().key);
    },
    dismiss() {
      state.value = { running: false };
    },
    cancel() {
      const { key, running, committed } = state.peek();
      if (!running || committed) return;
      last?.controller.abort();
      state.value = { key, running: false, cancelled: true };
    },
  };
  return () => ({ ...state.value, ...actions });
}

/** A task that is cancelled when its component goes. */
export function useTask<Value>(): Task<Value> {
  const task = useMemo(createTask<Value>, [])();
  useEffect(() => task.cancel, []);
  return task;
}

/** Has `task` do the work whenever `key` changes. `delay` lets typing settle first. */
export function useKeyed<Value>(task: Task<Value>, key: string, work: Work<Value>, delay = 0): Task<Value> {
  const started = useRef(false);
  useEffect(() => {
    const wait = started.current ? delay : 0;
    started.current = true;
    if (task.key === key) return;
    task.start(async (control) => {
      if (wait > 0) await new Promise((resolve) => setTimeout(resolve, wait));
      control.signal.throwIfAborted();
      return work(control);
    }, key);
  }, [key]);
  return task.key === key ? task : { ...task, running: true, value: undefined };
}

/** Does the work now, and again whenever `key` changes. */
export function useResult<Value>(key: string, work: Work<Value>, delay = 0): Task<Value> {
  return useKeyed(useTask<Value>(), key, work, delay);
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
