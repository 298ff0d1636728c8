import type { Problem } from '../../../core/errors.ts';
import { readTable } from '../../../tables/table.ts';
import { parseWholeNumber } from '../../../tables/values.ts';
import { columnsOf, isSeasonHeader, kindOfTable, parseHand, SeasonTable } from './columns.ts';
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

export interface SeasonTables {
  stints: Stint[];
  /** Names, and the hand with which each bats and pitches, by id. */
  people: Map<string, Person>;
  /** Games at each position, by year and id. */
  positions: Map<string, Map<string, number>>;
}

export const positionKey = (year: number | undefined, id: string) => `${year} ${id}`;

/** Reads each file as whatever its header shows it to be. With `year`, rows of other years are passed over. */
export async function readSeasonTables(
  files: readonly SeasonFile[],
  year: number | undefined,
  warnings: Problem[],
): Promise<SeasonTables> {
  const tables: SeasonTables = { stints: [], people: new Map(), positions: new Map() };
  const names = new Set<string | undefined>();
  for (const [at, { name, content }] of files.entries()) {
    // Rows are told apart by their file's name, so no two files may share one.
    const file = names.has(name) ? `${name ?? 'file'} (${at + 1})` : name;
    names.add(name);
    const table = await readTable(content, { file, isHeader: isSeasonHeader });
    const columns = columnsOf(table.header);
    if (year !== undefined && columns.year !== undefined) {
      table.rows = table.rows.filter(
        ({ cells }) => (parseWholeNumber(cells[columns.year!]!) ?? year) === year,
      );
    }
    const cells = new SeasonTable(table, columns);
    const kind = kindOfTable(table.header, columns);
    if (kind === 'people') readPeople(cells, tables.people);
    else if (kind === 'fielding') readPositions(cells, tables.positions);
    else if (kind === 'postseason' && files.length > 1) {
      warnings.push({ code: 'postseason', file, message: 'this postseason table is left out' });
    } else {
      const pitches = kind === 'pitcher' || (kind === 'postseason' && cells.has('outs'));
      tables.stints = tables.stints.concat(readStints(cells, pitches ? 'pitcher' : 'batter', warnings));
    }
  }
  return tables;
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

function readPositions(cells: SeasonTable, positions: SeasonTables['positions']): void {
  for (const row of cells.table.rows) {
    const key = positionKey(cells.count(row, 'year'), cells.text(row, 'id') ?? '');
    const games = positions.get(key) ?? new Map<string, number>();
    const position = cells.text(row, 'position') ?? '';
    positions.set(key, games.set(position, (games.get(position) ?? 0) + (cells.count(row, 'games') ?? 0)));
  }
}
