import { mkdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { CardmillError, type Problem } from '../../core/errors.ts';
import { slug } from '../../core/words.ts';
import { explainFileError, readUserFile } from '../../node/files.ts';
import { refuseToOverwrite, writeWholeFile } from '../../node/whole-file.ts';
import type { PrintCard } from '../../render/print-card.ts';
import type { FontFiles, SheetOptions } from '../../render/sheet-options.ts';
import { openFont } from '../../render/typeface.ts';
import { warn } from '../output.ts';
import { startProgress } from '../progress.ts';
import type { SheetFlags } from './options.ts';

const MAX_CARDS = 100_000;
const MAX_WARNINGS = 50;
const MAX_STEM_LENGTH = 60;

interface Job extends Pick<SheetOptions, 'chart' | 'pages' | 'groupPages'> {
  cards: Iterable<PrintCard>;
  count: number;
  /** The files that the cards came from. */
  inputs: readonly string[];
}

/** Writes sheets or single cards to where the flags say. */
export async function writePrinted(
  { cards, count, inputs, ...extras }: Job,
  flags: SheetFlags,
): Promise<void> {
  if (count > MAX_CARDS) {
    const message = `that would be ${count.toLocaleString('en')} cards, and the limit is ${MAX_CARDS.toLocaleString('en')}`;
    throw new CardmillError({ code: 'too-large', message, cure: 'Print fewer at a time' });
  }
  const out = flags.out === '-' ? undefined : flags.out;
  if (out) await refuseToOverwrite(out, inputs);
  const font = await readFonts(flags);
  const warnings = new Map<string, Problem>();
  const progress = startProgress('Printing', count);
  let done = 0;
  const options: SheetOptions = {
    ...flags,
    ...extras,
    font,
    duplex: flags.duplex === true ? 'long-edge' : flags.duplex,
    onWarning: (warning) => warnings.size < MAX_WARNINGS && warnings.set(warning.message, warning),
    onProgress(cardsDone) {
      progress.advance(cardsDone - done);
      done = cardsDone;
    },
  };
  try {
    const isSvg = flags.format ? flags.format === 'svg' : /\.svg$/i.test(out ?? '');
    await (isSvg ? writeSvgs(cards, count, out, options) : writePdf(cards, out, options));
  } finally {
    progress.stop();
  }
  warn(warnings.values());
}

async function readFonts({ font, boldFont }: SheetFlags): Promise<FontFiles | undefined> {
  const read = async (file: string) => {
    const bytes = await readUserFile(file);
    openFont(bytes, file);
    return bytes;
  };
  const regular = font ?? boldFont;
  if (regular === undefined) return undefined;
  return { regular: await read(regular), bold: boldFont === undefined ? undefined : await read(boldFont) };
}

async function writePdf(
  cards: Iterable<PrintCard>,
  out: string | undefined,
  options: SheetOptions,
): Promise<void> {
  if (!out && process.stdout.isTTY) {
    const cure = 'Name a file, as in --out cards.pdf';
    throw new CardmillError({ code: 'no-output', message: "a PDF can't be shown in a terminal", cure });
  }
  const chunks = (await import('../../render/pdf.ts')).sheetsPdf(cards, options);
  await (out ? writeWholeFile(out, chunks) : pipeline(chunks, process.stdout, { end: false }));
}

async function writeSvgs(
  cards: Iterable<PrintCard>,
  count: number,
  out: string | undefined,
  options: SheetOptions,
): Promise<void> {
  const { cardSvg } = await import('../../render/svg.ts');
  const isFolder = out && ((await stat(out).catch(() => undefined))?.isDirectory() || !/\.svg$/i.test(out));
  if (!isFolder && count !== 1) {
    const cure = 'Pick one, or give --format svg and a folder as --out for a file each';
    throw new CardmillError({
      code: 'no-output',
      message: `an SVG holds one card, and there are ${count}`,
      cure,
    });
  }
  if (isFolder)
    await mkdir(out).catch(
      (error) => error.code === 'EEXIST' || Promise.reject(explainFileError(error, out)),
    );
  let at = 0;
  for (const card of cards) {
    const svg = await cardSvg(card, options);
    const name = `${String(++at).padStart(String(count).length, '0')}-${stemOf(card.name)}.svg`;
    if (out) await writeWholeFile(isFolder ? join(out, name) : out, svg);
    else process.stdout.write(svg);
    options.onProgress?.(at);
  }
}

const stemOf = (name: string) => [...slug(name).normalize()].slice(0, MAX_STEM_LENGTH).join('') || 'card';
