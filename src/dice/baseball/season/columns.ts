/** The headings that season tables use, and how the cells under them are read. */

import { CardmillError } from '../../../core/errors.ts';
import { findColumns } from '../../../tables/header.ts';
import type { Row, Table } from '../../../tables/table.ts';
import { quote } from '../../../tables/text.ts';
import { decimalMarkOf, isBlank, parseNumber, parseWholeNumber } from '../../../tables/values.ts';
import type { Side } from '../player.ts';

/** As Lahman, Baseball-Reference (exported or scraped), FanGraphs and people's own tables head them. */
const COUNT_HEADINGS = {
  pa: ['PA', 'b_pa', 'plate appearances', 'BFP', 'BF', 'TBF', 'p_bfp', 'batters faced'],
  ab: ['AB', 'b_ab', 'at bats'],
  hits: ['H', 'hit', 'b_h', 'p_h', 'hits allowed'],
  singles: ['1B', 'X1B', 'single'],
  doubles: ['2B', 'X2B', 'H2B', 'b_doubles', 'double'],
  triples: ['3B', 'X3B', 'H3B', 'b_triples', 'triple'],
  homeruns: ['HR', 'b_hr', 'p_hr', 'homerun', 'homers'],
  walks: ['BB', 'b_bb', 'p_bb', 'walk', 'bases on balls'],
  ibb: ['b_ibb', 'p_ibb', 'intentional walks'],
  hbp: ['b_hbp', 'p_hbp', 'hit by pitch', 'HB', 'HP'],
  strikeouts: ['SO', 'K', 'b_so', 'p_so', 'strikeout'],
  sf: ['b_sf', 'sacrifice flies', 'sac flies'],
  sh: ['b_sh', 'sacrifice hits', 'sac bunts', 'SAC'],
  sb: ['b_sb', 'stolen bases', 'steals'],
  cs: ['b_cs', 'caught stealing'],
  gidp: ['GDP', 'b_gidp'],
  games: ['G', 'b_games', 'p_g'],
  starts: ['GS', 'p_gs', 'games started'],
  outs: ['IPouts'],
} as const;

const RATE_HEADINGS = {
  avg: ['BA', 'b_batting_avg', 'batting average'],
  obp: ['b_onbase_perc'],
  slg: ['b_slugging_perc'],
  iso: [],
  babip: [],
  walkRate: ['BB%'],
  strikeoutRate: ['K%', 'SO%'],
  groundRate: ['GB%'],
} as const;

const HEADINGS = {
  id: ['playerID', 'Player-additional', 'Name-additional', '-9999', 'bbrefID', 'IDfg', 'id', 'MLBAMID'],
  name: [
    'name',
    'player',
    'name_display',
    'player name',
    'full name',
    'last_name, first_name',
    'batter',
    'pitcher',
  ],
  firstName: ['nameFirst', 'first'],
  lastName: ['nameLast', 'last', 'surname'],
  kind: [],
  type: ['type', 'role'],
  year: ['yearID', 'season', 'year_id'],
  team: ['teamID', 'Tm', 'team_name_abbr', 'club'],
  franchise: ['franchID'],
  stint: [],
  round: [],
  age: [],
  rank: ['Rk', 'ranker'],
  side: ['side', 'split', 'vs'],
  bats: [],
  throws: [],
  hand: [],
  position: ['Pos Summary', 'Pos'],
  fielding: [],
  contract: [],
  innings: ['IP', 'p_ip', 'innings pitched'],
  era: ['earned_run_avg', 'p_earned_run_avg'],
  putouts: ['PO'],
  ...COUNT_HEADINGS,
  ...RATE_HEADINGS,
} as const;

export type CountField = keyof typeof COUNT_HEADINGS;
export type RateField = keyof typeof RATE_HEADINGS;
export type Field = keyof typeof HEADINGS;
export type Columns = Partial<Record<Field, number>>;

export const COUNT_FIELDS = Object.keys(COUNT_HEADINGS) as CountField[];
export const RATE_FIELDS = Object.keys(RATE_HEADINGS) as RateField[];

export function columnsOf(header: readonly string[]): Columns {
  return findColumns(header, HEADINGS);
}

export function isSeasonHeader(cells: string[]): boolean {
  return Object.keys(columnsOf(cells)).length >= 3;
}

export type TableKind = 'people' | 'teams' | 'fielding' | 'postseason' | 'batter' | 'pitcher';

export function kindOfTable(header: readonly string[], columns: Columns): TableKind {
  const has = (...fields: Field[]) => fields.some((field) => columns[field] !== undefined);
  if (has('round') && has('id') && !has('name')) return 'postseason';
  if (has('franchise') && !has('id')) return 'teams';
  if (!has('hits', 'singles', 'avg') && has('id')) {
    if (has('position') && has('putouts')) return 'fielding';
    if (has('lastName', 'bats', 'throws') && !has('pa', 'ab')) return 'people';
  }
  const facesBatters = header.some((heading) => /^(?:t?bf|bfp|batters.?faced|pitcher)$/i.test(heading));
  return facesBatters || has('innings', 'outs', 'era') ? 'pitcher' : 'batter';
}

const MAX_COUNT = 1e9;

/** Reads a season table's cells by field. A blank is undefined: not recorded, which is not zero. */
export class SeasonTable {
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
    if (value !== undefined && value >= 0 && value <= MAX_COUNT && !cell.includes('%')) return value;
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
