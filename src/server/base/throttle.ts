/** Two ways to keep one caller from taking the whole server: a rate limit, and turns at the thread. */
import { setTimeout as sleep, setImmediate as yieldToOthers } from 'node:timers/promises';

/** So many tokens a second, saved up to a limit. */
export class TokenBucket {
  private readonly perSecond: number;
  private readonly capacity: number;
  private left: number;
  private at = performance.now();

  constructor(perSecond: number, capacity: number) {
    this.perSecond = perSecond;
    this.capacity = capacity;
    this.left = capacity;
  }

  /** Takes `cost` and gives 0, or takes nothing and gives the milliseconds until there would be enough. */
  take(cost: number): number {
    const now = performance.now();
    this.left = Math.min(this.capacity, this.left + ((now - this.at) / 1000) * this.perSecond);
    this.at = now;
    if (this.left < cost) return Math.ceil(((cost - this.left) / this.perSecond) * 1000);
    this.left -= cost;
    return 0;
  }

  /** Takes `cost` even if that means debt, and gives the milliseconds until the debt is paid. */
  reserve(cost: number): number {
    const waitMs = this.take(cost);
    if (waitMs > 0) this.charge(cost);
    return waitMs;
  }

  /** For a cost known only afterwards. It may run into debt. */
  charge(cost: number): void {
    this.left -= cost;
  }
}

/** Work that waits for a slow database has not used the thread for all that time. */
const MAX_REST_MS = 1000;

/**
 * Shares out the one thread. A caller's costly work is done a piece at a time, each followed by a rest in
 * proportion to it. However much one caller asks for, the others then wait for no more than a piece.
 */
export class FairScheduler {
  private readonly restFactor: number;
  private readonly nextTurns = new Map<string, Promise<void>>();

  constructor(restFactor: number) {
    this.restFactor = restFactor;
  }

  async run<T>(caller: string, work: () => T | Promise<T>): Promise<T> {
    const turn = this.nextTurns.get(caller);
    let pass!: () => void;
    const nextTurn = new Promise<void>((resolve) => (pass = resolve));
    this.nextTurns.set(caller, nextTurn);
    await turn;
    const started = performance.now();
    try {
      return await work();
    } finally {
      const restMs = Math.min(MAX_REST_MS, (performance.now() - started) * this.restFactor);
      void (restMs < 1 ? yieldToOthers() : sleep(restMs)).then(() => {
        if (this.nextTurns.get(caller) === nextTurn) this.nextTurns.delete(caller);
        pass();
      });
    }
  }
}
