/** Finds each card's pictures in a folder, for printing. Only files inside that folder are read, and nothing is fetched. */
import { readFileSync, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { CardmillError, type Problem } from '../core/errors.ts';
import { groupBy } from '../core/groups.ts';
import { counted, slug } from '../core/words.ts';
import { type Card, type Printing, picturesOf } from '../packs/card.ts';
import { someOf } from '../packs/lists/summary.ts';
import { imageSize } from '../render/pdf.ts';
import type { CardImage, PlaytestPrintCard } from '../render/print-card.ts';
import { explainFileError } from './files.ts';

const PICTURE = /(?:\.full(?:border)?)?\.(?:png|jpe?g|webp|avif|gif)$/i;
const PRINTABLE = /\.(?:png|jpe?g)$/i;
const MAX_IMAGE_BYTES = 64 * 2 ** 20;

/** Case, punctuation and leading zeros make no difference to a file's name. */
const keyOf = (name: string) =>
  slug(name)
    .replace(/(?<!\d)0+(?=\d)/g, '')
    .replaceAll('-', ' ');

/** A path or address as it may be looked up: with its last folder, and then without. */
function pathKeys(path: string | undefined): string[] {
  const parts =
    path
      ?.replace(/[?#].*/, '')
      .replaceAll('%20', ' ')
      .replace(PICTURE, '')
      .split(/[\\/]/) ?? [];
  return parts.length === 0 ? [] : [parts.slice(-2).join(' '), parts.at(-1)!].map(keyOf);
}

export interface ImageFolder {
  imagesOf(card: Card, printing?: Printing): PlaytestPrintCard['images'];
  /** About the cards that have been asked for so far. */
  warnings(): Problem[];
}

export async function openImageFolder(dir: string, cards: readonly Card[]): Promise<ImageFolder> {
  const all = await readdir(dir, { recursive: true }).catch((error) =>
    Promise.reject(explainFileError(error, dir)),
  );
  // A file that can be printed comes before one of the same name that can't.
  const files = all
    .filter((path) => PICTURE.test(path))
    .sort()
    .sort((a, b) => Number(PRINTABLE.test(b)) - Number(PRINTABLE.test(a)));
  if (files.length === 0)
    throw new CardmillError({
      code: 'no-pictures',
      file: dir,
      message: 'this folder holds no pictures',
      cure: 'Name a folder of PNG or JPEG files',
    });
  const byKey = groupBy(
    files.flatMap((path) => pathKeys(path).map((key) => ({ key, path }))),
    ({ key }) => key,
  );
  const find = (keys: string[]) => keys.map((key) => byKey.get(key)?.[0]?.path).find(Boolean);
  const isOneSet = new Set(cards.map(({ set }) => set)).size === 1;
  const loaded = new Map<string, CardImage | undefined>();
  const lacking = new Set<string>();

  function load(path: string | undefined): CardImage | undefined {
    if (path === undefined) return undefined;
    if (!loaded.has(path)) loaded.set(path, readImage(join(dir, path)));
    return loaded.get(path);
  }

  function imagesOf(card: Card, printing?: Printing): PlaytestPrintCard['images'] {
    const { id, set = '', name, subtitle = '' } = card;
    const [frontName = name, backName] = name.split(' // ');
    const numbered = (number: string | undefined) =>
      number ? [`${set} ${number}`, ...(isOneSet ? [number] : [])] : [];
    const ownNumber = printing?.number === card.number ? [] : numbered(printing?.number);
    const names = [
      ...ownNumber,
      id,
      ...numbered(card.number),
      `${set} ${name}`,
      `${name} ${subtitle}`,
      name,
      frontName,
    ]
      .map(keyOf)
      .filter(Boolean);
    const addresses = picturesOf(card, printing);
    const frontPath = find([...pathKeys(addresses.front), ...names.flatMap((key) => [key, `${key} front`])]);
    const backPath = find([
      ...names.map((key) => `${key} back`),
      ...pathKeys(addresses.back),
      ...(backName ? [keyOf(backName)] : []),
    ]);
    const front = load(frontPath);
    if (frontPath === undefined) lacking.add(name);
    return front && { front, back: backPath === frontPath ? undefined : load(backPath) };
  }

  function warnings(): Problem[] {
    const unreadable = [...loaded].flatMap(([path, image]) => (image ? [] : [path]));
    const problem = (names: string[], code: string, message: string, cure: string): Problem[] =>
      names.length === 0 ? [] : [{ code, file: dir, message: `${message}: ${someOf(names, 10)}`, cure }];
    return [
      ...problem(
        [...lacking],
        'no-picture',
        `${counted(lacking.size, 'card has', 'cards have')} no picture here, and ${lacking.size === 1 ? 'is' : 'are'} drawn instead`,
        "Name each file after its card's id, number or name",
      ),
      ...problem(
        unreadable,
        'bad-picture',
        "these pictures can't be printed, so their cards are drawn instead",
        'Save each as PNG or JPEG, under 64 MB',
      ),
    ];
  }

  return { imagesOf, warnings };
}

function readImage(path: string): CardImage | undefined {
  try {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > MAX_IMAGE_BYTES) return undefined;
    const bytes = readFileSync(path);
    const size = imageSize(bytes);
    return size && { bytes, ...size };
  } catch (error) {
    throw explainFileError(error, path);
  }
}
