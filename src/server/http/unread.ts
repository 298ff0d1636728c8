/** Bounds what a client can make the server hold by asking and not reading. The socket has its own such limits. */
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import type { FastifyInstance, FastifyReply } from 'fastify';
import type { Metrics } from '../metrics.ts';
import { limitKey } from './visitor.ts';

const MOST_PIPELINED = 16;
/** For each address. Short answers are not counted, so a long download holds up nothing else. */
const MOST_UNREAD_BYTES = 32 * 2 ** 20;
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
    if (pipelined.get(socket)! > MOST_PIPELINED) drop(socket, 'flooding');
    await once(reply.raw, 'socket');
    pipelined.set(socket, pipelined.get(socket)! - 1);
  });

  app.addHook('onSend', async (request, reply, payload) => {
    reply.raw.setTimeout(STALL_MS);
    const bytes = bytesHeld(reply, payload);
    if (bytes <= SHORT_BYTES || request.socket.destroyed) return;
    const address = limitKey(request);
    if ((unread.get(address) ?? 0) > MOST_UNREAD_BYTES) return drop(request.socket, 'unread-output');
    hold(address, bytes);
    reply.raw.once('close', () => hold(address, -bytes));
  });
}
