/** What the server asks of a database, whichever it is: reads, snapshots, writes that share commits, and notices. */
import type { Db, Engine, Row } from './sql.ts';
import type { Tables } from './tables.ts';

export type Work<T = unknown> = (tx: Db) => Promise<T>;

/** An addition to a game's log of actions. It is saved only if the log is still at the step `from`. */
export interface Move {
  id: string;
  from: number;
  to: number;
  /** JSON Lines. */
  actions: string;
  /** Must still exist. Null for a move that the server makes itself. */
  session: string | null;
  /** Deletes the log in place of adding to it. */
  ends?: boolean | undefined;
  /** More writes, which are committed with the move or not at all. */
  also?: Work | undefined;
}

/** Word to other processes that something has changed. It says only where to look: the database has the facts. */
export type Notice = [topic: string, id?: string];

export interface Listener {
  onNotice(notice: Notice): void;
  /** Notices may have been missed. */
  onGap(): void;
}

export interface Store {
  readonly kind: Engine;
  /** For single reads. It sees only what is committed. */
  readonly db: Db;
  /** Reads that must agree with each other. */
  snapshot<T>(work: Work<T>): Promise<T>;
  /**
   * A transaction: all of it or none, and on disk when the promise resolves. `work` may be run again after a
   * deadlock, and others wait for it, so it must do nothing but compute and query `tx`.
   */
  write<T>(work: Work<T>): Promise<T>;
  /** `saveMove`, committed together with the other moves of the moment. */
  commitMove(move: Move): Promise<boolean>;
  /** Every row of a table, some at a time, within a snapshot. */
  scan(tx: Db, table: string): Iterable<Row[]> | AsyncIterable<Row[]>;
  announce(notice: Notice): void;
  /** Begins to serve this version of the game's content. Gives a warning if another server is in the way. */
  listen(listener: Listener, content: string): Promise<string | undefined>;
  close(): Promise<void>;
}

/** How many rows a scan gives at a time. A draft's setup may be several megabytes. */
export const rowsAtOnce = (table: string): number => (table === 'draft_setups' ? 5 : 500);

/** Tells whether the move was saved. If not, nothing has been written. */
export async function saveMove(
  tx: Db,
  { id, from, to, actions, session, ends, also }: Move,
): Promise<boolean> {
  const changed = await (ends
    ? tx.run`delete from action_logs where id = ${id} and step = ${from}
        and (cast(${session} as text) is null or exists (select 1 from sessions where id = ${session}))`
    : tx.run`update action_logs set step = ${to}, actions = actions || ${actions}
        where id = ${id} and step = ${from}
        and (cast(${session} as text) is null or exists (select 1 from sessions where id = ${session}))`);
  if (changed === 1 && also) await also(tx);
  return changed === 1;
}

type SettingName = Tables['settings']['name'];

export async function readSetting(db: Db, name: SettingName): Promise<string | undefined> {
  return (await db.get<{ value: string }>`select value from settings where name = ${name}`)?.value;
}

export async function writeSetting(tx: Db, name: SettingName, value: string): Promise<void> {
  await tx.run`insert into settings (name, value) values (${name}, ${value})
    on conflict (name) do update set value = excluded.value`;
}

/** Sets it unless it has a value, and gives the value that it has now. */
export async function initSetting(tx: Db, name: SettingName, value: string): Promise<string> {
  await tx.run`insert into settings (name, value) values (${name}, ${value}) on conflict do nothing`;
  return (await readSetting(tx, name))!;
}
