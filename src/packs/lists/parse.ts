/**
 * Reads a card list in any of the formats of `formats.ts`, and says how it was read.
 *
 *     const list = await parseCardList(bytes, { file: 'cube.txt', cards: [{ content: scryfallJson }] });
 *     list.cards; list.warnings; list.summary;
 */
import { CardmillError } from '../../core/errors.ts';
import { quote } from '../../tables/text.ts';
import type { CardList } from '../card.ts';
import { FORMATS } from './formats.ts';
import { type FileOptions, type ListFile, openListFile } from './list-file.ts';
import { EXPORT_CURE, notAList } from './not-lists.ts';

type Content = string | Uint8Array | ArrayBuffer;

export interface ListOptions extends FileOptions {
  /** Other lists, such as MTGJSON, Scryfall or a table, that fill in what this one doesn't say of its cards. */
  cards?: readonly { file?: string | undefined; content: Content }[] | undefined;
}

/** It would pass for a list of one card. */
const FILE_NAME = /^.{1,4096}\.(?:csv|tsv|xlsx|jsonl?|txt|xml|dck|dek|cod)$/i;

export async function parseCardList(input: Content, options: ListOptions = {}): Promise<CardList> {
  const { cards: detailFiles = [], ...fileOptions } = options;
  const file = await open(input, fileOptions);
  const { format, list } = await read(file);
  if (list.recipe && format.draft) list.recipe.draft ??= format.draft;
  if (detailFiles.length > 0) {
    const { fillDetails } = await import('./details.ts');
    const sources = [];
    for (const { file: name, content } of detailFiles) {
      const source = await read({ ...(await open(content, { file: name })), forDetails: true });
      sources.push({ file: name, formatName: source.format.name, cards: source.list.cards });
    }
    fillDetails(list.cards, sources, file.log);
  }
  const warnUnused = (message: string) => file.log.warn({ code: 'unused-setting', message });
  if (file.booster !== undefined && format.id !== 'mtgjson')
    warnUnused(`only an MTGJSON set file has booster types, so ${quote(file.booster)} is not acted on`);
  if (file.sheet !== undefined && file.table?.sheet === undefined)
    warnUnused(`only a workbook has sheets to choose from, so ${quote(file.sheet)} is not acted on`);
  return { ...list, ...(file.file && { file: file.file }), ...file.log.finish(format, list.cards) };
}

function open(input: Content, options: FileOptions): Promise<ListFile> {
  if (typeof input === 'string' && FILE_NAME.test(input)) {
    const message = `${quote(input)} is the name of a file, not a card list`;
    throw new CardmillError({
      code: 'not-contents',
      message,
      cure: 'Read the file, and pass its text or bytes',
    });
  }
  return openListFile(
    typeof input === 'string' || ArrayBuffer.isView(input) ? input : new Uint8Array(input),
    options,
  );
}

async function read(file: ListFile) {
  const format = FORMATS.find(({ test }) => test(file));
  if (!format)
    throw notAList(`XML of another kind, which starts with <${file.xml?.name}>`, EXPORT_CURE, {
      file: file.file,
    });
  return { format, list: (await format.load()).read(file) };
}
