/** Work in progress, kept in this browser as `{ version, value }`. */
import { type Signal, signal } from '@preact/signals';
import { toast } from '../../ui/toast.tsx';

const SAVED_VERSION = 1;
const PREFIX = 'cardmill.studio.';

export interface Saved<Value> {
  readonly value: Value;
  update(changes: Partial<Value>): void;
}

function warnOfLostWork(): void {
  toast('This browser would not keep your work, so a reload will lose it. Download what you need.', 'bad');
}

const kindOf = (value: unknown) => (Array.isArray(value) ? 'array' : typeof value);

/** Fields that are missing or of another kind take their defaults, and so does all of an unknown version. */
function read<Value extends object>(key: string, defaults: Value): Value {
  try {
    const { version, value } = JSON.parse(localStorage.getItem(key) ?? '{}');
    if (version !== SAVED_VERSION) return defaults;
    const fields = Object.entries(defaults).map(([field, fallback]) => [
      field,
      kindOf(value[field]) === kindOf(fallback) ? value[field] : fallback,
    ]);
    return Object.fromEntries(fields);
  } catch {
    return defaults;
  }
}

/** `name` starts with its page, as in `packs.lab`. Other tabs see each change, so none overwrites newer work. */
export function saved<Value extends object>(name: string, defaults: Value): Saved<Value> {
  const key = PREFIX + name;
  const state: Signal<Value> = signal(read(key, defaults));
  addEventListener('storage', (event) => {
    if (event.key === key) state.value = read(key, defaults);
  });
  return {
    get value() {
      return state.value;
    },
    update(changes) {
      const value = { ...state.peek(), ...changes };
      state.value = value;
      try {
        localStorage.setItem(key, JSON.stringify({ version: SAVED_VERSION, value }));
      } catch {
        warnOfLostWork();
      }
    },
  };
}

export function forgetSaved(page: string): void {
  for (const key of Object.keys(localStorage))
    if (key.startsWith(`${PREFIX}${page}.`)) localStorage.removeItem(key);
  indexedDB.deleteDatabase(PREFIX + page);
}

function withFiles<Result>(
  page: string,
  mode: IDBTransactionMode,
  use: (store: IDBObjectStore) => IDBRequest<Result>,
) {
  return new Promise<Result>((resolve, reject) => {
    const opening = indexedDB.open(PREFIX + page, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('files');
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('files', mode);
      const request = use(transaction.objectStore('files'));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });
}

/** The files that a page was last given. They are too large for `localStorage`. */
export async function savedFiles(page: string): Promise<File[]> {
  const kept = await withFiles(page, 'readonly', (store) => store.get('current')).catch(() => undefined);
  return kept?.version === SAVED_VERSION ? kept.value : [];
}

export async function saveFiles(page: string, value: File[]): Promise<void> {
  await withFiles(page, 'readwrite', (store) =>
    store.put({ version: SAVED_VERSION, value }, 'current'),
  ).catch(warnOfLostWork);
}
