import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../refusal.ts';
import { limitKey } from './visitor.ts';

const MINUTE_MS = 60_000;

/** For each address, in each process. */
const LIMITS = {
  requests: { max: 3000, timeWindow: MINUTE_MS, what: 'requests' },
  signIns: { max: 30, timeWindow: MINUTE_MS, what: 'sign-ins' },
  newAccounts: { max: 20, timeWindow: 60 * MINUTE_MS, what: 'new accounts' },
  wrongTokens: { max: 20, timeWindow: MINUTE_MS, what: 'wrong tokens' },
  costlyReads: { max: 120, timeWindow: MINUTE_MS, what: 'large requests' },
};

interface Limit {
  /** Throws when the allowance is used up. */
  spend(request: FastifyRequest): Promise<void>;
  refund(request: FastifyRequest): Promise<void>;
}

declare module 'fastify' {
  interface FastifyInstance {
    limits: Record<keyof typeof LIMITS, Limit>;
  }
}

export async function addLimits(app: FastifyInstance, enabled: boolean): Promise<void> {
  await app.register(rateLimit, {
    global: false,
    keyGenerator: limitKey,
    allowList: () => !enabled,
    cache: 50_000,
  });
  const limits = Object.entries(LIMITS).map(([name, { what, ...window }]): [string, Limit] => {
    const count = app.createRateLimit(window);
    const spend = async (request: FastifyRequest) => {
      const status = await count(request);
      if (status.isAllowed || !status.isExceeded) return;
      const wait = status.ttl > MINUTE_MS ? `${Math.ceil(status.ttl / MINUTE_MS)} minutes` : 'a minute';
      throw refusal(
        'rate-limited',
        `There have been too many ${what} from your address. Try again in ${wait}.`,
        {
          retryAfterMs: status.ttl,
        },
      );
    };
    return [name, { spend, refund: async (request) => void (await count(request, { refund: true })) }];
  });
  app.decorate('limits', Object.fromEntries(limits) as FastifyInstance['limits']);
}
