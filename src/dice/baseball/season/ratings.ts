import type { StatLine } from '../player.ts';
import type { Counts } from './counts.ts';

/** The fewest steals for each time on first base that earn A, B, C and D. */
const STEAL_GRADES = [0.18, 0.1, 0.04, 0.01];
/** Keeps one steal in a handful of games from earning an A. */
const QUIET_TIMES_ON_FIRST = 20;
const RELIEF_INNINGS = 1.3;

export function stealRating({ sb, cs = 0 }: Counts, line: StatLine): string | undefined {
  if (sb === undefined) return undefined;
  const rate = sb / (line.singles + line.walks + line.hbp + QUIET_TIMES_ON_FIRST);
  const grade = STEAL_GRADES.filter((least) => rate < least).length;
  const oftenCaught = cs >= 3 && sb < 0.6 * (sb + cs);
  return 'ABCDE'[Math.min(4, grade + Number(oftenCaught))];
}

/** The innings of a usual outing, and whether that is a start. */
export function pitcherRole({ outs, games, starts }: Counts): { position: string; endurance?: number } {
  if (outs === undefined || !games) return { position: 'P' };
  const isStarter = starts !== undefined && starts >= games / 2;
  const innings = isStarter ? (outs / 3 - RELIEF_INNINGS * (games - starts)) / starts : outs / 3 / games;
  return {
    position: starts === undefined ? 'P' : isStarter ? 'SP' : 'RP',
    endurance: Math.max(1, Math.min(9, Math.round(innings))),
  };
}
