import { CardmillError } from '../../../core/errors.ts';
import type { Row, Table } from '../../../tables/table.ts';
import { quote } from '../../../tables/text.ts';
import { decimalMarkOf, isBlank, parseNumber, parseWholeNumber } from '../../../tables/values.ts';
import type { Side } from '../player.ts';
import { COUNT_FIELDS, type Columns, type Field, RATE_FIELDS, type RateField } from './headings.ts';

const LARGEST_COUNT = 1e9;

/** Reads a season table's cells by field. A blank is undefined: not recorded, which is not zero. */
export class Cells {
  readonly table: Table;
  readonly columns: Columns;
  private readonly mark;
  private readonly percentages: Set<RateField>;

  constructor(table: Table, columns: Columns) {
    this.table = table;
    this.columns = columns;
    const all = (field: Field) =>
      this.has(field) ? table.rows.map((row) => this.text(row, field) ?? '') : [];
    this.mark = decimalMarkOf([...COUNT_FIELDS, ...RATE_FIELDS, 'innings' as const].flatMap(all));
    const shares = ['walkRate', 'strikeoutRate', 'groundRate'] as const;
    this.percentages = new Set(
      shares.filter((field) => all(field).some((cell) => parseNumber(cell, this.mark)! > 1)),
    );
  }

  has(...fields: Field[]): boolean {
    return fields.some((field) => this.columns[field] !== undefined);
  }

  text(row: Row, field: Field): string | undefined {
    const cell = row.cells[this.columns[field] ?? -1];
    return cell === undefined || isBlank(cell) ? undefined : cell;
  }

  /** Projections have fractions, so a count need not be whole. */
  count(row: Row, field: Field): number | undefined {
    const cell = this.text(row, field);
    if (cell === undefined) return undefined;
    const thousands = /^[1-9]\d?[.,]\d{3}$/.test(cell) && !cell.includes(this.mark ?? '!');
    const value = thousands && !cell.endsWith('.000') ? parseWholeNumber(cell) : parseNumber(cell, this.mark);
    if (value !== undefined && value >= 0 && value <= LARGEST_COUNT && !cell.includes('%')) return value;
    throw this.fault(
      row,
      field,
      'is not a count',
      'Give a number of 0 or more, or leave it blank if it is not known',
    );
  }

  rate(row: Row, field: RateField): number | undefined {
    const cell = this.text(row, field);
    if (cell === undefined) return undefined;
    const scale = cell.includes('%') || this.percentages.has(field) ? 100 : 1;
    const value = (parseNumber(cell, this.mark ?? (cell.includes(',') ? ',' : '.')) ?? -1) / scale;
    if (value >= 0 && value <= (field === 'slg' || field === 'iso' ? 4 : 1)) return value;
    throw this.fault(row, field, 'is not a rate', 'Write it as .275 or 27.5%');
  }

  /** Innings as outs. 32.1 is 32⅓, as are `32 1/3` and 32.33. */
  outs(row: Row): number | undefined {
    const cell = this.text(row, 'innings')
      ?.replace(/\s*(?:1\/3|⅓)$/, '.1')
      .replace(/\s*(?:2\/3|⅔)$/, '.2');
    if (cell === undefined) return this.count(row, 'outs');
    const innings = parseNumber(cell, cell === this.text(row, 'innings') ? this.mark : '.') ?? -1;
    if (innings < 0) throw this.fault(row, 'innings', 'is not a number of innings', 'Write 32⅓ as 32.1');
    const tenths = (innings % 1) * 10;
    const inThirds = tenths < 2.01 && Math.abs(tenths - Math.round(tenths)) < 0.01;
    return Math.round(inThirds ? Math.floor(innings) * 3 + tenths : innings * 3);
  }

  fault(row: Row, field: Field, cause: string, cure: string): CardmillError {
    const column = this.columns[field]!;
    const message = `${quote(row.cells[column]!)} under ${quote(this.table.header[column]!)} ${cause}`;
    return new CardmillError({ code: 'bad-value', file: this.table.file, line: row.line, message, cure });
  }
}

export function parseSide(text: string): Side | undefined {
  const key = text.toLowerCase().replace(/[^a-z]/g, '');
  if (/^(?:all|both|totals?|overall)$/.test(key)) return 'all';
  const hand = /^(?:v|vs|versus)?(?:(l)(?:h[pbh]?|eft(?:y|ies)?)?|r(?:h[pbh]?|ight(?:y|ies)?)?)$/.exec(key);
  return hand ? (hand[1] ? 'vL' : 'vR') : undefined;
}

/** FanGraphs' platoon exports say which side they hold nowhere but in the name that they were saved under. */
export function sideInFileName(file = ''): Side | undefined {
  const name = file.replace(/^.*[/\\]/, '').toLowerCase();
  const found =
    /(?<![a-z])(?:(?:v|vs|versus)[-_. ]*(?:[lr](?:h[pbh]?)?|left|right|lefties|righties)|[lr]h[pbh])(?![a-z])/.exec(
      name,
    );
  // Without "vs" or "split", a name like lhp.csv may as well be a list of left-handers.
  return found && /^v|split|platoon/.test(found[0] + name) ? parseSide(found[0]) : undefined;
}

export function parseHand(text = ''): string | undefined {
  const letter = text.charAt(0).toUpperCase();
  return { L: 'L', R: 'R', B: 'S', S: 'S' }[letter];
}

const POSITIONS = ['', 'P', 'C', '1B', '2B', '3B', 'SS', 'LF', 'CF', 'RF'];

/** The main position, from a name or from Baseball-Reference's summary, such as `*78/9D`. */
export function parsePosition(text = ''): string | undefined {
  if (!/^[*/\dDHO]+$/.test(text)) return text.split(/[/,|]/)[0]!.trim().toUpperCase() || undefined;
  const first = /[1-9DO]/.exec(text)?.[0];
  return first && ({ D: 'DH', O: 'OF' }[first] ?? POSITIONS[Number(first)]);
}
