/**
 * Finds the batting and the pitching in a table. A scorebook has both side by side, often under the same headings,
 * and a team's sheet has totals, footers and columns such as `GP-GS` that hold two counts.
 */
import { CardmillError, type Problem } from '../../../core/errors.ts';
import { sum } from '../../../core/stats.ts';
import { headingKey } from '../../../tables/header.ts';
import type { Row, Table } from '../../../tables/table.ts';
import { quote } from '../../../tables/text.ts';
import { parseKind } from '../player.ts';
import type { PlayerKind } from '../vocabulary.ts';
import { COUNT_FIELDS, columnsOf, type Field, RATE_FIELDS, RECORD_FIELDS, SeasonTable } from './columns.ts';

export interface Section {
  cells: SeasonTable;
  /** Whose line a row holds here; undefined if it holds none. */
  kindOf(row: Row): PlayerKind | undefined;
  /** Whether this is one half of a table that has both kinds of line. */
  isHalf: boolean;
}

const SUM_ROW =
  /^(?:team totals?|(?:(?:grand |season |overall )?totals?|opponents?(?: totals?)?|team)[:. ]*$|rank in \d|non-pitcher totals|pitcher totals)/i;
const FOOTER = /^(?:glossary|legend|key)\b/i;

const PAIRED = /^(gp?|app|w|sb)[-–/_\s]+(gs|l|att|sba|cs)$/i;
const PAIR = /^(\d+)\s*[-–/]\s*(\d+)$/;

const PITCHING_ONLY =
  /^(?:ip|ipouts|inningspitched|era|whip|t?bf|bfp|battersfaced|w|l|sv|cg|sho|er|wp|app|ha|hra|bba|\w+allowed)$/;
const BATTING_ONLY = /^(?:rbis?|brbi)$/;
const PITCHING_STARTS = /^(?:ip|ipouts|inningspitched|era|t?bf|bfp|battersfaced)$/;
const BATTING_STARTS = /^(?:t?pa|ab|atbats|plateappearances|avg)$/;
const FIELDING_STARTS = /^(?:tc|po|fpct)$/;
/** `P_H` and `H (batting)` say which half they are of. */
const LABELLED =
  /^(b|p|bat|pit|hit|pitch|batting|pitching|hitting)[_. ](?!by)(.+)$|^(.+?)[_. (]+(bat|pit|pitch|batting|pitching)\)?$/i;
/** What R and pandas add to a heading that they have seen before. */
const REPEAT_MARK = /(?:[._]\d|\.{3}\d+|[._][xy])$/;

const HALVES_CURE =
  'Start the batting columns with PA or AB and the pitching columns with IP, or head them as b_H and p_H';

export function sectionsOf(source: Table, warnings: Problem[]): Section[] {
  const table = splitPairs(source, warnings);
  const whole = new SeasonTable(table, columnsOf(table.header));
  table.rows = playerRows(whole);
  const halves = whole.has('kind') ? undefined : headersOfHalves(table.header);
  if (!halves) return [{ cells: whole, kindOf: kindFinder(whole, warnings), isHalf: false }];
  const twice = Object.values(halves)
    .flatMap((half) => half.filter((heading, at) => half.indexOf(heading) < at))
    .find((heading) => ['hits', 'homeruns', 'walks', 'strikeouts'].includes(fieldOf(heading)!));
  if (twice) {
    throw new CardmillError({
      code: 'ambiguous-kind',
      file: table.file,
      line: table.headerLine,
      message: `two columns are headed "${twice}", and their order doesn't show which is batting and which pitching`,
      cure: HALVES_CURE,
    });
  }
  return (['batter', 'pitcher'] as const).map((kind) => {
    const cells = new SeasonTable(table, columnsOf(halves[kind]));
    const played = (row: Row) =>
      cells.count(row, 'pa') || cells.count(row, 'ab') || cells.outs(row) || cells.count(row, 'hits');
    checkHalf(
      cells,
      kind,
      table.rows.filter((row) => !played(row)),
    );
    return { cells, kindOf: (row) => (played(row) ? kind : undefined), isHalf: true };
  });
}

/** Hits in a half where the player has no playing time show that a column was given to the wrong half. */
function checkHalf(cells: SeasonTable, kind: PlayerKind, idle: readonly Row[]): void {
  for (const field of ['doubles', 'triples', 'homeruns'] as const) {
    const row = idle.find((each) => cells.count(each, field));
    if (!row) continue;
    const cause = `stands among the ${kind === 'batter' ? 'batting' : 'pitching'} columns, where this player has no playing time`;
    throw cells.fault(row, field, cause, HALVES_CURE);
  }
}

/** Makes two columns of each such as `GP-GS` or `SB-ATT`. A spreadsheet may have made a date of `12-10`; that is left blank. */
function splitPairs(table: Table, warnings: Problem[]): Table {
  const { file, header, rows } = table;
  const pairs = header.map((heading) => PAIRED.exec(heading)?.slice(1));
  if (!pairs.some(Boolean)) return { ...table };
  const halve = (cell: string) => PAIR.exec(cell)?.slice(1) ?? ['', ''];
  for (const [at, heading] of header.entries()) {
    const odd = pairs[at] && rows.find(({ cells }) => /\d/.test(cells[at]!) && !PAIR.test(cells[at]!));
    if (!odd) continue;
    const message = `${quote(odd.cells[at]!)} under ${quote(heading)} is not two counts, so it and any like it are taken as not recorded`;
    const cure = 'If a spreadsheet made a date of it, import that column as text';
    warnings.push({ code: 'bad-pair', file, line: odd.line, message, cure });
  }
  return {
    ...table,
    header: table.header.flatMap((heading, at) => pairs[at] ?? heading),
    rows: table.rows.map((row) => ({
      ...row,
      cells: row.cells.flatMap((cell, at) => (pairs[at] ? halve(cell) : cell)),
    })),
  };
}

/** The rows above any glossary, without totals, and without notes that have no figures. */
function playerRows(cells: SeasonTable): Row[] {
  const { rows } = cells.table;
  const nameOf = (row: Row) =>
    cells.text(row, 'name') ?? cells.text(row, 'lastName') ?? cells.text(row, 'id');
  const labelOf = (row: Row) => row.cells.find(Boolean) ?? '';
  const hasFigures = (row: Row) =>
    [...COUNT_FIELDS, ...RATE_FIELDS, 'innings' as const].some((field) =>
      /^[\d.,]/.test(cells.text(row, field) ?? ''),
    );
  const end = rows.findIndex((row) => FOOTER.test(labelOf(row)) && !hasFigures(row));
  return rows.slice(0, end < 0 ? rows.length : end).filter((row) => {
    const name = nameOf(row);
    return name === undefined
      ? hasFigures(row) && !row.cells.some((cell) => SUM_ROW.test(cell))
      : !SUM_ROW.test(name);
  });
}

const FIGURES = new Set<string>([...COUNT_FIELDS, ...RATE_FIELDS, ...RECORD_FIELDS, 'innings', 'era']);
const fieldOf = (heading: string) => Object.keys(columnsOf([heading]))[0];
const isFigure = (heading: string) => FIGURES.has(fieldOf(heading)!);

/** The header as each kind of line sees it, with the other's headings blank, if both count hits of their own. */
function headersOfHalves(header: readonly string[]): Record<PlayerKind, string[]> | undefined {
  const columns = header.map((full) => {
    const [, before, rest, stem, after] = LABELLED.exec(full) ?? [];
    const bare = (rest ?? stem ?? full).replace(REPEAT_MARK, '');
    const label = isFigure(bare) ? (before ?? after) : undefined;
    const heading = isFigure(bare) ? bare : full;
    const key = headingKey(heading);
    const pitches = label
      ? /^p/i.test(label)
      : PITCHING_ONLY.test(key) || (BATTING_ONLY.test(key) ? false : undefined);
    return { heading, key, pitches };
  });
  // Beside `HA`, a plain `H` is the batter's, wherever it stands.
  const allowed = new Set(
    columns.flatMap(({ heading, pitches }) => (pitches ? (fieldOf(heading) ?? []) : [])),
  );
  for (const column of columns) if (allowed.has(fieldOf(column.heading)!)) column.pitches ??= false;
  const firstOf = (pattern: RegExp, from = 0) =>
    columns.findIndex(({ key }, at) => at >= from && pattern.test(key));
  const [batting, pitching] = [firstOf(BATTING_STARTS), firstOf(PITCHING_STARTS)];
  if (batting < 0 || pitching < 0) return undefined;

  // The second half begins at its playing time, or at the repeated headings just before that.
  let second = Math.max(batting, pitching);
  const isRepeat = (at: number) => columns.findIndex(({ key }) => key === columns[at]!.key) < at;
  while (second > 0 && (isRepeat(second - 1) || columns[second - 1]!.pitches === pitching > batting))
    second--;
  // A scorebook's fielding columns come last, and there `2B` is innings at second base.
  const fielding = firstOf(FIELDING_STARTS, second);
  const headerOf = (forPitchers: boolean) =>
    columns.map(({ heading, pitches }, at) => {
      if (!isFigure(heading)) return heading;
      if (pitches === undefined && fielding >= 0 && at >= fielding) return '';
      return (pitches ?? at >= second === pitching > batting) === forPitchers ? heading : '';
    });
  const halves = { batter: headerOf(false), pitcher: headerOf(true) };
  return Object.values(halves).every((half) => columnsOf(half).hits !== undefined) ? halves : undefined;
}

/** A pitcher may retire no one, but doesn't face this many batters doing so. */
const MAX_BATTERS_WITHOUT_AN_OUT = 15;

/** For a table with one line a row: the row's own word for its kind, or else what the columns show. */
function kindFinder(cells: SeasonTable, warnings: Problem[]): Section['kindOf'] {
  const { file, header, rows } = cells.table;
  const stated = (row: Row) => {
    const cell = cells.text(row, 'kind');
    if (cell && !parseKind(cell))
      throw cells.fault(row, 'kind', 'is not understood', 'Write batter or pitcher');
    return parseKind(cell ?? cells.text(row, 'type') ?? '');
  };
  const hasHeading = (pattern: RegExp) => header.some((heading) => pattern.test(headingKey(heading)));
  const unstated = rows.filter((row) => !stated(row));
  const always = (kind: PlayerKind) => (row: Row) => stated(row) ?? kind;
  if (cells.has('kind') && cells.has('innings')) {
    return (row) => stated(row) ?? (cells.text(row, 'innings') ? 'pitcher' : 'batter');
  }

  if (!hasHeading(/^(?:t?bf|bfp|battersfaced|pitcher)$/) && !cells.has('innings', 'outs', 'era')) {
    // Baseball Savant heads its batters' and its pitchers' tables alike.
    if (!hasHeading(/^(?:abs|lastnamefirstname)$/) || cells.has('rbi', 'sb') || unstated.length === 0)
      return always('batter');
    const kind = /pitch[^/\\]*$/i.test(file ?? '') || cells.has('earnedRuns', 'wins') ? 'pitcher' : 'batter';
    warnings.push({
      code: 'kind-assumed',
      file,
      message: `these columns could be batters' or pitchers', and are read as ${kind}s'`,
      cure: 'If that is wrong, add a "kind" column; a file with "pitch" in its name is read as pitchers',
    });
    return always(kind);
  }
  if (!hasHeading(BATTING_STARTS) || !cells.has('innings', 'outs') || !cells.has('ab', 'pa'))
    return always('pitcher');

  // At bats beside innings are either those against a pitcher or the player's own.
  const count = (row: Row, field: Field) => cells.count(row, field) ?? 0;
  const retired = (row: Row) =>
    Math.max(0, (count(row, 'ab') || count(row, 'pa') - count(row, 'walks')) - count(row, 'hits'));
  const both = unstated.filter((row) => cells.outs(row) && retired(row));
  const hasBatters = unstated.some((row) => !cells.outs(row) && retired(row) > MAX_BATTERS_WITHOUT_AN_OUT);
  const outs = sum(both.map((row) => cells.outs(row)!));
  const gap = sum(both.map((row) => Math.abs(retired(row) - cells.outs(row)!)));
  if (!hasBatters && gap <= 0.3 * outs + 3 * both.length) return always('pitcher');
  if (both.length === 0) return (row) => stated(row) ?? (cells.outs(row) ? 'pitcher' : 'batter');
  throw new CardmillError({
    code: 'ambiguous-kind',
    file,
    line: both[0]!.line,
    message:
      'this row has both at bats and innings pitched, but one column of hits, which could be batted or allowed',
    cure: 'Add a "kind" column of batter or pitcher, or give the pitching columns of its own: IP, HA, HRA, BBA and K',
  });
}
