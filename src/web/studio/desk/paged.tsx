import { useState } from 'preact/hooks';
import { Button } from '../../ui/button.tsx';
import { useDesk } from './routes.ts';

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
