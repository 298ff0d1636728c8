/** The store on one SQLite file. */
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { DatabaseFault } from '../base/errors.ts';
import { Batcher } from './batcher.ts';
import { Db, type Result, type Row, raw } from './sql.ts';
import {
  type Listener,
  type Move,
  type Notice,
  rowsAtOnce,
  type Store,
  saveMove,
  type Work,
} from './store.ts';

const MAX_STATEMENTS = 300;
/** How long to wait for another program's lock, and how often to try it. */
const BUSY_TIMEOUT_MS = 5000;
const BUSY_RETRY_MS = 20;

const isBusy = (error: unknown) => (error as { code?: string }).code?.startsWith('SQLITE_BUSY');

/** One connection to a SQLite file, with its statements prepared once. */
export class SqliteConnection {
  readonly raw: Database.Database;
  readonly db = new Db('sqlite', ({ sql, values }) => this.executeWhenFree(sql, values));
  private readonly statements = new LRUCache<string, Database.Statement>({ max: MAX_STATEMENTS });

  constructor(file: string, readonly: boolean) {
    try {
      this.raw = new Database(file, { readonly, timeout: 0 });
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  /** SQLite's own wait for a lock would stop the whole process, so it is off, and the waiting is done here. */
  private executeWhenFree(
    sql: string,
    parameters: readonly unknown[],
    since?: number,
  ): Result | Promise<Result> {
    try {
      return this.execute(sql, parameters);
    } catch (error) {
      const first = since ?? performance.now();
      if (!isBusy(error) || performance.now() - first > BUSY_TIMEOUT_MS) throw error;
      return sleep(BUSY_RETRY_MS).then(() => this.executeWhenFree(sql, parameters, first));
    }
  }

  private execute(sql: string, parameters: readonly unknown[] = []): Result {
    try {
      const statement = this.statements.get(sql) ?? this.prepare(sql);
      if (!statement.reader) return { rows: [], count: statement.run(parameters).changes };
      const rows = statement.all(parameters) as Row[];
      return { rows, count: rows.length };
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  *scan(table: string): Iterable<Row[]> {
    try {
      let rows: Row[] = [];
      for (const row of this.raw.prepare(`select * from "${table}"`).iterate()) {
        if (rows.push(row as Row) < rowsAtOnce(table)) continue;
        yield rows;
        rows = [];
      }
      if (rows.length > 0) yield rows;
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  private prepare(sql: string): Database.Statement {
    const statement = this.raw.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  /** For a statement that needs no new lock, such as `commit`. Queries go through `db`. */
  control(statement: string): void {
    this.execute(statement);
  }

  /** Some errors end the transaction themselves. */
  rollBack(): void {
    if (this.raw.inTransaction) this.control('rollback');
  }
}

interface Write {
  work: Work;
  /** It needs no savepoint, since SQLite itself undoes a statement that fails. */
  isOneStatement: boolean;
}

type Outcome = { value: unknown } | { error: unknown };

const PRAGMAS = [
  'journal_mode = wal',
  'synchronous = full',
  'fullfsync = on',
  'foreign_keys = on',
  'temp_store = memory',
  // The same few pages are written again and again, so a longer log means far less copying.
  'wal_autocheckpoint = 8000',
  'journal_size_limit = 67108864',
];

const NOTICE_POLL_MS = 250;
const NOTICE_LIFE_MS = 60_000;

/** One file, one writer. Waiting writes share a transaction, and so one flush to disk. */
export class SqliteStore implements Store {
  readonly kind = 'sqlite';
  readonly db: Db;
  private readonly writer: SqliteConnection;
  private readonly reader: SqliteConnection;
  private readonly snapshots: SqliteConnection;
  private readonly writes = new Batcher<Write, Outcome>((group) => this.commit(group));
  private lastSnapshot: Promise<unknown> = Promise.resolve();
  private poll: NodeJS.Timeout | undefined;
  private readonly file: string;
  private releaseLock: (() => void) | undefined;

  static async open(file: string, readonly = false): Promise<SqliteStore> {
    const writer = new SqliteConnection(file, readonly);
    for (const pragma of readonly ? [] : PRAGMAS) await writer.db.run`pragma ${raw(pragma)}`;
    return new SqliteStore(file, writer);
  }

  private constructor(file: string, writer: SqliteConnection) {
    this.file = file;
    this.writer = writer;
    this.reader = new SqliteConnection(file, true);
    this.snapshots = new SqliteConnection(file, true);
    this.db = this.reader.db;
  }

  snapshot<T>(work: Work<T>): Promise<T> {
    const result = this.lastSnapshot.then(async () => {
      this.snapshots.control('begin');
      try {
        return await work(this.snapshots.db);
      } finally {
        this.snapshots.rollBack();
      }
    });
    this.lastSnapshot = result.catch(() => {});
    return result;
  }

  write<T>(work: Work<T>): Promise<T> {
    return this.enqueue(work, false);
  }

  commitMove(move: Move): Promise<boolean> {
    return this.enqueue((tx) => saveMove(tx, move), !move.also);
  }

  private async enqueue<T>(work: Work<T>, isOneStatement: boolean): Promise<T> {
    const outcome = await this.writes.add({ work, isOneStatement });
    if ('error' in outcome) throw outcome.error;
    return outcome.value as T;
  }

  /** Even a refusal waits for the commit: it may rest on what an earlier write of the group did. */
  private async commit(group: Write[]): Promise<Outcome[]> {
    const outcomes: Outcome[] = [];
    try {
      await this.writer.db.run`begin immediate`;
      for (const write of group) outcomes.push(await this.attempt(write));
      this.writer.control('commit');
      return outcomes;
    } finally {
      this.writer.rollBack();
    }
  }

  private async attempt({ work, isOneStatement }: Write): Promise<Outcome> {
    if (!isOneStatement) this.writer.control('savepoint work');
    let outcome: Outcome;
    try {
      outcome = { value: await work(this.writer.db) };
    } catch (error) {
      // A full disk undoes the whole transaction, and with it the rest of the group.
      if (!this.writer.raw.inTransaction) throw error;
      if (!isOneStatement) this.writer.control('rollback to work');
      outcome = { error };
    }
    if (!isOneStatement) this.writer.control('release work');
    return outcome;
  }

  scan(_tx: Db, table: string): Iterable<Row[]> {
    return this.snapshots.scan(table);
  }

  /** A file has one server, which listens. Only `cardmill admin` has anyone to tell, and it leaves a row. */
  announce(notice: Notice): void {
    if (this.poll) return;
    const at = Date.now();
    this.write(async (tx) => {
      await tx.run`insert into notices (at, body) values (${at}, ${JSON.stringify(notice)})`;
      // The newest row stays, so that row numbers never start again.
      await tx.run`delete from notices where at < ${at - NOTICE_LIFE_MS}`;
    }).catch(() => {});
  }

  async listen(listener: Listener): Promise<string | undefined> {
    type Stored = { id: number; body: string };
    let seen =
      (await this.db.get<Stored>`select rowid as id from notices order by rowid desc limit 1`)?.id ?? 0;
    const look = async () => {
      for (const { id, body } of await this.db
        .all<Stored>`select rowid as id, body from notices where rowid > ${seen}`) {
        seen = id;
        listener.onNotice(JSON.parse(body));
      }
    };
    // After a failure the rows are still there at the next look.
    this.poll = setInterval(() => look().catch(() => {}), NOTICE_POLL_MS).unref();
    this.releaseLock = takeServerLock(this.file);
    if (this.releaseLock) return undefined;
    return "Another server is using this data folder. Nothing will be lost, but neither hears of the other's changes, so players' tabs and drafts fall behind. Stop one of them, or use PostgreSQL for several processes.";
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    await Promise.all([this.writes.idle(), this.lastSnapshot]);
    // The writer goes last, so that it can fold the write-ahead log into the file.
    for (const connection of [this.reader, this.snapshots, this.writer]) connection.raw.close();
    this.releaseLock?.();
  }
}

/**
 * Takes the lock that a running server holds, and gives its release; or nothing, if a server has it. It is SQLite's
 * lock on an empty file, which the system frees however the process ends.
 */
export function takeServerLock(file: string): (() => void) | undefined {
  closeSync(openSync(`${file}-lock`, 'a', 0o600));
  const lock = new Database(`${file}-lock`, { timeout: 0 });
  try {
    lock.exec('pragma journal_mode = memory; begin exclusive');
    return () => lock.close();
  } catch (error) {
    lock.close();
    if (isBusy(error)) return undefined;
    throw new DatabaseFault(error);
  }
}
