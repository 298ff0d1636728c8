import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** The side of the square that every icon is drawn in. */
export const ICON_SIZE = 512;

/** The game-icons set: the inside of each icon's `svg` element, by name. It is 6 MB, so read it only at need. */
export async function loadIcons(): Promise<Map<string, string>> {
  const file = createRequire(import.meta.url).resolve('@iconify-json/game-icons/icons.json');
  const icons: Record<string, { body: string }> = JSON.parse(await readFile(file, 'utf8')).icons;
  return new Map(Object.entries(icons).map(([name, { body }]) => [name, body]));
}
