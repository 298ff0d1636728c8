import type { Size } from './drawing.ts';

export const LEADING = 1.14;
const NARROWEST = 0.8;
const STEP = 0.95;

export interface Fitted {
  lines: string[];
  size: number;
  squeeze: number;
  /** Whether the end had to be left off. */
  cut: boolean;
}

/** The width of a text in ems. */
type Measure = (text: string) => number;

/**
 * Sets text as large as it will go in a box, from `size` down to `least`: on one line, narrowed if need be,
 * or else wrapped. Only at the least size are words broken, and then, as a last resort, the end left off.
 */
export function fitText(text: string, box: Size, size: number, least: number, measure: Measure): Fitted {
  const oneLine = text.includes('\n') ? Number.POSITIVE_INFINITY : measure(text);
  for (let tried = size; ; tried = Math.max(least, tried * STEP)) {
    const room = box.width / tried;
    const mostLines = Math.max(1, Math.floor(box.height / (tried * LEADING)));
    if (oneLine * (mostLines > 1 ? 1 : NARROWEST) <= room) {
      return { lines: [text], size: tried, squeeze: Math.min(1, room / oneLine), cut: false };
    }
    const last = tried <= least;
    if (mostLines === 1 && !last) continue;
    // A word that no line could hold whole, such as a sentence of Japanese, is broken at any size.
    const roomiest = box.width / Math.max(least, size / 2);
    const squeeze = last ? NARROWEST : 1;
    const lines = wrap(text, room / squeeze, last ? 0 : roomiest, measure);
    if (lines && lines.length <= mostLines) return { lines, size: tried, squeeze, cut: false };
    if (!last) continue;
    const kept = lines!.slice(0, mostLines);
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
