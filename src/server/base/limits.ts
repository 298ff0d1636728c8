/** The server's rate limits: their defaults, how a host sets each, and the record of what they refuse. */
import { LRUCache } from 'lru-cache';
import { CardmillError } from '../../core/errors.ts';
import { suggest } from '../../core/suggest.ts';
import type { Log, Metrics } from './monitoring.ts';
import { TokenBucket } from './throttle.ts';

/** `COUNT/PERIOD` allows so many at once, and gives them back evenly over the period. Each process counts for itself. */
const DEFAULT_LIMITS = {
  // For each address. A club behind one router arrives all at once, and then asks for little.
  'new-accounts': '100/5h',
  'sign-ins': '90/3m',
  requests: '6000/2m',
  'large-requests': '360/3m',
  'wrong-tokens': '20/1m',
  // For each account. `sockets` is a number open at once.
  commands: '200/5s',
  connections: '20/5s',
  sockets: '20',
};

export type LimitName = keyof typeof DEFAULT_LIMITS;

interface Limit {
  count: number;
  seconds: number;
}

/** `null` switches a limit off. */
export type LimitSettings = Partial<Record<LimitName, Limit | null>>;

const SECONDS: Record<string, number> = { s: 1, m: 60, h: 3600, d: 86_400 };

/** Reads `new-accounts=500/1h,sockets=40,commands=off`. */
export function parseLimits(text: string): LimitSettings {
  const entries = text.split(',').filter((part) => part.trim());
  return Object.fromEntries(
    entries.map((entry) => {
      const [name = '', value = ''] = entry.split('=').map((part) => part.trim().toLowerCase());
      if (Object.hasOwn(DEFAULT_LIMITS, name)) return [name, parseLimit(name as LimitName, value)];
      const cure = suggest(name, Object.keys(DEFAULT_LIMITS));
      throw new CardmillError({ code: 'bad-limit', message: `there is no limit "${name}"`, cure });
    }),
  );
}

function parseLimit(name: LimitName, value: string): Limit | null {
  if (value === 'off') return null;
  const [, count, length, unit] = /^([1-9]\d*)(?:\/([1-9]\d*)?([smhd]))?$/.exec(value) ?? [];
  const takesPeriod = DEFAULT_LIMITS[name].includes('/');
  if (count && takesPeriod === Boolean(unit)) {
    return { count: Number(count), seconds: Number(length ?? 1) * SECONDS[unit ?? 's']! };
  }
  const cure = `Write it like ${name}=${DEFAULT_LIMITS[name]}, or ${name}=off`;
  throw new CardmillError({ code: 'bad-limit', message: `"${value}" can't be the limit on ${name}`, cure });
}

const MAX_CALLERS = 100_000;
const LOG_EVERY_MS = 10_000;

export class Limits {
  private readonly settings = new Map<LimitName, Limit>();
  private readonly buckets = new Map<LimitName, LRUCache<string, TokenBucket>>();
  /** Refusals since each limit's last line in the log. */
  private readonly unlogged = new Map<LimitName, number>();
  private readonly log: Log;
  private readonly metrics: Metrics;

  /** With `enabled` false, only the limits in `given` hold. */
  constructor(enabled: boolean, given: LimitSettings, log: Log, metrics: Metrics) {
    this.log = log;
    this.metrics = metrics;
    for (const name of Object.keys(DEFAULT_LIMITS) as LimitName[]) {
      const limit = name in given ? given[name] : enabled && parseLimit(name, DEFAULT_LIMITS[name]);
      if (!limit) continue;
      this.settings.set(name, limit);
      const memoMethod = () => new TokenBucket(limit.count / limit.seconds, limit.count);
      this.buckets.set(name, new LRUCache({ maxSize: MAX_CALLERS, sizeCalculation: () => 1, memoMethod }));
    }
  }

  /** The bucket of an address or an account, unless the limit is off. It outlives sockets, so reconnecting doesn't refill it. */
  bucketOf(name: LimitName, caller: string): TokenBucket | undefined {
    return this.buckets.get(name)?.memo(caller);
  }

  countOf(name: LimitName): number {
    return this.settings.get(name)?.count ?? Number.POSITIVE_INFINITY;
  }

  /** Counts a refusal. The first is logged at once, and those that follow are summed up every few seconds. */
  noteRefusal(name: LimitName): void {
    this.metrics.limited.inc({ limit: name });
    const waiting = this.unlogged.get(name);
    if (waiting === undefined) this.report(name, 1);
    else this.unlogged.set(name, waiting + 1);
  }

  private report(name: LimitName, refused: number): void {
    this.unlogged.delete(name);
    if (refused === 0) return;
    const cure = `If these are your players, raise it with --limits ${name}=…`;
    this.log.warn({ limit: name, refused, cure }, 'refused by a rate limit');
    this.unlogged.set(name, 0);
    setTimeout(() => this.report(name, this.unlogged.get(name)!), LOG_EVERY_MS).unref();
  }
}
