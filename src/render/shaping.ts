import type { Font, Glyph } from 'fontkit';

/** In the font's own units, from the start of the word. */
interface ShapedWord {
  advance: number;
  glyphs: { glyph: Glyph; x: number; y: number }[];
}

const MOST_WORDS_KEPT = 2000;

/** Shaping is the costliest part of drawing a card, and cards share most of their words. */
const shaped = new WeakMap<Font, Map<string, ShapedWord>>();

/** PDFKit shapes a word at a time, each with the space after it, so measuring and SVG do too. */
export function shapeWords(font: Font, text: string): ShapedWord[] {
  if (!shaped.has(font)) shaped.set(font, new Map());
  const known = shaped.get(font)!;
  return text.split(/(?<= )/).map((word) => {
    if (!known.has(word)) {
      if (known.size >= MOST_WORDS_KEPT) known.clear();
      known.set(word, shape(font, word));
    }
    return known.get(word)!;
  });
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
