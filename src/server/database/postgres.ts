/** The store on PostgreSQL, which any number of processes may share. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { DatabaseFault } from '../base/errors.ts';
import { Batcher } from './batcher.ts';
import { parsePostgresUrl } from './postgres-url.ts';
import { Db, inChunks, listOf, type Result, type Row, raw } from './sql.ts';
import {
  type Listener,
  type Move,
  type Notice,
  rowsAtOnce,
  type Store,
  saveMove,
  type Work,
} from './store.ts';

const CONNECTIONS = 10;
const MAX_PREPARED = 300;
const MAX_PREPARED_LENGTH = 2000;
/** The client waits this much longer than the server, which alone can end a statement that is stuck. */
const CLIENT_GRACE_MS = 2000;
/** SQLSTATEs that end the session: a lost connection, a shutdown, an idle transaction, a fault of the server's own. */
const FATAL = /^(?:08|57P|25P0[34]|58|F0|XX)/;

function clientConfig(url: string): pg.ClientConfig {
  return {
    application_name: 'cardmill',
    ...parsePostgresUrl(url),
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    // Times and counts are 64-bit in the database but fit a number; the driver would make them text.
    types: {
      getTypeParser: (id: number) =>
        id === pg.types.builtins.INT8 || id === pg.types.builtins.NUMERIC
          ? Number
          : pg.types.getTypeParser(id),
    },
  };
}

type Execute = (query: { text: string; values: unknown[] }) => Promise<Result>;

/** Connections to PostgreSQL, with statements prepared once on each. */
class PostgresPool {
  /** Runs each statement on whichever connection is free. */
  readonly db = new Db('postgres', (query) => this.lend((execute) => execute(query)));
  private readonly pool: pg.Pool;
  private readonly names = new Map<string, string>();
  private readonly ready = new WeakSet<pg.PoolClient>();
  private readonly timeoutMs: number | undefined;

  /** With `timeoutMs`, a statement or an idle transaction that takes longer is given up. */
  constructor(url: string, timeoutMs?: number) {
    this.timeoutMs = timeoutMs;
    this.pool = new pg.Pool({
      ...clientConfig(url),
      max: CONNECTIONS,
      query_timeout: timeoutMs && timeoutMs + CLIENT_GRACE_MS,
    });
    // A lost connection fails its query, and the pool replaces it. Unheard, these events would end the process.
    this.pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  /** Runs all of `work` on one connection. */
  use<T>(work: Work<T>): Promise<T> {
    return this.lend((execute) => work(new Db('postgres', execute)));
  }

  /** Lends a connection. One that failed in any way but a plain refusal is in an unknown state, and is dropped. */
  private async lend<T>(work: (execute: Execute) => Promise<T>): Promise<T> {
    const client = await this.pool.connect().catch((error) => Promise.reject(new DatabaseFault(error)));
    let broken: DatabaseFault | undefined;
    const execute: Execute = async ({ text, values }) => {
      if (broken) throw broken;
      try {
        const name = values.length > 0 ? this.nameOf(text) : undefined;
        const { rows, rowCount, command } = await client.query({ name, text, values });
        if (text === 'commit' && command !== 'COMMIT') throw new Error('the transaction was rolled back');
        return { rows, count: rowCount ?? 0 };
      } catch (error) {
        const fault = new DatabaseFault(error);
        if (!(error instanceof pg.DatabaseError) || FATAL.test(fault.code)) broken = fault;
        throw fault;
      }
    };
    try {
      if (!this.ready.has(client)) {
        await this.prepareSession(new Db('postgres', execute));
        this.ready.add(client);
      }
      return await work(execute);
    } finally {
      client.release(broken);
    }
  }

  private async prepareSession(db: Db): Promise<void> {
    // Whatever the server's own default, a commit must wait for the disk; a stronger setting is left alone.
    await db.run`select set_config('synchronous_commit', 'on', false)
      where current_setting('synchronous_commit') = 'off'`;
    // A process that hangs must not keep its players' rows locked against the others.
    const timeout = String(this.timeoutMs ?? 0);
    await db.run`select set_config('idle_in_transaction_session_timeout', ${timeout}, false)`;
    // A backend that waits for a lock doesn't notice that its client has left, and would stay.
    await db.run`select set_config('statement_timeout', ${timeout}, false)`;
  }

  private nameOf(text: string): string | undefined {
    if (!this.names.has(text) && this.names.size < MAX_PREPARED && text.length < MAX_PREPARED_LENGTH) {
      this.names.set(text, `s${this.names.size}`);
    }
    return this.names.get(text);
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

const SERVING = 'cardmill serving';
const DEADLOCK = '40P01';
const ATTEMPTS = 4;

/** Moves are committed in groups here; PostgreSQL groups the rest itself. */
export class PostgresStore implements Store {
  readonly kind = 'postgres';
  readonly db: Db;
  private readonly pool: PostgresPool;
  private readonly notices: PostgresNotices;
  private readonly moves = new Batcher<Move, boolean>((moves) => this.appendAll(moves));

  constructor(url: string, timeoutMs?: number) {
    this.pool = new PostgresPool(url, timeoutMs);
    this.notices = new PostgresNotices(url, this.pool);
    this.db = this.pool.db;
  }

  snapshot<T>(work: Work<T>): Promise<T> {
    return this.transaction('begin isolation level repeatable read, read only', work);
  }

  async write<T>(work: Work<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.transaction('begin isolation level read committed', work);
      } catch (error) {
        if (!(error instanceof DatabaseFault && error.code === DEADLOCK && attempt < ATTEMPTS)) throw error;
      }
    }
  }

  private transaction<T>(begin: string, work: Work<T>): Promise<T> {
    return this.pool.use(async (tx) => {
      await tx.run`${raw(begin)}`;
      try {
        const result = await work(tx);
        await tx.run`commit`;
        return result;
      } catch (error) {
        await tx.run`rollback`;
        throw error;
      }
    });
  }

  async commitMove(move: Move): Promise<boolean> {
    const canShare = !move.also && !move.ends;
    return (canShare && (await this.moves.add(move))) || this.write((tx) => saveMove(tx, move));
  }

  /**
   * `saveMove` for many moves in one statement. A row that another transaction holds is skipped, so that one game
   * can't hold up the group and two groups can't deadlock; such a move then waits in a transaction of its own.
   */
  private async appendAll(moves: Move[]): Promise<boolean[]> {
    const records = JSON.stringify(moves.map((move, at) => ({ at, ...move })));
    const rows = await this.db.all<{ at: number }>`
      with moves as (
        select m.* from json_to_recordset(${records})
          as m(at int, id text, "from" int, "to" int, actions text, session text)
        cross join lateral (
          select from action_logs l where l.id = m.id and l.step = m."from" for update skip locked
        ) locked
        left join lateral (select id from sessions s where s.id = m.session limit 1) s on true
        where m.session is null or s.id is not null
      )
      update action_logs l set step = m."to", actions = l.actions || m.actions
      from moves m where l.id = m.id and l.id = any(array${listOf(
        this.db,
        moves.map(({ id }) => id),
      )})
      returning m.at`;
    const saved = new Set(rows.map(({ at }) => at));
    return moves.map((_, at) => saved.has(at));
  }

  async *scan(tx: Db, table: string): AsyncIterable<Row[]> {
    await tx.run`declare scan no scroll cursor for select * from ${raw(table)}`;
    for (;;) {
      const rows = await tx.all`fetch ${raw(String(rowsAtOnce(table)))} from scan`;
      if (rows.length === 0) break;
      yield rows;
    }
    await tx.run`close scan`;
  }

  announce(notice: Notice): void {
    this.notices.announce(notice);
  }

  /** Each server's listening connection is named for its content, so PostgreSQL's own list of sessions tells. */
  async listen(listener: Listener, content: string): Promise<string | undefined> {
    const name = `${SERVING} ${content}`;
    await this.notices.listen(listener, name);
    const other = await this.db.get`select 1 from pg_stat_activity
      where datname = current_database() and application_name like ${`${SERVING} %`} and application_name <> ${name}`;
    return (
      other &&
      'Another process is serving this database with other game content, so players will get different cards and rules from each. Give every process the same --game.'
    );
  }

  async close(): Promise<void> {
    await this.moves.idle();
    await this.notices.close();
    await this.pool.close();
  }
}

/** A payload may hold 8,000 bytes, and a notice takes about 50. */
const NOTICES_A_PAYLOAD = 100;
const RETRY_MS = 500;
const HEARTBEAT_MS = 15_000;

/**
 * Carries notices between processes by LISTEN and NOTIFY. They are sent after the commit and in batches, because
 * a transaction that notifies takes a lock that would make all commits queue.
 */
class PostgresNotices {
  private readonly sender = randomUUID();
  private readonly url: string;
  private readonly outbox: Batcher<Notice, void>;
  private client: pg.Client | undefined;
  private closed = false;

  constructor(url: string, pool: PostgresPool) {
    this.url = url;
    this.outbox = new Batcher(async (notices) => {
      const payloads = [...inChunks(notices, NOTICES_A_PAYLOAD)].map((some) =>
        JSON.stringify([this.sender, some]),
      );
      await pool.db
        .run`select pg_notify('cardmill', body) from ${listOf(pool.db, payloads)} as payloads (body)`;
      return [];
    });
  }

  /** One that is lost leaves a tab out of date until its next command, and does no other harm. */
  announce(notice: Notice): void {
    this.outbox.add(notice).catch(() => {});
  }

  async listen(listener: Listener, name: string): Promise<void> {
    const client = new pg.Client({
      ...clientConfig(this.url),
      application_name: name,
      query_timeout: HEARTBEAT_MS,
    });
    this.client = client;
    client.on('error', () => {});
    client.on('notification', ({ payload }) => {
      for (const notice of this.read(payload)) listener.onNotice(notice);
    });
    try {
      await client.connect();
      await client.query('listen cardmill');
    } catch (error) {
      void client.end();
      throw error;
    }
    // A connection that only listens would never learn that the network has dropped it.
    const heartbeat = setInterval(
      () => client.query('select 1').catch(() => client.end()),
      HEARTBEAT_MS,
    ).unref();
    client.once('end', () => {
      clearInterval(heartbeat);
      void this.listenAgain(listener, name);
    });
  }

  private read(payload = ''): Notice[] {
    try {
      const [sender, notices] = JSON.parse(payload);
      return sender !== this.sender && notices.every(Array.isArray) ? notices : [];
    } catch {
      return [];
    }
  }

  private async listenAgain(listener: Listener, name: string): Promise<void> {
    for (;;) {
      await sleep(RETRY_MS, undefined, { ref: false });
      if (this.closed) return;
      if (
        await this.listen(listener, name).then(
          () => true,
          () => false,
        )
      )
        return listener.onGap();
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.outbox.idle(), this.client?.end()]);
  }
}
