import { capitalised } from '../../../core/words.ts';

// Making a formatter costs far more than using one.
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const ROUGH = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const SHORT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3, notation: 'compact' });

export const whole = (value: number) => WHOLE.format(value);

/** `1,250`, but `14.8B`. */
export const brief = (value: number) => (value < 1e5 ? WHOLE : SHORT).format(value);

export function percent(share: number): string {
  if (share !== 0 && Math.abs(share) < 1e-8) return `${(100 * share).toExponential(1)}%`;
  return `${ROUGH.format(100 * share)}%`;
}

/** With a true minus sign, and no sign on what rounds to zero. */
export function signed(value: number, places: number): string {
  const size = Math.abs(value).toFixed(places);
  return Number(size) === 0 ? size : (value < 0 ? '−' : '+') + size;
}

export function sentence(text: string): string {
  return text.replace(/^[a-z]+(?=[ ,:])/, capitalised).replace(/(?<![.?!])$/, '.');
}

export const dateAndTime = (time: number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

const searchable = (text: string) =>
  (/[^ -~]/.test(text) ? text.normalize('NFD').replace(/\p{M}/gu, '') : text).toLowerCase();

/** Whether a text holds every word of a search, whatever the case and accents. */
export function searchFor(search: string): (text: string) => boolean {
  const words = searchable(search).split(/\s+/).filter(Boolean);
  if (words.length === 0) return () => true;
  return (text) => {
    const plain = searchable(text);
    return words.every((word) => plain.includes(word));
  };
}

/** A name for a download that is safe on any system, and at a command line. */
export function fileStem(name: string): string {
  const stem = name.replace(/\.[a-z]{2,5}$/i, '').replace(/[^\p{L}\p{N}_]+/gu, '-');
  return stem.slice(0, 60).replace(/^-|-$/g, '') || 'cards';
}

export const shellWord = (word: string) =>
  /^[\w./:=@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
