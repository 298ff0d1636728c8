/**
 * All the drafts of a server: reading a room, changing it on the one write path, telling its followers, and making
 * the picks of seats whose time is up.
 *
 *     await rooms.change(id, session, (room, now) => [{ type: 'pause', paused: true, at: now }]);
 */
import { LRUCache } from 'lru-cache';
import { hashText } from '../../../draft/log.ts';
import { refusal } from '../../base/errors.ts';
import { type Log, logFault } from '../../base/monitoring.ts';
import { type Db, listOf } from '../../database/sql.ts';
import type { Store, Work } from '../../database/store.ts';
import type { Hub, Subscriber } from '../../sessions/hub.ts';
import type { Session } from '../../sessions/sessions.ts';
import { StoredGames } from '../stored-games.ts';
import { DraftClock, TICK_MS } from './clock.ts';
import { Followers, TOPIC } from './followers.ts';
import { nextDeadline, overduePicks, play } from './moves.ts';
import { Planner } from './planner.ts';
import {
  type Action,
  applyAction,
  emptyRoom,
  isTicking,
  personOf,
  type Room,
  type RoomStart,
} from './room.ts';

/** Rooms held in memory. One with a large list counts as several. */
const MAX_CACHED = 500;
const BYTES_A_ROOM = 256 * 1024;
const MAX_SHARED_BYTES = 8 * 2 ** 20;
/** After a restart, clocks wait this long for the players to reconnect. */
const RECONNECT_MS = 5000;
/** The ids of spectators' links start with it, and no draft's own id does. */
export const WATCH_PREFIX = 'w';

const noSuchDraft = () => refusal('not-found', 'There is no such draft. It may have been deleted.');

/** By hash. Tables that draft one set in one way share its cards, and what the bots have worked out about them. */
const setups = new LRUCache<string, Pick<RoomStart, 'setup' | 'bytes'>>({
  maxSize: MAX_SHARED_BYTES,
  sizeCalculation: ({ bytes }) => bytes,
});

export async function readSetupText(db: Db, id: string): Promise<string> {
  const row = await db.get<{ setup: string }>`select setup from draft_setups where draft_id = ${id}`;
  if (!row) throw noSuchDraft();
  return row.setup;
}

async function readStart(db: Db, id: string): Promise<Room | undefined> {
  const row = await db.get<Pick<RoomStart, 'watchId' | 'title' | 'secret' | 'setupHash'>>`
    select watch_id as "watchId", title, secret, setup_hash as "setupHash" from drafts where id = ${id}`;
  if (!row) return undefined;
  let shared = setups.get(row.setupHash);
  if (!shared) {
    const text = await readSetupText(db, id);
    shared = { setup: JSON.parse(text), bytes: text.length };
    setups.set(row.setupHash, shared);
  }
  return emptyRoom({ ...row, ...shared, id, commitment: hashText(row.secret) });
}

const peopleOf = ({ host, seats }: Room) =>
  [host, ...seats.map(({ person }) => person)].filter((person) => person !== null);

/** The columns that let drafts be found without their logs being read. Most moves change none of them. */
function indexWork(before: Room, room: Room, session: Session | null): Work | undefined {
  if (room.changedAt === before.changedAt) return undefined;
  const { id } = room.start;
  const people = peopleOf(room);
  const isSame = room.status === before.status && isTicking(room) === isTicking(before);
  if (isSame && people.join() === peopleOf(before).join()) return undefined;
  return async (tx) => {
    await tx.run`update drafts set status = ${room.status}, ticking = ${Number(isTicking(room))} where id = ${id}`;
    if (session && people.includes(personOf(session))) await addPerson(tx, id, session);
    await tx.run`update draft_people set present = case when person in ${listOf(tx, people)} then 1 else 0 end
      where draft_id = ${id}`;
  };
}

export async function addPerson(tx: Db, id: string, session: Session): Promise<void> {
  await tx.run`insert into draft_people (draft_id, person, account_id, present)
    values (${id}, ${personOf(session)}, ${session.account}, 1) on conflict do nothing`;
}

export class Rooms {
  readonly games: StoredGames<Room>;
  readonly clock: DraftClock;
  readonly followers: Followers;
  readonly planner = new Planner();
  private readonly store: Store;
  private readonly hub: Hub;
  private readonly log: Log;
  private readonly watchIds = new LRUCache<string, string>({ max: 5000 });
  /** For each timed room as it was last seen, so that it need not be read, or even held in memory, every second. */
  private deadlines = new Map<string, { version: number; at: number }>();
  private timer: NodeJS.Timeout | undefined;
  private ticking: Promise<void> | undefined;

  constructor(store: Store, hub: Hub, log: Log) {
    this.store = store;
    this.hub = hub;
    this.log = log;
    const replay = (room: Room, action: unknown) => applyAction(room, action as Action);
    const sizeOf = ({ start }: Room) => Math.ceil(start.bytes / BYTES_A_ROOM);
    this.games = new StoredGames(store, { start: readStart, replay, sizeOf }, MAX_CACHED);
    this.clock = new DraftClock(store);
    this.followers = new Followers(hub, this.clock);
    hub.on(TOPIC, async (id) => {
      if (!this.followers.has(id)) return;
      const room = await this.games.read(id);
      if (room) this.followers.update(room);
      else this.followers.deleted(id);
    });
  }

  /** The room that a players' or a spectators' id stands for. */
  async find(id: string): Promise<Room> {
    if (id.startsWith(WATCH_PREFIX) && !this.watchIds.has(id)) {
      const row = await this.store.db.get<{ id: string }>`select id from drafts where watch_id = ${id}`;
      if (row) this.watchIds.set(id, row.id);
    }
    const room = await this.games.read(this.watchIds.get(id) ?? id);
    if (!room) throw noSuchDraft();
    return room;
  }

  /** Stores the actions that `decide` gives, with the bots' picks that follow, and then tells everyone but `from`. */
  async change(
    id: string,
    session: Session | null,
    decide: (room: Room, now: number) => Action[],
    { from, also }: { from?: Subscriber; also?: Work } = {},
  ): Promise<Room> {
    const made = await this.games.move(id, session, (before) => {
      const now = this.clock.now();
      const { room, actions } = play(before, decide(before, now), now);
      const index = indexWork(before, room, session);
      const both: Work | undefined = also && index ? (tx) => index(tx).then(() => also(tx)) : (also ?? index);
      return { game: room, actions, also: both };
    });
    if (!made) throw noSuchDraft();
    if (made.actions.length > 0) {
      this.followers.update(made.game, from);
      this.hub.announce(TOPIC, id);
    }
    return made.game;
  }

  /** Deletes the draft if `mayGo` says so of it as it stands. */
  async delete(id: string, session: Session | null, mayGo: (room: Room) => boolean): Promise<boolean> {
    const also: Work = (tx) => tx.run`delete from drafts where id = ${id}`;
    const made = await this.games.move(id, session, (game) => ({
      game,
      actions: mayGo(game) ? [null] : [],
      ends: true,
      also,
    }));
    if (!made?.actions.length) return false;
    this.followers.deleted(id);
    this.hub.announce(TOPIC, id);
    return true;
  }

  /** Starts the clock. Every process keeps time for every draft, so any of them may stop. */
  async start(): Promise<void> {
    await this.clock.read();
    const isResuming = await this.store.db.get`select 1 from drafts where ticking = 1 limit 1`;
    const next = (waitMs: number) => {
      this.timer = setTimeout(() => {
        // An outage is logged by the commands that meet it, and need not be again each second.
        this.ticking = this.tick()
          .catch(() => {})
          .finally(() => this.timer && next(TICK_MS));
      }, waitMs).unref();
    };
    next(isResuming ? RECONNECT_MS : TICK_MS);
  }

  private async tick(): Promise<void> {
    const timed = await this.store.db.all<{ id: string; step: number }>`
      select id, step from drafts join action_logs using (id) where ticking = 1`;
    const known = this.deadlines;
    this.deadlines = new Map();
    if (timed.length === 0) return;
    await this.clock.tick();
    const pickOverdue = async ({ id, step }: (typeof timed)[number]) => {
      const deadline = known.get(id);
      if (deadline?.version === step && this.clock.now() < deadline.at)
        return this.deadlines.set(id, deadline);
      const room = await this.change(id, null, overduePicks);
      // Another process may have stored a pick, and been killed before it told of it.
      this.followers.update(room);
      return this.deadlines.set(id, { version: room.version, at: nextDeadline(room, this.clock.now()) });
    };
    await Promise.all(
      timed.map((row) => pickOverdue(row).catch((error) => logFault(this.log, error, 'draft clock'))),
    );
  }

  async close(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    await Promise.all([this.ticking, this.planner.close()]);
  }
}
