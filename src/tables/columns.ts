/** A heading without case, accents, padding or punctuation. `#` and `%` count: `BB` and `BB%` are different columns. */
export function headingKey(heading: string): string {
  const lower = heading.toLowerCase();
  // Unicode classes take milliseconds to compile, and most headings don't need them.
  if (/^[ -~]*$/.test(lower)) return lower.replace(/[^a-z\d#%]/g, '');
  return lower.normalize('NFKD').replace(/[^\p{L}\p{N}#%]/gu, '');
}

/**
 * The index of each field's column. Synonyms are tried in order, then the field's own name.
 * No column serves two fields, and of two columns with one heading the first is taken.
 */
export function findColumns<Field extends string>(
  header: readonly string[],
  synonyms: Record<Field, readonly string[]>,
): Partial<Record<Field, number>> {
  const keys: (string | undefined)[] = header.map(headingKey);
  const found: Partial<Record<Field, number>> = {};
  const fields = Object.keys(synonyms) as Field[];
  const claim = (field: Field, names: readonly string[]) => {
    for (const name of names) {
      if (found[field] !== undefined) return;
      const key = headingKey(name);
      const column = key ? keys.indexOf(key) : -1;
      if (column < 0) continue;
      found[field] = column;
      keys[column] = undefined;
    }
  };
  for (const field of fields) claim(field, synonyms[field]);
  for (const field of fields) claim(field, [field]);
  return found;
}
