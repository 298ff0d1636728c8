import type { PackTypeInfo } from '../../../protocol/operator.ts';
import { operate } from '../common/operator.tsx';
import { type Task, useResult } from '../work/use-task.ts';

export function act<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
  return operate(method, `/api/operator${path}`, { body });
}

/** The answer of one of the operator's routes. `retry` asks again. */
export function useDesk<Answer>(path: string): Task<Answer> {
  return useResult(path, ({ signal }) => operate('GET', `/api/operator${path}`, { signal }));
}

export const usePackTypes = () => useDesk<{ packs: PackTypeInfo[] }>('/packs');
