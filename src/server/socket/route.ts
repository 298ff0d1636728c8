import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../base/errors.ts';
import { TokenBucket } from '../base/throttle.ts';
import type { Services } from '../features/services.ts';
import { callerOf } from '../http/callers.ts';
import type { Caller } from '../sessions/sessions.ts';
import { Connection } from './connection.ts';

/** Room to salvage each of 20,000 cards in one command. */
const MAX_MESSAGE_BYTES = 256 * 1024;
/** Frames of an unfinished message are work that no allowance sees. */
const MAX_FRAGMENTS = 256;

/** For each account, in each process. */
const COMMANDS_A_SECOND = 40;
const COMMANDS_AT_ONCE = 200;
const MAX_SOCKETS = 20;

const BEAT_MS = 30_000;
const GOODBYE_MS = 1000;

export async function addSocketRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { hub, options } = services;
  const connections = new Set<Connection>();
  const callers = new WeakMap<FastifyRequest, Caller>();
  // An allowance outlives its sockets by a beat, so that reconnecting doesn't refill it.
  let allowances = new Map<string, TokenBucket>();

  function allowanceOf(account: string): TokenBucket | undefined {
    if (!options.rateLimit) return undefined;
    if (!allowances.has(account))
      allowances.set(account, new TokenBucket(COMMANDS_A_SECOND, COMMANDS_AT_ONCE));
    return allowances.get(account);
  }

  const heart = setInterval(() => {
    allowances = new Map();
    for (const connection of connections) {
      if (connection.allowance) allowances.set(connection.session.account, connection.allowance);
      connection.beat();
    }
  }, BEAT_MS).unref();

  const limits = { maxPayload: MAX_MESSAGE_BYTES, maxFragments: MAX_FRAGMENTS };
  await app.register(websocket, {
    options: limits,
    // A broken frame is the client's fault, and the library has already begun to close with the right code.
    errorHandler(_, socket) {
      services.metrics.dropped.inc({ reason: 'bad-frame' });
      setTimeout(() => socket.terminate(), GOODBYE_MS).unref();
    },
    async preClose() {
      clearInterval(heart);
      app.websocketServer.close();
      await Promise.all([...connections].map((connection) => connection.stop()));
      setTimeout(() => {
        for (const socket of app.websocketServer.clients) socket.terminate();
      }, GOODBYE_MS).unref();
    },
  });

  async function admit(request: FastifyRequest): Promise<void> {
    const caller = await callerOf(services, request);
    const { account } = caller.session;
    const retryAfterMs = (await allowanceOf(account)?.takeInTurn(10)) ?? 0;
    if (retryAfterMs > 0) throw refusal('rate-limited', 'You are connecting too often.', { retryAfterMs });
    if (options.rateLimit && [...hub.tabsOf(account)].length >= MAX_SOCKETS) {
      throw refusal('rate-limited', `An account may have ${MAX_SOCKETS} tabs open. Close some.`);
    }
    callers.set(request, caller);
  }

  app.get('/ws', { websocket: true, preValidation: admit }, (socket, request) => {
    const caller = callers.get(request)!;
    const connection = new Connection(services, socket, caller, allowanceOf(caller.session.account));
    connections.add(connection);
    hub.join(connection);
    socket.once('close', () => {
      connections.delete(connection);
      hub.leave(connection);
    });
  });
}
