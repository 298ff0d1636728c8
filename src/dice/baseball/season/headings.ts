import { findColumns } from '../../../tables/header.ts';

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
