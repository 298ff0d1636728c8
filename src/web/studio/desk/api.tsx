/** Requests to the operator's routes, and paging through their answers. */
import { useState } from 'preact/hooks';
import type { PackTypeInfo } from '../../../protocol/operator.ts';
import { Button } from '../../ui/button.tsx';
import { operatorRequest } from '../common/operator.tsx';
import { type Task, useResult } from '../work/use-task.ts';

export function deskRequest<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
  return operatorRequest(method, `/api/operator${path}`, { body });
}

/** The answer of one of the operator's routes. `retry` asks again. */
export function useDesk<Answer>(path: string): Task<Answer> {
  return useResult(path, ({ signal }) => operatorRequest('GET', `/api/operator${path}`, { signal }));
}

export const usePackTypes = () => useDesk<{ packs: PackTypeInfo[] }>('/packs');

const PAGE_SIZE = 25;

/** A route that answers newest first, a page at a time, and the buttons that turn its pages. */
export function usePaged<Page extends { next: string | null }>(
  path: string,
  query: Record<string, string> = {},
) {
  const filter = new URLSearchParams({ ...query, limit: String(PAGE_SIZE) });
  const [turned, setTurned] = useState({ filter: '', marks: [] as string[] });
  const marks = turned.filter === String(filter) ? turned.marks : [];
  const turn = (marks: string[]) => () => setTurned({ filter: String(filter), marks });
  const task = useDesk<Page>(
    `${path}?${filter}${marks.length > 0 ? `&before=${encodeURIComponent(marks.at(-1)!)}` : ''}`,
  );
  const next = task.value?.next;
  const pager = (next || marks.length > 0) && (
    <div class="row pager">
      <Button size="compact" disabled={marks.length === 0} onClick={turn(marks.slice(0, -1))}>
        Newer
      </Button>
      <Button size="compact" disabled={!next} onClick={turn([...marks, next!])}>
        Older
      </Button>
    </div>
  );
  return { task, pager };
}
