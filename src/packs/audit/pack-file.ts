import * as z from 'zod';
import { checkDocument } from '../../tables/document.ts';
import {
  eachJsonLine,
  type JsonRecord,
  looksLikeJson,
  looksLikeJsonLines,
  openStream,
  readRecords,
} from '../../tables/records.ts';
import { isWorkbook, readTable } from '../../tables/table.ts';
import { decodeText, splitLines } from '../../tables/text.ts';
import type { Plan } from '../plan/types.ts';
import { isPackHeader, packsOfTable } from './pack-table.ts';
import type { SeenPack } from './tally.ts';
import { type CardNamer, cardNamer } from './typed-cards.ts';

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
