/** The surface that card faces are drawn on. It collects shapes, and fits each text to its box. */

import { quote } from '../tables/text.ts';
import { INK, safeColour } from './colours.ts';
import { type Box, grow, type Placed, type Shape, type Size } from './drawing.ts';
import type { CardImage } from './print-card.ts';
import { MAX_BLEED } from './sheet-options.ts';
import { normaliseText, type Typeface } from './typeface.ts';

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
const MIN_SIZE = 1.15;
/** More than a card can show at the smallest size; it bounds the work that one text can cause. */
const MAX_TEXT_LENGTH = 8000;
/** How far below the middle of a line its baseline lies, in ems. */
const BASELINE = 0.33;
const MAX_STRETCH = 1.04;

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
    this.whole = grow({ x: 0, y: 0, width: this.width, height: this.height }, MAX_BLEED / scale);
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

  /** Draws a picture over the whole face, turned if that fits it better. It is stretched only by a hair. */
  image({ bytes, ...pixels }: CardImage): void {
    const isTurned = pixels.width > pixels.height !== this.width > this.height;
    const room = isTurned ? { width: this.height, height: this.width } : this;
    const scale = Math.min(room.width / pixels.width, room.height / pixels.height);
    const width = Math.min(room.width, pixels.width * scale * MAX_STRETCH);
    const height = Math.min(room.height, pixels.height * scale * MAX_STRETCH);
    const fits = width === room.width && height === room.height;
    const size = fits ? { width, height } : { width: pixels.width * scale, height: pixels.height * scale };
    const shapes: Shape[] = [{ shape: 'image', bytes, x: -size.width / 2, y: -size.height / 2, ...size }];
    this.shapes.push({
      shape: 'placed',
      x: this.width / 2,
      y: this.height / 2,
      turn: isTurned ? -90 : 0,
      scale: 1,
      shapes,
    });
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
    if (cut || written.length > MAX_TEXT_LENGTH) {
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
  leftAndRight(
    [left, right]: readonly [string, string],
    box: Box,
    style: TextStyle,
    rightStyle = style,
  ): void {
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
    return fitText(text, box, style.size, Math.min(style.size, MIN_SIZE), measure);
  }
}

const prepare = (text: string) => normaliseText(text.slice(0, MAX_TEXT_LENGTH));
const weightOf = (style: TextStyle) => (style.bold ? 'bold' : 'regular');

const LEADING = 1.14;
const MIN_SQUEEZE = 0.8;
const STEP = 0.95;

interface Fitted {
  lines: string[];
  size: number;
  squeeze: number;
  /** Whether the end had to be left off. */
  cut: boolean;
}

/** The width of a text in ems. */
type Measure = (text: string) => number;

/**
 * Sets text as large as it will go in a box, from `size` down to `min`: on one line, narrowed if need be,
 * or else wrapped. Only at the smallest size are words broken, and then, as a last resort, the end left off.
 */
export function fitText(text: string, box: Size, size: number, min: number, measure: Measure): Fitted {
  const oneLine = text.includes('\n') ? Number.POSITIVE_INFINITY : measure(text);
  for (let tried = size; ; tried = Math.max(min, tried * STEP)) {
    const room = box.width / tried;
    const maxLines = Math.max(1, Math.floor(box.height / (tried * LEADING)));
    if (oneLine * (maxLines > 1 ? 1 : MIN_SQUEEZE) <= room) {
      return { lines: [text], size: tried, squeeze: Math.min(1, room / oneLine), cut: false };
    }
    const last = tried <= min;
    if (maxLines === 1 && !last) continue;
    // A word that no line could hold whole, such as a sentence of Japanese, is broken at any size.
    const roomiest = box.width / Math.max(min, size / 2);
    const squeeze = last ? MIN_SQUEEZE : 1;
    const lines = wrap(text, room / squeeze, last ? 0 : roomiest, measure);
    if (lines && lines.length <= maxLines) return { lines, size: tried, squeeze, cut: false };
    if (!last) continue;
    const kept = lines!.slice(0, maxLines);
    const end = [...kept.pop()!];
    while (end.length > 0 && measure(`${end.join('')}…`) > room / squeeze) end.pop();
    return { lines: [...kept, `${end.join('')}…`], size: tried, squeeze, cut: true };
  }
}

/** Lines no wider than `room`, or nothing if that would break a word that is within `unbroken`. */
function wrap(text: string, room: number, unbroken: number, measure: Measure): string[] | undefined {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let [line, used] = ['', 0];
    for (const word of paragraph.split(/(?<= |\p{L}-(?=\p{L}))/u)) {
      const width = measure(word.trimEnd());
      if (width > room && width <= unbroken) return undefined;
      for (const part of width > room ? word : [word]) {
        if (line && used + measure(part.trimEnd()) > room) {
          lines.push(line.trimEnd());
          [line, used] = ['', 0];
        }
        line += part;
        used += measure(part);
      }
    }
    lines.push(line.trimEnd());
  }
  return lines;
}
