import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import rateLimit from '@fastify/rate-limit';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { refusal } from '../base/errors.ts';
import type { Metrics } from '../base/metrics.ts';
import { limitKey } from './callers.ts';

const MINUTE_MS = 60_000;

/** For each address, in each process. */
const LIMITS = {
  requests: { max: 3000, timeWindow: MINUTE_MS, what: 'requests' },
  signIns: { max: 30, timeWindow: MINUTE_MS, what: 'sign-ins' },
  newAccounts: { max: 20, timeWindow: 60 * MINUTE_MS, what: 'new accounts' },
  wrongTokens: { max: 20, timeWindow: MINUTE_MS, what: 'wrong tokens' },
  largeRequests: { max: 120, timeWindow: MINUTE_MS, what: 'large requests' },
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

/** Bounds what a client can make the server hold by asking and not reading. The socket has its own such limits. */

const MAX_PIPELINED = 16;
/** For each address. Short answers are not counted, so a long download holds up nothing else. */
const MAX_UNREAD_BYTES = 32 * 2 ** 20;
const SHORT_BYTES = 16 * 1024;
const STALL_MS = 60_000;
/** More than the buffers of an answer that is made as it is read. */
const BYTES_A_STREAM = 2 ** 20;

function bytesHeld(reply: FastifyReply, payload: unknown): number {
  if (typeof payload === 'string' || Buffer.isBuffer(payload)) return payload.length;
  // A picture is only an open file, and a screen of cards asks for many at once.
  const isPicture = String(reply.getHeader('content-type')).startsWith('image/');
  return payload instanceof Readable && !isPicture ? BYTES_A_STREAM : 0;
}

export function limitUnreadAnswers(app: FastifyInstance, metrics: Metrics): void {
  const pipelined = new WeakMap<Socket, number>();
  const unread = new Map<string, number>();

  function drop(socket: Socket, reason: string): void {
    if (!socket.destroyed) metrics.dropped.inc({ reason });
    socket.destroy();
  }

  function hold(address: string, bytes: number): void {
    const total = (unread.get(address) ?? 0) + bytes;
    if (total > 0) unread.set(address, total);
    else unread.delete(address);
  }

  // Node starts on all the requests that a connection has sent, but gives it to one answer at a time.
  app.addHook('onRequest', async ({ ws, socket }, reply) => {
    if (ws || reply.raw.socket) return;
    pipelined.set(socket, (pipelined.get(socket) ?? 0) + 1);
    if (pipelined.get(socket)! > MAX_PIPELINED) drop(socket, 'flooding');
    await once(reply.raw, 'socket');
    pipelined.set(socket, pipelined.get(socket)! - 1);
  });

  app.addHook('onSend', async (request, reply, payload) => {
    reply.raw.setTimeout(STALL_MS);
    const bytes = bytesHeld(reply, payload);
    if (bytes <= SHORT_BYTES || request.socket.destroyed) return;
    const address = limitKey(request);
    if ((unread.get(address) ?? 0) > MAX_UNREAD_BYTES) return drop(request.socket, 'unread-output');
    hold(address, bytes);
    reply.raw.once('close', () => hold(address, -bytes));
  });
}
