/**
 * Tells open sockets what has been committed, in this process and, through the store's notices, in the others.
 *
 * A socket is reached by its account, or by something that it watches, such as a draft. After a commit a feature
 * pushes to the sockets here and calls `announce(topic, id)`. Each other process then runs what was given to
 * `on(topic)`, which reads the database and pushes to its own sockets.
 */
import { CLOSE_CODES, type Push } from '../../protocol/socket.ts';
import type { Listener, Notice, Store } from '../database/store.ts';
import type { Session } from './sessions.ts';

/** A burst of changes is over after this long without one. */
const QUIET_MS = 500;
const MAX_BURST_MS = 10_000;

/** An open socket, as the hub needs it. */
export interface Subscriber {
  readonly session: Session;
  send(message: Push): void;
  close(code: number, reason: string): void;
}

interface Burst {
  startedAt: number;
  hasUntold: boolean;
  timer: NodeJS.Timeout;
}

/** Sets of sockets, by id. */
class Groups extends Map<string, Set<Subscriber>> {
  add(id: string, subscriber: Subscriber): void {
    this.set(id, (this.get(id) ?? new Set<Subscriber>()).add(subscriber));
  }

  remove(id: string, subscriber: Subscriber): void {
    const group = this.get(id);
    group?.delete(subscriber);
    if (group?.size === 0) this.delete(id);
  }
}

export class Hub implements Listener {
  size = 0;
  private readonly store: Store;
  private readonly byAccount = new Groups();
  private readonly byTopic = new Map<string, Groups>();
  private readonly watched = new Map<Subscriber, Map<string, string>>();
  private readonly handlers = new Map<string, (id: string) => unknown>();
  private readonly bursts = new Map<Subscriber, Burst>();

  constructor(store: Store) {
    this.store = store;
    this.on('state', (account) => this.pushChanged(account));
    this.on('sessions', (account) => this.closeEndedSessions(account));
    this.on('world', () => {
      for (const account of this.byAccount.keys()) this.push(account, { type: 'world' });
    });
  }

  join(subscriber: Subscriber): void {
    this.byAccount.add(subscriber.session.account, subscriber);
    this.size++;
  }

  leave(subscriber: Subscriber): void {
    this.byAccount.remove(subscriber.session.account, subscriber);
    this.size--;
    for (const [topic, id] of this.watched.get(subscriber) ?? [])
      this.byTopic.get(topic)!.remove(id, subscriber);
    this.watched.delete(subscriber);
  }

  socketsOf(account: string): ReadonlySet<Subscriber> {
    return this.byAccount.get(account) ?? new Set();
  }

  /** A socket watches one id of a topic at a time, until it closes. */
  watch(topic: string, id: string, subscriber: Subscriber): void {
    // It may have closed while its command was served.
    if (!this.socketsOf(subscriber.session.account).has(subscriber)) return;
    const groups = this.byTopic.get(topic) ?? new Groups();
    const watched = this.watched.get(subscriber) ?? new Map<string, string>();
    groups.remove(watched.get(topic) ?? id, subscriber);
    groups.add(id, subscriber);
    this.byTopic.set(topic, groups);
    this.watched.set(subscriber, watched.set(topic, id));
  }

  watchersOf(topic: string, id: string): ReadonlySet<Subscriber> {
    return this.byTopic.get(topic)?.get(id) ?? new Set();
  }

  /** To the account's sockets in this process. */
  push(account: string, message: Push, except?: Subscriber): void {
    for (const subscriber of this.socketsOf(account)) if (subscriber !== except) subscriber.send(message);
  }

  /** Tells the other processes. */
  announce(topic: string, id: string): void {
    this.store.announce([topic, id]);
  }

  /** What to do when another process announces this topic. After missed notices it runs for each watched id. */
  on(topic: string, handler: (id: string) => unknown): void {
    this.handlers.set(topic, handler);
  }

  /** Tells the account's other tabs, in every process, to `sync`. */
  stateChanged(account: string, except?: Subscriber): void {
    this.pushChanged(account, except);
    this.announce('state', account);
  }

  sessionsChanged(account: string): void {
    this.everywhere(['sessions', account]);
  }

  worldChanged(): void {
    this.everywhere(['world']);
  }

  async onNotice([topic, id = '']: Notice): Promise<void> {
    try {
      await this.handlers.get(topic)?.(id);
    } catch {
      // If the database can't be read now, the tab learns of the change at its next command.
    }
  }

  /** `sync` checks the session and brings the battle, so `changed` covers every notice about an account. */
  onGap(): void {
    void this.onNotice(['world']);
    for (const account of this.byAccount.keys()) this.pushChanged(account);
    for (const [topic, groups] of this.byTopic)
      for (const id of groups.keys()) void this.onNotice([topic, id]);
  }

  private everywhere(notice: Notice): void {
    void this.onNotice(notice);
    this.store.announce(notice);
  }

  /** Each `changed` costs a whole `sync`, so a tab is told of the first change of a burst, and then at its end. */
  private pushChanged(account: string, except?: Subscriber): void {
    for (const subscriber of this.socketsOf(account)) {
      if (subscriber === except) continue;
      const burst = this.bursts.get(subscriber);
      if (burst && performance.now() - burst.startedAt < MAX_BURST_MS) {
        burst.hasUntold = true;
        burst.timer.refresh();
        continue;
      }
      clearTimeout(burst?.timer);
      subscriber.send({ type: 'changed' });
      const timer = setTimeout(() => this.endBurst(subscriber), QUIET_MS).unref();
      this.bursts.set(subscriber, { startedAt: performance.now(), hasUntold: false, timer });
    }
  }

  private endBurst(subscriber: Subscriber): void {
    if (this.bursts.get(subscriber)?.hasUntold) subscriber.send({ type: 'changed' });
    this.bursts.delete(subscriber);
  }

  private async closeEndedSessions(account: string): Promise<void> {
    // Listed before the query, or a tab that signed in meanwhile would be taken for ended.
    const subscribers = [...this.socketsOf(account)];
    if (subscribers.length === 0) return;
    const alive = await this.store.db.all`select id from sessions where account_id = ${account}`;
    for (const subscriber of subscribers) {
      if (!alive.some(({ id }) => id === subscriber.session.id))
        subscriber.close(CLOSE_CODES.sessionEnded, 'signed out');
    }
  }
}
