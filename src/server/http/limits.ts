/** What one address may ask of the HTTP server: how often, and how much it may leave unread. */
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';
import { refusal } from '../base/errors.ts';
import type { LimitName, Limits } from '../base/limits.ts';
import type { Metrics } from '../base/monitoring.ts';
import type { TokenBucket } from '../base/throttle.ts';
import { limitKey } from './callers.ts';

const MINUTE_MS = 60_000;

const ADDRESS_LIMITS = {
  requests: 'requests',
  signIns: 'sign-ins',
  newAccounts: 'new-accounts',
  wrongTokens: 'wrong-tokens',
  largeRequests: 'large-requests',
} satisfies Record<string, LimitName>;

interface AddressLimit {
  /** Throws when the limit is reached. The request then costs nothing against any other limit either. */
  spend(request: FastifyRequest): Promise<void>;
  refund(request: FastifyRequest): void;
}

declare module 'fastify' {
  interface FastifyInstance {
    limits: Record<keyof typeof ADDRESS_LIMITS, AddressLimit>;
  }
}

export function addLimits(app: FastifyInstance, limits: Limits): void {
  const spent = new WeakMap<FastifyRequest, Map<LimitName, TokenBucket>>();
  const limitOf = (name: LimitName): AddressLimit => ({
    async spend(request) {
      const bucket = limits.bucketOf(name, limitKey(request));
      if (!bucket) return;
      const others = spent.get(request) ?? new Map<LimitName, TokenBucket>();
      const retryAfterMs = bucket.take(1);
      if (retryAfterMs === 0) return void spent.set(request, others.set(name, bucket));
      for (const other of others.values()) other.charge(-1);
      limits.noteRefusal(name);
      const wait = retryAfterMs > MINUTE_MS ? `${Math.ceil(retryAfterMs / MINUTE_MS)} minutes` : 'a minute';
      const what = name === 'sign-ins' ? name : name.replace('-', ' ');
      throw refusal(
        'rate-limited',
        `There have been too many ${what} from your address. Try again in ${wait}.`,
        { retryAfterMs },
      );
    },
    refund(request) {
      spent.get(request)?.get(name)?.charge(-1);
      spent.get(request)?.delete(name);
    },
  });
  const entries = Object.entries(ADDRESS_LIMITS).map(([key, name]) => [key, limitOf(name)]);
  app.decorate('limits', Object.fromEntries(entries) as FastifyInstance['limits']);
}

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

/** Bounds what a client can make the server hold by asking and not reading. The socket has its own such limits. */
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
