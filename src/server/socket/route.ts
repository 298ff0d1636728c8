/** `GET /ws`: admits a signed-in player's socket, within the account's limits. */
import { setTimeout as sleep } from 'node:timers/promises';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { LRUCache } from 'lru-cache';
import { refusal } from '../base/errors.ts';
import { TokenBucket } from '../base/throttle.ts';
import type { Services } from '../features/services.ts';
import { callerOf } from '../http/callers.ts';
import type { Caller } from '../sessions/sessions.ts';
import { Connection, type Rates } from './connection.ts';

/** Room to salvage each of 20,000 cards in one command. */
const MAX_MESSAGE_BYTES = 256 * 1024;
/** Frames of an unfinished message are work that no rate limit sees. */
const MAX_FRAGMENTS = 256;

/** For each account, in each process. */
const COMMANDS_A_SECOND = 40;
const COMMANDS_AT_ONCE = 200;
const CONNECTIONS_A_SECOND = 4;
const CONNECTIONS_AT_ONCE = 20;
const MAX_CONNECTION_WAIT_MS = 2000;
const MAX_SOCKETS = 20;

const HEARTBEAT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 1000;

export async function addSocketRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { hub, options } = services;
  const connections = new Set<Connection>();
  const callers = new WeakMap<FastifyRequest, Caller>();
  // Rates outlive their sockets, so that reconnecting doesn't refill them.
  const ratesByAccount = new LRUCache<string, Rates>({
    ttl: 2 * HEARTBEAT_MS,
    max: 100_000,
    memoMethod: () => ({
      commands: new TokenBucket(COMMANDS_A_SECOND, COMMANDS_AT_ONCE),
      connections: new TokenBucket(CONNECTIONS_A_SECOND, CONNECTIONS_AT_ONCE),
    }),
  });
  const ratesOf = (account: string) => (options.rateLimit ? ratesByAccount.memo(account) : undefined);
  const heartbeat = setInterval(() => {
    for (const connection of connections) {
      if (connection.rates) ratesByAccount.set(connection.session.account, connection.rates);
      connection.heartbeat();
    }
  }, HEARTBEAT_MS).unref();

  const limits = { maxPayload: MAX_MESSAGE_BYTES, maxFragments: MAX_FRAGMENTS };
  await app.register(websocket, {
    options: limits,
    // A broken frame is the client's fault, and the library has already begun to close with the right code.
    errorHandler(_, socket) {
      services.metrics.dropped.inc({ reason: 'bad-frame' });
      setTimeout(() => socket.terminate(), CLOSE_TIMEOUT_MS).unref();
    },
    async preClose() {
      clearInterval(heartbeat);
      app.websocketServer.close();
      await Promise.all([...connections].map((connection) => connection.stop()));
      setTimeout(() => {
        for (const socket of app.websocketServer.clients) socket.terminate();
      }, CLOSE_TIMEOUT_MS).unref();
    },
  });

  async function admit(request: FastifyRequest): Promise<void> {
    const caller = await callerOf(services, request);
    const { account } = caller.session;
    const rate = ratesOf(account)?.connections;
    const waitMs = rate?.take(1) ?? 0;
    if (waitMs > MAX_CONNECTION_WAIT_MS) {
      throw refusal('rate-limited', 'You are connecting too often.', { retryAfterMs: waitMs });
    }
    if (waitMs > 0) await sleep(rate!.reserve(1));
    if (options.rateLimit && hub.socketsOf(account).size >= MAX_SOCKETS) {
      throw refusal('rate-limited', `An account may have ${MAX_SOCKETS} tabs open. Close some.`);
    }
    callers.set(request, caller);
  }

  app.get('/ws', { websocket: true, preValidation: admit }, (socket, request) => {
    const caller = callers.get(request)!;
    const connection = new Connection(services, socket, caller, ratesOf(caller.session.account));
    connections.add(connection);
    hub.join(connection);
    socket.once('close', () => {
      connections.delete(connection);
      hub.leave(connection);
    });
  });
}
