/** The socket: commands with their answers, and getting back on after a break. */
import { signal } from '@preact/signals';
import ReconnectingWebSocket from 'partysocket/ws';
import { type Answer, CLOSE_CODES, type Push, type Results } from '../../../protocol/answers.ts';
import type { CommandType, Fields } from '../../../protocol/commands.ts';
import { toast } from '../../ui/toast.tsx';
import { Refusal, unreachable } from './failure.ts';

/** A socket that leaves a command unanswered this long is taken for dead. */
const PATIENCE_MS = 12_000;
const PING_MS = 25_000;

export const connection = signal<'connecting' | 'online' | 'offline'>('connecting');

interface Listeners {
  onOpen(): void;
  onPush(push: Push): void;
  /** The session may be over: the server said so, or would not take the socket. */
  onDoubt(): void;
}

const unanswered = new Map<Answer['id'], { frame: string; settle(answer: Answer): void }>();
let socket: ReconnectingWebSocket | undefined;
let lastId = 0;
let watchdog = 0;

function watch() {
  clearTimeout(watchdog);
  if (unanswered.size === 0 || connection.value !== 'online') return;
  watchdog = window.setTimeout(() => socket?.reconnect(), PATIENCE_MS);
}

export function send<Type extends CommandType>(type: Type, fields: Fields<Type>): Promise<Results[Type]> {
  // Nothing is queued while offline: a move must never surprise its player by happening later.
  if (!socket || connection.value !== 'online') return Promise.reject(unreachable());
  const id = ++lastId;
  const frame = JSON.stringify({ id, type, ...fields });
  return new Promise((resolve, reject) => {
    const settle = (answer: Answer) => {
      if (answer.ok) resolve(answer as Results[Type]);
      else if (answer.error.code !== 'rate-limited') reject(new Refusal(answer));
      else setTimeout(() => resolve(send(type, fields)), answer.error.retryAfterMs ?? 1000);
    };
    unanswered.set(id, { frame, settle });
    socket!.send(frame);
    if (unanswered.size === 1) watch();
  });
}

export function connect({ onOpen, onPush, onDoubt }: Listeners): void {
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
    watch();
    onOpen();
  };
  opened.onmessage = ({ data }) => {
    const message: Answer | Push = JSON.parse(data);
    if (!('id' in message)) return onPush(message);
    unanswered.get(message.id)?.settle(message);
    unanswered.delete(message.id);
    watch();
  };
  opened.onclose = ({ code }) => {
    if (socket !== opened) return;
    if (connection.value !== 'online' || code === CLOSE_CODES.sessionEnded) onDoubt();
    else toast('Connection lost. Reconnecting…', 'bad');
    if (connection.value === 'connecting')
      toast('The game’s live connection won’t open. Still trying…', 'bad');
    connection.value = 'offline';
    watch();
  };
}

export function disconnect(): void {
  const closing = socket;
  socket = undefined;
  closing?.close();
  connection.value = 'connecting';
  for (const [id, { settle }] of unanswered) settle({ id, ok: false, ...unreachable().answer });
  unanswered.clear();
  watch();
}

/** Sleep or a change of network can kill a socket without closing it. */
function probe() {
  if (!document.hidden) send('ping', {}).catch(() => {});
}

setInterval(probe, PING_MS);
document.addEventListener('visibilitychange', probe);
addEventListener('offline', probe);
addEventListener('online', () => (connection.value === 'offline' ? socket?.reconnect() : probe()));
