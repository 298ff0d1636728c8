/** Reads packs that were made elsewhere or typed from real boxes, and finds the card of the list that each entry means. */
import * as z from 'zod';
import { CardmillError } from '../../core/errors.ts';
import { groupBy } from '../../core/groups.ts';
import { suggest } from '../../core/suggest.ts';
import { checkDocument } from '../../tables/document.ts';
import { findColumns } from '../../tables/header.ts';
import {
  eachJsonLine,
  type JsonRecord,
  looksLikeJson,
  looksLikeJsonLines,
  openStream,
  readRecords,
} from '../../tables/records.ts';
import { isWorkbook, readTable, type Table } from '../../tables/table.ts';
import { decodeText, quote, splitLines } from '../../tables/text.ts';
import { isBlank, parseBoolean, parseWholeNumber } from '../../tables/values.ts';
import type { Card } from '../card.ts';
import { fold, NORMAL, readNumber, readVariant } from '../lists/cells.ts';
import type { Plan } from '../plan/types.ts';
import { label, readerOf } from './positions.ts';
import type { SeenCard, SeenPack } from './tally.ts';

const text = z.union([z.string(), z.number().transform(String)]);
const word = z.string().nullish();

const packSchema = z.object({
  run: z.union([z.number(), z.string()]).nullish(),
  pack: z
    .union([
      z.int().min(0),
      z
        .string()
        .regex(/^\d{1,15}$/)
        .transform(Number),
    ])
    .nullish(),
  layout: z.string().nullish(),
  cards: z.array(
    z.union([
      z.object({
        id: text.nullish(),
        set: word,
        number: text.nullish(),
        name: word,
        subtitle: word,
        slot: word,
        source: word,
        variant: word,
      }),
      text,
    ]),
  ),
});

/** A file's text or bytes, whole or in chunks. */
export type PackFile = string | Uint8Array | AsyncIterable<Uint8Array>;

/** The packs in a file: JSON Lines as `open` writes it, or a table with a row for each card or for each pack. */
export async function* readPackFile(source: PackFile, plan: Plan, file?: string): AsyncGenerator<SeenPack> {
  const name = cardNamer(plan, file);
  const input =
    typeof source === 'string' || ArrayBuffer.isView(source) ? source : await openStream(source, file);
  if (typeof input !== 'string' && !ArrayBuffer.isView(input))
    return yield* packsOfRecords(input, name, file);
  const content = isWorkbook(input) ? undefined : decodeText(input, file);
  if (content !== undefined && looksLikeJson(content) && /"cards"\s*:/.test(content.slice(0, 4096))) {
    const records = looksLikeJsonLines(content)
      ? eachJsonLine(splitLines(content, file), file)
      : wholePacks(content, file);
    return yield* packsOfRecords([records], name, file);
  }
  yield* packsOfTable(await readTable(content ?? input, { file, isHeader: isPackHeader }), name);
}

/** A file of one pack would otherwise be taken for a list of its cards. */
function wholePacks(content: string, file: string | undefined): JsonRecord[] {
  const isOnePack = /^\s*\{/.test(content) && !/"packs"\s*:/.test(content.slice(0, 4096));
  return readRecords(isOnePack ? `[${content}\n]` : content, file);
}

async function* packsOfRecords(
  batches: AsyncIterable<JsonRecord[]> | Iterable<JsonRecord>[],
  name: CardNamer,
  file: string | undefined,
): AsyncGenerator<SeenPack> {
  let last: SeenPack | undefined;
  for await (const records of batches) {
    for (const { line, value } of records) {
      // The full check is slower, and needed only to word a fault.
      const given =
        packSchema.safeParse(value).data ?? checkDocument({ value, file, lineOf: () => line }, packSchema);
      const run = given.run ?? 1;
      const cards = given.cards.map((card) => name(typeof card === 'object' ? card : { id: card }, line));
      const pack = given.pack ?? (last?.run === run ? last.pack + 1 : 1);
      last = { run, pack, layout: given.layout ?? undefined, line, cards };
      yield last;
    }
  }
}

const SYNONYMS = {
  run: ['run', 'box', 'box number', 'case'],
  pack: ['pack', 'pack number', 'pack no', 'pack #', 'booster'],
  position: ['position', 'pos', 'order', 'place'],
  id: ['id', 'card id', 'uuid'],
  set: ['set', 'set code'],
  number: ['number', 'card number', 'collector number', 'card no', 'card #', 'no', '#'],
  name: ['name', 'card name', 'card'],
  subtitle: [],
  layout: [],
  slot: [],
  source: ['source', 'belt', 'sheet'],
  variant: ['variant', 'variant type', 'finish'],
  foil: [],
  hyperspace: [],
  showcase: [],
};

/** Columns of yes and no that name a variant, in the order of its words. */
const TICK_BOXES = ['showcase', 'hyperspace', 'foil'] as const;

export function isPackHeader(cells: string[]): boolean {
  return findColumns(cells, SYNONYMS).pack !== undefined;
}

/** The packs of a table with a row for each card, or a row for each pack. */
function packsOfTable(table: Table, name: CardNamer): SeenPack[] {
  const { file, header, headerLine, rows } = withHeader(table);
  const columns = findColumns(header, SYNONYMS);
  const spread = cardColumns(header, columns);
  const isRowACard = (columns.id ?? columns.number ?? columns.name) !== undefined;
  if (isRowACard ? columns.pack === undefined : spread.length === 0) {
    const message = `the packs need a "pack" column and an "id", "number" or "name" column: the headings are ${header.slice(0, 12).map(quote).join(', ')}`;
    const cure = 'Write a row for each card, or a row for each pack under the headings pack,card 1,card 2,…';
    throw new CardmillError({ code: 'no-header', file, line: headerLine, message, cure });
  }
  const tellsVariants = (columns.variant ?? columns.foil) !== undefined;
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
    run = cell('run')?.normalize('NFKC') ?? run;
    pack = whole('pack') ?? (isRowACard ? Math.max(pack, 1) : pack + 1);
    const packs = runs.get(run) ?? new Map();
    const held = packs.get(pack) ?? { line, layout: cell('layout'), cards: [] };
    runs.set(run, packs.set(pack, held));
    if (!isRowACard) {
      for (const at of spread)
        for (const id of cardsInCell(cells[at]!)) held.cards.push([at, name({ id }, line)]);
      continue;
    }
    const [id, set, number, subtitle, slot, source] = (
      ['id', 'set', 'number', 'subtitle', 'slot', 'source'] as const
    ).map(cell);
    const written = cell('variant') ?? '';
    const ticked = TICK_BOXES.filter(
      (box) => parseBoolean(cell(box) ?? '') && !written.toLowerCase().includes(box),
    );
    const variant =
      ticked.length > 0
        ? readVariant([written, ...ticked].join(' '))
        : written || (tellsVariants ? NORMAL : undefined);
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

const NUMBERED = /^(?:card|slot)?[ _]?\d+$/i;
const REMARK = /^(?:notes?|comments?|date|opened.*|)$/i;

/** Rows of card numbers or ids may start at once. Their first is then no header, unless it counts 1, 2, 3. */
function withHeader(table: Table): Table {
  const { header, headerLine = 1, rows } = table;
  const isPack =
    header.every((cell) => /^(?!card|slot)(?:[a-z][a-z\d]{1,4}[-_ ])?\d+[a-z]?$/i.test(cell)) &&
    header.some((cell, at) => cell !== String(at + 1));
  if (!isPack || header.length < 2) return table;
  return {
    ...table,
    header: header.map((_, at) => `card ${at + 1}`),
    rows: [{ line: headerLine, cells: header }, ...rows],
  };
}

/** The columns that hold cards: the numbered ones, or else all that have no other use, such as `Leader` and `C1`. */
function cardColumns(
  header: string[],
  { run, pack, set, layout }: Partial<Record<string, number>>,
): number[] {
  const others = [...header.keys()].filter(
    (at) => ![run, pack, set, layout].includes(at) && !REMARK.test(header[at]!),
  );
  const numbered = others.filter((at) => NUMBERED.test(header[at]!));
  return numbered.length > 0 || pack === undefined ? numbered : others;
}

/** One cell may list several cards. Spaces and commas part only numbers and ids, since names have them too. */
function cardsInCell(cell: string): string[] {
  const words = cell.split(/[\s,;|]+/).filter(Boolean);
  if (words.every((word) => /\d/.test(word))) return words;
  return cell.split(/\s*[;\n]\s*/).filter(Boolean);
}

type Field = 'id' | 'set' | 'number' | 'name' | 'subtitle' | 'slot' | 'source' | 'variant';
type TypedCard = Partial<Record<Field, string | null | undefined>>;

type CardNamer = (typed: TypedCard, line: number) => SeenCard;

interface Found {
  card: Card;
  variant?: string | undefined;
}

/** Finds the card that an id, a printing's number or a name means. Cards that are typed alike are one object. */
function cardNamer(plan: Plan, file: string | undefined): CardNamer {
  const numberKey = (text: string) => {
    const { plain, foil } = readNumber(text);
    return `${plain}${foil ? 'F' : ''}`;
  };
  const byId = groupBy(plan.cards, ({ id }) => id.toLowerCase());
  const byName = groupBy(plan.cards, ({ name }) => fold(name));
  const byTitle = groupBy(
    plan.cards.filter(({ subtitle }) => subtitle),
    ({ name, subtitle }) => titleKey(`${name} ${subtitle}`),
  );
  const printings = plan.cards.flatMap((card) =>
    card.printings.map(({ number = '', variant }) => ({ card, number, variant })),
  );
  const byNumber = groupBy(
    printings.filter(({ number }) => number),
    ({ number }) => numberKey(number),
  );
  const { routes } = readerOf(plan).anywhere;
  const slots = new Set(routes.map(({ slot }) => slot.name.toLowerCase()));
  const sources = new Set(routes.map(({ source }) => plan.sources[source]!.name.toLowerCase()));

  const withId = (id: string): Found[] | undefined => {
    const cards = byId.get(id.toLowerCase());
    return (cards?.some((card) => card.id === id) ? cards.filter((card) => card.id === id) : cards)?.map(
      (card) => ({ card }),
    );
  };
  const withNumber = (text: string, set = readNumber(text).set): Found[] | undefined => {
    const { plain, foil } = readNumber(text);
    const inSet = ({ card }: Found) => !set || !card.set || card.set === set.toUpperCase();
    const found = (byNumber.get(numberKey(text)) ?? byNumber.get(plain))?.filter(inSet);
    return found?.length
      ? found.map(({ card, variant }) => ({ card, variant: variant && (foil ? foiled(variant) : variant) }))
      : undefined;
  };
  const withName = (name: string, subtitle = ''): Found[] | undefined =>
    (byTitle.get(titleKey(`${name} ${subtitle}`)) ?? byName.get(fold(name)))?.map((card) => ({ card }));

  const identify = (
    { id, set, number, name, subtitle }: TypedCard,
    line: number,
  ): { id: string; variant?: string | undefined } => {
    const written = id ?? number ?? name ?? '';
    if (!written)
      throw new CardmillError({
        code: 'unknown-card',
        file,
        line,
        message: 'a card has no id, number or name',
        cure: 'Give it one',
      });
    const found =
      (id ? withId(id) : undefined) ??
      (number ? withNumber(number, set ?? undefined) : undefined) ??
      // An id that isn't in the list may be another program's own, so its name is tried.
      (id && !name ? (withNumber(id, set ?? undefined) ?? withName(id)) : undefined) ??
      (name && !number && !readNumber(id ?? '').set ? withName(name, subtitle ?? '') : undefined) ??
      [];
    const named = found.filter(({ card }) => name && fold(card.name) === fold(name));
    const cards = [...new Set((named.length ? named : found).map(({ card }) => card))];
    if (cards.length === 1)
      return { id: cards[0]!.id, variant: found.length === 1 ? found[0]!.variant : undefined };
    // A card that isn't in the list is a finding, but a name that isn't is more likely a slip in typing.
    if (cards.length === 0 && /\d/.test(written)) return { id: written };
    const [message, cure] = cards.length
      ? [`${quote(written)} could be ${cards.slice(0, 4).map(label).join(' or ')}`, 'Give its id or number']
      : [
          `no available card is named ${quote(written)}`,
          suggest(written, new Set(plan.cards.map((card) => card.name))),
        ];
    throw new CardmillError({ code: 'unknown-card', file, line, message, cure });
  };

  const known = new Map<string, SeenCard>();
  return (typed, line) => {
    const { id, set, number, name, subtitle, slot, source, variant } = typed;
    const key = [id, set, number, name, subtitle, slot, source, variant].join('\0');
    let seen = known.get(key);
    if (!seen) {
      const found = identify(typed, line);
      // Another program has its own names for slots and sources, which say nothing here.
      const ours = (given: string | null | undefined, names: Set<string>) =>
        given && names.has(given.toLowerCase()) ? given : undefined;
      seen = {
        id: found.id,
        slot: ours(slot, slots),
        source: ours(source, sources),
        variant: variantOf(variant ? ownVariant(variant) : undefined, found.variant),
      };
      known.set(key, seen);
    }
    return seen;
  };

  function ownVariant(given: string): string {
    return routes.some(({ slot, upgrade }) => (upgrade?.variant ?? slot.variant) === given)
      ? given
      : readVariant(given);
  }
}

function foiled(variant: string): string {
  return variant.includes('Foil') ? variant : readVariant(`${variant} Foil`);
}

/** People leave the foil mark off a number, so the number alone settles the variant only when it has one. */
function variantOf(stated: string | undefined, ofNumber = NORMAL): string | undefined {
  if (stated === undefined) return ofNumber.includes('Foil') ? ofNumber : undefined;
  if (stated === 'Foil') return foiled(ofNumber);
  return stated === NORMAL ? ofNumber : stated;
}

/** `Name, Subtitle`, `Name - Subtitle` and `Name (Subtitle)` are alike. */
function titleKey(title: string): string {
  return fold(title).replace(/[-\s,|:()–—]+/g, '');
}
