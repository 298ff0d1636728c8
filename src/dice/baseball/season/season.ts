/**
 * A season's tables in, a record for each card out. The steps each have a file here: read the tables, gather rows
 * into players, find the league, balance the lines against each other, and rate the players.
 *
 *     const { records, teams, warnings } = await readSeason([{ name: 'Batting.csv', content }], { minPa: 100 });
 */
import { CardmillError, cureWith, type Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { counted } from '../../../core/words.ts';
import { toPlaces } from '../chances.ts';
import type { PlayerRecord, StatLine } from '../player.ts';
import { leagueOfSlashLine, lineOf, perAppearance } from '../stats.ts';
import { readSeasonTables, type SeasonFile, type SeasonTables, type TeamRecord } from './files.ts';
import { findLeague, isLeagueLine } from './league.ts';
import { gatherPlayers, type PlayerSeason } from './players.ts';
import { recordsOfYear } from './records.ts';

export type { SeasonFile } from './files.ts';

export interface SeasonOptions {
  /** Leaves out players with fewer plate appearances. They still count towards the league. */
  minPa?: number | undefined;
  /** Picks one year from files that hold several, or names it for files that don't say. */
  year?: number | undefined;
  /** Keeps only these leagues, such as `['AL', 'NL']`. The others don't count towards anything. */
  only?: readonly string[] | undefined;
  /** The sheet to read from each workbook. */
  sheet?: string | undefined;
  /**
   * The league, in place of what the files show: its counts, a slash line such as `.252/.323/.435`,
   * other files that hold it, or `self` for these players' own totals.
   */
  league?: StatLine | string | readonly SeasonFile[] | undefined;
  /** With `false` no card has keep numbers, and a player who needs less than none of a play is clamped. */
  keep?: boolean | undefined;
}

export interface Season {
  /** Ready to build, batters first. A player's two sides are next to each other. */
  records: PlayerRecord[];
  /** From a table of teams, if one was given. */
  teams: TeamRecord[];
  warnings: Problem[];
}

/** Works out each player's chances from a season's tables, which it tells apart by their headers. It fits nothing. */
export async function readSeason(files: readonly SeasonFile[], options: SeasonOptions = {}): Promise<Season> {
  const { minPa = 0, year, keep = true } = options;
  const warnings: Problem[] = [];
  const tables = await readSeasonTables(files, options, warnings);
  const players = playersOf(tables, year, warnings);
  const records: PlayerRecord[] = [];
  for (const season of groupsOf(players, (player) => player.year)) {
    const league = await leagueOf(season, tables, options, warnings);
    const all = recordsOfYear(season, tables, { ...league, useKeep: keep, warnings });
    for (const sides of groupsOf(all, ({ id, kind }) => [id, kind])) {
      if (sum(sides.map(({ stats }) => stats!.pa)) >= minPa) records.push(...sides);
    }
  }
  if (records.length === 0) {
    const least = minPa > 1 ? `${minPa} plate appearances` : 'a plate appearance';
    const cure =
      players.length > 0 && minPa > 1
        ? cureWith('Lower ', { option: 'minPa' })
        : { cure: 'Give a batting or pitching table with players in it' };
    const message = `no player has ${least}${year === undefined ? '' : ` in ${year}`}`;
    throw new CardmillError({ code: 'no-players', file: files[0]?.name, message, ...cure });
  }
  records.sort((one, other) => Number(one.kind === 'pitcher') - Number(other.kind === 'pitcher'));
  return { records, teams: tables.teams, warnings: [...warnings, ...seasonWarnings(records, players)] };
}

function playersOf({ stints }: SeasonTables, asked: number | undefined, warnings: Problem[]): PlayerSeason[] {
  const rows = stints.filter(({ scope }) => scope !== 'league');
  // A table with no year is of the same season as the others, if they are all of one.
  const years = new Set(rows.flatMap(({ year }) => year ?? []));
  const [only = asked] = years.size === 1 ? years : [];
  return gatherPlayers(
    rows.map((row) => ({ ...row, year: row.year ?? only })),
    warnings,
  );
}

async function leagueOf(
  season: PlayerSeason[],
  tables: SeasonTables,
  { league: given, only }: SeasonOptions,
  warnings: Problem[],
): Promise<{ league: StatLine; hasEveryone: boolean }> {
  const { year } = season[0]!;
  const leagueRows = ({ stints }: SeasonTables) =>
    stints.filter((row) => row.scope === 'league' && (row.year ?? year) === (year ?? row.year));
  let line: StatLine | undefined;
  let hasEveryone = false;
  if (given === undefined || given === 'self') {
    const whole = given === 'self';
    ({ line, hasEveryone } = findLeague(season, whole ? [] : leagueRows(tables), { whole, warnings }));
  } else if (typeof given === 'string') {
    const rates = given.split('/').map(Number);
    if (rates.length === 3) line = leagueOfSlashLine(...(rates as [number, number, number]));
  } else if ('pa' in given) line = perAppearance(given);
  else {
    const other = await readSeasonTables(given, { year, only }, warnings);
    const rows = leagueRows(other);
    if (other.stints.length > 0)
      ({ line } = findLeague(playersOf(other, year, []), rows, { whole: rows.length === 0, warnings }));
  }
  if (!line || !isLeagueLine(line)) {
    const cure = `Give AVG/OBP/SLG such as .252/.323/.435, a file that holds ${year ?? 'the season'}, or "self"`;
    throw new CardmillError({
      code: 'bad-league',
      message: 'no league can be made of what was given for it',
      cure,
    });
  }
  // Against a league that has hit batsmen, files with no such column would have some made up for everyone.
  const recordsHbp = season.some(({ stints }) => stints.some(({ counts }) => counts.hbp !== undefined));
  return {
    league: lineOf(1, (play) => (play === 'hbp' && !recordsHbp ? 0 : toPlaces(line[play], 8))),
    hasEveryone,
  };
}

const MAX_NAMED = 5;

/** `triples (212), hbp (140)`, the commonest first. */
function tally(names: string[]): string {
  const groups = groupsOf(names, (name) => name).sort((one, other) => other.length - one.length);
  return groups.map((group) => `${group[0]} (${group.length})`).join(', ');
}

/** What a commissioner should know of a season's cards, in a line for each matter rather than for each card. */
function seasonWarnings(records: PlayerRecord[], players: PlayerSeason[]): Problem[] {
  const warnings: Problem[] = [];
  const derived = players.flatMap(({ stints }) => stints.filter(({ fromRates }) => fromRates));
  for (const [first] of groupsOf(derived, ({ file }) => file)) {
    const message =
      'the table holds rates, so counts were derived from them and plate appearances, and all walks taken as unintentional';
    warnings.push({ code: 'derived-from-rates', file: first!.file, message });
  }

  for (const ofKind of groupsOf(records, ({ kind }) => kind)) {
    const { kind } = ofKind[0]!;
    const estimates = ofKind.flatMap(({ estimated = [] }) => estimated);
    if (estimates.length > 0) {
      const message = `not recorded, and so estimated on ${kind}s' cards: ${tally(estimates)}`;
      warnings.push({ code: 'estimated', message, cure: 'Each card lists its own under "estimated"' });
    }
    const short = ofKind.filter(({ regressed }) => regressed).length;
    if (short > 0) {
      const message = `short lines were drawn toward a bench player's on ${counted(short, `${kind} card`)}`;
      warnings.push({ code: 'regressed', message, cure: 'Each such card says so, under "regressed"' });
    }
    const changes = ofKind.flatMap(({ clamped }) => (clamped ? [Object.entries(clamped.changes)] : []));
    if (changes.length === 0) continue;
    const negative = changes.map((each) => each.flatMap(([play, { wanted }]) => (wanted < 0 ? play : [])));
    const under = negative.filter((plays) => plays.length > 0).length;
    const causes = [
      under > 0 && `${under} who would need negative chances in ${tally(negative.flat())}`,
      under < changes.length && `${changes.length - under} whose line the card has no room for`,
    ];
    const message = `${changes.length} of ${counted(ofKind.length, `${kind} card`)} clamped: ${causes.filter(Boolean).join('; ')}`;
    warnings.push({
      code: 'clamped',
      message,
      cure: 'Each card gives the cost under "clamped", apart from fitting error',
    });
  }

  const lone = groupsOf(records, ({ id, kind, year }) => [id, kind, year]).flatMap(([first, second]) =>
    second || first!.side === 'all' ? [] : `${first!.name} (${first!.side})`,
  );
  if (lone.length > 0) {
    const names = lone.slice(0, MAX_NAMED).join(', ') + (lone.length > MAX_NAMED ? ', …' : '');
    warnings.push({
      code: 'one-side',
      message: `only one side is given for ${counted(lone.length, 'player')}: ${names}`,
    });
  }
  const unnamed = records.filter(({ id, name }) => id === name).length;
  if (unnamed > 0 && players.some(({ name }) => name === undefined)) {
    const message = `ids stand in for names on ${counted(unnamed, 'card')}`;
    warnings.push({ code: 'no-names', message, cure: "Add Lahman's People.csv to the files" });
  }
  return warnings;
}
