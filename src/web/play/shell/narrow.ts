import { signal } from '@preact/signals';

/** The style sheets change layout at the same width. */
const query = matchMedia('(width < 1000px)');

export const narrow = signal(query.matches);

query.addEventListener('change', () => {
  narrow.value = query.matches;
});
