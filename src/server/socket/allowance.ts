import { setTimeout as sleep } from 'node:timers/promises';

const LONGEST_WAIT_MS = 2000;

/** A token bucket: so much a second, saved up to a limit. */
export class Allowance {
  private readonly perSecond: number;
  private readonly most: number;
  private left: number;
  private at = performance.now();

  constructor(perSecond: number, most: number) {
    this.perSecond = perSecond;
    this.most = most;
    this.left = most;
  }

  /** Takes `cost` and gives 0, or takes nothing and gives the milliseconds until there would be enough. */
  take(cost: number): number {
    const now = performance.now();
    this.left = Math.min(this.most, this.left + ((now - this.at) / 1000) * this.perSecond);
    this.at = now;
    if (this.left < cost) return Math.ceil(((cost - this.left) / this.perSecond) * 1000);
    this.left -= cost;
    return 0;
  }

  /** As `take`, but a short wait is sat out here rather than reported. */
  async takeInTurn(cost: number): Promise<number> {
    const waitMs = this.take(cost);
    if (waitMs === 0 || waitMs > LONGEST_WAIT_MS) return waitMs;
    this.charge(cost);
    return sleep(waitMs, 0);
  }

  /** For a cost known only afterwards. It may run into debt. */
  charge(cost: number): void {
    this.left -= cost;
  }
}
