/** Numbers, yes and no, and empty cells, as people and spreadsheets write them. */
export type DecimalMark = '.' | ',';

const PLAIN = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?$/i;
const GROUPED = {
  '.': /^[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?$/,
  ',': /^[-+]?[1-9]\d{0,2}(?:\.\d{3})+(?:,\d*)?$/,
};

function tidy(cell: string): string {
  return cell
    .replace(/[０-９．，％－]/g, (wide) => wide.normalize('NFKC'))
    .trim()
    .replace(/^'|\s?%$/g, '')
    .replace(/^[−–]/, '-')
    .replace(/(?<=\d)[\s'’](?=\d{3}(?!\d))/g, '');
}

function withMark(text: string, mark: DecimalMark): number | undefined {
  const other = mark === '.' ? ',' : '.';
  const ungrouped = GROUPED[mark].test(text) ? text.replaceAll(other, '') : text;
  if (ungrouped.includes(other)) return undefined;
  const plain = ungrouped.replace(mark, '.');
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : undefined;
}

/**
 * A number as people type it: `4.78`, `4,78`, `1,234.5`, `1 234`, `.300`, `12.5%` (which gives 12.5).
 * Undefined for anything else. `mark` settles `1,234` and `1.234`; without it `1.234` has a decimal point
 * and `1,234` is undefined, since it could be either.
 */
export function parseNumber(cell: string, mark?: DecimalMark): number | undefined {
  const text = tidy(cell);
  const [point, comma] = [withMark(text, '.'), withMark(text, ',')];
  if (point === undefined || comma === undefined || point === comma) return point ?? comma;
  if (mark) return mark === '.' ? point : comma;
  return text.includes('.') ? point : undefined;
}

/** The decimal mark that these cells use, where any of them shows it and none disagrees. */
export function decimalMarkOf(cells: Iterable<string>): DecimalMark | undefined {
  const marks = new Set<DecimalMark>();
  for (const cell of cells) {
    if (!/[.,]/.test(cell)) continue;
    const [point, comma] = [withMark(tidy(cell), '.'), withMark(tidy(cell), ',')];
    if ((point === undefined) !== (comma === undefined)) marks.add(point === undefined ? ',' : '.');
  }
  return marks.size === 1 ? [...marks][0] : undefined;
}

/** A whole number, where `1,234` and `1.234` can only mean 1234. `12.0` and `12.000` are 12. */
export function parseWholeNumber(cell: string): number | undefined {
  if (/^\d{1,15}$/.test(cell)) return Number(cell);
  const text = tidy(cell);
  const marks: DecimalMark[] = ['.', ','];
  return cell.includes('%')
    ? undefined
    : marks.map((mark) => withMark(text, mark)).find(Number.isSafeInteger);
}

const YES = new Set('true t yes y 1 1.0 x on ✓ ✔ ☑ wahr ja vrai oui verdadero sí si vero'.split(' '));
const NO = new Set('false f no n 0 0.0 off ✗ ✘ ☐ falsch nein faux non falso'.split(' '));

/** Yes or no, as people and spreadsheets write it. Undefined for anything else, a blank cell included. */
export function parseBoolean(cell: string): boolean | undefined {
  const word = cell.trim().toLowerCase();
  return YES.has(word) ? true : NO.has(word) ? false : undefined;
}

/** Whether a cell is empty or holds one of the usual stand-ins for nothing. */
export function isBlank(cell: string): boolean {
  return cell.length < 5 && /^(?:|-{1,3}|[–—]|#?n\/a|na|nan|null|\\N)$/i.test(cell);
}
