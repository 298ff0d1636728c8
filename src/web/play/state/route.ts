import { signal } from '@preact/signals';

function parse(): [screen: string, detail?: string] {
  const [screen, detail] = location.hash.slice(2).split('/');
  try {
    return [screen || 'world', detail ? decodeURIComponent(detail) : undefined];
  } catch {
    return ['world'];
  }
}

/** `#/decks/ID` is `['decks', 'ID']`. */
export const route = signal(parse());

export const link = (screen: string, detail?: string) =>
  `#/${screen}${detail ? `/${encodeURIComponent(detail)}` : ''}`;

/** With `replace`, the Back button passes over the present screen. */
export function go(to: string, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', to);
  route.value = parse();
}

addEventListener('hashchange', () => {
  route.value = parse();
});
