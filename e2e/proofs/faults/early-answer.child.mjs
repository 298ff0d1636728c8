// A planted fault, preloaded into an unchanged server. From the first move of a game on, both drivers say that
// a commit is done a moment before they do it. Nothing is lost unless the process dies in that moment.
import Database from 'better-sqlite3';
import pg from 'pg';

const DELAY_MS = 50;
let armed = false;
let isCommitDue = false;

const { prepare } = Database.prototype;
Database.prototype.prepare = function (sql) {
  armed ||= sql.includes('update action_logs');
  const statement = prepare.call(this, sql);
  if (this.readonly || !['begin immediate', 'commit', 'rollback'].includes(sql)) return statement;
  const run = () => {
    if (!armed) return statement.run();
    if (sql === 'begin immediate' && !this.inTransaction) statement.run();
    if (sql === 'commit' && !isCommitDue) {
      isCommitDue = true;
      setTimeout(() => {
        isCommitDue = false;
        this.exec('commit');
      }, DELAY_MS);
    }
    return { changes: 0 };
  };
  return { reader: false, run };
};

const { query } = pg.Client.prototype;
pg.Client.prototype.query = function (config, ...rest) {
  armed ||= config.text?.includes('update action_logs');
  const isGroupOfMoves = config.text?.includes('with moves as');
  if (!armed || !(isGroupOfMoves || config.text === 'commit')) return query.call(this, config, ...rest);
  // The driver sends a query only when the one before it has ended.
  for (const later of [`select pg_sleep(${DELAY_MS / 1000})`, config])
    query.call(this, later).catch(() => {});
  return Promise.resolve({ command: 'COMMIT', rows: isGroupOfMoves ? JSON.parse(config.values[0]) : [] });
};
