/** Work in progress, kept in this browser. */
import { KEPT_VERSION, kept } from '../../ui/kept.ts';
import { toast } from '../../ui/toast.tsx';

const PREFIX = 'cardmill.studio.';

export interface Saved<Value> {
  readonly value: Value;
  update(changes: Partial<Value>): void;
}

function warnOfLostWork(): void {
  toast('This browser would not keep your work, so a reload will lose it. Download what you need.', 'bad');
}

/** `name` starts with its page, as in `packs.lab`. */
export function saved<Value extends object>(name: string, defaults: Value): Saved<Value> {
  const state = kept(PREFIX + name, defaults, warnOfLostWork);
  return {
    get value() {
      return state.value;
    },
    update(changes) {
      state.value = { ...state.peek(), ...changes };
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
  const found = await withFiles(page, 'readonly', (store) => store.get('current')).catch(() => undefined);
  return found?.version === KEPT_VERSION ? found.value : [];
}

export async function saveFiles(page: string, value: File[]): Promise<void> {
  await withFiles(page, 'readwrite', (store) => store.put({ version: KEPT_VERSION, value }, 'current')).catch(
    warnOfLostWork,
  );
}
