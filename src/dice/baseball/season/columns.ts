/** The headings that season tables use, and how the cells under them are read. */

import { CardmillError } from '../../../core/errors.ts';
import { findColumns, headingKey } from '../../../tables/header.ts';
import type { Row, Table } from '../../../tables/table.ts';
import { quote } from '../../../tables/text.ts';
import { decimalMarkOf, isBlank, parseNumber, parseWholeNumber } from '../../../tables/values.ts';
import type { Side } from '../player.ts';
import { FIELD_POSITIONS } from '../vocabulary.ts';

/** As Lahman, Baseball-Reference, FanGraphs, Baseball Savant, scorebooks and people's own tables head them. */
const COUNT_HEADINGS = {
  pa: ['PA', 'b_pa', 'plate appearances', 'BFP', 'BF', 'TBF', 'p_bfp', 'batters faced', 'TPA'],
  ab: ['AB', 'b_ab', 'at bats', 'ABs'],
  hits: ['H', 'hit', 'b_h', 'p_h', 'hits', 'hits allowed', 'HA'],
  singles: ['1B', 'X1B', 'single'],
  doubles: ['2B', 'X2B', 'H2B', 'b_doubles', 'double'],
  triples: ['3B', 'X3B', 'H3B', 'b_triples', 'triple'],
  homeruns: [
    'HR',
    'b_hr',
    'p_hr',
    'homerun',
    'homers',
    'homeruns',
    'HRs',
    'HRA',
    'HR allowed',
    'home runs allowed',
  ],
  walks: ['BB', 'b_bb', 'p_bb', 'walk', 'bases on balls', 'walks', 'BBA', 'BB allowed', 'walks allowed'],
  ibb: ['b_ibb', 'p_ibb', 'intentional walks', 'b_intent_walk', 'p_intent_walk'],
  hbp: ['b_hbp', 'p_hbp', 'hit by pitch', 'HB', 'HP', 'b_hit_by_pitch', 'p_hit_by_pitch'],
  strikeouts: ['SO', 'K', 'b_so', 'p_so', 'strikeout'],
  sf: ['b_sf', 'sacrifice flies', 'sac flies', 'b_sac_fly', 'p_sac_fly', 'SF', 'SFA'],
  sh: ['b_sh', 'sacrifice hits', 'sac bunts', 'SAC', 'b_sac_bunt', 'p_sac_bunt', 'SH', 'SHA'],
  sb: ['b_sb', 'stolen bases', 'steals', 'r_total_stolen_base'],
  cs: ['b_cs', 'caught stealing', 'r_total_caught_stealing'],
  gidp: ['GDP', 'b_gidp', 'b_gnd_into_dp'],
  games: ['G', 'b_games', 'p_g', 'games', 'APP', 'GP', 'b_game', 'p_game'],
  starts: ['GS', 'p_gs', 'games started', 'p_starting_p'],
  outs: ['IPouts'],
} as const;

/** Counts that shape no chances. Short headings such as `R` and `L` mean other things too, so none is insisted on. */
const RECORD_HEADINGS = {
  runs: ['R', 'b_r', 'p_r', 'r_run', 'p_run'],
  rbi: ['b_rbi', 'RBIs'],
  wins: ['W', 'p_w', 'p_win'],
  losses: ['L', 'p_l', 'p_loss'],
  saves: ['SV', 'p_sv', 'p_save'],
  earnedRuns: ['ER', 'p_er', 'p_earned_run'],
  wildPitches: ['WP', 'p_wp', 'p_wild_pitch'],
  stealAttempts: ['ATT', 'SBA'],
} as const;

const RATE_HEADINGS = {
  avg: ['BA', 'b_batting_avg', 'batting average', 'batting_avg'],
  obp: ['b_onbase_perc', 'on_base_percent', 'OBP', 'OB%'],
  slg: ['b_slugging_perc', 'slg_percent', 'SLG', 'SLG%'],
  iso: ['isolated_power'],
  babip: [],
  walkRate: ['BB%', 'bb_percent'],
  strikeoutRate: ['K%', 'SO%', 'k_percent'],
  groundRate: ['GB%', 'groundballs_percent'],
} as const;

/** Columns of Lahman's Fielding and Teams tables. */
const FIELDING_HEADINGS = {
  putouts: ['PO'],
  assists: ['A'],
  errors: ['E'],
  doublePlays: ['DP'],
  passedBalls: ['PB'],
  fieldingOuts: ['InnOuts'],
  runsAllowed: ['RA'],
} as const;

const HEADINGS = {
  id: [
    'playerID',
    'Player-additional',
    'Name-additional',
    '-9999',
    'bbrefID',
    'IDfg',
    'id',
    'MLBAMID',
    'mlbID',
  ],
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
  league: ['lgID', 'Lg', 'comp_name_abbr'],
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
  innings: ['IP', 'p_ip', 'innings pitched', 'p_formatted_ip'],
  era: ['earned_run_avg', 'p_earned_run_avg', 'p_era'],
  ...COUNT_HEADINGS,
  ...RATE_HEADINGS,
  ...RECORD_HEADINGS,
  ...FIELDING_HEADINGS,
} as const;

export type CountField = keyof typeof COUNT_HEADINGS;
export type RecordField = keyof typeof RECORD_HEADINGS;
export type RateField = keyof typeof RATE_HEADINGS;
export type Field = keyof typeof HEADINGS;
export type Columns = Partial<Record<Field, number>>;

export const COUNT_FIELDS = Object.keys(COUNT_HEADINGS) as CountField[];
export const RECORD_FIELDS = Object.keys(RECORD_HEADINGS) as RecordField[];
export const RATE_FIELDS = Object.keys(RATE_HEADINGS) as RateField[];

export function columnsOf(header: readonly string[]): Columns {
  return findColumns(header, HEADINGS);
}

export function isSeasonHeader(cells: string[]): boolean {
  return Object.keys(columnsOf(cells)).length >= 3;
}

const UNUSED_LAHMAN_FILE =
  /(?:^|[/\\])(?:allstar(?:full)?|awards(?:share)?(?:managers|players)|collegeplaying|fieldingpost|halloffame|homegames|managers(?:half)?|parks|salaries|schools(?:players)?|seriespost|teams(?:franchises|half))\.\w+$/i;

export const isUnusedLahmanFile = (file = '') => UNUSED_LAHMAN_FILE.test(file);

/** `lines` is a table of batting or pitching, or both. `teams` has the teams' batting, and `standings` doesn't. */
export type TableKind =
  'people' | 'teams' | 'standings' | 'fielding' | 'appearances' | 'postseason' | 'unused' | 'lines';

export function kindOfTable(header: readonly string[], columns: Columns): TableKind {
  const has = (...fields: Field[]) => fields.some((field) => columns[field] !== undefined);
  const hasHeading = (pattern: RegExp) => header.some((heading) => pattern.test(heading));
  if (has('hits', 'singles', 'avg')) {
    if (has('round') && has('id') && !has('name')) return 'postseason';
    return has('franchise') && !has('id') ? 'teams' : 'lines';
  }
  if (has('id') && !has('round')) {
    if (has('position') && has('putouts')) return 'fielding';
    if (header.some((heading) => headingKey(heading) === 'gcf')) return 'appearances';
    if (has('lastName', 'bats', 'throws') && !has('pa', 'ab')) return 'people';
  }
  if (has('team') && has('wins') && has('losses') && !has('id', 'pa', 'ab', 'innings', 'outs', 'era'))
    return 'standings';
  const isLahman = hasHeading(/^(?:(?:player|year|team|franch|school)ID|(?:year|park)\.?key)$/);
  return isLahman && !has('pa', 'ab', 'innings', 'outs') ? 'unused' : 'lines';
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
      shares.filter(
        (field) =>
          /percent/i.test(table.header[columns[field]!] ?? '') ||
          all(field).some((cell) => parseNumber(cell, this.mark)! > 1),
      ),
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

  /** A count that the cards can do without: one that can't be read is taken as not recorded. */
  optionalCount(row: Row, field: Field): number | undefined {
    const cell = this.text(row, field) ?? '';
    const value = parseWholeNumber(cell) ?? parseNumber(cell, this.mark) ?? -1;
    return value >= 0 && value <= MAX_COUNT ? value : undefined;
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

const SUMMARY_LETTERS: Record<string, string> = { D: 'DH', O: 'OF' };

/** Positions, the main one first, from names such as `SS/2B` or from Baseball-Reference's summary, such as `*78/9D`. */
export function parsePositions(text = ''): string[] {
  if (/^[*/\dDHO]+$/.test(text)) {
    return (text.match(/[1-9DO]/g) ?? []).map(
      (mark) => SUMMARY_LETTERS[mark] ?? FIELD_POSITIONS[Number(mark) - 1]!,
    );
  }
  return text.split(/[/,|]/).flatMap((part) => part.trim().toUpperCase() || []);
}
