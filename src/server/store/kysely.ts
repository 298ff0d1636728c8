import {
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
import type { Db, Row, Store } from './store.ts';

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
