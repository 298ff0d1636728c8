import type { Compilable, CompiledQuery } from 'kysely';
import { engineOf } from './kysely.ts';
import type { Db, Store } from './store.ts';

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
