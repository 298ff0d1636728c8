/** Decides which rows are one player's, and which of them to add up. */
import type { Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { slug } from '../../../core/words.ts';
import type { Counts } from './counts.ts';
import type { Stint } from './stints.ts';

/** One card's worth of a season: a player of one kind, in one year, against one side. */
export interface PlayerSeason
  extends Pick<Stint, 'kind' | 'side' | 'name' | 'year' | 'team' | 'league' | 'details'> {
  id: string;
  /** The rows to add up. None repeats another. */
  stints: Stint[];
  /** The rows for each team, even where a total stands in for them above. */
  byTeam: Stint[];
}

/** The counts that make up one player's season: the overall rows, or failing those the platoon rows. */
export function wholeSeasonOf(sides: readonly PlayerSeason[]): Counts[] {
  const overall = sides.filter(({ side }) => side === 'all');
  return (overall.length > 0 ? overall : sides).flatMap(({ stints }) => stints.map(({ counts }) => counts));
}

const playingTime = ({ counts }: Stint) => counts.pa ?? counts.ab ?? counts.outs ?? 0;
const longest = (stints: Stint[]) =>
  stints.reduce((best, next) => (playingTime(next) > playingTime(best) ? next : best));

/** Gathers rows into players: stints are summed, while totals and rows that two files share count once. */
export function gatherPlayers(stints: Stint[], warnings: Problem[]): PlayerSeason[] {
  const identified = identify(separateStrangers(stints, warnings), warnings);
  return groupsOf(identified, ({ id, kind, year, side }) => [id, kind, year, side]).map((rows) => {
    const totals = rows.filter(({ scope }) => scope === 'total');
    const byTeam = mergeAcrossFiles(rows.filter(({ scope }) => scope === 'team'));
    // Baseball-Reference has a total for each league as well as for both; the longest is the whole season.
    const total = totals.length > 0 && merge(groupsOf(totals, ({ file }) => file).map(longest));
    const { id, kind, side, year } = rows[0]!;
    const counted = total ? [total] : byTeam;
    warnings.push(...disagreement(rows));
    return {
      ...{ id: id!, kind, side, year },
      name: rows.find(({ name }) => name)?.name,
      team: byTeam.length > 0 ? longest(byTeam).team : undefined,
      league: longest(byTeam.length > 0 ? byTeam : counted).league,
      details: firstOfEach([longest(counted), ...rows].map(({ details }) => details)),
      stints: counted,
      byTeam,
    };
  });
}

/** Files that cover the same stints should agree on them; where they don't, one was meant as something else. */
function disagreement(rows: Stint[]): Problem[] {
  const hasTotal = rows.some(({ scope }) => scope === 'total');
  for (const overlapping of hasTotal ? [rows] : groupsOf(rows, ({ team }) => team)) {
    const [first, ...others] = groupsOf(overlapping, ({ file }) => file);
    const hits = new Set(first!.map(({ counts }) => counts.hits));
    const [rival] = others.find((ofFile) => !ofFile.some(({ counts }) => hits.has(counts.hits))) ?? [];
    if (!rival) continue;
    const message = `${rival.name ?? rival.id} has other figures in ${first![0]!.file}, and only one file's are used`;
    const cure = 'To add them up, put the rows in one table; for different seasons, add a "year" column';
    return [{ code: 'files-disagree', file: rival.file, line: rival.line, message, cure }];
  }
  return [];
}

/** Two files may describe one stint, as pitching and batting-against tables do. Each fills the other's gaps. */
function mergeAcrossFiles(rows: Stint[]): Stint[] {
  return groupsOf(rows, ({ team }) => team).flatMap((ofTeam) => {
    const [first, ...others] = groupsOf(ofTeam, ({ file }) => file);
    return first!.map((stint, at) => merge([stint, ...others.flatMap((other) => other[at] ?? [])]));
  });
}

function merge(rows: Stint[]): Stint {
  if (rows.length === 1) return rows[0]!;
  const counted = rows.toSorted((one, other) => Number(one.fromRates) - Number(other.fromRates));
  const counts = firstOfEach(counted.map((row) => row.counts));
  return { ...counted[0]!, counts, rates: firstOfEach(counted.map((row) => row.rates)) };
}

function firstOfEach<Fields extends object>(sources: Fields[]): Fields {
  const known = sources
    .toReversed()
    .flatMap(Object.entries)
    .filter(([, value]) => value !== undefined);
  return Object.fromEntries(known) as Fields;
}

/** `J.D.` and `JD` are one man. */
const idFrom = (name: string) => slug(name.replaceAll('.', '')) || 'player';

/** An `id` column may hold shirt or row numbers. Rows that share one but no part of a name are different players. */
function separateStrangers(stints: Stint[], warnings: Problem[]): Stint[] {
  const namesById = new Map<string, string[][]>();
  return stints.map((stint) => {
    const { id, name, file, line } = stint;
    if (id === undefined || name === undefined) return stint;
    const words = idFrom(name).split('-');
    const seen = namesById.get(id) ?? [];
    let at = seen.findIndex((other) => other.some((word) => words.includes(word)));
    if (at < 0) {
      at = seen.push(words) - 1;
      namesById.set(id, seen);
      const message = `${name} has the id "${id}" of a player with another name, and is taken for a different player`;
      if (at > 0)
        warnings.push({
          code: 'shared-id',
          file,
          line,
          message,
          cure: 'If they are one, spell the name alike',
        });
    }
    return at === 0 ? stint : { ...stint, id: `${id}-${idFrom(seen[at]!.join(' '))}` };
  });
}

/** Gives an id to each row that lacks one. Rows with one name are one player only where the table shows it. */
function identify(stints: Stint[], warnings: Problem[]): Stint[] {
  const ids = new Map<Stint, string>();
  const nameless = stints.filter(({ id }) => id === undefined);
  for (const namesakes of groupsOf(nameless, ({ name, kind, year }) => [idFrom(name!), kind, year])) {
    const base = idFrom(namesakes[0]!.name!);
    const lists = groupsOf(namesakes, ({ file, side }) => [file, side]).map(tellApart);
    const shared = lists.find((people) => people.length > 1) ?? onOtherTeams(namesakes);
    if (shared) {
      const { file, line, name } = shared[1]![0]!;
      const message = `${shared.length} rows named ${name} are taken for different players`;
      warnings.push({
        code: 'shared-name',
        file,
        line,
        message,
        cure: 'If they are one, give them the same id in an "id" column',
      });
    }
    for (const people of lists) {
      const teamOf = (rows: Stint[]) => (shared && rows[0]!.team ? `-${idFrom(rows[0]!.team)}` : '');
      for (const teammates of groupsOf(people, teamOf)) {
        for (const [at, rows] of teammates.entries()) {
          for (const row of rows) ids.set(row, `${base}${teamOf(rows)}${at > 0 ? `-${at + 1}` : ''}`);
        }
      }
    }
  }
  return stints.map((stint) => ({ ...stint, id: stint.id ?? ids.get(stint) }));
}

/** One name on two teams' sheets is two players, unless a total, a stint's number or a platoon side links the rows. */
function onOtherTeams(rows: Stint[]): Stint[][] | undefined {
  const unlinked = rows.every(
    ({ scope, number, side, team }) => scope === 'team' && !number && side === 'all' && team,
  );
  // Sites spell teams differently, so the same hits under two spellings are the same line.
  const teams = groupsOf(rows, ({ team }) => team);
  return unlinked && teams.length > 1 && new Set(rows.map(({ counts }) => counts.hits)).size > 1
    ? teams
    : undefined;
}

function tellApart(rows: Stint[]): Stint[][] {
  return groupsOf(rows, ({ age }) => age).flatMap((peers) => {
    const numbers = new Set(peers.map(({ number }) => number));
    if (!numbers.has(undefined) && numbers.size === peers.length) return [peers];
    const totals = peers.filter(({ scope }) => scope === 'total');
    if (totals.length === 0) return peers.map((row) => [row]);
    const total = longest(totals);
    // A total's stints follow it, unless the table has been sorted since.
    const byTeam = peers.filter(({ scope }) => scope === 'team');
    const candidates = [
      ...byTeam.filter(({ line }) => line > total.line),
      ...byTeam.filter(({ line }) => line < total.line),
    ];
    const own = new Set<Stint>();
    let left = playingTime(total);
    for (const row of candidates) {
      if (playingTime(row) > left) continue;
      own.add(row);
      left -= playingTime(row);
    }
    return [[...totals, ...own], ...byTeam.filter((row) => !own.has(row)).map((row) => [row])];
  });
}
