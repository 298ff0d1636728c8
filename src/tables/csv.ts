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
