/** Keeps the sockets that follow a draft up to date, each with only its own view, and with as few bytes as will do. */
import { viewDraft } from '../../../draft/draft.ts';
import type { Draft } from '../../../protocol/draft.ts';
import type { Hub, Subscriber } from '../../sessions/hub.ts';
import type { DraftClock } from './clock.ts';
import { clockOf, type Person, type Room, seatOf, viewRoom } from './room.ts';

export const TOPIC = 'draft';
const QUEUES_EVERY_MS = 1000;

/** What a socket was last sent. */
interface Sent {
  /** Null if it came by the spectators' link. */
  person: Person | null;
  /** The id that it knows the draft by. */
  id: string;
  version: number;
  queues: string;
  at: number;
}

export class Followers {
  private readonly hub: Hub;
  private readonly clock: DraftClock;
  private readonly sent = new WeakMap<Subscriber, Sent>();
  /** The latest state of each room whose followers are still owed word of the queues. */
  private readonly owed = new Map<string, Room>();

  constructor(hub: Hub, clock: DraftClock) {
    this.hub = hub;
    this.clock = clock;
  }

  /** The view to answer this socket with. It follows the room from then on. */
  follow(subscriber: Subscriber, room: Room, person: Person | null): Draft {
    const view = viewRoom(room, person, this.clock.now());
    const { id, version, queues } = view;
    if (this.sent.get(subscriber)?.id !== id) {
      this.hub.watch(TOPIC, room.start.id, subscriber);
      // A change made while `room` was being read was not told to this socket. Look again once it has its answer.
      setImmediate(() => this.hub.onNotice([TOPIC, room.start.id]));
      // It may come from a process that was killed after it had stored a pick, and before it told the others.
      this.hub.announce(TOPIC, room.start.id);
    }
    this.sent.set(subscriber, { person, id, version, queues: queues.join(), at: performance.now() });
    return view;
  }

  has(id: string): boolean {
    return this.hub.watchersOf(TOPIC, id).size > 0;
  }

  update(room: Room, except?: Subscriber): void {
    for (const subscriber of this.hub.watchersOf(TOPIC, room.start.id)) {
      const { person, version } = this.sent.get(subscriber)!;
      if (subscriber === except || version >= room.version) continue;
      const seat = seatOf(room, person);
      const own = seat === null ? undefined : room.seats[seat - 1];
      if (Math.max(room.changedAt, own?.changedAt ?? 0) > version) {
        subscriber.send({ type: 'draft', draft: this.follow(subscriber, room, person) });
      } else if (own && own.arrivedAt > version) {
        const view = viewDraft(room.state!, seat);
        const { pack, pick, take, burn } = view;
        this.sendChanges(subscriber, room, {
          pack,
          pick,
          take,
          burn,
          clock: clockOf(room, view, this.clock.now()),
        });
      } else this.owe(room);
    }
  }

  deleted(id: string): void {
    for (const subscriber of this.hub.watchersOf(TOPIC, id)) {
      subscriber.send({ type: 'draft.deleted', draft: this.sent.get(subscriber)!.id });
    }
  }

  private sendChanges(
    subscriber: Subscriber,
    { version, table: { queues } }: Room,
    changes: Partial<Draft>,
  ): void {
    const sent = this.sent.get(subscriber)!;
    subscriber.send({
      type: 'draft.update',
      draft: sent.id,
      after: sent.version,
      changes: { ...changes, version, queues },
    });
    Object.assign(sent, { version, queues: queues.join(), at: performance.now() });
  }

  private owe(room: Room): void {
    const { id } = room.start;
    const known = this.owed.get(id);
    if (!known) setTimeout(() => this.sendQueues(id), QUEUES_EVERY_MS).unref();
    if (room.version > (known?.version ?? 0)) this.owed.set(id, room);
  }

  /** Every pick moves a pack, so a socket hears of that only once it has heard nothing for a while. */
  private sendQueues(id: string): void {
    const room = this.owed.get(id)!;
    this.owed.delete(id);
    for (const subscriber of this.hub.watchersOf(TOPIC, id)) {
      const sent = this.sent.get(subscriber)!;
      if (sent.version >= room.version || sent.queues === room.table.queues.join()) continue;
      if (performance.now() - sent.at >= QUEUES_EVERY_MS) this.sendChanges(subscriber, room, {});
      else this.owe(room);
    }
  }
}
