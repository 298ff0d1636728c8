/** How long a seat has for a pick. The figures are in content/drafts/timers; whoever runs the draft keeps time. */
import { entryFor } from './booster.ts';
import type { SeatView } from './draft.ts';

export type TimerName = 'off' | 'relaxed' | 'tournament';

interface Timer {
  picks: number[];
  first: number[];
  turn: number;
  review: number;
}

const timers = import.meta.glob<Timer>('../../content/drafts/timers/*.yaml', {
  query: '?data',
  import: 'default',
  eager: true,
});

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
  const timer = timers[`../../content/drafts/timers/${name}.yaml`];
  if (!timer || !pack) return null;
  if (mode !== 'booster') return { review: 0, seconds: timer.turn };
  return {
    review: round > 1 && pick === 1 ? timer.review : 0,
    seconds: entryFor(roundName ? timer.first : timer.picks, pick),
  };
}
