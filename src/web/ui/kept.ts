/** What the browser keeps, in `localStorage` as `{ version, value }`. */
import { type Signal, signal } from '@preact/signals';

export const KEPT_VERSION = 1;

const kindOf = (value: unknown) => (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);

/** What is missing or of another kind gives way to the fallback, and so does each of the fallback's fields. */
function fitted(value: unknown, fallback: unknown): unknown {
  if (fallback === null) return value ?? null;
  if (kindOf(value) !== kindOf(fallback)) return fallback;
  if (kindOf(value) !== 'object') return value;
  const fields = { ...(value as Record<string, unknown>) };
  for (const [name, usual] of Object.entries(fallback!)) fields[name] = fitted(fields[name], usual);
  return fields;
}

/** A signal that outlives a reload. Where storage is blocked or full it lasts for the visit, and `onUnkept` is told. */
export function kept<Value>(key: string, fallback: Value, onUnkept?: () => void): Signal<Value> {
  const read = (): Value => {
    try {
      const { version, value } = JSON.parse(localStorage.getItem(key) ?? '{}');
      return version === KEPT_VERSION ? (fitted(value, fallback) as Value) : fallback;
    } catch {
      return fallback;
    }
  };
  let inStorage = read();
  const state = signal(inStorage);
  state.subscribe((value) => {
    if (value === inStorage) return;
    inStorage = value;
    try {
      localStorage.setItem(key, JSON.stringify({ version: KEPT_VERSION, value }));
    } catch {
      onUnkept?.();
    }
  });
  // Another tab's change must not be overwritten by this one's stale copy.
  addEventListener('storage', (event) => {
    if (event.key !== key) return;
    inStorage = read();
    state.value = inStorage;
  });
  return state;
}
