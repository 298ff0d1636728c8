/** Reads a PDF back with poppler's tools, which share nothing with the code that wrote it. Lengths are mm. */
import { execFileSync } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { sheetsPdf } from '../pdf.ts';

const MM_IN_POINT = 25.4 / 72;

export const printPdf = (cards, options = {}) => buffer(sheetsPdf(cards, options));

export function poppler(tool, pdf, ...args) {
  const files = tool === 'pdftotext' ? ['-', '-'] : ['-'];
  return execFileSync(tool, [...args.map(String), ...files], { input: pdf, maxBuffer: 2 ** 28 });
}

/** Each page's text, in the order that it was drawn, with single spaces. */
export function pageTexts(pdf) {
  const pages = poppler('pdftotext', pdf, '-raw').toString().split('\f').slice(0, -1);
  return pages.map((page) => page.replace(/\s+/g, ' ').trim());
}

export function wordsOn(pdf, page = 1) {
  const html = poppler('pdftotext', pdf, '-bbox', '-f', page, '-l', page).toString();
  const words = html.matchAll(/<word xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<\/word>/g);
  return Array.from(words, (match) => {
    const [left, top, right, bottom] = match.slice(1, 5).map((points) => points * MM_IN_POINT);
    return { text: match[5], left, top, right, bottom, x: (left + right) / 2, y: (top + bottom) / 2 };
  });
}

/** A page as pixels, `dots` to the millimetre. */
export function rasterOf(pdf, page = 1, dots = 5) {
  const ppm = poppler('pdftoppm', pdf, '-r', dots * 25.4, '-f', page, '-l', page, '-aaVector', 'no');
  const [header, width, height] = /^P6\s(\d+)\s(\d+)\s255\s/.exec(ppm.toString('latin1', 0, 40));
  const pixel = (column, row) => ppm.readUIntBE(header.length + 3 * (row * width + column), 3);
  const colourAt = (x, y) => pixel(Math.floor(x * dots), Math.floor(y * dots));

  /** The box around every pixel of a colour, as left, top, right and bottom. */
  function extentOf(colour) {
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        if (pixel(column, row) !== colour) continue;
        box[0] = Math.min(box[0], column);
        box[1] = Math.min(box[1], row);
        box[2] = Math.max(box[2], column + 1);
        box[3] = Math.max(box[3], row + 1);
      }
    }
    return box.map((edge) => edge / dots);
  }
  return { colourAt, extentOf };
}
