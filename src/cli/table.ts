import stringWidth from 'fast-string-width';
import { printable } from './output.ts';

type Cell = string | number;

const NUMERIC = /^(?:[-+−±~]?[\d.,]+(?:e[-+]?\d+)?[%×]?|[-–]?)$/;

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
