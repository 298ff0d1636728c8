/** The store on one SQLite file. */
import Database from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { DatabaseFault } from '../base/errors.ts';
import { Batcher } from './batcher.ts';
import { Db, type Result, type Row } from './sql.ts';
import { type Listener, type Move, type Notice, type Store, saveMove, type Work } from './store.ts';

const MAX_STATEMENTS = 300;

/** One connection to a SQLite file, with its statements prepared once. */
export class SqliteConnection {
  readonly raw: Database.Database;
  readonly db = new Db('sqlite', ({ sql, values }) => this.execute(sql, values));
  private readonly statements = new LRUCache<string, Database.Statement>({
    max: MAX_STATEMENTS,
    memoMethod: (sql) => this.raw.prepare(sql),
  });

  constructor(file: string, readonly: boolean) {
    try {
      this.raw = new Database(file, { readonly, timeout: 5000 });
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  private execute(sql: string, parameters: readonly unknown[] = []): Result {
    try {
      const statement = this.statements.memo(sql);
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
        if (rows.push(row as Row) < 500) continue;
        yield rows;
        rows = [];
      }
      if (rows.length > 0) yield rows;
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  /** For a statement that governs the connection, such as `begin` or a pragma. Queries go through `db`. */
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

  constructor(file: string) {
    this.writer = new SqliteConnection(file, false);
    for (const pragma of PRAGMAS) this.writer.control(`pragma ${pragma}`);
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
      this.writer.control('begin immediate');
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

  async listen(listener: Listener): Promise<void> {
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
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    await Promise.all([this.writes.idle(), this.lastSnapshot]);
    // The writer goes last, so that it can fold the write-ahead log into the file.
    for (const connection of [this.reader, this.snapshots, this.writer]) connection.raw.close();
  }
}
