/**
 * The table of list formats. The first row whose test passes reads the file.
 *
 * To add a format, write a file in `formats/` that exports `read(file: ListFile): ListContents`, and add its row.
 */
import { isRecord } from '../../tables/json.ts';
import { DEFINING_SECTION, hasAnyKey, hasColumns, type ListContents, type ListFile } from './list-file.ts';

export interface ListFormat {
  /** Programs see this in a list's summary, so it never changes. */
  id: string;
  name: string;
  test(file: ListFile): boolean;
  /** A reader is loaded only when a file needs it, which keeps commands quick to start. */
  load(): Promise<{ read(file: ListFile): ListContents }>;
  /** The built-in draft rules that suit the recipe which this format gives. */
  draft?: 'magic';
}

const hasLine = (pattern: RegExp) => (file: ListFile) => pattern.test(file.text.slice(0, 1 << 16));
const hasRoot = (pattern: RegExp) => (file: ListFile) => pattern.test(file.xml?.name ?? '');

function isMtgjsonSet(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const [first] = Array.isArray(value.cards) ? value.cards : [];
  return isRecord(value.booster) || ('code' in value && isRecord(first) && 'uuid' in first);
}

/** A set file, just its `data`, or a file of many sets. */
function isMtgjson({ json }: ListFile): boolean {
  const data = isRecord(json?.value) ? json.value.data : undefined;
  return [json?.value, data, ...(isRecord(data) ? Object.values(data) : [])].some(isMtgjsonSet);
}

const cubeTable = { load: () => import('./formats/cube-table.ts'), draft: 'magic' } as const;
const deckText = { load: () => import('./formats/deck-text.ts'), draft: 'magic' } as const;
const table = { load: () => import('./formats/table.ts') };

export const FORMATS: readonly ListFormat[] = [
  {
    id: 'mtgjson',
    name: 'MTGJSON set',
    test: isMtgjson,
    load: () => import('./formats/mtgjson.ts'),
    draft: 'magic',
  },
  {
    id: 'scryfall',
    name: 'Scryfall JSON',
    test: (file) =>
      file.firstRecord?.object === 'card' ||
      hasAnyKey(file, 'oracle_id', 'card_faces', 'scryfall_uri', 'type_line'),
    load: () => import('./formats/scryfall.ts'),
  },
  {
    id: 'pokemon',
    name: 'Pokémon TCG JSON',
    test: (file) => hasAnyKey(file, 'supertype'),
    load: () => import('./formats/pokemon.ts'),
  },
  {
    id: 'lorcana',
    name: 'Lorcana JSON',
    test: (file) =>
      hasAnyKey(file, 'inkwell', 'Inkable', 'ink') ||
      (hasAnyKey(file, 'fullName') && hasAnyKey(file, 'version', 'baseName', 'simpleName')),
    load: () => import('./formats/lorcana.ts'),
  },
  { id: 'json', name: 'JSON', test: ({ records }) => records !== undefined, ...table },

  {
    id: 'cockatrice-set',
    name: 'Cockatrice set',
    test: hasRoot(/^cockatrice_carddatabase$/),
    load: () => import('./formats/cockatrice-set.ts'),
  },
  {
    id: 'cockatrice-deck',
    name: 'Cockatrice deck',
    test: hasRoot(/^cockatrice_deck$/),
    load: () => import('./formats/cockatrice-deck.ts'),
    draft: 'magic',
  },
  {
    id: 'mtgo-dek',
    name: 'MTGO deck (.dek)',
    test: ({ xml }) => xml?.name === 'deck' && xml.children.some(({ name }) => name === 'cards'),
    load: () => import('./formats/mtgo-dek.ts'),
    draft: 'magic',
  },

  {
    id: 'cube-cobra-csv',
    name: 'Cube Cobra CSV',
    test: (file) =>
      hasColumns(file, 'maybeboard') ||
      hasColumns(file, 'color category') ||
      hasColumns(file, 'color', 'finish', 'image url') ||
      hasColumns(file, 'cmc', 'status', 'tags'),
    ...cubeTable,
  },
  {
    id: 'moxfield-csv',
    name: 'Moxfield or Deckbox CSV',
    test: (file) => hasColumns(file, 'count', 'tradelist count'),
    ...cubeTable,
  },
  {
    id: 'mtgo-csv',
    name: 'MTGO CSV',
    test: (file) => hasColumns(file, 'card name', 'quantity', 'id #'),
    ...cubeTable,
  },
  {
    id: 'collection-csv',
    name: 'Magic deck or collection CSV',
    test: (file) =>
      hasColumns(file, 'quantity', 'scryfall id') || hasColumns(file, 'board', 'qty', 'printing'),
    ...cubeTable,
  },
  { id: 'table', name: 'Table', test: ({ table }) => table !== undefined, ...table },

  {
    id: 'forge',
    name: 'Forge deck',
    test: hasLine(/^\s*(?:\[metadata\]|(?:\[main\]\s+)?\d+ [^|\n]+\|\w)/i),
    load: () => import('./formats/forge.ts'),
    draft: 'magic',
  },
  {
    id: 'xmage',
    name: 'XMage deck',
    test: hasLine(/^(?:SB: *)?\d+ \[[^\]:\n]+:[^\]\n]*\] /m),
    load: () => import('./formats/xmage.ts'),
    draft: 'magic',
  },
  {
    id: 'deck-sections',
    name: 'Deck text in sections',
    test: ({ text }) => /^\[(?:side|maybe)board\][ \t]*$/im.test(text) && !DEFINING_SECTION.test(text),
    load: deckText.load,
  },
  {
    id: 'draftmancer',
    name: 'Draftmancer list',
    test: hasLine(/^[ \t]*\[[^[\]{\n]+(?:\{.*\} *)?\][ \t]*(?:# .*)?$/m),
    load: () => import('./formats/draftmancer.ts'),
    draft: 'magic',
  },
  {
    id: 'numbers',
    name: 'Card numbers',
    test: ({ text }) => /^[ \t]*\d/m.test(text) && !/^(?![ \t]*(?:$|#|\d+[ \t]*$))/m.test(text),
    load: () => import('./formats/numbers.ts'),
  },
  {
    id: 'cube-cobra-text',
    name: 'Cube Cobra text',
    test: hasLine(/^# (?:main|maybe)board\s*$/m),
    ...deckText,
  },
  { id: 'arena', name: 'Arena deck', test: hasLine(/^(?:About|Deck)[ \t]*\n(?:Name|\d+) /m), ...deckText },
  {
    id: 'moxfield',
    name: 'Deck text with printings (Moxfield, Archidekt, Arena)',
    test: hasLine(/^\d+x? .+ (?:\(\w+\) \S*\d|\*[FE]\*)|^SIDEBOARD:/m),
    ...deckText,
  },
  {
    id: 'deck-text',
    name: 'Counts and names (MTGO text)',
    test: hasLine(/^[ \t]*\d+x?[ \t]+\S/m),
    load: deckText.load,
  },
  { id: 'names', name: 'Names, one a line', test: ({ text }) => text !== '', load: deckText.load },
];
