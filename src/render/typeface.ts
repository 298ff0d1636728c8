/**
 * Fonts and the measuring of text. `loadFonts` opens the built-in font and any that the user gave, and a
 * `Typeface` over them measures lines for one print job and warns of characters that no font has.
 */

import { create, type Font, type Glyph } from 'fontkit';
import { LRUCache } from 'lru-cache';
import { CardmillError, type Problem } from '../core/errors.ts';
import { quote } from '../tables/text.ts';
import type { Run } from './drawing.ts';
import type { FontFiles } from './sheet-options.ts';

/** For each weight, the fonts to look in for a character, in order. The built-in one is last. */
export interface Fonts {
  regular: readonly Font[];
  bold: readonly Font[];
}

let builtIn: Promise<{ regular: Font; bold: Font }> | undefined;

export async function loadFonts(own?: FontFiles): Promise<Fonts> {
  builtIn ??= import('./built-in-font.ts').then(({ builtInFont }) => ({
    regular: openFont(builtInFont.regular),
    bold: openFont(builtInFont.bold),
  }));
  const { regular, bold } = await builtIn;
  if (!own) return { regular: [regular], bold: [bold] };
  const ownRegular = openFont(own.regular);
  return { regular: [ownRegular, regular], bold: [own.bold ? openFont(own.bold) : ownRegular, bold] };
}

/** The first font of a TrueType or OpenType file. */
export function openFont(bytes: Uint8Array, file?: string): Font {
  const refuse = (message: string) =>
    new CardmillError({ code: 'bad-font', file, message, cure: 'Give a .ttf, .otf or .ttc file' });
  let font: Font;
  try {
    const opened = create(bytes);
    font = 'fonts' in opened ? opened.fonts[0]! : opened;
    // Tables are read when first needed, so a file that is cut short would fail in mid-sheet.
    const subset = font.createSubset();
    for (const { id } of [...font.layout('Aa 1').glyphs, font.getGlyph(font.numGlyphs - 1)]) {
      subset.includeGlyph(id);
    }
    subset.encode();
  } catch {
    throw refuse('this is not a font that can be read');
  }
  if (font.type === 'WOFF2') throw refuse('the text of a WOFF2 font would be invisible in a PDF');
  return font;
}

/** In the font's own units, from the start of the word. */
interface ShapedWord {
  advance: number;
  glyphs: { glyph: Glyph; x: number; y: number }[];
}

const MAX_CACHED_WORDS = 2000;

/** Shaping is the costliest part of drawing a card, and cards share most of their words. */
const shaped = new WeakMap<Font, LRUCache<string, ShapedWord>>();

/** PDFKit shapes a word at a time, each with the space after it, so measuring and SVG do too. */
export function shapeWords(font: Font, text: string): ShapedWord[] {
  if (!shaped.has(font)) {
    shaped.set(font, new LRUCache({ max: MAX_CACHED_WORDS, memoMethod: (word) => shape(font, word) }));
  }
  const cache = shaped.get(font)!;
  return text.split(/(?<= )/).map((word) => cache.memo(word));
}

function shape(font: Font, word: string): ShapedWord {
  const { glyphs, positions } = font.layout(word);
  const result: ShapedWord = { advance: 0, glyphs: [] };
  for (const [at, { xAdvance, xOffset, yOffset }] of positions.entries()) {
    result.glyphs.push({ glyph: glyphs[at]!, x: result.advance + xOffset, y: yOffset });
    result.advance += xAdvance;
  }
  return result;
}

const REPLACEMENT = '\ufffd';
const ALREADY_NORMAL = /^[!-~–·]+(?: [!-~–·]+)*$/;
const MAX_WARNINGS = 20;
const MAX_CACHED_LINES = 2000;

/** Text as it is drawn: accents composed, and nothing invisible left but single spaces and line breaks. */
export function normaliseText(text: string): string {
  if (ALREADY_NORMAL.test(text)) return text;
  return text
    .normalize('NFC')
    .replace(/[\p{Cf}\p{Variation_Selector}\p{Noncharacter_Code_Point}]/gu, '')
    .replace(/\p{Cs}/gu, REPLACEMENT)
    .replace(/[\s\p{Cc}]+/gu, (gap) => (/[\n\r]/.test(gap) ? '\n' : ' '))
    .trim();
}

/** Measures text for one job, and reports what could not be printed as it was written. */
export class Typeface {
  private readonly fonts: Fonts;
  private readonly onWarning: ((warning: Problem) => void) | undefined;
  private readonly warned = new Map<string, Set<string>>();
  private readonly measured: Record<keyof Fonts, LRUCache<string, Run[]>>;

  constructor(fonts: Fonts, onWarning?: (warning: Problem) => void) {
    this.fonts = fonts;
    this.onWarning = onWarning;
    const cacheFor = (weight: keyof Fonts) =>
      new LRUCache<string, Run[]>({
        max: MAX_CACHED_LINES,
        memoMethod: (text) => splitByFont(text, fonts[weight]),
      });
    this.measured = { regular: cacheFor('regular'), bold: cacheFor('bold') };
  }

  runs(text: string, weight: keyof Fonts): readonly Run[] {
    return this.measured[weight].memo(text);
  }

  /** In ems. */
  width(text: string, weight: keyof Fonts): number {
    return this.runs(text, weight).reduce((total, run) => total + run.width, 0);
  }

  checkGlyphs(text: string, weight: keyof Fonts, cardName: string): void {
    if (/^[ -~\n]*$/.test(text)) return;
    const lacking = [...new Set(text)].filter(
      (each) => each !== '\n' && !findGlyph(each, this.fonts[weight]),
    );
    if (lacking.length === 0) return;
    this.warn(lacking.join(''), {
      code: 'missing-glyph',
      message: `${quote(cardName)}: the font has no ${quote(lacking.join(' '))}, so ${REPLACEMENT} is printed instead`,
      cure: 'Print with a font that has these characters',
    });
  }

  /** Warns once of each subject, and of only so many subjects of a kind. */
  warn(subject: string, warning: Problem): void {
    const subjects = this.warned.get(warning.code) ?? new Set();
    this.warned.set(warning.code, subjects);
    if (subjects.has(subject) || subjects.size > MAX_WARNINGS) return;
    subjects.add(subject);
    const rest = { code: warning.code, message: `more cards have the same fault (${warning.code})` };
    this.onWarning?.(subjects.size > MAX_WARNINGS ? rest : warning);
  }
}

/** The font that has a character, or has its plain spelling: `1⁄3` for `⅓`. */
function findGlyph(character: string, fonts: readonly Font[]): [Font, string] | undefined {
  for (const text of [character, character.normalize('NFKC')]) {
    const font = fonts.find((each) =>
      [...text].every((part) => each.hasGlyphForCodePoint(part.codePointAt(0)!)),
    );
    if (font) return [font, text];
  }
  return undefined;
}

function splitByFont(text: string, fonts: readonly Font[]): Run[] {
  const runs: Run[] = [];
  for (const character of text) {
    const [font, spelt] = findGlyph(character, fonts) ?? [fonts.at(-1)!, REPLACEMENT];
    const last = runs.at(-1);
    if (last?.font === font) last.text += spelt;
    else runs.push({ font, text: spelt, width: 0 });
  }
  for (const run of runs) {
    for (const { advance } of shapeWords(run.font, run.text)) run.width += advance / run.font.unitsPerEm;
  }
  return runs;
}
