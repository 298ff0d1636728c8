import { CardmillError, type Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import { compareText, counted } from '../../../core/words.ts';
import { chancesOfLine, toPlaces } from '../chances.ts';
import { DEFAULT_POWER, type PlayerRecord, type StatLine } from '../player.ts';
import { leagueOfSlashLine, lineOf, perAppearance } from '../stats.ts';
import { type Counts, sumStints } from './counts.ts';
import { positionKey, readSeasonTables, type SeasonFile, type SeasonTables } from './files.ts';
import { findLeague, isLeagueLine } from './league.ts';
import { gatherPlayers, type PlayerSeason, wholeSeasonOf } from './players.ts';
import { pitcherRole, stealRating } from './ratings.ts';

export type { SeasonFile } from './files.ts';

export interface SeasonOptions {
  /** Leaves out players with fewer plate appearances. They still count towards the league. */
  minPa?: number | undefined;
  /** Picks one year from files that hold several, or names it for files that don't say. */
  year?: number | undefined;
  /**
   * The league, in place of what the files show: its counts, a slash line such as `.252/.323/.435`,
   * other files that hold it, or `self` for these players' own totals.
   */
  league?: StatLine | string | readonly SeasonFile[] | undefined;
}

export interface Season {
  /** Ready to build, batters first. A player's two sides are next to each other. */
  records: PlayerRecord[];
  warnings: Problem[];
}

/** Works out each player's chances from a season's tables, which it tells apart by their headers. It fits nothing. */
export async function readSeason(files: readonly SeasonFile[], options: SeasonOptions = {}): Promise<Season> {
  const { minPa = 0, year } = options;
  const warnings: Problem[] = [];
  const tables = await readSeasonTables(files, year, warnings);
  const players = playersOf(tables, year, warnings);
  const records: PlayerRecord[] = [];
  for (const season of groupsOf(players, (player) => player.year)) {
    const league = await leagueOf(season, tables, options.league, warnings);
    const pitched = new Map(
      season.flatMap((one) =>
        one.kind === 'pitcher' ? [[one.id, totalOf(wholeSeasonOf([one])).games]] : [],
      ),
    );
    for (const sides of groupsOf(season, ({ id, kind }) => [id, kind])) {
      const built = recordsOf(sides, league, tables, pitched.get(sides[0]!.id));
      if (sum(built.map(({ stats }) => stats!.pa)) >= minPa) records.push(...built);
    }
  }
  if (records.length === 0) {
    const least = minPa > 1 ? `${minPa} plate appearances` : 'a plate appearance';
    const cure =
      players.length > 0 && minPa > 1
        ? 'Lower --min-pa'
        : 'Give a batting or pitching table with players in it';
    const message = `no player has ${least}${year === undefined ? '' : ` in ${year}`}`;
    throw new CardmillError({ code: 'no-players', file: files[0]?.name, message, cure });
  }
  records.sort((one, other) => Number(one.kind === 'pitcher') - Number(other.kind === 'pitcher'));
  return { records, warnings: [...warnings, ...seasonWarnings(records, players)] };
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
  given: SeasonOptions['league'],
  warnings: Problem[],
): Promise<StatLine> {
  const { year } = season[0]!;
  const leagueRows = ({ stints }: SeasonTables) =>
    stints.filter((row) => row.scope === 'league' && (row.year ?? year) === (year ?? row.year));
  let league: StatLine | undefined;
  if (given === undefined) league = findLeague(season, leagueRows(tables), { whole: false, warnings });
  else if (given === 'self') league = findLeague(season, [], { whole: true, warnings });
  else if (typeof given === 'string') {
    const rates = given.split('/').map(Number);
    if (rates.length === 3) league = leagueOfSlashLine(...(rates as [number, number, number]));
  } else if ('pa' in given) league = perAppearance(given);
  else {
    const other = await readSeasonTables(given, year, warnings);
    const rows = leagueRows(other);
    if (other.stints.length > 0)
      league = findLeague(playersOf(other, year, []), rows, { whole: rows.length === 0, warnings });
  }
  if (!league || !isLeagueLine(league)) {
    const cure = `Give AVG/OBP/SLG such as .252/.323/.435, a file that holds ${year ?? 'the season'}, or "self"`;
    throw new CardmillError({
      code: 'bad-league',
      message: 'no league can be made of what was given for it',
      cure,
    });
  }
  // Against a league that has hit batsmen, files with no such column would have some made up for everyone.
  const recordsHbp = season.some(({ stints }) => stints.some(({ counts }) => counts.hbp !== undefined));
  return lineOf(1, (play) => (play === 'hbp' && !recordsHbp ? 0 : toPlaces(league[play], 8)));
}

/** Both platoon sides, left first, in place of the overall line. */
function shownSides(sides: PlayerSeason[]): PlayerSeason[] {
  const shown = sides.length === 3 ? sides.filter(({ side }) => side !== 'all') : sides;
  return shown.toSorted((one, other) => compareText(one.side, other.side));
}

function recordsOf(
  sides: PlayerSeason[],
  league: StatLine,
  tables: SeasonTables,
  gamesPitched = 0,
): PlayerRecord[] {
  const { id, kind, year } = sides[0]!;
  const person = tables.people.get(id);
  const rows = wholeSeasonOf(sides);
  const total = totalOf(rows);
  // A game counts on both platoon sides.
  for (const field of ['games', 'starts'] as const) {
    total[field] &&= Math.max(...sides.map((side) => totalOf(wholeSeasonOf([side]))[field] ?? 0));
  }
  const overall = sumStints(rows, league).line;
  const doublePlays = total.gidp === undefined ? undefined : total.gidp / overall.pa;
  const [mostPlayed] = [...(tables.positions.get(positionKey(year, id)) ?? [])].sort(
    (one, other) => other[1] - one[1],
  );
  const usualPosition = mostPlayed?.[0] ?? (gamesPitched > (total.games ?? Infinity) / 2 ? 'P' : undefined);

  return shownSides(sides).flatMap((player) => {
    const { side, team, details, stints } = player;
    const { line, estimated } = sumStints(wholeSeasonOf([player]), league);
    if (!(line.pa > 0)) return [];
    const { hand = person?.[kind], position = usualPosition, fielding, contract } = details;
    const habits = { hand, doublePlays, groundRate: stints[0]!.rates.groundRate };
    const { chances, clamped } = chancesOfLine(kind, line, league, habits);
    const record = {
      ...{ name: player.name ?? person?.name ?? id, kind, id, side, team, year, hand },
      ...(kind === 'batter'
        ? { position, steal: stealRating(total, overall), power: DEFAULT_POWER }
        : pitcherRole(total)),
      ...{ fielding, contract, stats: lineOf(toPlaces(line.pa), (play) => toPlaces(line[play])), league },
      ...{ estimated: estimated.length > 0 ? estimated : undefined, clamped, chances },
    };
    return Object.fromEntries(
      Object.entries(record).filter(([, value]) => value !== undefined),
    ) as unknown as PlayerRecord;
  });
}

function totalOf(rows: Counts[]): Counts {
  const total: Counts = {};
  for (const field of ['sb', 'cs', 'gidp', 'outs', 'games', 'starts'] as const) {
    const known = rows.flatMap((counts) => counts[field] ?? []);
    if (known.length > 0) total[field] = sum(known);
  }
  return total;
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
    const changes = ofKind.flatMap(({ clamped }) => (clamped ? [Object.entries(clamped.changes)] : []));
    if (changes.length === 0) continue;
    const negative = changes.map((each) => each.flatMap(([play, { wanted }]) => (wanted < 0 ? play : [])));
    const under = negative.filter((plays) => plays.length > 0).length;
    const causes = [
      under > 0 && `${under} under half the league's rate in ${tally(negative.flat())}`,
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
