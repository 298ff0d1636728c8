import { CardmillError } from '../core/errors.ts';
import type { HeaderTest, Row } from './header.ts';
import { checkLimit, LIMITS } from './limits.ts';
import { countLineBreaks } from './text.ts';

const SEPARATORS = [',', '\t', ';', '|'];
const NO_SEPARATOR = '\0';
const ROWS_SAMPLED = 60;
/** A spreadsheet may pad every row with empty cells up to its last column. */
const SPREADSHEET_COLUMNS = 16_384;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

/** The rows of CSV or its kin, cells trimmed and blank rows left out, whichever separator it uses. */
export function splitDelimited(text: string, file: string | undefined, isHeader?: HeaderTest): Row[] {
  const stated = SEPARATOR_LINE.exec(text);
  if (stated) return splitRows(text.slice(stated[0].length - 1), stated[1]!, file);
  return splitRows(text, findSeparator(text, isHeader), file);
}

/** The separator that gives the most rows of one width; of those that give a known header, if any does. */
function findSeparator(text: string, isHeader: HeaderTest | undefined): string {
  const start = text.slice(0, 1 << 16);
  const trials = SEPARATORS.filter((separator) => start.includes(separator))
    .map((separator) => {
      const rows = splitRows(start, separator, undefined, ROWS_SAMPLED).filter(
        ({ cells }) => cells.length > 1,
      );
      const widths = new Map<number, number>();
      for (const { cells } of rows) widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
      const score = Math.max(
        0,
        ...[...widths].map(([width, count]) => count * Math.min(width, 4) + width / 1000),
      );
      return { separator, rows, score };
    })
    .sort((a, b) => b.score - a.score);
  const known = isHeader && trials.find(({ rows }) => rows.some(({ cells }) => isHeader(cells)));
  if (known) return known.separator;
  // A list of one column may have commas in its names.
  const first = start.trimStart().split('\n', 1)[0]!.trim();
  const isOneColumn = !SEPARATORS.some((separator) => first.includes(separator)) && isHeader?.([first]);
  return isOneColumn ? NO_SEPARATOR : (trials[0]?.separator ?? ',');
}

/** With `sample`, it stops after that many rows and overlooks a quote left open by the cut. */
function splitRows(text: string, separator: string, file: string | undefined, sample = Infinity): Row[] {
  const rows: Row[] = [];
  // Most lines need no tidying, and one test of the line costs less than one of each cell.
  const edge = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const untidy = new RegExp(`"|(?:^|${edge})[\\s'=]|\\s(?:$|${edge})`);
  let [at, line, cellCount] = [0, 1, 0];
  while (at < text.length && rows.length < sample) {
    const lineEnd = text.indexOf('\n', at);
    let end = lineEnd < 0 ? text.length : lineEnd;
    const plain = text.slice(at, end);
    let cells: string[] | undefined;
    let breaks = 1;
    if (plain.includes('"')) {
      [cells, end] = splitQuoted(text, at, separator);
      if (!cells && sample < Infinity) break;
      if (!cells) {
        const message = 'a quote opens a cell here and is not closed at the end of one';
        const cure = 'Close it, and double any quote inside the cell';
        throw new CardmillError({
          code: 'bad-csv',
          file,
          line: line + countLineBreaks(text.slice(at, end)),
          message,
          cure,
        });
      }
      if (end > at + plain.length) breaks += countLineBreaks(text.slice(at, end));
    } else cells = plain.split(separator, SPREADSHEET_COLUMNS + 1);
    if ((cells[0] && cells.length <= LIMITS.columns && !untidy.test(plain)) || tidyCells(cells)) {
      rows.push({ line, cells });
      cellCount += cells.length;
      if (sample === Infinity) {
        checkLimit('columns', cells.length, file, line);
        checkLimit('cells', cellCount, file);
        checkLimit('rows', rows.length - 1, file);
      }
    }
    line += breaks;
    at = end + 1;
  }
  return rows;
}

/** Tidies in place, and says whether anything is left. */
function tidyCells(cells: string[]): boolean {
  let filled = 0;
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column]!.trim();
    cells[column] = cell[0] === "'" || cell[0] === '=' ? unescapeCell(cell) : cell;
    if (cell) filled = column + 1;
  }
  if (cells.length > SPREADSHEET_COLUMNS) return true;
  if (cells.length > LIMITS.columns) cells.length = filled;
  return filled > 0;
}

/** The row that starts at `at` and where it ends; or no row, and where a quote was left open. */
function splitQuoted(
  text: string,
  start: number,
  separator: string,
): [cells: string[] | undefined, end: number] {
  const cells: string[] = [];
  const endsCell = (at: number) => at >= text.length || text[at] === separator || text[at] === '\n';
  const skipPadding = (from: number) => {
    let at = from;
    while (!endsCell(at) && text[at]!.trim() === '') at++;
    return at;
  };
  for (let at = start; ; at++) {
    const first = skipPadding(at);
    let cell: string | undefined;
    if (text[first] === '"') {
      let close = text.indexOf('"', first + 1);
      while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
      if (close < 0) return [undefined, first];
      const inner = text.slice(first + 1, close);
      if (endsCell(skipPadding(close + 1)))
        [cell, at] = [inner.replaceAll('""', '"'), skipPadding(close + 1)];
      // `"Chopper" Droid` is a name with quotes in it, but a quote that swallowed other cells is a fault.
      else if (inner.includes('\n') || inner.includes(separator)) return [undefined, first];
    }
    if (cell === undefined) {
      for (at = first; !endsCell(at); ) at++;
      cell = text.slice(first, at);
    }
    cells.push(cell);
    if (text[at] !== separator || cells.length > SPREADSHEET_COLUMNS) return [cells, at];
  }
}

/** A spreadsheet would run such a cell as a formula. Text that already looks escaped is escaped again. */
const FORMULA = /^'*[=+\-@\t\r]/;
const NUMBER = /^-\d+(?:\.\d+)?(?:e[-+]?\d+)?$/;

/** One line of CSV, without its line break. Text stays text in a spreadsheet, and `readTable` gives it back. */
export function csvLine(cells: readonly (string | number)[]): string {
  return cells.map((cell) => (typeof cell === 'number' ? cell : csvCell(cell))).join(',');
}

function csvCell(text: string): string {
  const safe = FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
  // A spreadsheet set to another separator would otherwise start a new cell, and perhaps a formula, inside this one.
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** Undoes the escape of `csvLine`, and the `="059"` and `'059` by which spreadsheets keep leading zeros. */
export function unescapeCell(cell: string): string {
  if (cell[0] === "'") return FORMULA.test(cell) || /^'\d+$/.test(cell) ? cell.slice(1) : cell;
  return cell[0] === '=' && /^="[^"]*"$/.test(cell) ? cell.slice(2, -1) : cell;
}
