import {
  type Compilable,
  type CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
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

export interface Result {
  rows: Row[];
  count: number;
}

export type RunSql = (sql: string, parameters: readonly unknown[]) => Result | Promise<Result>;

const DIALECTS = {
  sqlite: [SqliteAdapter, SqliteIntrospector, SqliteQueryCompiler],
  postgres: [PostgresAdapter, PostgresIntrospector, PostgresQueryCompiler],
} as const;

interface Engine {
  kind: Store['kind'];
  run: RunSql;
}

const engines = new WeakMap<Db, Engine>();

const nothing = async () => {};
const refuse = (): never => {
  throw new Error('Transactions and streams belong to the store: use write, snapshot or scan.');
};

/** Kysely as a query builder alone. The stores keep the connections, to group commits and reuse statements. */
export function queryBuilder(kind: Store['kind'], run: RunSql): Db {
  const [Adapter, Introspector, Compiler] = DIALECTS[kind];
  const connection: DatabaseConnection = {
    async executeQuery({ sql, parameters }) {
      const { rows, count } = await run(sql, parameters);
      return { rows: rows as never[], numAffectedRows: BigInt(count) };
    },
    streamQuery: refuse,
  };
  const driver: Driver = {
    init: nothing,
    acquireConnection: async () => connection,
    releaseConnection: nothing,
    destroy: nothing,
    beginTransaction: refuse,
    commitTransaction: refuse,
    rollbackTransaction: refuse,
  };
  const db: Db = new Kysely({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new Adapter(),
      createIntrospector: (db) => new Introspector(db),
      createQueryCompiler: () => new Compiler(),
    },
  });
  engines.set(db, { kind, run });
  return db;
}

export function engineOf(db: Db): Engine {
  return engines.get(db)!;
}

/** Slices for statements with many rows: both databases limit the parameters of one statement. */
export function* inChunks<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

type Value = string | number | null;

/**
 * A query that is built once and run often, for the commands of ordinary play: building one costs more than SQLite
 * takes to run it. `build` is given stand-ins, which it must pass on as they are.
 *
 *     const findDeck = prepared((db, id: string) => db.selectFrom('decks').selectAll().where('id', '=', id));
 *     const [deck] = await findDeck(tx, id);
 */
export function prepared<Values extends Value[], Row>(
  build: (db: Db, ...values: Values) => Compilable<Row>,
): (db: Db, ...values: Values) => Promise<Row[]> {
  const compiled: Partial<Record<Store['kind'], CompiledQuery>> = {};
  return async (db, ...values) => {
    const { kind, run } = engineOf(db);
    compiled[kind] ??= build(db, ...(values.map((_, at) => new StandIn(at)) as unknown as Values)).compile();
    const { sql, parameters } = compiled[kind];
    const { rows } = await run(
      sql,
      parameters.map((value) => (value instanceof StandIn ? values[value.at] : value)),
    );
    return rows as Row[];
  };
}

class StandIn {
  readonly at: number;

  constructor(at: number) {
    this.at = at;
  }
}

/**
 * Gathers items and hands them over together: those of one turn of the event loop, or all that came while the
 * last batch was in hand. That is what makes one flush to disk serve many players, with no timer to wait for.
 */
export class Batcher<Item, Outcome> {
  private waiting: Waiting<Item, Outcome>[] = [];
  private running: Promise<void> | undefined;
  private readonly handle: (items: Item[]) => Promise<Outcome[]>;

  constructor(handle: (items: Item[]) => Promise<Outcome[]>) {
    this.handle = handle;
  }

  add(item: Item): Promise<Outcome> {
    this.running ??= this.drain();
    return new Promise((resolve, reject) => this.waiting.push({ item, resolve, reject }));
  }

  async idle(): Promise<void> {
    while (this.running) await this.running;
  }

  private async drain(): Promise<void> {
    do {
      await new Promise(setImmediate);
      const batch = this.waiting;
      this.waiting = [];
      try {
        const outcomes = await this.handle(batch.map(({ item }) => item));
        for (let at = 0; at < batch.length; at++) batch[at]!.resolve(outcomes[at]!);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    } while (this.waiting.length > 0);
    this.running = undefined;
  }
}

interface Waiting<Item, Outcome> {
  item: Item;
  resolve(outcome: Outcome): void;
  reject(error: unknown): void;
}

type Name = Tables['settings']['name'];

const findSetting = prepared((db, name: Name) =>
  db.selectFrom('settings').select('value').where('name', '=', name),
);

export async function readSetting(db: Db, name: Name): Promise<string | undefined> {
  return (await findSetting(db, name))[0]?.value;
}

export async function writeSetting(tx: Db, name: Name, value: string): Promise<void> {
  await tx
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** Sets it unless it has a value, and gives the value that stands. */
export async function initSetting(tx: Db, name: Name, value: string): Promise<string> {
  await tx
    .insertInto('settings')
    .values({ name, value })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return (await readSetting(tx, name))!;
}
