/**
 * Forgiving search: words in any order, whatever their case, accents and punctuation.
 *
 *     names.filter(searchFor('jd martinez')); // finds "J.D. Martínez"
 */

/** These don't split a word: "J.D." is "jd". */
const WITHIN_WORDS = /[.'’‘`]/g;
const BETWEEN_WORDS = /[-–—_,:;!?"“”()[\]/|·]/g;
/** Letters that Unicode doesn't split into a plain letter and an accent. */
const PLAIN: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i' };

function withoutAccents(text: string): string {
  const lower = text.toLowerCase();
  // Most text is plain, and normalising 20,000 cards takes noticeable time.
  if (!/[^ -~]/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[ßæœøłđı]/g, (letter) => PLAIN[letter]!);
}

/** A text as it is searched. Its punctuation is dropped, so "AB-12" holds "ab", "12" and "ab12". */
export function searchText(text: string): string {
  return withoutAccents(text)
    .replace(/(?<=\b[a-z]\.) (?=[a-z]\.)/g, '')
    .replace(WITHIN_WORDS, '')
    .replace(BETWEEN_WORDS, '');
}

export function searchWords(search: string): string[] {
  return withoutAccents(search)
    .replace(WITHIN_WORDS, '')
    .replace(BETWEEN_WORDS, ' ')
    .split(/\s+/)
    .filter(Boolean);
}

/** Whether a text holds every word of a search. */
export function searchFor(search: string): (text: string) => boolean {
  const words = searchWords(search);
  if (words.length === 0) return () => true;
  return (text) => {
    const plain = searchText(text);
    return words.every((word) => plain.includes(word));
  };
}
