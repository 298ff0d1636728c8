import { type Signal, signal } from '@preact/signals';

/** The 1 is the version of everything that this browser keeps. */
const PREFIX = 'cardmill.1.';

/** A signal that outlives a reload. Where storage is blocked or full, it lasts for the visit. */
export function stored<Value>(key: string, fallback: Value): Signal<Value> {
  const read = (): Value => {
    try {
      return JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? fallback;
    } catch {
      return fallback;
    }
  };
  const value = signal(read());
  let saved = value.peek();
  value.subscribe((next) => {
    if (next === saved) return;
    saved = next;
    try {
      localStorage.setItem(PREFIX + key, JSON.stringify(next));
    } catch {
      // The signal still holds it.
    }
  });
  // Another tab's change must not be overwritten by this one's stale copy.
  addEventListener('storage', (event) => {
    if (event.key !== PREFIX + key) return;
    saved = read();
    value.value = saved;
  });
  return value;
}
