/** How long a seat has for a pick. The figures are in content/draft-timers.yaml; whoever runs the draft keeps time. */
import written from '../../content/draft-timers.yaml?data';
import { entryFor } from './booster.ts';
import type { SeatView } from './draft.ts';

export const TIMER_NAMES = ['off', 'relaxed', 'tournament'] as const;
export type TimerName = (typeof TIMER_NAMES)[number];

interface Timer {
  picks: number[];
  first: number[];
  turn: number;
  review: number;
}

const timers = written as Partial<Record<TimerName, Timer>>;

export interface PickTime {
  /** Seconds to look over the pool before the pick's own time starts. Only the first pick of a later round has any. */
  review: number;
  seconds: number;
}

/** The time for the pick that a view offers; null if it offers none, or the timer is off. */
export function timeForPick(
  name: TimerName,
  { mode, pack, pick, round, roundName }: SeatView,
): PickTime | null {
  const timer = timers[name];
  if (!timer || !pack) return null;
  if (mode !== 'booster') return { review: 0, seconds: timer.turn };
  return {
    review: round > 1 && pick === 1 ? timer.review : 0,
    seconds: entryFor(roundName ? timer.first : timer.picks, pick),
  };
}
