import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';

/** Work that waits for a slow database has not used the thread for all that time. */
const LONGEST_REST_MS = 1000;

/**
 * Shares out the one thread. A caller's costly work is done a piece at a time, each followed by a rest in
 * proportion to it. However much one caller asks for, the others then wait for no more than a piece.
 */
export class Turns {
  private readonly restFactor: number;
  private readonly nextTurns = new Map<string, Promise<void>>();

  constructor(restFactor: number) {
    this.restFactor = restFactor;
  }

  async take<T>(caller: string, work: () => T | Promise<T>): Promise<T> {
    const turn = this.nextTurns.get(caller);
    let pass!: () => void;
    const nextTurn = new Promise<void>((resolve) => (pass = resolve));
    this.nextTurns.set(caller, nextTurn);
    await turn;
    const started = performance.now();
    try {
      return await work();
    } finally {
      const restMs = Math.min(LONGEST_REST_MS, (performance.now() - started) * this.restFactor);
      void (restMs < 1 ? breathe() : sleep(restMs)).then(() => {
        if (this.nextTurns.get(caller) === nextTurn) this.nextTurns.delete(caller);
        pass();
      });
    }
  }
}
