/** `GET /ws`: admits a signed-in player's socket, within the account's limits. */
import { setTimeout as sleep } from 'node:timers/promises';
import websocket from '@fastify/websocket';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { refusal } from '../base/errors.ts';
import type { Services } from '../features/services.ts';
import { callerOf } from '../http/callers.ts';
import type { Caller } from '../sessions/sessions.ts';
import { Connection } from './connection.ts';

/** Room to salvage each of 20,000 cards in one command. */
const MAX_MESSAGE_BYTES = 256 * 1024;
/** Frames of an unfinished message are work that no rate limit sees. */
const MAX_FRAGMENTS = 256;

const MAX_CONNECTION_WAIT_MS = 2000;
/** A client that comes straight back after each refusal would otherwise keep a core busy. */
const REFUSAL_DELAY_MS = 100;
const HEARTBEAT_MS = 30_000;
const CLOSE_TIMEOUT_MS = 1000;

export async function addSocketRoute(app: FastifyInstance, services: Services): Promise<void> {
  const { hub, limits } = services;
  const connections = new Set<Connection>();
  const callers = new WeakMap<FastifyRequest, Caller>();
  const heartbeat = setInterval(() => {
    for (const connection of connections) connection.heartbeat();
  }, HEARTBEAT_MS).unref();

  const sizes = { maxPayload: MAX_MESSAGE_BYTES, maxFragments: MAX_FRAGMENTS };
  await app.register(websocket, {
    options: sizes,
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
    const rate = limits.bucketOf('connections', account);
    const waitMs = rate?.take(1) ?? 0;
    if (waitMs > MAX_CONNECTION_WAIT_MS) {
      limits.noteRefusal('connections');
      await sleep(REFUSAL_DELAY_MS);
      throw refusal('rate-limited', 'You are connecting too often.', { retryAfterMs: waitMs });
    }
    if (waitMs > 0) await sleep(rate!.reserve(1));
    if (hub.socketsOf(account).size >= limits.countOf('sockets')) {
      rate?.charge(-1);
      limits.noteRefusal('sockets');
      await sleep(REFUSAL_DELAY_MS);
      throw refusal(
        'rate-limited',
        `An account may have ${limits.countOf('sockets')} tabs open. Close some.`,
      );
    }
    callers.set(request, caller);
  }

  app.get('/ws', { websocket: true, preValidation: admit }, (socket, request) => {
    const caller = callers.get(request)!;
    const connection = new Connection(services, socket, caller);
    connections.add(connection);
    hub.join(connection);
    socket.once('close', () => {
      connections.delete(connection);
      hub.leave(connection);
    });
  });
}
