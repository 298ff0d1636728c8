import Database from 'better-sqlite3';
import {
  Batcher,
  DatabaseFault,
  type Db,
  type Listener,
  type Move,
  type Notice,
  queryBuilder,
  type Result,
  type Row,
  type Store,
} from './store.ts';

const MAX_STATEMENTS = 300;

/** One connection to a SQLite file, with its statements prepared once. */
export class SqliteConnection {
  readonly raw: Database.Database;
  readonly db = queryBuilder('sqlite', (sql, parameters) => this.run(sql, parameters));
  private readonly statements = new Map<string, Database.Statement>();

  constructor(file: string, readonly: boolean) {
    try {
      this.raw = new Database(file, { readonly, timeout: 5000 });
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  run(sql: string, parameters: readonly unknown[] = []): Result {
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
        if (rows.push(row as Row) < 500) continue;
        yield rows;
        rows = [];
      }
      if (rows.length > 0) yield rows;
    } catch (error) {
      throw new DatabaseFault(error);
    }
  }

  /** Some errors end the transaction themselves. */
  rollBack(): void {
    if (this.raw.inTransaction) this.run('rollback');
  }

  private prepare(sql: string): Database.Statement {
    if (this.statements.size >= MAX_STATEMENTS) this.statements.clear();
    const statement = this.raw.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}

type Work = (tx: Db) => Promise<unknown>;
type Outcome = { value: unknown } | { error: unknown };

const SAVE_MOVE = `update live_battles set step = ?, actions = actions || ?
  where account_id = ? and battle_id = ? and step = ? and exists (select 1 from sessions where id = ?)`;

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
  private readonly writes = new Batcher<Work | Move, Outcome | boolean>((group) => this.commit(group));
  private lastSnapshot: Promise<unknown> = Promise.resolve();
  private poll: NodeJS.Timeout | undefined;

  constructor(file: string) {
    this.writer = new SqliteConnection(file, false);
    for (const pragma of PRAGMAS) this.writer.run(`pragma ${pragma}`);
    this.reader = new SqliteConnection(file, true);
    this.snapshots = new SqliteConnection(file, true);
    this.db = this.reader.db;
  }

  snapshot<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    const result = this.lastSnapshot.then(async () => {
      this.snapshots.run('begin');
      try {
        return await work(this.snapshots.db);
      } finally {
        this.snapshots.rollBack();
      }
    });
    this.lastSnapshot = result.catch(() => {});
    return result;
  }

  async write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    const outcome = (await this.writes.add(work)) as Outcome;
    if ('error' in outcome) throw outcome.error;
    return outcome.value as T;
  }

  saveMove(move: Move): Promise<boolean> {
    return this.writes.add(move) as Promise<boolean>;
  }

  /** Even a refusal waits for the commit: it may rest on what an earlier write of the group did. */
  private async commit(group: (Work | Move)[]): Promise<(Outcome | boolean)[]> {
    const outcomes: (Outcome | boolean)[] = [];
    try {
      this.writer.run('begin immediate');
      for (const item of group) {
        outcomes.push(typeof item === 'function' ? await this.attempt(item) : this.move(item));
      }
      this.writer.run('commit');
      return outcomes;
    } finally {
      this.writer.rollBack();
    }
  }

  private async attempt(work: Work): Promise<Outcome> {
    this.writer.run('savepoint work');
    let outcome: Outcome;
    try {
      outcome = { value: await work(this.writer.db) };
    } catch (error) {
      // A full disk undoes the whole transaction, and with it the rest of the group.
      if (!this.writer.raw.inTransaction) throw error;
      this.writer.run('rollback to work');
      outcome = { error };
    }
    this.writer.run('release work');
    return outcome;
  }

  private move({ step, action, account, battle, session }: Move): boolean {
    return this.writer.run(SAVE_MOVE, [step, action, account, battle, step - 1, session]).count === 1;
  }

  scan(_tx: Db, table: string): Iterable<Row[]> {
    return this.snapshots.scan(table);
  }

  /** A file has one server, which listens. Only `cardmill admin` has anyone to tell, and it leaves a row. */
  announce(notice: Notice): void {
    if (this.poll) return;
    const at = Date.now();
    this.write(async (tx) => {
      await tx
        .insertInto('notices')
        .values({ at, body: JSON.stringify(notice) })
        .execute();
      // The newest row stays, so that row numbers never start again.
      await tx
        .deleteFrom('notices')
        .where('at', '<', at - NOTICE_LIFE_MS)
        .execute();
    }).catch(() => {});
  }

  async listen(listener: Listener): Promise<void> {
    let seen = this.reader.run('select coalesce(max(rowid), 0) as id from notices').rows[0]!.id;
    this.poll = setInterval(() => {
      try {
        for (const { id, body } of this.reader.run('select rowid as id, body from notices where rowid > ?', [
          seen,
        ]).rows) {
          seen = id;
          listener.onNotice(JSON.parse(body as string));
        }
      } catch {
        // The rows are still there at the next look.
      }
    }, NOTICE_POLL_MS).unref();
  }

  async close(): Promise<void> {
    clearInterval(this.poll);
    await Promise.all([this.writes.idle(), this.lastSnapshot]);
    // The writer goes last, so that it can fold the write-ahead log into the file.
    for (const connection of [this.reader, this.snapshots, this.writer]) connection.raw.close();
  }
}
