/** Fetching what a screen needs, and what to show meanwhile. */
import { useEffect, useState } from 'preact/hooks';
import { errorMessage, failedWith } from '../../client/errors.ts';
import { request } from '../../client/http.ts';
import { connection } from '../../client/socket.tsx';
import { world } from './world.ts';

const RETRY_MS = 3000;

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** The result of `load` for the present `key`. It is refreshed when `watched`, the content or the connection changes. */
export function useLoaded<Value>(key: unknown, load: () => Promise<Value>, watched?: unknown): Loaded<Value> {
  const [result, setResult] = useState<Loaded<Value> & { key?: unknown }>({});
  const [attempts, setAttempts] = useState(0);
  useEffect(() => {
    let wanted = true;
    let retry = 0;
    load().then(
      (value) => wanted && setResult({ key, value }),
      (error) => {
        if (!wanted) return;
        setResult((old) => (old.key === key && old.value ? old : { key, error: errorMessage(error) }));
        if (failedWith(error, 'unreachable')) retry = window.setTimeout(setAttempts, RETRY_MS, attempts + 1);
      },
    );
    return () => {
      wanted = false;
      clearTimeout(retry);
    };
  }, [key, watched, world(), connection.value, attempts]);
  return result.key === key ? result : {};
}

export const useFetched = <Answer,>(path: string) => useLoaded(path, () => request<Answer>('GET', path));

export function Waiting({ error }: { error?: string | undefined }) {
  return (
    <p class={error ? 'notice bad' : 'waiting muted'} role="status">
      {error ?? 'Loading…'}
    </p>
  );
}
