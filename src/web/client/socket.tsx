/**
 * The WebSocket: commands with their answers, and reconnecting after a break. Apps connect through `goOnline`
 * in session.ts.
 *
 *     const { state } = await send('sync', {});
 */
import { signal } from '@preact/signals';
import ReconnectingWebSocket from 'partysocket/ws';
import { freshSeed } from '../../core/random.ts';
import type { Answer, CLOSE_CODES, CommandType, Fields, Push, Results } from '../../protocol/socket.ts';
import { toast } from '../ui/toast.tsx';
import { ServerError, unreachable } from './errors.ts';

/** After this long without an answer the user is told; after the second, the socket is replaced. */
const STALLED_MS = 2000;
const DEAD_MS = 12_000;
const PING_MS = 10_000;
/** Importing the value itself would bring the schemas and their library into the first battle's script. */
const SESSION_ENDED: (typeof CLOSE_CODES)['sessionEnded'] = 4401;

export const connection = signal<'connecting' | 'online' | 'offline'>('connecting');
const stalled = signal(false);

interface Listeners {
  onOpen(): void;
  onPush(push: Push): void;
  /** The session may be over: the server said so, or would not take the socket. */
  onRejected(): void;
}

const unanswered = new Map<Answer['id'], { frame: string; settle(answer: Answer): void }>();
let socket: ReconnectingWebSocket | undefined;
let lastId = 0;
let watchdog = 0;

function resetWatchdog() {
  clearTimeout(watchdog);
  stalled.value = false;
  if (unanswered.size === 0 || connection.value !== 'online') return;
  watchdog = window.setTimeout(() => {
    stalled.value = true;
    watchdog = window.setTimeout(() => socket?.reconnect(), DEAD_MS - STALLED_MS);
  }, STALLED_MS);
}

export function send<Type extends CommandType>(type: Type, fields: Fields<Type>): Promise<Results[Type]> {
  // Nothing is queued while offline: a move must never surprise its player by happening later.
  if (!socket || connection.value !== 'online') return Promise.reject(unreachable());
  const id = ++lastId;
  const frame = JSON.stringify({ id, type, ...fields });
  return new Promise((resolve, reject) => {
    const settle = (answer: Answer) => {
      if (answer.ok) resolve(answer as Results[Type]);
      else if (answer.error.code !== 'rate-limited') reject(new ServerError(answer));
      else setTimeout(() => resolve(send(type, fields)), answer.error.retryAfterMs ?? 1000);
    };
    unanswered.set(id, { frame, settle });
    socket!.send(frame);
    if (unanswered.size === 1) resetWatchdog();
  });
}

/** An id that makes a command safe to repeat. `crypto.randomUUID` is missing on plain HTTP under a host name. */
export function uuid(): string {
  return freshSeed(16).replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

export function connect({ onOpen, onPush, onRejected }: Listeners): void {
  disconnect();
  const opened = new ReconnectingWebSocket(`${location.origin.replace('http', 'ws')}/ws`, [], {
    minReconnectionDelay: 300,
    maxReconnectionDelay: 5000,
    reconnectionDelayGrowFactor: 1.6,
    connectionTimeout: 10_000,
    maxEnqueuedMessages: 0,
  });
  socket = opened;
  opened.onopen = () => {
    if (connection.value === 'offline') toast('Connection restored.', 'good');
    connection.value = 'online';
    // The server never repeats a command's effect, so asking again only fetches the answer that was lost.
    for (const { frame } of unanswered.values()) opened.send(frame);
    resetWatchdog();
    onOpen();
  };
  opened.onmessage = ({ data }) => {
    if (socket !== opened) return;
    const message: Answer | Push = JSON.parse(data);
    if (!('id' in message)) return onPush(message);
    unanswered.get(message.id)?.settle(message);
    unanswered.delete(message.id);
    resetWatchdog();
  };
  opened.onclose = ({ code }) => {
    if (socket !== opened) return;
    if (connection.value !== 'online' || code === SESSION_ENDED) onRejected();
    else toast('Connection lost. Reconnecting…', 'bad');
    if (connection.value === 'connecting') toast('The live connection won’t open. Still trying…', 'bad');
    connection.value = 'offline';
    resetWatchdog();
  };
}

export function disconnect(): void {
  const closing = socket;
  socket = undefined;
  closing?.close();
  connection.value = 'connecting';
  for (const [id, { settle }] of unanswered) settle({ id, ok: false, ...unreachable().answer });
  unanswered.clear();
  resetWatchdog();
}

/** Sleep or a change of network can kill a socket without closing it. */
function ping() {
  if (!document.hidden) send('ping', {}).catch(() => {});
}

setInterval(ping, PING_MS);
document.addEventListener('visibilitychange', ping);
addEventListener('offline', ping);
addEventListener('online', () => (connection.value === 'offline' ? socket?.reconnect() : ping()));

const LABELS = {
  connecting: 'Connecting…',
  online: 'Online',
  stalled: 'No answer yet…',
  offline: 'Reconnecting…',
};

export function ConnectionStatus() {
  const state = stalled.value ? 'stalled' : connection.value;
  return (
    <p class={`connection ${state}`}>
      <span>{LABELS[state]}</span>
    </p>
  );
}
