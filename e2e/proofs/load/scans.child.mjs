// Preloaded into an unchanged server. It asks SQLite for the plan of each statement, and reports on standard error
// any that reads a whole table: the work of such a statement grows with the number of accounts.
import Database from 'better-sqlite3';

/** These don't grow with play. */
const SMALL = /^SCAN (?:card_availability|pack_types|pack_recipes|CONSTANT ROW|\(subquery|.* VIRTUAL TABLE)/;

const { prepare } = Database.prototype;
Database.prototype.prepare = function (sql) {
  if (/^\s*(?:select|insert|update|delete|with)\b/.test(sql)) {
    const parameters = Array.from(sql.matchAll(/\?/g), () => null);
    for (const { detail } of prepare.call(this, `explain query plan ${sql}`).all(parameters)) {
      if (detail.startsWith('SCAN') && !SMALL.test(detail))
        console.error(`${detail} in: ${sql.replace(/\s+/g, ' ')}`);
    }
  }
  return prepare.call(this, sql);
};
