/** A text as it is searched: without case, accents or curled apostrophes. */
export function folded(text: string): string {
  // Most text is plain, and normalising 20,000 cards is felt.
  const plain = /[^ -~]/.test(text)
    ? text.normalize('NFD').replace(/\p{M}/gu, '').replaceAll('’', "'")
    : text;
  return plain.toLowerCase();
}

export const wordsOf = (search: string) => folded(search).split(/\s+/).filter(Boolean);

/** Whether a text holds every word of a search. */
export function searchFor(search: string): (text: string) => boolean {
  const words = wordsOf(search);
  if (words.length === 0) return () => true;
  return (text) => {
    const plain = folded(text);
    return words.every((word) => plain.includes(word));
  };
}
