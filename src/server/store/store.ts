import type { Kysely } from 'kysely';
import type { Tables } from './tables.ts';

/** Queries in the SQL that SQLite and PostgreSQL share. */
export type Db = Kysely<Tables>;

/** One action of a battle, which holds only if the battle is still at the step before and the session is alive. */
export interface Move {
  account: string;
  session: string;
  battle: string;
  step: number;
  /** Added to the battle's list of actions. */
  action: string;
}

/** Word to other processes that something has changed. It says only where to look: the database has the facts. */
export type Notice = [topic: 'battle' | 'state' | 'sessions', account: string] | [topic: 'world'];

export interface Listener {
  onNotice(notice: Notice): void;
  /** Notices may have been missed. */
  onGap(): void;
}

export type Row = Record<string, string | number | null>;

export interface Store {
  readonly kind: 'sqlite' | 'postgres';
  /** For single reads. It sees only what is committed. */
  readonly db: Db;
  /** Reads that must agree with each other. */
  snapshot<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  /**
   * A transaction: all of it or none, and on disk when the promise resolves. `work` may be run again after a
   * deadlock, and others wait for it, so it must do nothing but compute and query `tx`.
   */
  write<T>(work: (tx: Db) => Promise<T>): Promise<T>;
  /** The busiest write, as one statement. Resolves, once on disk, to whether the move held. */
  saveMove(move: Move): Promise<boolean>;
  /** Every row of a table, some at a time, within a snapshot. */
  scan(tx: Db, table: string): Iterable<Row[]> | AsyncIterable<Row[]>;
  announce(notice: Notice): void;
  listen(listener: Listener): Promise<void>;
  close(): Promise<void>;
}

/** The database failed, whatever was asked of it. */
export class DatabaseFault extends Error {
  override readonly name = 'DatabaseFault';
  /** The driver's own, such as `SQLITE_FULL` or `ECONNREFUSED`. */
  readonly code: string;

  constructor(cause: unknown) {
    const { message, code } = cause as NodeJS.ErrnoException;
    super(message || code, { cause });
    this.code = code ?? '';
  }
}
