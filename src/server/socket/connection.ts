import type { WebSocket } from '@fastify/websocket';
import { CLOSE_CODES } from '../../protocol/socket.ts';
import { TokenBucket } from '../base/throttle.ts';
import type { LiveBattle } from '../features/battles.ts';
import type { Player, Services } from '../features/services.ts';
import type { Subscriber } from '../sessions/hub.ts';
import type { Caller, ClientAddress, Session } from '../sessions/sessions.ts';
import { touchSession } from '../sessions/sessions.ts';
import { answer } from './commands.ts';
import { encode } from './encode.ts';

const MAX_UNREAD_BYTES = 4 * 2 ** 20;
/** Past this many waiting commands the socket is not read, and TCP holds the client back. */
const MAX_WAITING = 16;
/** A command costs 1, and 1 more for each of these in it or in its answer. */
const BYTES_A_TOKEN = 4096;
/** Or a flooder would come straight back to a socket with fresh patience. */
const FLOOD_FINE = 400;
const AS_TEXT = { binary: false };

/** One socket. Its commands are taken up one at a time, and so are answered in order. */
export class Connection implements Player, Subscriber {
  readonly session: Session;
  readonly client: ClientAddress;
  battle: LiveBattle | undefined;
  packs: Player['packs'] = [];
  /** Shared by an account's sockets; absent when rate limits are off. */
  readonly allowance: TokenBucket | undefined;
  private readonly services: Services;
  private readonly socket: WebSocket;
  private readonly waiting: string[] = [];
  private working: Promise<void> | undefined;
  /** How many refusals for speed are borne before the socket is closed. */
  private patience: TokenBucket | undefined;
  private stopping = false;
  private silentBeats = 0;
  private idleBeats = 0;

  constructor(services: Services, socket: WebSocket, caller: Caller, allowance: TokenBucket | undefined) {
    this.services = services;
    this.socket = socket;
    this.session = caller.session;
    this.client = caller.client;
    this.allowance = allowance;
    socket.on('message', (data) => this.receive(data.toString()));
    socket.on('pong', () => this.control());
    socket.on('ping', () => this.control());
  }

  spend(cost: number): void {
    this.allowance?.charge(cost);
  }

  send(json: Buffer): void {
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.drop('unread-output');
    else this.socket.send(json, AS_TEXT);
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

  /** Called twice a minute. It finds dead peers, keeps proxies from timing out, and frees an idle battle. */
  beat(): void {
    if (++this.idleBeats > 4) this.battle = undefined;
    touchSession(this.services.store, this.session);
    if (++this.silentBeats > 3) this.drop('silent');
    else this.socket.ping();
  }

  /** Pings are answered below this class, but are still work and still fill the output. */
  private control(): void {
    this.silentBeats = 0;
    if (this.socket.bufferedAmount > MAX_UNREAD_BYTES) this.drop('unread-output');
    else if (this.allowance?.take(1) && this.outOfPatience()) this.drop('flooding');
  }

  private receive(text: string): void {
    if (this.stopping) return;
    this.silentBeats = 0;
    this.idleBeats = 0;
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
    const cost = 1 + Math.floor(text.length / BYTES_A_TOKEN);
    let waitMs = this.allowance?.take(cost) ?? 0;
    // A client that waits for its answers is only slowed. One that sends on regardless is refused.
    if (waitMs > 0 && !this.socket.isPaused) waitMs = await this.allowance!.takeInTurn(cost);
    if (waitMs > 0 && this.outOfPatience(cost)) {
      this.socket.close(CLOSE_CODES.flooding, 'too many messages');
      return this.drop('flooding');
    }
    const reply = await answer(this.services, this, text, waitMs);
    const json = encode(reply);
    this.spend(Math.floor(json.length / BYTES_A_TOKEN));
    this.send(json);
    if (!reply.ok && reply.error.code === 'signed-out') this.close(CLOSE_CODES.sessionEnded, 'signed out');
  }

  private outOfPatience(cost = 1): boolean {
    this.patience ??= new TokenBucket(10, 300);
    return this.patience.take(cost) > 0;
  }

  /** No waiting for a goodbye from a peer that floods, never reads or has gone. */
  private drop(reason: string): void {
    if (!this.stopping) this.services.metrics.dropped.inc({ reason });
    if (!this.stopping && reason === 'flooding') this.spend(FLOOD_FINE);
    this.stopping = true;
    this.socket.terminate();
  }
}
