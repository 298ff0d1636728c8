import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { findColumns } from '../../tables/columns.ts';
import { checkDocument } from '../../tables/document.ts';
import {
  eachJsonLine,
  type JsonRecord,
  looksLikeJson,
  looksLikeJsonLines,
  readRecords,
} from '../../tables/records.ts';
import { isWorkbook, readTable, type Table } from '../../tables/table.ts';
import { decodeText, quote } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import type { Plan } from '../plan/types.ts';
import type { SeenCard, SeenPack } from './tally.ts';
import { type CardNamer, cardNamer } from './typed-cards.ts';

const SYNONYMS = {
  run: ['run', 'box', 'box number', 'case'],
  pack: ['pack', 'pack number', 'pack no', 'pack #', 'booster'],
  position: ['position', 'order', 'place'],
  id: ['id', 'card id', 'uuid'],
  set: ['set', 'set code'],
  number: ['number', 'card number', 'collector number', 'no', '#'],
  name: ['name', 'card name', 'card'],
  subtitle: [],
  layout: [],
  slot: [],
  source: ['source', 'belt', 'sheet'],
  variant: ['variant', 'variant type', 'finish'],
  foil: [],
};

const text = z.union([z.string(), z.number()]).transform(String).nullish();

const packSchema = z.object({
  run: z.union([z.string(), z.number()]).nullish(),
  pack: z.int().min(0).nullish(),
  layout: z.string().nullish(),
  cards: z.array(
    z.union([
      text,
      z.object({
        id: text,
        set: text,
        number: text,
        name: text,
        subtitle: text,
        slot: text,
        source: text,
        variant: text,
      }),
    ]),
  ),
});

/**
 * The packs in a file: JSON Lines as `open` writes it, or a table with a row for each card or for each pack.
 * JSON Lines is read as it is used, so each call of the result starts again from the top.
 */
export async function readPackFile(
  input: string | Uint8Array,
  plan: Plan,
  file?: string,
): Promise<() => Iterable<SeenPack>> {
  const name = cardNamer(plan, file);
  const content = isWorkbook(input) ? undefined : decodeText(input, file);
  if (content !== undefined && looksLikeJson(content) && /"cards"\s*:/.test(content.slice(0, 4096))) {
    const records = () =>
      looksLikeJsonLines(content) ? eachJsonLine(content.split('\n'), file) : wholePacks(content, file);
    return () => packsOfRecords(records(), name, file);
  }
  const isHeader = (cells: string[]) => findColumns(cells, SYNONYMS).pack !== undefined;
  const packs = packsOfTable(await readTable(content ?? input, { file, isHeader }), name);
  return () => packs;
}

/** A file of one pack would otherwise be taken for a list of its cards. */
function wholePacks(content: string, file: string | undefined): JsonRecord[] {
  const isOnePack = /^\s*\{/.test(content) && !/"packs"\s*:/.test(content.slice(0, 4096));
  return readRecords(isOnePack ? `[${content}\n]` : content, file);
}

function* packsOfRecords(
  records: Iterable<JsonRecord>,
  name: CardNamer,
  file: string | undefined,
): Generator<SeenPack> {
  let last: SeenPack | undefined;
  for (const { line, value } of records) {
    const given = checkDocument({ value, file, lineOf: () => line }, packSchema);
    const run = given.run ?? 1;
    const cards = given.cards.map((card) =>
      name(typeof card === 'object' && card ? card : { id: card }, line),
    );
    last = {
      run,
      pack: given.pack ?? (last?.run === run ? last.pack + 1 : 1),
      layout: given.layout ?? undefined,
      line,
      cards,
    };
    yield last;
  }
}

function packsOfTable({ file, header, headerLine, rows }: Table, name: CardNamer): SeenPack[] {
  const columns = findColumns(header, SYNONYMS);
  const spread = header.flatMap((heading, at) => (/^(?:card|slot)?[ _]?\d+$/i.test(heading) ? [at] : []));
  const isRowACard = (columns.id ?? columns.number ?? columns.name) !== undefined;
  if (isRowACard ? columns.pack === undefined : spread.length === 0) {
    const message = `the packs need a "pack" column and an "id", "number" or "name" column: the headings are ${header.slice(0, 12).map(quote).join(', ')}`;
    const cure = 'Write a row for each card, or a row for each pack under the headings pack,card 1,card 2,…';
    throw new CardmillError({ code: 'no-header', file, line: headerLine, message, cure });
  }
  const runs = new Map<
    string,
    Map<number, { line: number; layout: string | undefined; cards: [number, SeenCard][] }>
  >();
  let [run, pack] = ['1', 0];
  for (const { line, cells } of rows) {
    const cell = (field: keyof typeof SYNONYMS) => {
      const value = cells[columns[field] ?? -1] ?? '';
      return isBlank(value) ? undefined : value;
    };
    const whole = (field: 'pack' | 'position') => {
      const value = cell(field);
      const number = value === undefined ? undefined : parseWholeNumber(value.replace(/^pack ?/i, ''));
      if (value === undefined || number !== undefined) return number;
      throw new CardmillError({
        code: 'bad-cell',
        file,
        line,
        message: `the ${field} ${quote(value)} is not a whole number`,
        cure: 'Count from 1',
      });
    };
    // People write a box's or a pack's number only on its first row.
    run = cell('run') ?? run;
    pack = whole('pack') ?? (isRowACard ? Math.max(pack, 1) : pack + 1);
    const packs = runs.get(run) ?? new Map();
    const held = packs.get(pack) ?? { line, layout: cell('layout'), cards: [] };
    runs.set(run, packs.set(pack, held));
    if (!isRowACard) {
      for (const at of spread) if (cells[at]) held.cards.push([at, name({ id: cells[at] }, line)]);
      continue;
    }
    const [id, set, number, subtitle, slot, source] = (
      ['id', 'set', 'number', 'subtitle', 'slot', 'source'] as const
    ).map(cell);
    const foil = parseBoolean(cell('foil') ?? '') ? 'Foil' : '';
    const stated = [cell('variant'), /foil/i.test(cell('variant') ?? '') ? '' : foil]
      .filter(Boolean)
      .join(' ');
    const variant = stated || ((columns.variant ?? columns.foil) === undefined ? undefined : 'Normal');
    held.cards.push([
      whole('position') ?? 0,
      name({ id, set, number, name: cell('name'), subtitle, slot, source, variant }, line),
    ]);
  }
  return [...runs].flatMap(([run, packs]) =>
    [...packs]
      .sort(([a], [b]) => a - b)
      .map(([pack, { line, layout, cards }]) => ({
        run: parseWholeNumber(run) ?? run,
        pack,
        line,
        layout,
        cards: cards.sort(([a], [b]) => a - b).map(([, card]) => card),
      })),
  );
}
