/** Reads the rows of a batting or pitching table, each as one player's stint with a team. */
import { CardmillError, type Problem } from '../../../core/errors.ts';
import type { Row } from '../../../tables/table.ts';
import { parseWholeNumber } from '../../../tables/values.ts';
import type { PlayerDetails, Side } from '../player.ts';
import type { PlayerKind } from '../vocabulary.ts';
import {
  COUNT_FIELDS,
  type Field,
  parseHand,
  parsePositions,
  parseSide,
  RATE_FIELDS,
  RECORD_FIELDS,
  type SeasonTable,
  sideInFileName,
} from './columns.ts';
import { type Counts, completeFromRates, countsFromRates, type Rates } from './counts.ts';
import type { Section } from './sections.ts';

/** One row of a batting or pitching table. */
export interface Stint {
  file: string | undefined;
  line: number;
  /** A stint with one team, a player's total over several, or the league's average. */
  scope: 'team' | 'total' | 'league';
  kind: PlayerKind;
  side: Side;
  id: string | undefined;
  name: string | undefined;
  year: number | undefined;
  team: string | undefined;
  league: string | undefined;
  /** The stint's number, where the table has one. */
  number: string | undefined;
  age: string | undefined;
  details: { [Key in 'hand' | 'fielding']: PlayerDetails[Key] } & {
    positions: string[] | undefined;
    contract: string | undefined;
  };
  counts: Counts;
  rates: Rates;
  fromRates: boolean;
}

const ROSTER_NOTE = /\s?\(\d+-(?:day|man)\b[^)]{0,20}\)/;
/** Baseball-Reference's older exports write `Name\id`. */
const ID_IN_NAME = /^([^\\]*)\\([\w.'-]*\d)$/;
const SEVERAL_TEAMS = /^(?:tot(?:al)?|\d+ ?(?:tms?|teams)|- ?- ?-)$/i;
const LEAGUE_ROW = /^(?:lg ?avg\b|(?:mlb|league|lg|al|nl) (?:average|avg|totals?)\b|(?:league|average)$)/i;

export function readStints(section: Section, warnings: Problem[]): Stint[] {
  const { cells } = section;
  const { file } = cells.table;
  requireColumns(section);
  const { rows } = cells.table;
  const fileSide = sideInFileName(file);
  if (fileSide && !cells.has('side')) {
    warnings.push({
      code: 'side-from-name',
      file,
      message: `going by its name, this file is read as ${fileSide}`,
    });
  }
  // Baseball-Reference marks left-handers and switch hitters, so there a plain name is a right-hander's.
  const marksHands = rows.some((row) => /[*#]\+?(?:\\|$)/.test(cells.text(row, 'name') ?? ''));
  const firstLines = new Map<string, number>();
  return rows.flatMap((row) => {
    const kind = section.kindOf(row);
    if (!kind) return [];
    const stint = readStint(cells, row, { kind, side: fileSide ?? 'all', marksHands });
    const { line, name = stint.id, counts } = stint;
    const leaveOut = (code: string, cause: string) => {
      warnings.push({ code, file, line, message: `this row of ${name} is left out: ${cause}` });
      return [];
    };
    const key = row.cells.join('\0');
    if (firstLines.has(key)) return leaveOut('repeated-row', `it repeats line ${firstLines.get(key)}`);
    firstLines.set(key, line);

    const fault = impossibility(counts);
    // A slip in Lahman's historical records is not the user's to mend, and shouldn't cost them the season.
    if (fault && cells.has('stint') && !cells.has('name'))
      return leaveOut('impossible-line', `it has ${fault}`);
    if (fault) {
      const cure = 'Check the row against its headings';
      throw new CardmillError({ code: 'impossible-line', file, line, message: `${name} has ${fault}`, cure });
    }
    const { pa, ab, outs, hits } = counts;
    if (stint.scope === 'league' || (hits !== undefined && (pa ?? ab ?? outs) !== undefined)) return stint;
    return pa === 0 || ab === 0 ? [] : leaveOut('row-left-out', "it doesn't give both playing time and hits");
  });
}

function requireColumns({ cells, isHalf }: Section): void {
  const lacking = (needs: [label: string, ...fields: Field[]][]) =>
    needs.flatMap(([label, ...fields]) => (cells.has(...fields) ? [] : label));
  const names = lacking([['Name (or playerID)', 'name', 'id', 'lastName', 'franchise']]);
  const counts = lacking([
    ['AB (or PA; for pitchers BF or IP)', 'ab', 'pa', 'innings', 'outs'],
    ['H', 'hits', 'singles'],
  ]);
  // Scorebooks often keep only part of a pitching line. What they leave out is estimated, and the card says so.
  if (!isHalf)
    counts.push(
      ...lacking([['HR', 'homeruns'], cells.has('pa') ? ['BB', 'walks', 'walkRate'] : ['BB', 'walks']]),
    );
  const rates = lacking([
    ['PA', 'pa'],
    ['AVG', 'avg'],
    ['SLG', 'slg', 'iso'],
    ['BB% (or OBP)', 'walkRate', 'obp', 'walks'],
  ]);
  if (names.length === 0 && (counts.length === 0 || rates.length === 0)) return;
  const missing = [...names, ...(rates.length === 0 ? [] : counts)];
  const orRates =
    counts.length > 0 && rates.length > 0 ? `; or, to work from rates, ${rates.join(', ')}` : '';
  throw new CardmillError({
    code: 'missing-columns',
    file: cells.table.file,
    line: cells.table.headerLine,
    message: `a season needs columns that this table lacks: ${missing.join(', ')}${orRates}`,
    cure: 'Add them, or export the standard table. 2B, 3B, SO, HBP, IBB and SF make the cards truer',
  });
}

function readStint(
  cells: SeasonTable,
  row: Row,
  usual: { kind: PlayerKind; side: Side; marksHands: boolean },
): Stint {
  const text = (field: Field) => cells.text(row, field);
  const parsed = <Value>(field: Field, parse: (cell: string) => Value | undefined, cure: string) => {
    const cell = text(field);
    const value = cell === undefined ? undefined : parse(cell);
    if (cell !== undefined && value === undefined) throw cells.fault(row, field, 'is not understood', cure);
    return value;
  };
  const fullName = text('name') ?? [text('firstName'), text('lastName')].join(' ');
  const tidied = unescapeName(fullName).replace(ROSTER_NOTE, '').replace(/\s+/g, ' ').trim();
  const [, marked = tidied, idInName] = ID_IN_NAME.exec(tidied) ?? [];
  const name =
    marked
      .replace(/(?<=.)[*#+?]{1,3}$/, '')
      .trim()
      .normalize() || undefined;
  const id = idInName || text('id');
  const isLeague = LEAGUE_ROW.test(name ?? '') || cells.has('franchise');
  const { file } = cells.table;
  if (!name && !id && !isLeague) {
    throw new CardmillError({
      code: 'no-name',
      file,
      line: row.line,
      message: 'this row names no player',
      cure: 'Add the name',
    });
  }
  const { kind } = usual;
  const positions = parsePositions(text('position'));
  const team = row.cells[cells.columns.team ?? -1] ?? '';
  const mark = /\*\+?$/.test(marked)
    ? 'L'
    : /#\+?$/.test(marked)
      ? 'S'
      : marked.endsWith('?')
        ? undefined
        : 'R';
  const rating = (cell: string) => [1, 2, 3, 4, 5].find((value) => value === parseWholeNumber(cell));
  return {
    file,
    line: row.line,
    scope: isLeague ? 'league' : SEVERAL_TEAMS.test(team) ? 'total' : 'team',
    kind,
    side: parsed('side', parseSide, 'Write vL, vR or all') ?? usual.side,
    id,
    name,
    year: parseWholeNumber(/^\d[,.'’\s]?\d{3}/.exec(text('year') ?? '')?.[0] ?? ''),
    team: SEVERAL_TEAMS.test(team) ? undefined : text('team'),
    league: text('league'),
    number: text('stint'),
    age: text('age'),
    details: {
      hand: parseHand(
        text(kind === 'batter' ? 'bats' : 'throws') ?? text('hand') ?? (usual.marksHands ? mark : ''),
      ),
      positions: positions.length > 0 ? positions : undefined,
      fielding: rating(text('fielding') ?? ''),
      contract: text('contract'),
    },
    ...readFigures(cells, row, isLeague),
  };
}

/** Scripts that print bytes leave `Ren\xc3\xa9` or `Ren\u00e9` for René, and `O\'Neil` for O'Neil. */
function unescapeName(name: string): string {
  const fromBytes = (escapes: string) => {
    try {
      return decodeURIComponent(escapes.replaceAll('\\x', '%'));
    } catch {
      return escapes.replace(/\\x(..)/g, fromCode);
    }
  };
  const fromCode = (_escape: string, hex: string) => String.fromCharCode(Number.parseInt(hex, 16));
  return name
    .replace(/(?:\\x[89a-f][\da-f])+/gi, fromBytes)
    .replace(/\\u(0[\da-f]{3})/gi, fromCode)
    .replaceAll("\\'", "'");
}

function readFigures(
  cells: SeasonTable,
  row: Row,
  isLeague: boolean,
): Pick<Stint, 'counts' | 'rates' | 'fromRates'> {
  const counts: Counts = {};
  for (const field of COUNT_FIELDS) counts[field] = cells.count(row, field);
  for (const field of RECORD_FIELDS) counts[field] = cells.optionalCount(row, field);
  counts.outs = cells.outs(row);
  if (counts.stealAttempts! >= counts.sb!) counts.cs ??= counts.stealAttempts! - counts.sb!;
  if (counts.singles !== undefined) counts.hits ??= counts.singles + extraBaseHits(counts);
  const countsDo = counts.hits !== undefined && cells.has('walks') && cells.has('homeruns');
  const rates: Rates = {};
  for (const field of RATE_FIELDS) {
    if (!countsDo || field === 'groundRate') rates[field] = cells.rate(row, field);
  }
  const completed = countsDo || cells.has('walks') ? undefined : completeFromRates(counts, rates);
  if (completed) return { counts: completed, rates, fromRates: false };
  const derived = countsDo || isLeague ? undefined : countsFromRates(counts, rates);
  return { counts: derived ?? counts, rates, fromRates: derived !== undefined };
}

const extraBaseHits = ({ doubles = 0, triples = 0, homeruns = 0 }: Counts) => doubles + triples + homeruns;

function impossibility(counts: Counts): string | undefined {
  const { pa, ab, hits, walks = 0, ibb = 0, strikeouts = 0 } = counts;
  if (hits === undefined) return undefined;
  if (hits > (ab ?? Infinity)) return `more hits (${hits}) than at bats (${ab})`;
  if (extraBaseHits(counts) > hits + 1e-9)
    return `more extra-base hits (${extraBaseHits(counts)}) than hits (${hits})`;
  if (ibb > (counts.walks ?? Infinity)) return `more intentional walks (${ibb}) than walks (${walks})`;
  if (ab !== undefined && strikeouts > ab) return `more strikeouts (${strikeouts}) than at bats (${ab})`;
  // Old pitching records count batters faced in only some games; innings stand in for them later.
  if (ab === undefined && counts.outs === undefined && hits + walks + strikeouts > (pa ?? Infinity)) {
    return `more hits, walks and strikeouts than plate appearances (${pa})`;
  }
  return undefined;
}
