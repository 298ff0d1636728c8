import { eastAsianWidth } from 'get-east-asian-width';
import { sum } from '../core/stats.ts';
import { printable } from './output.ts';

type Cell = string | number;

const NUMERIC = /^(?:[-+−±~]?[\d.,]+(?:e[-+]?\d+)?[%×]?|[-–]?)$/;

const ASCII = /^[ -~]*$/;

/** Terminal columns: two for a wide letter, none for a combining mark. */
function stringWidth(text: string): number {
  if (ASCII.test(text)) return text.length;
  return sum(
    Array.from(text.replace(/[\p{M}\p{Cf}]/gu, ''), (letter) => eastAsianWidth(letter.codePointAt(0)!)),
  );
}

/** Lines of a table for the terminal. Columns that hold only numbers are set flush right. */
export function tableLines(header: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  const body = rows.map((row) => row.map((cell) => printable(String(cell))));
  const all = [header.map(printable), ...body];
  const widths = header.map((_, column) =>
    all.reduce((widest, row) => Math.max(widest, stringWidth(row[column] ?? '')), 0),
  );
  const flushRight = header.map((_, column) => body.every((row) => NUMERIC.test(row[column] ?? '')));
  const line = (row: string[]) =>
    widths
      .map((width, column) => {
        const text = row[column] ?? '';
        const padding = ' '.repeat(width - stringWidth(text));
        return flushRight[column] ? padding + text : text + padding;
      })
      .join('  ')
      .trimEnd();
  return [all[0]!, widths.map((width) => '─'.repeat(width)), ...body].map(line);
}
