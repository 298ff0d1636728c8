import { toBase64 } from '@exodus/bytes/base64.js';
import type { Font, Glyph } from 'fontkit';
import type { Box, Shape, TextShape } from './drawing.ts';
import { cutoutsOf } from './faces/cutouts.ts';
import type { PrintCard } from './print-card.ts';
import { bleedOf, type CardOptions, cardSizeOf } from './sheet-options.ts';
import { loadFonts, normaliseText, shapeWords, Typeface } from './typeface.ts';

/**
 * One card at true size; two sides that don't share a face stand side by side. The letters are outlines, so it
 * looks the same in any program with no font installed, and an unpainted copy of the text can be searched.
 */
export async function cardSvg(card: PrintCard, options: CardOptions = {}): Promise<string> {
  const [size, bleed] = [cardSizeOf(options.size), bleedOf(options.bleed)];
  const typeface = new Typeface(await loadFonts(options.font), options.onWarning);
  const pitch = size.width + 2 * bleed;
  const faces = cutoutsOf(card, { typeface, size, duplex: false }).map(({ front }, at) =>
    front().place(bleed + at * pitch, bleed, 0, bleed),
  );
  const definitions = new Map<string, string>();
  const body = faces.map((face) => element(face, definitions));
  const [width, height] = [short(faces.length * pitch), short(size.height + 2 * bleed)];
  const credit = card.design === 'playtest' && card.art?.credit;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}mm" height="${height}mm" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${escapeXml(card.name)}</title>${credit ? `<desc>${escapeXml(credit)}</desc>` : ''}`,
    `<defs>${[...definitions.values()].join('\n')}</defs>`,
    ...body,
    '</svg>\n',
  ].join('\n');
}

const short = (value: number, digits = 3) => Number(value.toFixed(digits));
const escapeXml = (text: string) =>
  normaliseText(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const sides = ({ x, y, width, height }: Box) =>
  `x="${short(x)}" y="${short(y)}" width="${short(width)}" height="${short(height)}"`;

/** Ids follow from what they name, so that several cards can stand in one page. */
function element(shape: Shape, definitions: Map<string, string>): string {
  if (shape.shape === 'text') return textElement(shape, definitions);
  if (shape.shape === 'box') {
    return `<rect ${sides(shape)}${shape.radius ? ` rx="${short(shape.radius)}"` : ''} fill="${shape.colour}"/>`;
  }
  if (shape.shape === 'image') {
    const type = shape.bytes[0] === 0xff ? 'jpeg' : 'png';
    return `<image ${sides(shape)} preserveAspectRatio="none" href="data:image/${type};base64,${toBase64(shape.bytes)}"/>`;
  }
  const move = `translate(${short(shape.x)} ${short(shape.y)}) scale(${short(shape.scale, 6)})`;
  if (shape.shape === 'path')
    return `<path transform="${move}" fill="${shape.colour}" d="${escapeXml(shape.path)}"/>`;
  let clipping = '';
  if (shape.clip) {
    const id = `clip${sides(shape.clip).replace(/[^\d-]+/g, '_')}`;
    definitions.set(id, `<clipPath id="${id}"><rect ${sides(shape.clip)}/></clipPath>`);
    clipping = ` clip-path="url(#${id})"`;
  }
  const inner = shape.shapes.map((each) => element(each, definitions)).join('\n');
  return `<g transform="${move} rotate(${shape.turn})"${clipping}>\n${inner}\n</g>`;
}

function textElement(
  { x, y, size, squeeze, colour, text, runs }: TextShape,
  definitions: Map<string, string>,
): string {
  let left = x;
  const outlines = runs.map(({ font, text: part, width }) => {
    const scale = size / font.unitsPerEm;
    const matrix = [short(scale * squeeze, 7), 0, 0, short(-scale, 7), short(left), short(y)].join(' ');
    left += width * size * squeeze;
    return `<g fill="${colour}" transform="matrix(${matrix})">${glyphsOf(font, part, definitions)}</g>`;
  });
  const place = `x="${short(x)}" y="${short(y)}" font-size="${short(size)}" textLength="${short(left - x)}"`;
  return `${outlines.join('')}<text ${place} lengthAdjust="spacingAndGlyphs" fill-opacity="0">${escapeXml(text)}</text>`;
}

function glyphsOf(font: Font, text: string, definitions: Map<string, string>): string {
  const prefix = (font.postscriptName ?? 'font').replace(/[^A-Za-z\d]/g, '').replace('RobotoCondensed', '');
  const define = ({ id: number, path }: Glyph) => {
    const id = `${prefix}-${number}`;
    if (!definitions.has(id)) definitions.set(id, `<path id="${id}" d="${path.toSVG()}"/>`);
    return id;
  };
  let [pen, uses] = [0, ''];
  for (const { glyphs, advance } of shapeWords(font, text)) {
    for (const { glyph, x, y } of glyphs) {
      if (glyph.path.commands.length === 0) continue;
      uses += `<use href="#${define(glyph)}" x="${pen + x}"${y ? ` y="${y}"` : ''}/>`;
    }
    pen += advance;
  }
  return uses;
}
