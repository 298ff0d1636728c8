import { quote } from '../tables/text.ts';
import { INK, safeColour } from './colours.ts';
import { type Box, grow, type Placed, type Shape, type Size } from './drawing.ts';
import { fitText, LEADING } from './fit-text.ts';
import { MOST_BLEED } from './sheet-options.ts';
import { type Typeface, tidy } from './typeface.ts';

export interface TextStyle {
  /** The size to start from: text that doesn't fit is set smaller. */
  size: number;
  bold?: boolean;
  colour?: string;
  align?: 'left' | 'centre' | 'right';
  /** At the top of the box, not in its middle. */
  top?: boolean;
}

/** About 3.3 points on a poker card. */
const LEAST_SIZE = 1.15;
/** More than a card can show at the least size; it bounds the work that one text can cause. */
const LONGEST_TEXT = 8000;
/** How far below the middle of a line its baseline lies, in ems. */
const BASELINE = 0.33;

/** Collects the shapes of one face or page. Designs draw in units of `scale` millimetres, so they suit any size. */
export class Canvas {
  readonly width: number;
  readonly height: number;
  /** The face with all the bleed that it could be given. */
  readonly whole: Box;
  private readonly shapes: Shape[] = [];
  private readonly typeface: Typeface;
  private readonly scale: number;
  private readonly name: string;

  /** `name` is for warnings. */
  constructor(typeface: Typeface, name: string, size: Size, scale = 1) {
    this.typeface = typeface;
    this.name = name;
    this.scale = scale;
    this.width = size.width / scale;
    this.height = size.height / scale;
    this.whole = grow({ x: 0, y: 0, width: this.width, height: this.height }, MOST_BLEED / scale);
  }

  box(box: Box, colour: string, radius = 0): void {
    const { x, y, width, height } = box;
    this.shapes.push({ shape: 'box', x, y, width, height, colour: safeColour(colour), radius });
  }

  /** Draws a square picture as large as the box allows, in its middle. */
  picture({ path, size }: { path: string; size: number }, box: Box, colour: string): void {
    const side = Math.min(box.width, box.height);
    const [x, y] = [box.x + (box.width - side) / 2, box.y + (box.height - side) / 2];
    this.shapes.push({ shape: 'path', path, x, y, scale: side / size, colour: safeColour(colour) });
  }

  /** The width of a text on one line. */
  measure(text: string, style: TextStyle): number {
    return this.typeface.width(prepare(text), weightOf(style)) * style.size;
  }

  /** The height that a text would take in a box. */
  heightOf(text: string, box: Size, style: TextStyle): number {
    if (!prepare(text)) return 0;
    const { lines, size } = this.fit(prepare(text), box, style);
    return lines.length * size * LEADING;
  }

  text(written: string, box: Box, style: TextStyle): void {
    const text = prepare(written);
    if (!text) return;
    const weight = weightOf(style);
    const { lines, size, squeeze, cut } = this.fit(text, box, style);
    this.typeface.checkGlyphs(text, weight, this.name);
    if (cut || written.length > LONGEST_TEXT) {
      const message = `${quote(this.name)}: ${quote(text)} is too long even in the smallest type, so its end is left off`;
      this.typeface.warn(text, { code: 'text-cut', message, cure: 'Shorten it' });
    }
    const step = size * LEADING;
    const top = box.y + (style.top ? 0 : (box.height - lines.length * step) / 2);
    const colour = safeColour(style.colour ?? INK);
    for (const [at, line] of lines.entries()) {
      const width = this.typeface.width(line, weight) * size;
      // Kerning across the parts of a broken word can leave a line a hair wider than its parts.
      const narrowed = Math.min(squeeze, box.width / width);
      const spare = box.width - width * narrowed;
      const x = box.x + { left: 0, centre: spare / 2, right: spare }[style.align ?? 'left'];
      const y = top + (at + 0.5) * step + BASELINE * size;
      const runs = this.typeface.runs(line, weight);
      this.shapes.push({ shape: 'text', text: line, runs, x, y, size, squeeze: narrowed, colour });
    }
  }

  /** Two texts on one line, flush left and flush right, sharing its width by need. */
  ends([left, right]: readonly [string, string], box: Box, style: TextStyle, rightStyle = style): void {
    const [leftNeed, rightNeed] = [this.measure(left, style), this.measure(right, rightStyle)];
    const room = box.width - (leftNeed && rightNeed ? style.size / 2 : 0);
    const share = (room * rightNeed) / (leftNeed + rightNeed || 1);
    const width = Math.max(share, Math.min(rightNeed, room / 3));
    this.text(left, { ...box, width: room - width }, style);
    this.text(right, { ...box, x: box.x + box.width - width, width }, { ...rightStyle, align: 'right' });
  }

  /** What was drawn, with the face's top left corner at this place, in millimetres, cut off at the bleed. */
  place(x: number, y: number, turn = 0, bleed?: number): Placed {
    const trim = { x: 0, y: 0, width: this.width, height: this.height };
    const clip = bleed === undefined ? undefined : grow(trim, bleed / this.scale);
    return { shape: 'placed', x, y, turn, scale: this.scale, clip, shapes: this.shapes };
  }

  private fit(text: string, box: Size, style: TextStyle) {
    const measure = (part: string) => this.typeface.width(part, weightOf(style));
    return fitText(text, box, style.size, Math.min(style.size, LEAST_SIZE), measure);
  }
}

const prepare = (text: string) => tidy(text.slice(0, LONGEST_TEXT));
const weightOf = (style: TextStyle) => (style.bold ? 'bold' : 'regular');
