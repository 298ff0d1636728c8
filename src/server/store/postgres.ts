import { sql } from 'kysely';
import { Batcher } from './batcher.ts';
import { queryBuilder } from './kysely.ts';
import { PostgresNotices } from './postgres-notices.ts';
import { PostgresPool } from './postgres-pool.ts';
import {
  DatabaseFault,
  type Db,
  type Listener,
  type Move,
  type Notice,
  type Row,
  type Store,
} from './store.ts';

// A row that another transaction holds is skipped, so that one player can't hold up the group, and two groups
// can't deadlock. Such a move is reported as not having held, and its caller tries again in a transaction.
const SAVE_MOVES = `
  with moves as (
    select m.* from json_to_recordset($1)
      as m(at int, account text, battle text, session text, step int, action text)
    cross join lateral (
      select from live_battles b
      where b.account_id = m.account and b.battle_id = m.battle and b.step = m.step - 1
      for update skip locked
    ) held
    cross join lateral (select from sessions s where s.id = m.session limit 1) alive
  )
  update live_battles b set step = m.step, actions = b.actions || m.action
  from moves m where b.account_id = m.account and b.account_id = any($2) returning m.at`;

const DEADLOCK = '40P01';
const ATTEMPTS = 4;

/** Any number of processes may share it. Moves are committed in groups here; PostgreSQL groups the rest itself. */
export class PostgresStore implements Store {
  readonly kind = 'postgres';
  readonly db: Db;
  private readonly pool: PostgresPool;
  private readonly notices: PostgresNotices;
  private readonly moves = new Batcher<Move, boolean>((moves) => this.saveMoves(moves));

  constructor(url: string, patienceMs?: number) {
    this.pool = new PostgresPool(url, patienceMs);
    this.notices = new PostgresNotices(url, this.pool);
    this.db = queryBuilder('postgres', (text, values) => this.pool.use(async (run) => run(text, values)));
  }

  snapshot<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    return this.transaction('begin isolation level repeatable read, read only', work);
  }

  async write<T>(work: (tx: Db) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.transaction('begin isolation level read committed', work);
      } catch (error) {
        if (!(error instanceof DatabaseFault && error.code === DEADLOCK && attempt < ATTEMPTS)) throw error;
      }
    }
  }

  private transaction<T>(begin: string, work: (tx: Db) => Promise<T>): Promise<T> {
    return this.pool.use(async (run) => {
      await run(begin, []);
      try {
        const result = await work(queryBuilder('postgres', run));
        await run('commit', []);
        return result;
      } catch (error) {
        await run('rollback', []);
        throw error;
      }
    });
  }

  saveMove(move: Move): Promise<boolean> {
    return this.moves.add(move);
  }

  /** Of two moves in one battle, a row takes one and returns that one. */
  private async saveMoves(moves: Move[]): Promise<boolean[]> {
    const records = JSON.stringify(moves.map((move, at) => ({ at, ...move })));
    const accounts = moves.map(({ account }) => account);
    const { rows } = await this.pool.use(async (run) => run(SAVE_MOVES, [records, accounts]));
    const held = new Set(rows.map(({ at }) => at));
    return moves.map((_, at) => held.has(at));
  }

  async *scan(tx: Db, table: string): AsyncIterable<Row[]> {
    await sql`declare scan no scroll cursor for select * from ${sql.table(table)}`.execute(tx);
    for (;;) {
      const { rows } = await sql<Row>`fetch 500 from scan`.execute(tx);
      if (rows.length === 0) break;
      yield rows;
    }
    await sql`close scan`.execute(tx);
  }

  announce(notice: Notice): void {
    this.notices.announce(notice);
  }

  listen(listener: Listener): Promise<void> {
    return this.notices.listen(listener);
  }

  async close(): Promise<void> {
    await this.moves.idle();
    await this.notices.close();
    await this.pool.close();
  }
}
