import { Random } from '../../core/random.ts';
import { slug } from '../../core/words.ts';

/** `Old Miller’s Ghost` gives `old-millers-ghost`, and an id gives itself. */
export function idFrom(name: string): string {
  const id = slug(name);
  if (/^[a-z0-9-]+$/.test(id)) return id;
  // Ids travel in addresses, so a name in another script gets a hash in place of its letters.
  const hash = Random.fromSeed(id || name.trim()).uint32();
  return `id-${hash.toString(36)}`;
}
