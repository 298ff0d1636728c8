import Database from 'better-sqlite3';
import { queryBuilder, type Result } from './kysely.ts';
import { DatabaseFault, type Row } from './store.ts';

const MOST_STATEMENTS = 300;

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
    if (this.statements.size >= MOST_STATEMENTS) this.statements.clear();
    const statement = this.raw.prepare(sql);
    this.statements.set(sql, statement);
    return statement;
  }
}
