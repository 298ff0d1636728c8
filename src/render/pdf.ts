import PDFDocument from 'pdfkit';
import type { Shape, Size, TextShape } from './drawing.ts';
import { planSheet } from './imposition.ts';
import type { PrintCard } from './print-card.ts';
import type { SheetOptions } from './sheet-options.ts';
import { pagesOf } from './sheets.ts';
import { loadFonts, normaliseText, Typeface } from './typeface.ts';

const POINTS_IN_MM = 72 / 25.4;

const MAX_CACHED_WORDS = 500;

type Document = PDFKit.PDFDocument;

/** What PDFKit has no options for. */
interface PdfKitInternals {
  _root: { data: { ViewerPreferences: { data: object } } };
  openImage(bytes: ArrayBuffer): Size & { orientation?: number };
  _fontFamilies: Record<string, { layoutCache: object }>;
}

/** Sheets of cards as a vector PDF. Cards are taken, and bytes given, a sheet at a time, at the reader's pace. */
export async function* sheetsPdf(
  cards: Iterable<PrintCard>,
  options: SheetOptions = {},
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const plan = planSheet(options);
  const typeface = new Typeface(await loadFonts(options.font), options.onWarning);
  const pdf = startDocument(options);
  const chunks: Uint8Array[] = [];
  pdf.on('data', (chunk: Uint8Array) => chunks.push(chunk));
  const ended = new Promise((resolve) => pdf.on('end', resolve));

  for (const { shapes, bookmark } of pagesOf(cards, plan, typeface, options)) {
    pdf.addPage({ size: [plan.paper.width * POINTS_IN_MM, plan.paper.height * POINTS_IN_MM], margin: 0 });
    if (bookmark) pdf.outline.addItem(normaliseText(bookmark));
    pdf.scale(POINTS_IN_MM);
    paint(pdf, shapes);
    trimLayoutCaches(pdf);
    // A turn of the event loop lets the last page's bytes arrive, and a worker hear that it should stop.
    await new Promise((resolve) => setTimeout(resolve));
    if (chunks.length > 0) yield join(chunks.splice(0));
  }
  pdf.end();
  await ended;
  yield join(chunks);
}

function startDocument({ title = 'Cards', duplex }: SheetOptions): Document {
  const pdf = new PDFDocument({
    autoFirstPage: false,
    pdfVersion: '1.7',
    displayTitle: true,
    info: { Title: normaliseText(title), Creator: 'cardmill' },
    // No Helvetica, which is never embedded and which a browser would have to fetch.
    font: '',
  });
  // These ask the print dialogue for true size and the right edge.
  Object.assign((pdf as unknown as PdfKitInternals)._root.data.ViewerPreferences.data, {
    PrintScaling: 'None',
    Duplex: duplex ? `DuplexFlip${duplex === 'long-edge' ? 'Long' : 'Short'}Edge` : 'Simplex',
  });
  return pdf;
}

/** PDFKit keeps the shape of every word, which is quick, but would grow with every name and number. */
function trimLayoutCaches(pdf: Document): void {
  for (const font of Object.values((pdf as unknown as PdfKitInternals)._fontFamilies)) {
    if (Object.keys(font.layoutCache).length > MAX_CACHED_WORDS) font.layoutCache = Object.create(null);
  }
}

function paint(pdf: Document, shapes: readonly Shape[]): void {
  let colour: string | undefined;
  for (const shape of shapes) {
    if (shape.shape === 'placed') {
      const { x, y, turn, scale, clip } = shape;
      pdf.save().translate(x, y).rotate(turn).scale(scale);
      if (clip) pdf.rect(clip.x, clip.y, clip.width, clip.height).clip();
      paint(pdf, shape.shapes);
      pdf.restore();
      continue;
    }
    if (shape.shape === 'image') {
      pdf.image(openImage(pdf, shape.bytes), shape.x, shape.y, { width: shape.width, height: shape.height });
      continue;
    }
    if (shape.colour !== colour) pdf.fillColor(shape.colour);
    colour = shape.colour;
    if (shape.shape === 'text') write(pdf, shape);
    else if (shape.shape === 'path') {
      pdf.save().translate(shape.x, shape.y).scale(shape.scale).path(shape.path).fill().restore();
    } else {
      const { x, y, width, height, radius } = shape;
      (radius > 0 ? pdf.roundedRect(x, y, width, height, radius) : pdf.rect(x, y, width, height)).fill();
    }
  }
}

const openImages = new WeakMap<Document, WeakMap<Uint8Array, Buffer>>();

/** A picture is opened once for a document, so that all its copies share its bytes. PDFKit draws it as it would a buffer. */
function openImage(pdf: Document, bytes: Uint8Array): Buffer {
  const opened = openImages.get(pdf) ?? new WeakMap<Uint8Array, Buffer>();
  openImages.set(pdf, opened);
  if (!opened.has(bytes))
    opened.set(
      bytes,
      (pdf as unknown as PdfKitInternals).openImage(Uint8Array.from(bytes).buffer) as unknown as Buffer,
    );
  return opened.get(bytes)!;
}

/** The size of a PNG or JPEG picture as it is shown; undefined for any other bytes. */
export function imageSize(bytes: Uint8Array): Size | undefined {
  try {
    const {
      width,
      height,
      orientation = 1,
    } = (startDocument({}) as unknown as PdfKitInternals).openImage(Uint8Array.from(bytes).buffer);
    // A camera notes in the file that it was held on its side.
    return orientation > 4 ? { width: height, height: width } : { width, height };
  } catch {
    return undefined;
  }
}

function write(pdf: Document, { x, y, size, squeeze, runs }: TextShape): void {
  const style = {
    lineBreak: false,
    baseline: 'alphabetic',
    horizontalScaling: +(squeeze * 100).toFixed(2),
  } as const;
  for (const { font, text, width } of runs) {
    // PDFKit takes a font that fontkit has opened, though its types don't say so.
    pdf.font(font as unknown as Uint8Array, size).text(text, x, y, style);
    x += width * size * squeeze;
  }
}

function join(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    joined.set(chunk, at);
    at += chunk.length;
  }
  return joined;
}
