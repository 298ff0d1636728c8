/** Finds the league's rates, against which every card is measured. */
import { cureWith, type Problem } from '../../../core/errors.ts';
import { groupsOf } from '../../../core/groups.ts';
import { sum } from '../../../core/stats.ts';
import type { StatLine } from '../player.ts';
import { DEFAULT_LEAGUE, DEFAULT_LEAGUE_NAME, hitsOf, leagueOfSlashLine } from '../stats.ts';
import type { PlayerKind } from '../vocabulary.ts';
import type { Counts } from './counts.ts';
import { completeLine, pooledRates } from './counts.ts';
import { type PlayerSeason, wholeSeasonOf } from './players.ts';
import type { Stint } from './stints.ts';

const MIN_LEAGUE_PLAYERS = 75;
/** An average row is rounded to whole plays in 600 or so. */
const SAME_RATE = 0.0015;

/**
 * The league's line for one plate appearance, from the best that one year's files offer: all its players, its
 * teams' totals or average row, or else the default. With `whole`, the players are the league however few they are.
 * `hasEveryone` says that the players are all of the league's batters and all of its pitchers.
 */
export function findLeague(
  players: PlayerSeason[],
  leagueRows: Stint[],
  { whole, warnings }: { whole: boolean; warnings: Problem[] },
): { line: StatLine; hasEveryone: boolean } {
  const [batters, pitchers] = [countsOf(players, 'batter'), countsOf(players, 'pitcher')];
  const [made, allowed] = [hitsIn(batters.flat()), hitsIn(pitchers.flat())];
  // In a closed league, however small, the hits that were made are the hits that were allowed.
  const closed = batters.length > 8 && made > 0 && Math.abs(made - allowed) <= made / 500;
  const sourcesOf = (kind: PlayerKind, own: Counts[][]) => {
    const stated = leagueRows.flatMap((row) =>
      row.kind === kind && row.counts.hits !== undefined ? row.counts : [],
    );
    const isWhole = whole || closed || (looksComplete(own) && accountsFor(own.flat(), stated));
    return [isWhole ? own.flat() : [], stated];
  };
  const [batting, pitching] = [sourcesOf('batter', batters), sourcesOf('pitcher', pitchers)];
  const hasEveryone = batting[0]!.length > 0 && pitching[0]!.length > 0;
  const sources = [...batting, ...pitching].map(pooledRates).filter(({ hits }) => hits !== undefined);

  if (sources.length > 0) {
    // A pitching table's blanks are filled from the batting table, and the other way round.
    const { hits, ...rates } = Object.assign({}, ...sources.toReversed()) as (typeof sources)[number];
    const counts = { hbp: 0, ...rates, pa: 1, hits };
    return { line: completeLine(counts, DEFAULT_LEAGUE).line, hasEveryone };
  }
  for (const { rates, file, line } of leagueRows) {
    const league = leagueOfSlashLine(rates.avg!, rates.obp!, rates.slg!);
    if (!league) continue;
    const message = "the average row gives only AVG, OBP and SLG, so the league's other rates are estimated";
    warnings.push({ code: 'league-estimated', file, line, message });
    return { line: league, hasEveryone: false };
  }
  const year = players[0]?.year;
  warnings.push({
    code: 'default-league',
    file: players[0]?.stints[0]?.file,
    message: `this looks like a part of ${year ?? 'a season'} with no average row, so the league is taken to be ${DEFAULT_LEAGUE_NAME}`,
    ...cureWith(
      'Give ',
      { option: 'league' },
      ' a slash line or a file, or "self" if these players are the whole league',
    ),
  });
  return { line: DEFAULT_LEAGUE, hasEveryone: false };
}

function countsOf(players: PlayerSeason[], kind: PlayerKind): Counts[][] {
  const ofKind = players.filter((player) => player.kind === kind);
  return groupsOf(ofKind, ({ id }) => id).map(wholeSeasonOf);
}

/** A whole league is large and has its bit players; a list of leaders has none, and is better than its league. */
function looksComplete(players: Counts[][]): boolean {
  const times = players.map((rows) => sum(rows.map(({ pa, ab, outs }) => pa ?? ab ?? outs ?? 0)));
  const most = times.reduce((one, other) => Math.max(one, other), 0);
  return (
    times.length >= MIN_LEAGUE_PLAYERS && times.filter((time) => time < most / 8).length >= times.length / 10
  );
}

/** The players' totals are finer than an average row or the teams' totals, but only if they are of the same league. */
function accountsFor(own: Counts[], stated: Counts[]): boolean {
  const [ownRates, statedRates] = [pooledRates(own), pooledRates(stated)];
  const differs = (play: 'hits' | 'homeruns') => Math.abs(ownRates[play]! - statedRates[play]!) > SAME_RATE;
  return hitsIn(own) >= 0.95 * hitsIn(stated) && !differs('hits') && !differs('homeruns');
}

const hitsIn = (rows: Counts[]) => sum(rows.map(({ hits = 0 }) => hits));

/** Whether a line could be a league's. */
export function isLeagueLine(line: StatLine): boolean {
  return line.pa > 0 && hitsOf(line) > 0 && Object.values(line).every((count) => count >= 0);
}
