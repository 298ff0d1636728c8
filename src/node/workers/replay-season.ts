import type { Team } from '../../dice/baseball/game/league.ts';
import { type ReplayOptions, type ReplayTotals, replaySeasons } from '../../dice/baseball/game/replay.ts';

export interface ReplayTask extends ReplayOptions {
  /** The teams as JSON. One string crosses to a thread far faster than its many small objects would. */
  league: string;
}

let last: { league: string; teams: Team[] } | undefined;

export default function replayTask({ league, ...options }: ReplayTask): ReplayTotals {
  if (last?.league !== league) last = { league, teams: JSON.parse(league) };
  return replaySeasons(last.teams, options);
}
