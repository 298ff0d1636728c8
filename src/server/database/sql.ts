/**
 * The one way to query: SQL that SQLite and PostgreSQL share, as a tagged template. Each `${value}` is sent as a
 * parameter, never as text. A fragment made with `sql`, or by a helper below, may stand in its place.
 *
 *     const deck = await db.get<{ name: string }>`select name from decks where id = ${id}`;
 *     const changed = await tx.run`update decks set name = ${name} where id = ${id}`;
 */
import sql, { bulk, empty, raw, Sql } from 'sql-template-tag';
import type { Tables } from './tables.ts';

export { empty, raw, sql };

export type Engine = 'sqlite' | 'postgres';
export type Row = Record<string, string | number | null>;
type Value = string | number | null | Sql;

/** A statement as each driver takes it: with `?` in `sql`, and with `$1` in `text`. */
export type Query = Pick<Sql, 'sql' | 'text' | 'values'>;

export interface Result {
  rows: Row[];
  /** Rows read or changed. */
  count: number;
}

const statements = new WeakMap<TemplateStringsArray, Omit<Query, 'values'>>();

/** A template without fragments always gives the same statement, so its text is put together once. */
function queryOf(template: TemplateStringsArray, values: Value[]): Query {
  if (values.some((value) => value instanceof Sql)) return new Sql(template, values);
  if (!statements.has(template)) {
    const { sql, text } = new Sql(template, values);
    statements.set(template, { sql, text });
  }
  const { sql, text } = statements.get(template)!;
  return { sql, text, values };
}

export class Db {
  readonly kind: Engine;
  private readonly execute: (query: Query) => Result | Promise<Result>;

  constructor(kind: Engine, execute: Db['execute']) {
    this.kind = kind;
    this.execute = execute;
  }

  async all<T = Row>(text: TemplateStringsArray, ...values: Value[]): Promise<T[]> {
    return (await this.execute(queryOf(text, values))).rows as T[];
  }

  /** The first row, if there is one. */
  async get<T = Row>(text: TemplateStringsArray, ...values: Value[]): Promise<T | undefined> {
    return (await this.execute(queryOf(text, values))).rows[0] as T | undefined;
  }

  /** Gives the number of rows that it changed. */
  async run(text: TemplateStringsArray, ...values: Value[]): Promise<number> {
    return (await this.execute(queryOf(text, values))).count;
  }
}

/** What follows `insert into`. All the rows must have the same columns, in the same order. */
export function rowsOf<Table extends keyof Tables>(table: Table, ...rows: Partial<Tables[Table]>[]): Sql {
  return sql`${raw(`${table} (${Object.keys(rows[0]!)})`)} values ${bulk(rows.map((row) => Object.values(row)))}`;
}

/** What follows `in`. The list goes as one parameter, so it may have any length. */
export function listOf({ kind }: Db, items: readonly string[]): Sql {
  const json = JSON.stringify(items);
  return kind === 'sqlite'
    ? sql`(select value from json_each(${json}))`
    : sql`(select json_array_elements_text(${json}))`;
}

/** Ends a `select` that holds its rows until the commit. SQLite has one writer, and so needs no row locks. */
export function forUpdate({ kind }: Db): Sql {
  return kind === 'postgres' ? sql`for no key update` : empty;
}

/** Slices for statements with many rows: both databases limit the parameters of one statement. */
export function* inChunks<T>(items: readonly T[], size = 500): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
