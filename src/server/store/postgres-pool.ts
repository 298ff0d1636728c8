import pg from 'pg';
import type { RunSql } from './kysely.ts';
import { DatabaseFault } from './store.ts';

const CONNECTIONS = 10;
const MOST_PREPARED = 300;
const LONGEST_PREPARED = 2000;

export function clientConfig(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    application_name: 'cardmill',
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

/** Whatever the server's own default, a commit must wait for the disk; a stronger setting is left alone. */
const PREPARE_SESSION = `select set_config('synchronous_commit', 'on', false)
  where current_setting('synchronous_commit') = 'off'`;

/** Connections to PostgreSQL, with statements prepared once on each. */
export class PostgresPool {
  private readonly pool: pg.Pool;
  private readonly names = new Map<string, string>();
  private readonly ready = new WeakSet<pg.PoolClient>();
  private readonly patienceMs: number | undefined;

  /** With `patienceMs`, a statement or an idle transaction that takes longer is given up. */
  constructor(url: string, patienceMs?: number) {
    this.patienceMs = patienceMs;
    this.pool = new pg.Pool({ ...clientConfig(url), max: CONNECTIONS, query_timeout: patienceMs });
    // A lost connection fails its query, and the pool replaces it. Unheard, these events would end the process.
    this.pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));
  }

  /** Lends a connection. One that failed in any way but a plain refusal is in an unknown state, and is dropped. */
  async use<T>(work: (run: RunSql) => Promise<T>): Promise<T> {
    const client = await this.pool.connect().catch((error) => Promise.reject(new DatabaseFault(error)));
    let broken: DatabaseFault | undefined;
    const run: RunSql = async (text, values) => {
      if (broken) throw broken;
      try {
        const name = values.length > 0 ? this.nameOf(text) : undefined;
        const { rows, rowCount, command } = await client.query({ name, text, values: values as unknown[] });
        if (text === 'commit' && command !== 'COMMIT') throw new Error('the transaction was rolled back');
        return { rows, count: rowCount ?? 0 };
      } catch (error) {
        const fault = new DatabaseFault(error);
        if (!(error instanceof pg.DatabaseError) || error.severity !== 'ERROR') broken = fault;
        throw fault;
      }
    };
    try {
      if (!this.ready.has(client)) {
        await run(PREPARE_SESSION, []);
        // A process that hangs must not keep its players' rows locked against the others.
        await run(`set idle_in_transaction_session_timeout = ${this.patienceMs ?? 0}`, []);
        this.ready.add(client);
      }
      return await work(run);
    } finally {
      client.release(broken);
    }
  }

  private nameOf(text: string): string | undefined {
    if (!this.names.has(text) && this.names.size < MOST_PREPARED && text.length < LONGEST_PREPARED) {
      this.names.set(text, `s${this.names.size}`);
    }
    return this.names.get(text);
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}
