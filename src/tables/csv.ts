/** Reads and writes CSV and its kin: tables whose cells are separated by commas, tabs, semicolons or pipes. */
import Papa from 'papaparse';
import { CardmillError } from '../core/errors.ts';
import type { HeaderTest, Row } from './header.ts';
import { checkLimit, LIMITS } from './limits.ts';
import { countLineBreaks, countOf } from './text.ts';

const SEPARATORS = [',', '\t', ';', '|'];
const NO_SEPARATOR = '\0';
const LINES_SAMPLED = 80;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

/** The rows of CSV or its kin, cells trimmed and blank rows left out, whichever separator it uses. */
export function splitDelimited(text: string, file: string | undefined, isHeader?: HeaderTest): Row[] {
  const stated = SEPARATOR_LINE.exec(text);
  if (stated) return splitRows(text.slice(stated[0].length - 1), stated[1]!, file);
  return splitRows(text, findSeparator(text, isHeader), file);
}

/** The separator that gives the most rows of one width; of those that give a known header, if any does. */
function findSeparator(text: string, isHeader: HeaderTest | undefined): string {
  const start = text
    .slice(0, 1 << 16)
    .trimStart()
    .split('\n', LINES_SAMPLED)
    .join('\n');
  const trials = SEPARATORS.filter((separator) => start.includes(separator))
    .map((separator) => {
      const rows = splitRows(start, separator, undefined, true).filter(({ cells }) => cells.length > 1);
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
  const first = start.split('\n', 1)[0]!.trim();
  const isOneColumn = !SEPARATORS.some((separator) => first.includes(separator)) && isHeader?.([first]);
  return isOneColumn ? NO_SEPARATOR : (trials[0]?.separator ?? ',');
}

/** In a `sample`, a quote that the cut left open is overlooked. */
function splitRows(text: string, separator: string, file: string | undefined, sample = false): Row[] {
  // The library splits the whole text before a limit could be checked.
  const breaks = countLineBreaks(text);
  checkLimit('lines', breaks, file);
  if (text.length > LIMITS.cells) checkLimit('cells', countOf(separator, text), file);
  const { data, errors } = parseCsv(text, separator);
  const hasInnerBreaks = data.length !== breaks + 1;
  const rows: Row[] = [];
  let line = 1;
  for (const cells of data.slice(0, errors[0]?.row)) {
    const row = { line, cells };
    line += hasInnerBreaks ? 1 + countLineBreaks(cells.join('')) : 1;
    if (!tidyCells(cells)) continue;
    rows.push(row);
    if (!sample && cells.length > LIMITS.columns) checkLimit('columns', cells.length, file, row.line);
  }
  checkLimit('rows', rows.length - 1, file);
  if (sample || errors.length === 0) return rows;
  const message = 'a quote opens a cell here and is not closed at the end of one';
  const cure = 'Close it, and double any quote inside the cell';
  throw new CardmillError({ code: 'bad-csv', file, line, message, cure });
}

function parseCsv(text: string, delimiter: string): Papa.ParseResult<string[]> {
  const parse = (csv: string) => Papa.parse<string[]>(csv, { delimiter, newline: '\n' });
  const edge = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const isPadded = text.includes('"') && new RegExp(`[${edge}][ \\xa0]+"`).test(`\n${text}`);
  const result = isPadded ? undefined : parse(text);
  return result?.errors.length === 0 ? result : parse(withStrictQuotes(text, edge));
}

/** People pad quoted cells with spaces, and type names such as `"Chopper" Droid`. The library takes neither. */
function withStrictQuotes(text: string, edge: string): string {
  const endsCell = new RegExp(`[${edge}]`);
  const quotedCell = new RegExp(`(?<![^${edge}])[^\\S${edge}]*("[^"]*(?:""[^"]*)*")([^${edge}]*)`, 'g');
  return text.replace(quotedCell, (cell, quoted: string, rest: string) => {
    if (rest.trim() === '') return quoted;
    // A quote that swallowed other cells is a mistake, and is left for the library to report.
    return endsCell.test(quoted) ? quoted + rest : `"${cell.replaceAll('"', '""')}"`;
  });
}

/** Trims and unescapes in place, and says whether anything is left. */
function tidyCells(cells: string[]): boolean {
  let filled = 0;
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column]!.trim();
    cells[column] = cell && unescapeCell(cell);
    if (cell) filled = column + 1;
  }
  // A spreadsheet may pad every row with empty cells up to its last column.
  if (cells.length > LIMITS.columns) cells.length = filled;
  return filled > 0;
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
function unescapeCell(cell: string): string {
  if (cell[0] === "'") return FORMULA.test(cell) || /^'\d+$/.test(cell) ? cell.slice(1) : cell;
  return cell[0] === '=' && /^="[^"]*"$/.test(cell) ? cell.slice(2, -1) : cell;
}
