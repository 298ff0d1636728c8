/** The operator's token. It is kept for this tab only, and never stays in the address. */
import { signal } from '@preact/signals';

const KEY = 'cardmill.studio.token';

function kept(): string {
  try {
    return sessionStorage.getItem(KEY) ?? '';
  } catch {
    return '';
  }
}

export const token = signal(kept());

export function setToken(value: string): void {
  token.value = value;
  try {
    if (value) sessionStorage.setItem(KEY, value);
    else sessionStorage.removeItem(KEY);
  } catch {
    // With storage switched off, the token lasts until the next reload.
  }
}

/** Takes the token from `#token=…`, now and whenever such a link is pasted into this tab. */
export function watchForToken(): void {
  const take = () => {
    // A token may hold a plus sign, which a query would read as a space.
    const given = new URLSearchParams(location.hash.slice(1).replaceAll('+', '%2B')).get('token');
    if (given === null) return;
    setToken(given);
    history.replaceState(null, '', location.pathname + location.search);
  };
  take();
  addEventListener('hashchange', take);
}
