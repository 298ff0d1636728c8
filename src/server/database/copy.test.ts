import { expect, test } from 'vitest';
import { copyDatabase } from './copy.ts';
import { migrate } from './migrations.ts';
import { SqliteConnection } from './sqlite.ts';

test('a copy holds only a few of the drafts’ setups in memory at once', async () => {
  const [source, target] = [new SqliteConnection(':memory:', false), new SqliteConnection(':memory:', false)];
  await migrate(source.db);
  for (let at = 0; at < 23; at++) {
    const id = String(at);
    await source.db.run`insert into drafts values (${id}, 1, ${id}, null, '', '', '', 0, 0, 0, 0, '', '')`;
    await source.db.run`insert into draft_setups values (${id}, '{}')`;
  }
  const held = [];
  function* scan(table) {
    for (const rows of source.scan(table)) {
      if (table === 'draft_setups') held.push(rows.length);
      yield rows;
    }
  }
  expect(await copyDatabase({ db: source.db, scan }, target.db, false)).toMatchObject({ draft_setups: 23 });
  expect(Math.max(...held)).toBeLessThan(10);
});
