/**
 * What the browser keeps: small values in `localStorage`, and files in IndexedDB, each as `{ version, value }`.
 * Keys are named `app.name`, and are stored under `cardmill.`.
 *
 *     const sound = persisted('play.sound', true);
 *     const lab = persistedRecord('studio.packs.lab', { seed: 'friday' });
 *     await saveFiles('studio.packs', files);
 */
import { type Signal, signal } from '@preact/signals';
import { clear, createStore, get, set } from 'idb-keyval';
import { toast } from '../ui/toast.tsx';

const VERSION = 1;
const PREFIX = 'cardmill.';

const kindOf = (value: unknown) => (Array.isArray(value) ? 'array' : value === null ? 'null' : typeof value);

/** A value that is missing or of the wrong kind is replaced by its default, field by field. */
function withDefaults(value: unknown, fallback: unknown): unknown {
  if (fallback === null) return value ?? null;
  if (kindOf(value) !== kindOf(fallback)) return fallback;
  if (kindOf(value) !== 'object') return value;
  const fields = { ...(value as Record<string, unknown>) };
  for (const [name, usual] of Object.entries(fallback!)) fields[name] = withDefaults(fields[name], usual);
  return fields;
}

/** A signal that outlives a reload and follows other tabs. If storage is blocked or full, `onFailure` is called. */
export function persisted<Value>(name: string, fallback: Value, onFailure?: () => void): Signal<Value> {
  const key = PREFIX + name;
  const read = (): Value => {
    try {
      const { version, value } = JSON.parse(localStorage.getItem(key) ?? '{}');
      return version === VERSION ? (withDefaults(value, fallback) as Value) : fallback;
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
      localStorage.setItem(key, JSON.stringify({ version: VERSION, value }));
    } catch {
      onFailure?.();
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

function warnOfLostWork(): void {
  toast('This browser would not keep your work, so a reload will lose it. Download what you need.', 'bad');
}

export interface PersistedRecord<Value> {
  readonly value: Value;
  update(changes: Partial<Value>): void;
}

/** Work in progress. The user is warned if it can't be stored. */
export function persistedRecord<Value extends object>(name: string, defaults: Value): PersistedRecord<Value> {
  const state = persisted(name, defaults, warnOfLostWork);
  return {
    get value() {
      return state.value;
    },
    update(changes) {
      state.value = { ...state.peek(), ...changes };
    },
  };
}

/** A text that outlives a reload, but belongs to this tab and ends with it. */
export function persistedInTab(name: string): Signal<string> {
  const key = PREFIX + name;
  const state = signal('');
  try {
    const storage = sessionStorage;
    state.value = storage.getItem(key) ?? '';
    state.subscribe((value) => (value ? storage.setItem(key, value) : storage.removeItem(key)));
  } catch {
    // With storage switched off, the text lasts until the next reload.
  }
  return state;
}

const fileStore = (name: string) => createStore(PREFIX + name, 'files');

/** Files are too large for `localStorage`. One `name` can hold several lists of them, each in its `slot`. */
export async function saveFiles(name: string, files: File[], slot = 'current'): Promise<void> {
  try {
    await set(slot, { version: VERSION, value: files }, fileStore(name));
  } catch {
    warnOfLostWork();
  }
}

export async function loadFiles(name: string, slot = 'current'): Promise<File[]> {
  try {
    const found = await get(slot, fileStore(name));
    return found?.version === VERSION ? found.value : [];
  } catch {
    return [];
  }
}

/** Erases the files of `name`, and every value whose name starts with it. Reload afterwards. */
export async function forget(name: string): Promise<void> {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`${PREFIX}${name}.`)) localStorage.removeItem(key);
  }
  await clear(fileStore(name));
}
