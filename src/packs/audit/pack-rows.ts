/** Tables with a row for each pack, as people type them from real boxes. */
import type { Table } from '../../tables/table.ts';

const NUMBERED = /^(?:card|slot)?[ _]?\d+$/i;
const REMARK = /^(?:notes?|comments?|date|opened.*|)$/i;

/** Rows of card numbers or ids may start at once. Their first is then no header, unless it counts 1, 2, 3. */
export function withHeader(table: Table): Table {
  const { header, headerLine = 1, rows } = table;
  const isPack =
    header.every((cell) => /^(?!card|slot)(?:[a-z][a-z\d]{1,4}[-_ ])?\d+[a-z]?$/i.test(cell)) &&
    header.some((cell, at) => cell !== String(at + 1));
  if (!isPack || header.length < 2) return table;
  return {
    ...table,
    header: header.map((_, at) => `card ${at + 1}`),
    rows: [{ line: headerLine, cells: header }, ...rows],
  };
}

/** The columns that hold cards: the numbered ones, or else all that have no other use, such as `Leader` and `C1`. */
export function cardColumns(
  header: string[],
  { run, pack, set, layout }: Partial<Record<string, number>>,
): number[] {
  const others = [...header.keys()].filter(
    (at) => ![run, pack, set, layout].includes(at) && !REMARK.test(header[at]!),
  );
  const numbered = others.filter((at) => NUMBERED.test(header[at]!));
  return numbered.length > 0 || pack === undefined ? numbered : others;
}

/** One cell may list several cards. Spaces and commas part only numbers and ids, since names have them too. */
export function cardsInCell(cell: string): string[] {
  const words = cell.split(/[\s,;|]+/).filter(Boolean);
  if (words.every((word) => /\d/.test(word))) return words;
  return cell.split(/\s*[;\n]\s*/).filter(Boolean);
}
