import { create, type Font } from 'fontkit';
import { CardmillError } from '../core/errors.ts';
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
