/** The promises of the store itself, which the rest of the server takes on trust. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openStore } from '../../src/server/database/open.ts';
import { DATABASES, testDatabase } from '../support/database.ts';

describe.each(DATABASES)('on %s', (kind) => {
  const folder = mkdtempSync(join(tmpdir(), 'cardmill-'));
  let database: Awaited<ReturnType<typeof testDatabase>>;
  let store: Awaited<ReturnType<typeof openStore>>;
  beforeAll(async () => {
    database = await testDatabase(kind);
    store = await openStore(database.postgres?.url ?? join(folder, 'cardmill.sqlite'));
  });
  afterAll(async () => {
    await store?.close();
    await database?.stop();
    rmSync(folder, { recursive: true });
  });

  const add = (tx, id) =>
    tx
      .insertInto('accounts')
      .values({ id, key_hash: id, key_saved: 0, currency: 0, created_at: 2 ** 45 })
      .execute();
  const ids = async (db, prefix) =>
    (
      await db.selectFrom('accounts').select('id').where('id', 'like', `${prefix}%`).orderBy('id').execute()
    ).map(({ id }) => id);

  test('a write that fails leaves nothing, and spares the rest of its group', async () => {
    const results = await Promise.allSettled([
      store.write((tx) => add(tx, 'a1')),
      store.write((tx) => add(tx, 'a2').then(() => Promise.reject(new Error('refused')))),
      store.write((tx) => add(tx, 'a3').then(() => add(tx, 'a3'))),
      store.write((tx) => add(tx, 'a4')),
    ]);
    expect(results.map(({ reason }) => reason?.name)).toEqual([
      undefined,
      'Error',
      'DatabaseFault',
      undefined,
    ]);
    expect(await ids(store.db, 'a')).toEqual(['a1', 'a4']);
  });

  test('nothing is seen before its commit, and a snapshot stands still', async () => {
    await store.snapshot(async (snapshot) => {
      expect(await ids(snapshot, 'b')).toEqual([]);
      await store.write(async (tx) => {
        await add(tx, 'b1');
        expect(await ids(store.db, 'b')).toEqual([]);
      });
      expect([await ids(store.db, 'b'), await ids(snapshot, 'b')]).toEqual([['b1'], []]);
    });
    expect((await store.db.selectFrom('accounts').select('created_at').executeTakeFirst()).created_at).toBe(
      2 ** 45,
    );
  });

  test('of moves in one group, just one holds for each step, and none with the wrong battle or session', async () => {
    await store.write(async (tx) => {
      await add(tx, 'c');
      await tx.insertInto('sessions').values({ id: 's', account_id: 'c', via: 'key', used_at: 0 }).execute();
      await tx
        .insertInto('live_battles')
        .values({ account_id: 'c', battle_id: 'b', step: 0, actions: '' })
        .execute();
    });
    const changes = [
      { session: 'gone' },
      { battle: 'other' },
      { step: 2 },
      { action: ',"x"' },
      { action: ',"y"' },
    ];
    const moves = changes.map((change) => ({
      account: 'c',
      session: 's',
      battle: 'b',
      step: 1,
      action: ',"z"',
      ...change,
    }));
    const held = await Promise.all(moves.map((move) => store.saveMove(move)));
    const { step, actions } = await store.db.selectFrom('live_battles').selectAll().executeTakeFirst();
    expect(moves.filter((_, at) => held[at])).toEqual([
      { account: 'c', session: 's', battle: 'b', step: 1, action: actions },
    ]);
    expect(step).toBe(1);
  });
});
