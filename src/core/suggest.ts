import { distance } from 'fastest-levenshtein';

const MAX_NAMES_LISTED = 12;

/** The cure for a name that isn't known: the one it was likely meant to be, or the choices. */
export function suggest(unknown: string, known: Iterable<string>): string {
  const names = [...known];
  const typed = unknown.slice(0, 200).toLowerCase();
  let closest: string | undefined;
  let least = Math.max(2, typed.length / 3);
  for (const name of names) {
    const edits = distance(typed, name.toLowerCase());
    if (edits < least || (edits === least && !closest)) [closest, least] = [name, edits];
  }
  if (closest !== undefined) return `Did you mean "${closest}"?`;
  if (names.length === 0) return 'None is defined.';
  const more = names.length > MAX_NAMES_LISTED ? ', …' : '';
  return `Use one of: ${names.slice(0, MAX_NAMES_LISTED).join(', ')}${more}`;
}
