import { expect, test } from 'vitest';
import { cube } from '../../draft/testing/drafts.ts';
import { planPacks } from '../../packs/plan/plan.ts';
import { migrate } from '../database/migrations.ts';
import { SqliteConnection } from '../database/sqlite.ts';
import { givePack, openPacks, readPack } from './packs.ts';

test('packs of one type that differ in plan are not dealt twice from one place on the belts', async () => {
  const { db } = new SqliteConnection(':memory:', false);
  await migrate(db);
  await db.run`insert into accounts (id, key_hash, key_saved, currency, created_at) values ('a', '', 0, 0, 0)`;
  const plans = [0, 1].map(() => planPacks(cube(90), { recipe: 'cube' }));
  const catalogue = { planOf: ({ near }) => plans[near], oddsVersionOf: () => '' };
  async function open(...nears) {
    const rows = [];
    for (const near of nears)
      rows.push(
        await readPack(db, 'a', (await givePack(db, 'a', { type: 't', name: '', near }, 'grant')).id),
      );
    const { opened } = await openPacks({ catalogue: { current: () => catalogue } }, db, rows);
    return opened.flatMap(({ cards }) => cards);
  }
  const dealt = [...(await open(0)), ...(await open(0, 1, 0))];
  expect(dealt).toHaveLength(60);
  expect(new Set(dealt).size).toBe(60);
});
