/** Reads a season's files, each as whatever its header shows it to be. */
import { CardmillError, cureWith, type Problem } from '../../../core/errors.ts';
import { suggest } from '../../../core/suggest.ts';
import { findColumns } from '../../../tables/header.ts';
import { readTable } from '../../../tables/table.ts';
import { parseWholeNumber } from '../../../tables/values.ts';
import { OUTS_A_GAME, POSITIONS, type Position } from '../vocabulary.ts';
import {
  columnsOf,
  isSeasonHeader,
  isUnusedLahmanFile,
  kindOfTable,
  parseHand,
  SeasonTable,
} from './columns.ts';
import { sectionsOf } from './sections.ts';
import { readStints, type Stint } from './stints.ts';

export interface SeasonFile {
  /** For messages, and for the side of a platoon file that doesn't state it. */
  name?: string | undefined;
  content: string | Uint8Array;
}

interface Person {
  name: string | undefined;
  batter: string | undefined;
  pitcher: string | undefined;
}

/** A team's real season. What the files don't record is absent. */
export interface TeamRecord {
  id: string;
  year?: number | undefined;
  name?: string | undefined;
  league?: string | undefined;
  wins?: number | undefined;
  losses?: number | undefined;
  /** With ties. */
  games?: number | undefined;
  runs?: number | undefined;
  allowed?: number | undefined;
  errors?: number | undefined;
  doublePlays?: number | undefined;
}

const FIELDING_COUNTS = [
  'fieldingOuts',
  'putouts',
  'assists',
  'errors',
  'doublePlays',
  'passedBalls',
  'sb',
  'cs',
] as const;

/** A player's time at one position for one team. A row from Appearances has only its games. */
export interface FieldingRow extends Partial<Record<(typeof FIELDING_COUNTS)[number], number | undefined>> {
  id: string;
  year: number | undefined;
  team: string | undefined;
  position: Position | 'OF';
  games: number;
}

export interface SeasonTables {
  stints: Stint[];
  /** Names, and the hand with which each bats and pitches, by id. */
  people: Map<string, Person>;
  teams: TeamRecord[];
  fielding: FieldingRow[];
  appearances: FieldingRow[];
}

interface RowFilter {
  sheet?: string | undefined;
  year?: number | undefined;
  /** Leagues, by the files' own codes. */
  only?: readonly string[] | undefined;
}

export async function readSeasonTables(
  files: readonly SeasonFile[],
  { year, only, sheet }: RowFilter,
  warnings: Problem[],
): Promise<SeasonTables> {
  const tables: SeasonTables = { stints: [], people: new Map(), teams: [], fielding: [], appearances: [] };
  const leagues = new Set<string>();
  const wanted = only?.map((league) => league.trim().toUpperCase());
  const teamSheets: Stint[][] = [];
  const used = files.filter(({ name }) => files.length === 1 || !isUnusedLahmanFile(name));
  for await (const { table, isOneOfSheets } of eachTable(used, sheet)) {
    const { file } = table;
    const columns = columnsOf(table.header);
    if (year !== undefined && columns.year !== undefined) {
      table.rows = table.rows.filter(
        ({ cells }) => (parseWholeNumber(cells[columns.year!]!) ?? year) === year,
      );
    }
    if (wanted && columns.league !== undefined) {
      table.rows = table.rows.filter(({ cells }) => {
        const league = cells[columns.league!]!.toUpperCase();
        if (league) leagues.add(league);
        return !league || wanted.includes(league);
      });
    }
    const cells = new SeasonTable(table, columns);
    const kind = kindOfTable(table.header, columns);
    if (kind === 'people') readPeople(cells, tables.people);
    else if (kind === 'fielding') tables.fielding = tables.fielding.concat(readFielding(cells));
    else if (kind === 'appearances') tables.appearances = tables.appearances.concat(readAppearances(cells));
    else if (kind === 'standings') tables.teams = tables.teams.concat(readTeams(cells));
    else if (kind === 'teams') {
      tables.teams = tables.teams.concat(readTeams(cells));
      tables.stints = tables.stints.concat(
        readStints({ cells, kindOf: () => 'batter', isHalf: false }, warnings),
      );
    } else if (isOneOfSheets && !cells.has('hits', 'singles', 'avg')) {
      warnings.push({ code: 'sheet-left-out', file, message: 'this sheet counts no hits, and is left out' });
    } else if (kind === 'lines' || files.length === 1) {
      const sections = sectionsOf(table, warnings);
      const stints = sections.flatMap((section) => readStints(section, warnings));
      if (sections.length > 1 && !cells.has('team')) teamSheets.push(stints);
      tables.stints = tables.stints.concat(stints);
    } else if (kind === 'postseason') {
      warnings.push({ code: 'postseason', file, message: 'this postseason table is left out' });
    } else if (cells.has('putouts', 'errors') && !cells.has('round')) {
      const message = 'this table counts fielding but lacks a column that it needs, and is left out';
      const cure = 'A fielding table needs playerID, POS and PO';
      warnings.push({ code: 'table-left-out', file, line: table.headerLine, message, cure });
    }
  }
  // A scorebook holds one team and doesn't name it. Among several, the file's name has to.
  for (const stint of teamSheets.length > 1 ? teamSheets.flat() : []) {
    stint.team = stint.file?.replace(/^.*[/\\]|\.\w+$/g, '') || undefined;
  }
  checkLeagues(wanted ?? [], leagues);
  return tables;
}

/** The sheets among which a workbook's reader could not choose, if that is why it failed. */
export function sheetChoices(error: unknown): readonly string[] {
  if (error instanceof CardmillError && error.code === 'several-sheets') return error.problems[0]!.choices!;
  throw error;
}

/** A workbook often has a sheet for batting and one for pitching, so all that look like a season's are read. */
async function* eachTable(files: readonly SeasonFile[], sheet: string | undefined) {
  const names = new Set<string | undefined>();
  for (const [at, { name, content }] of files.entries()) {
    // Rows are told apart by their file's name, so no two files may share one.
    const file = names.has(name) ? `${name ?? 'file'} (${at + 1})` : name;
    names.add(name);
    const read = await readTable(content, { file, sheet, isHeader: isSeasonHeader }).catch(sheetChoices);
    if ('header' in read) yield { table: read, isOneOfSheets: false };
    else {
      for (const each of read) {
        const table = await readTable(content, {
          file: `${file ?? 'workbook'} (${each})`,
          sheet: each,
          isHeader: isSeasonHeader,
        });
        yield { table, isOneOfSheets: true };
      }
    }
  }
}

function checkLeagues(wanted: readonly string[], known: Set<string>): void {
  const unknown = wanted.find((league) => !known.has(league));
  if (unknown === undefined) return;
  throw new CardmillError({
    code: 'unknown-league',
    message: `no row is of the league "${unknown}"`,
    ...(known.size > 0
      ? { cure: suggest(unknown, known) }
      : cureWith('Add a column headed "lgID" or "Lg", or leave out ', { option: 'only' })),
  });
}

function readPeople(cells: SeasonTable, people: SeasonTables['people']): void {
  for (const row of cells.table.rows) {
    const parts = [cells.text(row, 'firstName'), cells.text(row, 'lastName')];
    people.set(cells.text(row, 'id') ?? '', {
      name: (cells.text(row, 'name') ?? parts.join(' ').trim()).normalize() || undefined,
      batter: parseHand(cells.text(row, 'bats')),
      pitcher: parseHand(cells.text(row, 'throws')),
    });
  }
}

function readTeams(cells: SeasonTable): TeamRecord[] {
  return cells.table.rows.map((row) => ({
    id: cells.text(row, 'team') ?? cells.text(row, 'franchise') ?? '',
    year: cells.optionalCount(row, 'year'),
    name: cells.text(row, 'name')?.replace(/\s+/g, ' '),
    league: cells.text(row, 'league'),
    wins: cells.optionalCount(row, 'wins'),
    losses: cells.optionalCount(row, 'losses'),
    games: cells.optionalCount(row, 'games'),
    runs: cells.optionalCount(row, 'runs'),
    allowed: cells.optionalCount(row, 'runsAllowed'),
    errors: cells.optionalCount(row, 'errors'),
    doublePlays: cells.optionalCount(row, 'doublePlays'),
  }));
}

function readFielding(cells: SeasonTable): FieldingRow[] {
  return cells.table.rows.flatMap((row) => {
    const position = [...POSITIONS, 'OF' as const].find(
      (each) => each === cells.text(row, 'position')?.toUpperCase(),
    );
    if (!position) return [];
    const read: FieldingRow = {
      id: cells.text(row, 'id') ?? '',
      year: cells.optionalCount(row, 'year'),
      team: cells.text(row, 'team'),
      position,
      games: cells.count(row, 'games') ?? (cells.optionalCount(row, 'fieldingOuts') ?? 0) / OUTS_A_GAME,
    };
    for (const field of FIELDING_COUNTS) read[field] = cells.optionalCount(row, field);
    return read;
  });
}

/** Appearances heads its columns `G_lf`, and FieldingOF `Glf`. */
function readAppearances(cells: SeasonTable): FieldingRow[] {
  const headings = Object.fromEntries(POSITIONS.map((position) => [position, [`G_${position}`]]));
  const columns = Object.entries(findColumns(cells.table.header, headings)) as [Position, number][];
  return cells.table.rows.flatMap((row) => {
    const [id, year, team] = [
      cells.text(row, 'id') ?? '',
      cells.optionalCount(row, 'year'),
      cells.text(row, 'team'),
    ];
    return columns.flatMap(([position, column]) => {
      const games = parseWholeNumber(row.cells[column]!) ?? 0;
      return games > 0 ? { id, year, team, position, games } : [];
    });
  });
}
