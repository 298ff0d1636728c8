import { isRecord } from '../../tables/json.ts';

/** These describe one recipe, and are not handed down. */
const OWN_KEYS = ['$schema', 'name', 'description', 'for', 'version'];
/** Half of one filter and half of another would pick cards that neither meant. */
const FILTER_KEYS = new Set(['cards', 'complete']);

/** Lays a recipe over the one it extends: maps merge by key, `null` removes, and all else replaces. */
export function extendRecipe(base: object, { extends: _, ...changes }: Record<string, unknown>): unknown {
  const inherited = new Map(Object.entries(base));
  for (const key of OWN_KEYS) inherited.delete(key);
  if (changes.slots) for (const key of ['layouts', 'rounds']) inherited.delete(key);
  if (changes.layouts) inherited.delete('slots');
  return merge(Object.fromEntries(inherited), changes, []);
}

function merge(base: unknown, changes: unknown, path: string[]): unknown {
  if (!isRecord(base) || !isRecord(changes)) return changes;
  const isFilter = path.length === 2 ? path[0] === 'groups' : path.length === 3 && FILTER_KEYS.has(path[2]!);
  const changesKind = path.length === 2 && changes.kind !== undefined && changes.kind !== base.kind;
  if (isFilter || changesKind) return changes;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(changes)) {
    if (value === null && merged.has(key)) merged.delete(key);
    else merged.set(key, merge(merged.get(key), value, [...path, key]));
  }
  return Object.fromEntries(merged);
}
