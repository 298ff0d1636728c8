/**
 * The draft clock: milliseconds that pass only while some server process is running, and shared by all of them
 * through one row. Deadlines are set by it, so nobody's time runs out while the server is down.
 */
import type { Store } from '../../database/store.ts';

export const TICK_MS = 1000;
/** A longer wait between ticks is an outage, and counts as only this much. */
const MAX_GAP_MS = 2 * TICK_MS;

interface Reading {
  elapsed: number;
  /** The time of day of the last tick. */
  at: number;
}

export class DraftClock {
  private readonly store: Store;
  private last: Reading = { elapsed: 0, at: 0 };

  constructor(store: Store) {
    this.store = store;
  }

  now(): number {
    return this.last.elapsed + Math.max(0, Math.min(MAX_GAP_MS, Date.now() - this.last.at));
  }

  async read(): Promise<void> {
    this.last = (await this.store.db.get<Reading>`select elapsed, at from draft_clock`) ?? this.last;
  }

  /** If another process has ticked since the reading, its tick stands for this one. */
  async tick(): Promise<void> {
    await this.read();
    const [{ at: before }, elapsed, at] = [this.last, this.now(), Date.now()];
    await this.store.write(
      (tx) => tx.run`insert into draft_clock (id, elapsed, at) values (1, ${elapsed}, ${at})
        on conflict (id) do update set elapsed = excluded.elapsed, at = excluded.at where draft_clock.at = ${before}`,
    );
    await this.read();
  }
}
