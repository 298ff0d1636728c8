import { Random } from '../../core/random.ts';

/** An id from a name: `Old Miller’s Ghost` gives `old-millers-ghost`, and an id gives itself. */
export function slug(name: string): string {
  const lower = name.normalize('NFKD').toLowerCase().trim();
  const words = lower.replace(/['’\p{M}]/gu, '').match(/[\p{L}\p{N}]+/gu) ?? [];
  const id = words.join('-');
  if (/^[a-z0-9-]+$/.test(id)) return id;
  // Ids travel in addresses, so a name in another script gets a hash in place of its letters.
  return `id-${Random.fromSeed(id || lower)
    .uint32()
    .toString(36)}`;
}
