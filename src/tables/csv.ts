/** Reads and writes CSV and its kin: tables whose cells are separated by commas, tabs, semicolons or pipes. */
import Papa from 'papaparse';
import { CardmillError } from '../core/errors.ts';
import type { HeaderTest, Row } from './header.ts';
import { checkLimit, LIMITS } from './limits.ts';
import { countLineBreaks, countOf } from './text.ts';

const SEPARATORS = [',', '\t', ';', '|'];
const NO_SEPARATOR = '\0';
const ROWS_SAMPLED = 60;
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;

/** The rows of CSV or its kin, cells trimmed and blank rows left out, whichever separator it uses. */
export function splitDelimited(text: string, file: string | undefined, isHeader?: HeaderTest): Row[] {
  checkLimit('lines', countLineBreaks(text), file);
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
  // The library splits a whole line before a limit could be checked.
  if (text.length > LIMITS.cells) checkLimit('cells', countOf(separator, text), file);
  const hasQuotes = text.includes('"');
  const rows: Row[] = [];
  let [line, cellCount] = [1, 0];
  Papa.parse<string[]>(hasQuotes ? withStrictQuotes(text, separator) : text, {
    delimiter: separator,
    newline: '\n',
    step({ data: cells, errors }, parser) {
      if (sample < Infinity && (errors.length > 0 || rows.length === sample)) return parser.abort();
      if (errors.length > 0) {
        const message = 'a quote opens a cell here and is not closed at the end of one';
        const cure = 'Close it, and double any quote inside the cell';
        throw new CardmillError({ code: 'bad-csv', file, line, message, cure });
      }
      const row = { line, cells };
      line++;
      if (hasQuotes) for (const cell of cells) line += countLineBreaks(cell);
      if (!tidyCells(cells)) return;
      rows.push(row);
      cellCount += cells.length;
      if (sample < Infinity) return;
      checkLimit('columns', cells.length, file, row.line);
      checkLimit('cells', cellCount, file);
      checkLimit('rows', rows.length - 1, file);
    },
  });
  return rows;
}

/** People pad quoted cells with spaces, and type names such as `"Chopper" Droid`. The library takes neither. */
function withStrictQuotes(text: string, separator: string): string {
  const edge = `\\u${separator.charCodeAt(0).toString(16).padStart(4, '0')}\\n`;
  const quotedCell = new RegExp(`(?<![^${edge}])[^\\S${edge}]*("[^"]*(?:""[^"]*)*")([^${edge}]*)`, 'g');
  return text.replace(quotedCell, (cell, quoted: string, rest: string) => {
    if (rest.trim() === '') return quoted;
    const swallowedCells = quoted.includes('\n') || quoted.includes(separator);
    return swallowedCells ? quoted + rest : `"${cell.replaceAll('"', '""')}"`;
  });
}

/** Trims and unescapes in place, and says whether anything is left. */
function tidyCells(cells: string[]): boolean {
  let filled = 0;
  for (let column = 0; column < cells.length; column++) {
    const cell = cells[column]!.trim();
    cells[column] = cell[0] === "'" || cell[0] === '=' ? unescapeCell(cell) : cell;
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
