/** One open socket: its queue of commands, its share of the account's rate limit, and its heartbeat. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { WebSocket } from '@fastify/websocket';
import { CLOSE_CODES, type Push } from '../../protocol/socket.ts';
import { TokenBucket } from '../base/throttle.ts';
import type { Player, Services } from '../features/services.ts';
import type { Caller, ClientAddress, Session } from '../sessions/sessions.ts';
import { touchSession } from '../sessions/sessions.ts';
import { answer } from './commands.ts';

const MAX_UNREAD_BYTES = 4 * 2 ** 20;
/** Past this many waiting commands the socket is not read, and TCP holds the client back. */
const MAX_WAITING = 16;
/** A command costs 1, and 1 more for each so many bytes in it and in its answer. */
const COMMAND_BYTES_A_TOKEN = 4096;
const ANSWER_BYTES_A_TOKEN = 16_384;
/** Charged to the account's connections, so that a client closed for flooding can't come straight back. */
const FLOOD_FINE = 60;
/** A slowed client's socket looks this often at whether it should stop. */
const PAUSE_STEP_MS = 250;

/** One socket. Its commands are taken up one at a time, and so are answered in order. */
export class Connection implements Player {
  readonly session: Session;
  readonly client: ClientAddress;
  packs: Player['packs'] = [];
  /** Shared by the account's sockets, and absent if the limit is off. */
  private readonly commands: TokenBucket | undefined;
  private readonly services: Services;
  private readonly socket: WebSocket;
  private readonly waiting: string[] = [];
  private working: Promise<void> | undefined;
  /** How many refusals for speed are allowed before the socket is closed. */
  private strikes: TokenBucket | undefined;
  private stopping = false;
  private missedPings = 0;

  constructor(services: Services, socket: WebSocket, caller: Caller) {
    this.services = services;
    this.socket = socket;
    this.session = caller.session;
    this.client = caller.client;
    this.commands = services.limits.bucketOf('commands', caller.session.account);
    socket.on('message', (data) => this.receive(data.toString()));
    socket.on('pong', () => this.control());
    socket.on('ping', () => this.control());
  }

  spend(cost: number): void {
    this.commands?.charge(cost);
  }

  send(message: Push): void {
    this.write(JSON.stringify(message));
  }

  private write(json: string): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.drop('unread-output');
    else this.socket.send(json);
  }

  close(code: number, reason: string): void {
    this.stopping = true;
    this.socket.close(code, reason);
    this.socket.resume();
  }

  /** Finishes the command in hand. Those behind it go unanswered, and the client sends them again. */
  async stop(): Promise<void> {
    this.stopping = true;
    await this.working;
    this.close(CLOSE_CODES.restarting, 'the server is stopping');
  }

  /** Called twice a minute. It finds dead peers, and keeps proxies from timing out. */
  heartbeat(): void {
    touchSession(this.services.store, this.session);
    if (++this.missedPings > 3) this.drop('silent');
    else this.socket.ping();
  }

  /** Pings are answered below this class, but are still work and still fill the output. */
  private control(): void {
    this.missedPings = 0;
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.drop('unread-output');
    else if (this.commands?.take(1) && this.isOutOfStrikes()) this.drop('flooding');
  }

  private receive(text: string): void {
    if (this.stopping) return;
    this.missedPings = 0;
    if (this.waiting.push(text) > MAX_WAITING) this.socket.pause();
    this.working ??= this.work();
  }

  private async work(): Promise<void> {
    do {
      await this.serve(this.waiting.shift()!);
      // Commands that never wait for the disk would otherwise keep the process to themselves.
      if (this.waiting.length > 0) await new Promise(setImmediate);
    } while (this.waiting.length > 0 && !this.stopping);
    this.waiting.length = 0;
    this.working = undefined;
    if (this.socket.isPaused) this.socket.resume();
  }

  private async serve(text: string): Promise<void> {
    const cost = 1 + Math.floor(text.length / COMMAND_BYTES_A_TOKEN);
    // A client that waits for its answers is only slowed, however long that takes. One that sends on is refused.
    const waitMs = this.socket.isPaused ? (this.commands?.take(cost) ?? 0) : 0;
    const delayMs = this.socket.isPaused ? 0 : (this.commands?.reserve(cost) ?? 0);
    if (delayMs > 0) {
      await this.delay(delayMs);
      if (this.stopping) return;
    }
    if (waitMs > 0) this.services.limits.noteRefusal('commands');
    if (waitMs > 0 && this.isOutOfStrikes(cost)) {
      this.socket.close(CLOSE_CODES.flooding, 'too many messages');
      return this.drop('flooding');
    }
    const reply = await answer(this.services, this, text, waitMs);
    const json = JSON.stringify(reply);
    this.spend(Math.floor(json.length / ANSWER_BYTES_A_TOKEN));
    this.write(json);
    if (!reply.ok && reply.error.code === 'signed-out') this.close(CLOSE_CODES.sessionEnded, 'signed out');
  }

  private async delay(ms: number): Promise<void> {
    for (let left = ms; left > 0 && !this.stopping; left -= PAUSE_STEP_MS)
      await sleep(Math.min(left, PAUSE_STEP_MS));
  }

  private isOutOfStrikes(cost = 1): boolean {
    this.strikes ??= new TokenBucket(10, 300);
    return this.strikes.take(cost) > 0;
  }

  /** Skips the closing handshake, for a peer that floods, never reads or has gone. */
  private drop(reason: string): void {
    if (!this.stopping) this.services.metrics.dropped.inc({ reason });
    if (!this.stopping && reason === 'flooding') {
      this.services.limits.bucketOf('connections', this.session.account)?.charge(FLOOD_FINE);
    }
    this.stopping = true;
    this.socket.terminate();
  }
}
